package io.sluice.internal.datasets;

import io.sluice.data.Block;
import io.sluice.spi.BlockStream;
import io.sluice.spi.ReadContext;
import java.io.IOException;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Applies a function to each block, on whichever thread reads it. */
public final class MappedStream implements BlockStream {
    private final BlockStream stream;
    private final UnaryOperator<Block> function;

    public MappedStream(BlockStream stream, UnaryOperator<Block> function) {
        this.stream = stream;
        this.function = function;
    }

    @Override
    public @Nullable Block next(ReadContext context) throws IOException {
        Block block = stream.next(context);
        return block == null ? null : function.apply(block).withSource(block.source());
    }

    @Override
    public @Nullable BlockStream trySplit() throws IOException {
        BlockStream piece = stream.trySplit();
        return piece == null ? null : new MappedStream(piece, function);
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
