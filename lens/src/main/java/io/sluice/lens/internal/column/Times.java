package io.sluice.lens.internal.column;

import static java.util.Objects.requireNonNull;

import io.sluice.data.CastException;
import io.sluice.data.Column;
import io.sluice.data.FixedColumn;
import io.sluice.data.Kind;
import io.sluice.data.Type;
import io.sluice.data.Unit;
import io.sluice.support.bytes.LittleEndian;
import java.math.BigDecimal;
import java.math.RoundingMode;

/** Turns a column of numbers or times into a timeline's. */
public final class Times {
    private static final long NANOS_PER_SECOND = 1_000_000_000;
    private static final long NANOS_PER_DAY = 86_400 * NANOS_PER_SECOND;
    private static final double LONG_LIMIT = 0x1p63;

    private Times() {}

    public static long nanosIn(Unit unit) {
        return NANOS_PER_SECOND / unit.perSecond();
    }

    /** The nanoseconds in one count of a type. A plain number is taken as it is. */
    public static long nanosIn(Type type) {
        return type.kind() == Kind.DATE ? NANOS_PER_DAY : type.kind().isTemporal() ? nanosIn(type.unit()) : 1;
    }

    /**
     * Multiplies exactly.
     *
     * @param mustBeWhole whether a fraction is a fault; otherwise it is rounded half to even
     */
    public static Column scale(Column column, long factor, boolean mustBeWhole) {
        int rows = column.size();
        if (column.nullCount() > 0) {
            throw new CastException(
                    column.isNull(0) ? 0 : requireNonNull(column.validity()).runEnd(0, rows), "a time cannot be null");
        }
        if (!(column instanceof FixedColumn values)) {
            return Column.nulls(Type.INT64, 0);
        }
        Kind kind = values.type().kind();
        if (kind == Kind.DECIMAL) {
            return scaleDecimals(values, factor, mustBeWhole);
        }
        if (factor == 1 && values.type().byteWidth() == Long.BYTES && !kind.isFloat() && kind != Kind.UINT64) {
            return new FixedColumn(Type.INT64, rows, null, values.data(), values.start(0));
        }
        byte[] scaled = new byte[rows * Long.BYTES];
        int row = 0;
        try {
            for (; row < rows; row++) {
                long time = kind.isFloat()
                        ? scale(values.getDouble(row), factor, mustBeWhole)
                        : scale(values.getLong(row), factor, kind);
                LittleEndian.putLong(scaled, row * Long.BYTES, time);
            }
        } catch (ArithmeticException e) {
            throw new CastException(
                    row, values.text(row) + faultIn(kind.isFloat() ? values.getDouble(row) : LONG_LIMIT, factor));
        }
        return new FixedColumn(Type.INT64, rows, null, scaled);
    }

    private static Column scaleDecimals(FixedColumn values, long factor, boolean mustBeWhole) {
        byte[] scaled = new byte[values.size() * Long.BYTES];
        RoundingMode rounding = mustBeWhole ? RoundingMode.UNNECESSARY : RoundingMode.HALF_EVEN;
        for (int row = 0; row < values.size(); row++) {
            BigDecimal value = (BigDecimal) requireNonNull(values.get(row));
            try {
                long time = value.multiply(BigDecimal.valueOf(factor))
                        .setScale(0, rounding)
                        .longValueExact();
                LittleEndian.putLong(scaled, row * Long.BYTES, time);
            } catch (ArithmeticException e) {
                throw new CastException(row, values.text(row) + faultIn(value.doubleValue(), factor));
            }
        }
        return new FixedColumn(Type.INT64, values.size(), null, scaled);
    }

    private static String faultIn(double value, long factor) {
        if (!Double.isFinite(value)) {
            return " is not a time";
        }
        if (Math.abs(value * factor) < LONG_LIMIT) {
            return " is not whole; make it a duration or a timestamp, and state its inputUnit";
        }
        return factor == 1 ? " overflows a timeline's int64" : " overflows int64 as nanoseconds; check its unit";
    }

    private static long scale(long value, long factor, Kind kind) {
        if (value < 0 && kind == Kind.UINT64) {
            throw new ArithmeticException();
        }
        return Math.multiplyExact(value, factor);
    }

    /** The true product is the rounded one plus an error that a fused multiply-add gives exactly. */
    private static long scale(double value, long factor, boolean mustBeWhole) {
        double product = value * factor;
        double nearest = Math.rint(product);
        if (Double.isNaN(product)
                || product >= LONG_LIMIT
                || product < -LONG_LIMIT
                || (mustBeWhole && nearest != product)) {
            throw new ArithmeticException();
        }
        double error = Math.fma(value, (double) factor, -product);
        if (Math.abs(product - nearest) == 0.5 && error != 0) {
            return (long) (product + Math.copySign(0.5, error));
        }
        return Math.addExact((long) nearest, (long) Math.rint(error));
    }

    /** The numbers from one on. */
    public static Column counting(long first, int rows) {
        byte[] numbers = new byte[rows * Long.BYTES];
        for (int row = 0; row < rows; row++) {
            LittleEndian.putLong(numbers, row * Long.BYTES, first + row);
        }
        return new FixedColumn(Type.INT64, rows, null, numbers);
    }
}
