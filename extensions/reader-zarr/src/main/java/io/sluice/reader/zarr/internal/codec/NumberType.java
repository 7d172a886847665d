package io.sluice.reader.zarr.internal.codec;

import com.google.common.primitives.UnsignedLong;
import io.sluice.support.bytes.Float16;
import io.sluice.support.bytes.LittleEndian;
import java.io.Serializable;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A NumPy type of numbers, as a filter names it, with NumPy's casts.
 *
 * @param kind b, i, u or f
 */
record NumberType(char kind, int size, boolean isBigEndian) implements Serializable {
    private static final Pattern CODE = Pattern.compile("([<>|=]?)(b1|[iu][1248]|f[248])");
    private static final Pattern NAME = Pattern.compile("u?int(8|16|32|64)|float(16|32|64)");

    static Optional<NumberType> parse(String text) {
        Matcher code = CODE.matcher(text.equals("bool") ? "b1" : text);
        if (code.matches()) {
            String type = code.group(2);
            return Optional.of(new NumberType(
                    type.charAt(0), type.charAt(1) - '0', code.group(1).equals(">")));
        }
        return NAME.matcher(text).matches()
                ? Optional.of(new NumberType(text.charAt(0), Integer.parseInt(text.replaceAll("\\D", "")) / 8, false))
                : Optional.empty();
    }

    boolean isFloat() {
        return kind == 'f';
    }

    /** The size of the float that NumPy promotes it to. */
    int floatSize() {
        return isFloat() ? size : Math.min(Double.BYTES, 2 * size);
    }

    /** Rounds to a float of so many bytes. */
    static double round(double value, int floatSize) {
        return switch (floatSize) {
            case Short.BYTES -> Float16.toFloat(Float16.fromDouble(value));
            case Float.BYTES -> (float) value;
            default -> value;
        };
    }

    /** An integer's value, or a float's bits. */
    long getLong(byte[] bytes, int index) {
        long stored = LittleEndian.getLongPadded(bytes, index * size);
        int unused = Long.SIZE - Byte.SIZE * size;
        long high = isBigEndian ? Long.reverseBytes(stored) >>> unused << unused : stored << unused;
        return kind == 'i' ? high >> unused : high >>> unused;
    }

    double getDouble(byte[] bytes, int index) {
        long bits = getLong(bytes, index);
        if (!isFloat()) {
            return kind == 'u' && bits < 0 ? UnsignedLong.fromLongBits(bits).doubleValue() : (double) bits;
        }
        return switch (size) {
            case Short.BYTES -> Float16.toFloat((short) bits);
            case Float.BYTES -> Float.intBitsToFloat((int) bits);
            default -> Double.longBitsToDouble(bits);
        };
    }

    /** Stores an integer, which wraps around, or a float's bits. */
    void putLong(byte[] bytes, int index, long value) {
        long bits = kind == 'b' && value != 0 ? 1 : value;
        LittleEndian.put(
                bytes,
                index * size,
                size,
                isBigEndian ? Long.reverseBytes(bits) >>> (Long.SIZE - Byte.SIZE * size) : bits);
    }

    /** Rounds to a float, or truncates to an integer. */
    void putDouble(byte[] bytes, int index, double value) {
        putLong(bytes, index, isFloat() ? floatBits(value) : truncated(value));
    }

    private long floatBits(double value) {
        return switch (size) {
            case Short.BYTES -> Float16.fromDouble(value);
            case Float.BYTES -> Float.floatToRawIntBits((float) value);
            default -> Double.doubleToRawLongBits(value);
        };
    }

    private long truncated(double value) {
        if (kind == 'b') {
            return value == 0 ? 0 : 1;
        }
        return kind == 'u' && value >= 0x1p63 ? (long) (value - 0x1p63) + Long.MIN_VALUE : (long) value;
    }
}
