package io.sluice.internal.data;

import io.sluice.DataException;
import io.sluice.data.FixedColumn;
import io.sluice.data.Kind;
import io.sluice.data.Type;
import io.sluice.support.bytes.Float16;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.Arrays;

/** Exact moves between stored numbers and {@code BigDecimal}. */
public final class Numbers {
    private static final BigInteger TWO_TO_64 = BigInteger.ONE.shiftLeft(64);

    /** Past this many digits on either side of the point, no type holds a number. */
    private static final int MAX_DIGITS = 2_000;

    private Numbers() {}

    /** Whether an integer or temporal type holds a signed value. */
    public static boolean fits(long value, Type type) {
        int bits = 8 * type.byteWidth();
        if (type.kind().isUnsigned()) {
            return value >= 0 && (bits == 64 || value >>> bits == 0);
        }
        return value >> (bits - 1) == value >> 63;
    }

    /** The bits of the nearest float of this type. A finite value that would become infinite is an error. */
    public static long floatBits(double value, Type type) {
        if (type.kind() == Kind.FLOAT64) {
            return Double.doubleToRawLongBits(value);
        }
        boolean single = type.kind() == Kind.FLOAT32;
        int bits = single ? Float.floatToRawIntBits((float) value) : Float16.fromDouble(value);
        float rounded = single ? (float) value : Float16.toFloat((short) bits);
        if (Float.isInfinite(rounded) && Double.isFinite(value)) {
            throw new DataException(FloatSpelling.of(value) + " does not fit in " + type);
        }
        return bits;
    }

    public static BigInteger unsigned(long bits) {
        BigInteger signed = BigInteger.valueOf(bits);
        return bits < 0 ? signed.add(TWO_TO_64) : signed;
    }

    /** The exact value of an integer, a decimal or a finite float. */
    public static BigDecimal exact(FixedColumn column, int row) {
        Kind kind = column.type().kind();
        if (kind == Kind.DECIMAL) {
            byte[] bigEndian = new byte[column.type().byteWidth()];
            int last = column.start(row + 1) - 1;
            for (int i = 0; i < bigEndian.length; i++) {
                bigEndian[i] = column.data()[last - i];
            }
            return new BigDecimal(new BigInteger(bigEndian), column.type().scale());
        }
        if (kind.isFloat()) {
            return new BigDecimal(column.getDouble(row));
        }
        long value = column.getLong(row);
        return kind == Kind.UINT64 ? new BigDecimal(unsigned(value)) : BigDecimal.valueOf(value);
    }

    /** Adds a number to an integer or decimal column, which must hold it exactly. */
    static void addExact(GrowingColumn out, BigDecimal value) {
        Type type = out.type();
        BigDecimal stripped = value.stripTrailingZeros();
        if (stripped.scale() > type.scale()) {
            throw new DataException(value + " would be truncated in " + type);
        }
        if ((long) stripped.precision() - stripped.scale() > MAX_DIGITS) {
            throw doesNotFit(value, type);
        }
        BigDecimal scaled = stripped.setScale(type.scale(), RoundingMode.UNNECESSARY);
        BigInteger unscaled = scaled.unscaledValue();
        if (type.kind() == Kind.DECIMAL) {
            if (scaled.precision() > type.precision()) {
                throw doesNotFit(value, type);
            }
            byte[] bytes = littleEndian(unscaled, type.byteWidth());
            out.addBytes(bytes, 0, bytes.length);
        } else if (type.kind() == Kind.UINT64 && unscaled.signum() >= 0 && unscaled.bitLength() <= 64) {
            out.addBits(unscaled.longValue());
        } else if (unscaled.bitLength() < 64) {
            out.addLong(unscaled.longValue());
        } else {
            throw doesNotFit(value, type);
        }
    }

    private static byte[] littleEndian(BigInteger value, int width) {
        byte[] bigEndian = value.toByteArray();
        byte[] bytes = new byte[width];
        Arrays.fill(bytes, (byte) (value.signum() < 0 ? -1 : 0));
        for (int i = 0; i < bigEndian.length; i++) {
            bytes[i] = bigEndian[bigEndian.length - 1 - i];
        }
        return bytes;
    }

    /** The decimal digits that an integer type may need. */
    public static int digitsOf(Type integer) {
        return switch (integer.byteWidth()) {
            case 1 -> 3;
            case 2 -> 5;
            case 4 -> 10;
            default -> integer.kind().isUnsigned() ? 20 : 19;
        };
    }

    private static DataException doesNotFit(BigDecimal value, Type type) {
        return new DataException(value + " does not fit in " + type);
    }
}
