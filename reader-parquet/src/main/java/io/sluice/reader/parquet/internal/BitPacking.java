package io.sluice.reader.parquet.internal;

import static java.util.Objects.checkIndex;

import io.sluice.support.bytes.LittleEndian;

/**
 * The loops over bit-packed values, which start {@code bit} bits after byte {@code start}. An index past a dictionary
 * fails the array's own bounds check.
 *
 * @see <a href="https://github.com/apache/parquet-format/blob/master/Encodings.md#RLE">Run Length Encoding / Bit-Packing Hybrid</a>
 */
final class BitPacking {
    static final int BITS_PER_LOAD = 56;

    /** Four values this wide fit in one load at any offset within a byte. */
    private static final int WIDEST_IN_FOURS = 14;

    private static final int WIDEST_IN_PAIRS = 28;

    private final byte[] data;
    private final int width;
    private final int mask;
    private int start;
    private int bit;

    BitPacking(byte[] data, int width) {
        this.data = data;
        this.width = width;
        mask = (int) ((1L << width) - 1);
    }

    void moveTo(int position) {
        start = position;
        bit = 0;
    }

    private void advance(int bits) {
        start += (bit + bits) >>> 3;
        bit = (bit + bits) & 7;
    }

    private static long wordAt(byte[] data, int start, int bit) {
        return LittleEndian.getLong(data, start + (bit >>> 3)) >>> (bit & 7);
    }

    /** The next values, up to 56 bits of them. */
    long next(int bits) {
        long word = wordAt(data, start, bit) & ((1L << bits) - 1);
        advance(bits);
        return word;
    }

    void skip(int count) {
        advance(count * width);
    }

    void unpack(int[] target, int from, int count, int limit) {
        int fours = width <= WIDEST_IN_FOURS ? count / 4 : 0;
        unpackFours(data, start, bit, width, limit, target, from, fours);
        for (int i = 4 * fours; i < count; i++) {
            target[from + i] = checkIndex(valueAt(i), limit);
        }
        advance(count * width);
    }

    /** Compares a word of levels at a time with the highest, and looks only at those that differ. */
    void findStarts(ListStarts starts, int first, int count, int highest) {
        int perWord = BITS_PER_LOAD / width;
        long allHighest = ((1L << (perWord * width)) - 1) / mask * highest;
        // Dividing a place in the word by the width is then a multiplication.
        int reciprocal = (1 << 16) / width + 1;
        for (int at = first; at < first + count; at += perWord) {
            int bits = width * Math.min(perWord, first + count - at);
            long word = next(bits);
            for (long differing = (word ^ allHighest) & ((1L << bits) - 1); differing != 0; ) {
                int index = (Long.numberOfTrailingZeros(differing) * reciprocal) >>> 16;
                starts.add(at + index, checkIndex((int) (word >>> (index * width)) & mask, highest));
                differing &= -1L << ((index + 1) * width);
            }
        }
    }

    void lookUp(long[] dictionary, byte[] target, int from, int count) {
        int fours = width <= WIDEST_IN_FOURS ? count / 4 : 0;
        lookUpFours(data, start, bit, width, dictionary, target, Long.BYTES * from, fours);
        for (int i = 4 * fours; i < count; i++) {
            LittleEndian.putLong(target, Long.BYTES * (from + i), dictionary[valueAt(i)]);
        }
        advance(count * width);
    }

    void lookUp(int[] dictionary, byte[] target, int from, int count) {
        int pairs = width <= WIDEST_IN_PAIRS ? count / 2 : 0;
        lookUpPairs(data, start, bit, width, dictionary, target, Integer.BYTES * from, pairs);
        for (int i = 2 * pairs; i < count; i++) {
            LittleEndian.putInt(target, Integer.BYTES * (from + i), dictionary[valueAt(i)]);
        }
        advance(count * width);
    }

    private int valueAt(int index) {
        return (int) wordAt(data, start, bit + index * width) & mask;
    }

    // These are static, since the compiler would load each field again after every store through a VarHandle.

    private static void unpackFours(
            byte[] data, int start, int bit, int width, int limit, int[] target, int from, int fours) {
        int mask = (1 << width) - 1;
        for (int out = from, at = bit; out < from + 4 * fours; out += 4, at += 4 * width) {
            long word = wordAt(data, start, at);
            target[out] = checkIndex((int) word & mask, limit);
            word >>>= width;
            target[out + 1] = checkIndex((int) word & mask, limit);
            word >>>= width;
            target[out + 2] = checkIndex((int) word & mask, limit);
            target[out + 3] = checkIndex((int) (word >>> width) & mask, limit);
        }
    }

    private static void lookUpFours(
            byte[] data, int start, int bit, int width, long[] dictionary, byte[] target, int offset, int fours) {
        int mask = (1 << width) - 1;
        for (int four = 0, at = bit; four < fours; four++, at += 4 * width) {
            long word = wordAt(data, start, at);
            int out = offset + 32 * four;
            LittleEndian.putLong(target, out, dictionary[(int) word & mask]);
            word >>>= width;
            LittleEndian.putLong(target, out + 8, dictionary[(int) word & mask]);
            word >>>= width;
            LittleEndian.putLong(target, out + 16, dictionary[(int) word & mask]);
            LittleEndian.putLong(target, out + 24, dictionary[(int) (word >>> width) & mask]);
        }
    }

    private static void lookUpPairs(
            byte[] data, int start, int bit, int width, int[] dictionary, byte[] target, int offset, int pairs) {
        int mask = (1 << width) - 1;
        for (int pair = 0, at = bit; pair < pairs; pair++, at += 2 * width) {
            long word = wordAt(data, start, at);
            long first = Integer.toUnsignedLong(dictionary[(int) word & mask]);
            long second = dictionary[(int) (word >>> width) & mask];
            LittleEndian.putLong(target, offset + 8 * pair, first | second << Integer.SIZE);
        }
    }
}
