package io.sluice.spi;

import io.sluice.data.Block;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * The base of a stream that wraps another. It passes on splitting, the memory that is stated, and closing.
 *
 * <pre>{@code
 * final class Renamed extends ForwardingStream {
 *     Renamed(BlockStream stream) { super(stream); }
 *     protected BlockStream wrap(BlockStream piece) { return new Renamed(piece); }
 *     public Block next(ReadContext context) throws IOException { return rename(super.next(context)); }
 * }
 * }</pre>
 */
public abstract class ForwardingStream implements BlockStream {
    private final BlockStream stream;

    protected ForwardingStream(BlockStream stream) {
        this.stream = stream;
    }

    /** Wraps a piece that was split from the inner stream, as this wraps the rest. */
    protected abstract BlockStream wrap(BlockStream piece);

    @Override
    public @Nullable Block next(ReadContext context) throws IOException {
        return stream.next(context);
    }

    @Override
    public @Nullable BlockStream trySplit() throws IOException {
        BlockStream piece = stream.trySplit();
        return piece == null ? null : wrap(piece);
    }

    @Override
    public long memoryBytes() {
        return stream.memoryBytes();
    }

    @Override
    public void close() throws IOException {
        stream.close();
    }
}
