package io.sluice.internal.datasets.sink;

import io.sluice.data.Block;

/** When a shard ends: with exactly so many rows, or once it is past so many bytes. It never looks at a clock or the heap. */
record RollingPolicy(long maxRows, long maxBytes) {
    /** Until a file has rows, each is taken to be this many times its size in memory, as it can be in text. */
    private static final int FIRST_GUESS = 8;

    boolean isFull(long rows, long bytes) {
        return rows >= maxRows || bytes > maxBytes;
    }

    /** How many of a block's rows a file may take that has so many already. */
    int rowsAllowed(Block block, long rows) {
        return (int) Math.min(block.rowCount(), maxRows - rows);
    }

    /** As many of those as should take the file just past its size, for an encoder that cannot stop by itself. */
    int rowsToOffer(Block block, long rows, long bytes) {
        int allowed = rowsAllowed(block, rows);
        if (maxBytes == Long.MAX_VALUE) {
            return allowed;
        }
        double inMemory = (double) block.byteSize() / block.rowCount();
        double perRow = rows == 0
                ? FIRST_GUESS * (inMemory + block.columns().size())
                : Math.max(inMemory, (double) bytes / rows);
        return (int) Math.min(allowed, 1 + Math.max(0, maxBytes - bytes) / Math.max(1, perRow));
    }
}
