package io.sluice.internal.engine;

import static java.util.Objects.requireNonNull;

import io.sluice.data.Block;
import io.sluice.spi.Operator;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;

/** Replaces each block, and drops those that are left with no rows. */
record BlockMapper(UnaryOperator<Block> function, boolean isOrdered) implements Operator<Block, Block> {
    @Override
    public void apply(Block block, Consumer<Block> output) {
        Block result = requireNonNull(function.apply(block), "the callback returned null");
        if (result.rowCount() > 0) {
            output.accept(result.withSource(block.source()));
        }
    }
}
