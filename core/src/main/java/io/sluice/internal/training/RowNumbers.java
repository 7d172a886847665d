package io.sluice.internal.training;

/**
 * A random number for each row, from a seed and the row's place alone: SplitMix64 (Steele, Lea and Flood, 2014). Two rows
 * never get the same. Users' seeds rely on these staying as they are.
 */
public final class RowNumbers {
    private static final long GAMMA = 0x9E3779B97F4A7C15L;

    private final long origin;

    /** The purpose keeps a sample and a shuffle with one seed apart. */
    public RowNumbers(long seed, String purpose) {
        origin = mix(mix(seed) + purpose.hashCode());
    }

    public long of(long row) {
        return mix(origin + row * GAMMA);
    }

    /** A number from 0 up to 1. */
    public double fractionOf(long row) {
        return (of(row) >>> 11) * 0x1.0p-53;
    }

    static long mix(long value) {
        long mixed = (value ^ (value >>> 30)) * 0xBF58476D1CE4E5B9L;
        mixed = (mixed ^ (mixed >>> 27)) * 0x94D049BB133111EBL;
        return mixed ^ (mixed >>> 31);
    }
}
