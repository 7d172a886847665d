package io.sluice.reader.hdf5.internal.file;

import io.sluice.data.Column;
import io.sluice.data.FixedColumn;
import io.sluice.data.Type;
import io.sluice.support.bytes.LittleEndian;

/** A float that is laid out unlike IEEE's three, such as bfloat16. It is read as the narrowest that holds every value. */
record FloatDatatype(int size, boolean isBigEndian, int signAt, BitField exponent, BitField mantissa, long bias)
        implements Datatype {
    /** So many bits, from the lowest on. */
    record BitField(int at, int bits) {
        long mask() {
            return (1L << bits) - 1;
        }

        long in(long word) {
            return word >>> at & mask();
        }
    }

    /** Whether its fields lie in its bytes, and a double holds every value. */
    boolean isReadable() {
        int width = size * Byte.SIZE;
        return size <= Long.BYTES
                && signAt < width
                && exponent.bits() > 0
                && exponent.at() + exponent.bits() <= width
                && mantissa.at() + mantissa.bits() <= width
                && fits(11, 52);
    }

    private boolean fits(int exponentBits, int mantissaBits) {
        long widestBias = (1L << (exponentBits - 1)) - 1;
        return exponent.bits() <= exponentBits
                && mantissa.bits() <= mantissaBits
                && exponent.mask() - 1 - bias <= widestBias
                && bias + mantissa.bits() <= widestBias + mantissaBits;
    }

    @Override
    public Type type() {
        return fits(8, 23) ? Type.FLOAT32 : Type.FLOAT64;
    }

    @Override
    public String describe() {
        return size == 2 && exponent.bits() == 8 && mantissa.bits() == 7
                ? "bfloat16"
                : "float" + (1 + exponent.bits() + mantissa.bits()) + "_e" + exponent.bits() + "m" + mantissa.bits();
    }

    @Override
    public Column decode(Elements elements) {
        Type type = type();
        int width = type.byteWidth();
        byte[] values = new byte[Math.multiplyExact(elements.count(), width)];
        for (int i = 0; i < elements.count(); i++) {
            long word = LittleEndian.getLongPadded(elements.bytes(), elements.start(i));
            double value = valueOf(isBigEndian ? Long.reverseBytes(word) >>> (Long.SIZE - Byte.SIZE * size) : word);
            if (width == Float.BYTES) {
                LittleEndian.putInt(values, i * width, Float.floatToRawIntBits((float) value));
            } else {
                LittleEndian.putLong(values, i * width, Double.doubleToRawLongBits(value));
            }
        }
        return new FixedColumn(type, elements.count(), null, values);
    }

    private double valueOf(long word) {
        long power = exponent.in(word);
        long fraction = mantissa.in(word);
        if (power == exponent.mask() && fraction != 0) {
            return Double.NaN;
        }
        double magnitude = power == exponent.mask()
                ? Double.POSITIVE_INFINITY
                : Math.scalb((double) (power == 0 ? fraction : fraction | 1L << mantissa.bits()), (int)
                        (Math.max(1, power) - bias - mantissa.bits()));
        return (word >>> signAt & 1) == 0 ? magnitude : -magnitude;
    }
}
