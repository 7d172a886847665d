package io.sluice.lens.internal.run;

import io.sluice.data.Block;
import io.sluice.spi.Operator;
import java.util.function.Consumer;
import java.util.function.IntFunction;

/** Numbers the rows of blocks: through the whole input, and within each file for messages. */
public final class RowCounter implements Operator<Block, RowCounter.Counted> {
    /**
     * A block with its place.
     *
     * @param firstRow the number of rows before it
     * @param places names each of its rows
     */
    public record Counted(Block block, long firstRow, IntFunction<String> places) {}

    private String file = "";
    private long inFile;
    private long total;

    @Override
    public boolean isOrdered() {
        return true;
    }

    @Override
    public void apply(Block block, Consumer<Counted> output) {
        long first = block.source().equals(file) ? inFile : 0;
        file = block.source();
        inFile = first + block.rowCount();
        String prefix = file.isEmpty() ? "row " : file + ": row ";
        output.accept(new Counted(block, total, row -> prefix + (first + row + 1)));
        total += block.rowCount();
    }
}
