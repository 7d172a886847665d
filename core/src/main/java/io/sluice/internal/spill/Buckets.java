package io.sluice.internal.spill;

import java.util.Arrays;
import java.util.List;

/** Deals records out by the leading bits of their keys, so that each bucket can be worked on in memory. */
public final class Buckets implements Bucket.Visitor {
    /** One pass then serves an input of over a hundred times the budget. */
    private static final int FIRST_BITS = 10;

    /** A bucket that is still too large is seldom far over. */
    private static final int FURTHER_BITS = 4;

    private static final int SMALLEST_BUFFER = 1 << 10;
    private static final int LARGEST_BUFFER = 256 << 10;

    private final Spill spill;
    private final int bitsBefore;
    private final int bits;
    private final Bucket[] buckets;

    public Buckets(Spill spill) {
        this(spill, 0, FIRST_BITS);
    }

    private Buckets(Spill spill, int bitsBefore, int bits) {
        this.spill = spill;
        this.bitsBefore = bitsBefore;
        this.bits = bits;
        buckets = new Bucket[1 << bits];
        Arrays.setAll(buckets, unused -> new Bucket(spill, bufferBytes(spill)));
    }

    /** The buffers of the first buckets together take a quarter of the budget. */
    public static int bufferBytes(Spill spill) {
        return (int) Math.max(SMALLEST_BUFFER, Math.min(LARGEST_BUFFER, (spill.budget() / 4) >> FIRST_BITS));
    }

    /** The leading bits that the keys of one bucket share. */
    public int sharedBits() {
        return bitsBefore + bits;
    }

    public boolean canSubdivide() {
        return sharedBits() + FURTHER_BITS < Long.SIZE;
    }

    /** Empty buckets for the records of one of these. */
    public Buckets subdivision() {
        return new Buckets(spill, sharedBits(), FURTHER_BITS);
    }

    @Override
    public void visit(long key, byte[] bytes, int from, int length) {
        buckets[(int) (key << bitsBefore >>> (Long.SIZE - bits))].add(key, bytes, from, length);
    }

    /** Those that hold a record, in the unsigned order of their keys. */
    public List<Bucket> filled() {
        return Arrays.stream(buckets).filter(bucket -> bucket.count() > 0).toList();
    }
}
