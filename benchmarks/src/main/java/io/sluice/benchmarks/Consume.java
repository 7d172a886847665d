package io.sluice.benchmarks;

import io.sluice.Cursor;
import io.sluice.Pipeline;
import io.sluice.Sluice;
import io.sluice.data.Block;
import io.sluice.data.Column;

/** Takes every block of a Parquet input as an application would: Consume INPUT PASSES. Prints rows and seconds for each pass. */
public final class Consume {
    private Consume() {}

    public static void main(String[] args) {
        int workers = Integer.getInteger("workers", Runtime.getRuntime().availableProcessors());
        for (int pass = 0; pass < Integer.parseInt(args[1]); pass++) {
            long start = System.nanoTime();
            // Joining strings would add its start-up to the cold time.
            System.out.print(rowsOf(Sluice.readParquet(args[0]).workers(workers)));
            System.out.print(' ');
            System.out.println((System.nanoTime() - start) / 1e9);
        }
    }

    private static long rowsOf(Pipeline input) {
        long rows = 0;
        try (Cursor<Block> blocks = input.blocks()) {
            while (blocks.hasNext()) {
                Block block = blocks.next();
                rows += block.rowCount();
                for (Column column : block.columns()) {
                    column.get(block.rowCount() - 1);
                }
            }
        }
        return rows;
    }
}
