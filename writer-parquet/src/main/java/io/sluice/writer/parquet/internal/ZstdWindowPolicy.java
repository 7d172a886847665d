package io.sluice.writer.parquet.internal;

/**
 * Tells from a leaf's earlier pages whether its next is likely to be noise, as measured floats are. Searching noise for
 * distant repeats doubles zstd's time and finds none.
 */
final class ZstdWindowPolicy {
    /** After so many, a page gets the full search again, in case repeats have begun. */
    private static final int PAGES_ON_TRUST = 7;

    private int pagesLeft;

    boolean expectsNoise() {
        return pagesLeft > 0;
    }

    void saw(int rawBytes, int compressedBytes) {
        boolean wasNoise = compressedBytes > rawBytes - rawBytes / 8;
        if (!wasNoise) {
            pagesLeft = 0;
        } else {
            pagesLeft = expectsNoise() ? pagesLeft - 1 : PAGES_ON_TRUST;
        }
    }
}
