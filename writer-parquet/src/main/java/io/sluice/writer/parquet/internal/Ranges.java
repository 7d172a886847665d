package io.sluice.writer.parquet.internal;

import io.sluice.data.Kind;
import io.sluice.data.Type;
import io.sluice.support.bytes.LittleEndian;
import java.util.Arrays;

/** Finds the least and greatest of plain fixed-width values, in their type's own order. */
final class Ranges {
    private Ranges() {}

    static Range of(Type type, int width, byte[] plain, int count) {
        Kind kind = type.kind();
        if (kind.isFloat()) {
            return width == Float.BYTES ? ofSingles(plain, count) : ofFloats(width, plain, count);
        }
        if (kind == Kind.FIXED_BINARY || width > Long.BYTES) {
            return ofBytes(kind == Kind.DECIMAL, width, plain, count);
        }
        // Flipping the sign bit orders unsigned numbers as signed ones.
        long flip = kind.isUnsigned() ? -1L << (Byte.SIZE * width - 1) : 0;
        long min = Long.MAX_VALUE;
        long max = Long.MIN_VALUE;
        for (int i = 0; i < count; i++) {
            long value = signedAt(plain, i, width) ^ flip;
            min = Math.min(min, value);
            max = Math.max(max, value);
        }
        return new Range(bytesOf(min ^ flip, width), bytesOf(max ^ flip, width), 0);
    }

    private static long signedAt(byte[] plain, int index, int width) {
        if (width == Long.BYTES) {
            return LittleEndian.getLong(plain, index * Long.BYTES);
        }
        return width == Integer.BYTES
                ? LittleEndian.getInt(plain, index * Integer.BYTES)
                : LittleEndian.getShort(plain, index * Short.BYTES);
    }

    /** A float's bits order like an integer's once those of a negative one are inverted, but for its sign. */
    private static Range ofFloats(int width, byte[] plain, int count) {
        long magnitude = -1L >>> (Long.SIZE - Byte.SIZE * width + 1);
        long infinity = width == Long.BYTES ? 0x7FF0000000000000L : width == Integer.BYTES ? 0x7F800000L : 0x7C00L;
        long min = Long.MAX_VALUE;
        long max = Long.MIN_VALUE;
        int nans = 0;
        for (int i = 0; i < count; i++) {
            long bits = signedAt(plain, i, width);
            long ordered = bits ^ ((bits >> 63) & magnitude);
            // Nearly every value is inside the range so far, which one well-predicted test settles.
            if (ordered >= min && ordered <= max) {
                continue;
            }
            if ((bits & magnitude) > infinity) {
                nans++;
            } else {
                min = Math.min(min, ordered);
                max = Math.max(max, ordered);
            }
        }
        if (nans == count) {
            return new Range(null, null, nans);
        }
        // The format wants a zero bound to cover both zeros; -1 is where minus zero is ordered.
        min = min == 0 ? -1 : min;
        max = max == -1 ? 0 : max;
        return new Range(
                bytesOf(min ^ ((min >> 63) & magnitude), width), bytesOf(max ^ ((max >> 63) & magnitude), width), nans);
    }

    /** Finds the two extremes in a tighter loop. Only if one of them is NaN is every value judged. */
    private static Range ofSingles(byte[] plain, int count) {
        int min = Integer.MAX_VALUE;
        int max = Integer.MIN_VALUE;
        for (int at = 0; at < count * Float.BYTES; at += Float.BYTES) {
            int value = ordered(LittleEndian.getInt(plain, at));
            if (value < min || value > max) {
                min = Math.min(min, value);
                max = Math.max(max, value);
            }
        }
        byte[] both = new byte[2 * Float.BYTES];
        LittleEndian.putInt(both, 0, ordered(min));
        LittleEndian.putInt(both, Float.BYTES, ordered(max));
        Range range = ofFloats(Float.BYTES, both, 2);
        return range.nans() == 0 ? range : ofFloats(Float.BYTES, plain, count);
    }

    /** Its own inverse. */
    private static int ordered(int bits) {
        return bits ^ ((bits >> 31) >>> 1);
    }

    private static Range ofBytes(boolean isSigned, int width, byte[] plain, int count) {
        int min = 0;
        int max = 0;
        for (int at = width; at < count * width; at += width) {
            min = compare(isSigned, plain, at, min, width) < 0 ? at : min;
            max = compare(isSigned, plain, at, max, width) > 0 ? at : max;
        }
        return new Range(Arrays.copyOfRange(plain, min, min + width), Arrays.copyOfRange(plain, max, max + width), 0);
    }

    private static int compare(boolean isSigned, byte[] plain, int first, int second, int width) {
        if (isSigned && plain[first] != plain[second]) {
            return Byte.compare(plain[first], plain[second]);
        }
        return Arrays.compareUnsigned(plain, first, first + width, plain, second, second + width);
    }

    private static byte[] bytesOf(long value, int width) {
        byte[] bytes = new byte[width];
        LittleEndian.put(bytes, 0, width, value);
        return bytes;
    }
}
