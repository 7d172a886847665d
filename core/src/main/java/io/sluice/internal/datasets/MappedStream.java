package io.sluice.internal.datasets;

import io.sluice.data.Block;
import io.sluice.spi.BlockStream;
import io.sluice.spi.ForwardingStream;
import io.sluice.spi.ReadContext;
import java.io.IOException;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Applies a function to each block, on whichever thread reads it. */
public final class MappedStream extends ForwardingStream {
    private final UnaryOperator<Block> function;

    public MappedStream(BlockStream stream, UnaryOperator<Block> function) {
        super(stream);
        this.function = function;
    }

    @Override
    public @Nullable Block next(ReadContext context) throws IOException {
        Block block = super.next(context);
        return block == null ? null : function.apply(block).withSource(block.source());
    }

    @Override
    protected BlockStream wrap(BlockStream piece) {
        return new MappedStream(piece, function);
    }
}
