package io.sluice.writer.parquet.internal;

import java.util.function.BooleanSupplier;

/**
 * Tells from a leaf's earlier pages whether its next is likely to be noise, as measured floats are. Searching noise for
 * distant repeats doubles zstd's time and finds none.
 *
 * <p>The first page of each round gets the full search. What it finds counts from the page after next, since another
 * thread may still have it. Only the very first counts at once.
 */
final class ZstdWindowPolicy {
    private static final int PAGES_PER_ROUND = 8;

    private long pages;
    private BooleanSupplier inForce = () -> false;
    private BooleanSupplier latest = inForce;

    static boolean isNoise(int plainBytes, int compressedBytes) {
        return compressedBytes > plainBytes - plainBytes / 8;
    }

    boolean expectsNoise() {
        return pages % PAGES_PER_ROUND != 0 && inForce.getAsBoolean();
    }

    /** Hears each page as it starts to be compressed. Asking about it may wait for that. */
    void started(BooleanSupplier wasNoise) {
        latest = pages % PAGES_PER_ROUND == 0 ? wasNoise : latest;
        inForce = pages == 0 || pages % PAGES_PER_ROUND == 1 ? latest : inForce;
        pages++;
    }
}
