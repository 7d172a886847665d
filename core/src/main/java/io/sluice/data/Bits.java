package io.sluice.data;

import static com.google.common.base.Preconditions.checkArgument;

import java.util.Objects;
import java.util.function.IntPredicate;

/** An immutable run of bits, lowest first, as used for validity and booleans. */
public final class Bits {
    private final long[] words;
    private final int offset;
    private final int size;

    private Bits(long[] words, int offset, int size) {
        this.words = words;
        this.offset = offset;
        this.size = size;
    }

    /** Wraps words without copying; the caller must not change them afterwards. */
    public static Bits wrap(long[] words, int size) {
        checkArgument(size >= 0 && words.length >= wordCount(size), "%s words cannot hold %s bits", words.length, size);
        return new Bits(words, 0, size);
    }

    /** The bits for which a test of their index holds. */
    public static Bits of(int size, IntPredicate isSet) {
        long[] words = new long[wordCount(size)];
        for (int i = 0; i < size; i++) {
            if (isSet.test(i)) {
                words[i >>> 6] |= 1L << i;
            }
        }
        return new Bits(words, 0, size);
    }

    /** How many words hold this many bits. */
    public static int wordCount(int size) {
        return (size + 63) >>> 6;
    }

    public int size() {
        return size;
    }

    public boolean get(int index) {
        int bit = offset + index;
        return (words[bit >>> 6] & (1L << bit)) != 0;
    }

    /** Bits {@code 64 * index} onward; those past the end are zero. */
    public long word(int index) {
        int first = offset + (index << 6);
        int at = first >>> 6;
        long word = words[at] >>> first;
        if ((first & 63) != 0 && at + 1 < words.length) {
            word |= words[at + 1] << -first;
        }
        int left = size - (index << 6);
        return left >= 64 ? word : word & ((1L << left) - 1);
    }

    /** The number of set bits. */
    public int count() {
        int count = 0;
        for (int i = 0; i < wordCount(size); i++) {
            count += Long.bitCount(word(i));
        }
        return count;
    }

    /** Where the run of equal bits that starts at {@code from} ends, but at most {@code limit}. */
    public int runEnd(int from, int limit) {
        long flip = get(from) ? -1L : 0L;
        int bit = offset + from;
        while (bit - offset < limit) {
            long different = (words[bit >>> 6] ^ flip) >>> bit;
            if (different != 0) {
                return Math.min(limit, bit - offset + Long.numberOfTrailingZeros(different));
            }
            bit = (bit | 63) + 1;
        }
        return limit;
    }

    /** The indexes of the set bits, ascending. */
    public int[] setIndexes() {
        int[] indexes = new int[count()];
        int found = 0;
        for (int i = 0; i < wordCount(size); i++) {
            for (long word = word(i); word != 0; word &= word - 1) {
                indexes[found++] = (i << 6) + Long.numberOfTrailingZeros(word);
            }
        }
        return indexes;
    }

    /** The bits set both here and in a run of the same size. */
    public Bits and(Bits other) {
        checkArgument(size == other.size, "sizes differ: %s and %s", size, other.size);
        long[] both = new long[wordCount(size)];
        for (int i = 0; i < both.length; i++) {
            both[i] = word(i) & other.word(i);
        }
        return new Bits(both, 0, size);
    }

    /** A view of bits [from, to). */
    public Bits slice(int from, int to) {
        Objects.checkFromToIndex(from, to, size);
        return new Bits(words, offset + from, to - from);
    }
}
