package io.sluice.internal.datasets;

import io.sluice.data.Block;
import io.sluice.internal.storage.StoredFile;
import io.sluice.spi.BlockStream;
import io.sluice.spi.FilePart;
import io.sluice.spi.ForwardingStream;
import io.sluice.spi.Input;
import io.sluice.spi.ReadContext;
import io.sluice.spi.Shape;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.LongConsumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Wraps a reader's stream of one file: names the file in what it says, and stops a block that does not fit the types. */
final class PartStream extends ForwardingStream {
    /** Opens the reader's stream. */
    interface Opener {
        BlockStream open(FilePart part) throws IOException;
    }

    private final Input file;
    private final @Nullable Shape shape;
    private final UnaryOperator<Block> finisher;
    private final Runnable onClose;

    private PartStream(
            BlockStream stream, Input file, @Nullable Shape shape, UnaryOperator<Block> finisher, Runnable onClose) {
        super(stream);
        this.file = file;
        this.shape = shape;
        this.finisher = finisher;
        this.onClose = onClose;
    }

    /** Opens a part. A survey has no shape to fit. */
    static BlockStream open(
            FilePart part, LongConsumer meter, Opener opener, @Nullable Shape shape, UnaryOperator<Block> finisher) {
        Input file = ((StoredFile) part.file()).metered(meter);
        BlockStream stream = Failures.in(file, () -> opener.open(new FilePart(file, part.start(), part.end())));
        return new PartStream(stream, file, shape, finisher, () -> meter.accept(Math.max(file.size(), 0)));
    }

    @Override
    public @Nullable Block next(ReadContext context) {
        List<Shape> evidence = new ArrayList<>();
        ReadContext named = new ForwardingContext(context) {
            @Override
            public void warn(String message) {
                super.warn(file.name() + ": " + message);
            }

            @Override
            public void observe(Shape more) {
                evidence.add(more);
            }
        };
        Optional<Block> block = Failures.in(file, () -> Optional.ofNullable(super.next(named)));
        evidence.forEach(context::observe);
        for (Shape more : evidence) {
            if (shape != null && !shape.merge(more).readsLike(shape)) {
                throw new Misfit(file.name());
            }
        }
        return block.isEmpty()
                ? null
                : Failures.in(file, () -> finisher.apply(block.get()).withSource(file.name()));
    }

    @Override
    protected BlockStream wrap(BlockStream piece) {
        return new PartStream(piece, file, shape, finisher, () -> {});
    }

    @Override
    public @Nullable BlockStream trySplit() {
        return Failures.in(file, () -> Optional.ofNullable(super.trySplit())).orElse(null);
    }

    @Override
    public long memoryBytes() {
        return Failures.in(file, super::memoryBytes);
    }

    @Override
    public void close() throws IOException {
        onClose.run();
        super.close();
    }
}
