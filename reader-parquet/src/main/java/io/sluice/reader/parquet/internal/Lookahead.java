package io.sluice.reader.parquet.internal;

import io.sluice.spi.Workers;

/**
 * How far other threads read a column chunk ahead of its decoder.
 *
 * @param largestPage a larger one is streamed, and so is left to the decoder
 */
record Lookahead(Workers workers, int pages, long bytes, long largestPage) {
    /** The most that one row group reads ahead. */
    static final long MOST_BYTES = 64 << 20;

    /** What it is charged for. It takes more only in a heap of over 512 MB, which has that to spare. */
    static final long CHARGED_BYTES = 32 << 20;

    /**
     * Columns that are side by side keep the threads busy, unless one of them has the work of half a thread or more.
     *
     * @param share of the row group's bytes
     */
    static Lookahead of(Workers workers, double share, long largestPage) {
        double threads = share * workers.count();
        int pages = workers.count() == 1 || threads < 0.5 ? 0 : (int) Math.ceil(2 * threads);
        long bytes = (long) (share * Math.min(MOST_BYTES, workers.memoryBudget() / 4));
        return new Lookahead(workers, pages, bytes, largestPage);
    }
}
