package io.sluice.writer.parquet.internal;

import io.sluice.support.bytes.ByteSink;
import io.sluice.support.bytes.LittleEndian;
import java.util.Arrays;

/**
 * Writes Parquet's mix of repeated and bit-packed runs.
 *
 * @see <a href="https://github.com/apache/parquet-format/blob/master/Encodings.md#RLE">Run Length Encoding / Bit-Packing Hybrid</a>
 */
final class RleBitPackingHybridEncoder {
    /** Repeats are looked for in steps of this many values, a multiple of the eight that are packed together. */
    private static final int STEP = 32;

    private static final int WIDEST_IN_FOURS = 14;

    private RleBitPackingHybridEncoder() {}

    static int widthOf(int highestValue) {
        return Integer.SIZE - Integer.numberOfLeadingZeros(highestValue);
    }

    /** Writes a page of dictionary indexes. */
    static void putIndexes(int[] indexes, int count, int entries, ByteSink out) {
        int width = widthOf(Math.max(1, entries - 1));
        out.put(width);
        int packedFrom = 0;
        int at = 0;
        while (at < count) {
            int end = at + 1;
            while (end < count && indexes[end] == indexes[at]) {
                end++;
            }
            if (end - at >= STEP) {
                putPacked(indexes, packedFrom, at, width, out);
                putRun(indexes[at], end - at, width, out);
                packedFrom = end;
                at = end;
            } else {
                at += STEP;
            }
        }
        putPacked(indexes, packedFrom, count, width, out);
    }

    static void putRun(int value, int length, int width, ByteSink out) {
        putVarint(length << 1, out);
        for (int shift = 0; shift < width; shift += Byte.SIZE) {
            out.put(value >>> shift);
        }
    }

    /** Packs values. Only the last run of a page may have a count that is no multiple of eight. */
    static void putPacked(int[] values, int from, int to, int width, ByteSink out) {
        if (from == to) {
            return;
        }
        int groups = (to - from + 7) >>> 3;
        putPackedHeader(groups, out);
        int start = out.size();
        int end = start + groups * width;
        byte[] target = out.reserve((long) groups * width + Long.BYTES);
        int at = start;
        long pending = 0;
        int bits = 0;
        int i = from;
        // Four narrow values and the bits left over fit in one word.
        for (; width <= WIDEST_IN_FOURS && i <= to - 4; i += 4) {
            long low = values[i] | values[i + 1] << width;
            long high = values[i + 2] | values[i + 3] << width;
            pending |= (low | high << (2 * width)) << bits;
            bits += 4 * width;
            LittleEndian.putLong(target, at, pending);
            at += bits >>> 3;
            pending >>>= bits & ~7;
            bits &= 7;
        }
        for (; i < to; i++) {
            pending |= (long) values[i] << bits;
            bits += width;
            LittleEndian.putLong(target, at, pending);
            at += bits >>> 3;
            pending >>>= bits & ~7;
            bits &= 7;
        }
        Arrays.fill(target, Math.min(end, at + 1), end, (byte) 0);
        target[at] = (byte) pending;
        out.resize(end);
    }

    /** Announces so many eights of packed values. */
    static void putPackedHeader(int eights, ByteSink out) {
        putVarint(eights << 1 | 1, out);
    }

    private static void putVarint(int value, ByteSink out) {
        int rest = value;
        for (; (rest & ~0x7F) != 0; rest >>>= 7) {
            out.put(rest | 0x80);
        }
        out.put(rest);
    }
}
