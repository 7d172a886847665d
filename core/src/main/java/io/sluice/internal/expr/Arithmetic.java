package io.sluice.internal.expr;

import io.sluice.DataException;
import io.sluice.data.Bits;
import io.sluice.data.Column;
import io.sluice.data.ColumnBuilder;
import io.sluice.data.FixedColumn;
import io.sluice.data.Kind;
import io.sluice.data.NullColumn;
import io.sluice.data.Type;
import io.sluice.data.Unit;
import io.sluice.internal.data.Gather;
import io.sluice.internal.data.Numbers;
import io.sluice.internal.data.Times;
import io.sluice.internal.data.Widening;
import io.sluice.support.bytes.LittleEndian;
import java.math.BigDecimal;
import java.math.RoundingMode;
import org.jspecify.annotations.Nullable;

/** Adds, subtracts, multiplies and divides columns. Only floats round. */
final class Arithmetic {
    private static final int MAX_PRECISION = 76;

    private Arithmetic() {}

    static boolean isLong(Type type) {
        return type.kind().isInteger() && type.kind() != Kind.UINT64;
    }

    static double nearestDouble(FixedColumn column, int row) {
        if (column.type().kind().isFloat()) {
            return column.getDouble(row);
        }
        return isLong(column.type())
                ? (double) column.getLong(row)
                : Numbers.exact(column, row).doubleValue();
    }

    static Column apply(Op op, Column left, Column right) {
        if (left instanceof NullColumn || right instanceof NullColumn) {
            return Column.nulls(
                    op == Op.DIV ? Type.FLOAT64 : left instanceof NullColumn ? right.type() : left.type(), left.size());
        }
        Kind a = left.type().kind();
        Kind b = right.type().kind();
        if (a.isTemporal() && b.isTemporal()) {
            return onTimes(op, left, right);
        }
        if (!a.isNumber() || !b.isNumber()) {
            throw op.refuse(left, right);
        }
        FixedColumn first = (FixedColumn) left;
        FixedColumn second = (FixedColumn) right;
        if (op == Op.DIV || a.isFloat() || b.isFloat()) {
            if (op != Op.DIV && op != Op.TIMES) {
                requireExactAsDouble(op, first);
                requireExactAsDouble(op, second);
            }
            return onDoubles(op, first, second);
        }
        return isLong(left.type()) && isLong(right.type())
                ? onLongs(op, first, second, Type.INT64)
                : onDecimals(op, first, second);
    }

    /** The last digits of a large integer are all that is left of it in a difference or a remainder. */
    private static void requireExactAsDouble(Op op, FixedColumn column) {
        if (!column.type().kind().isInteger() || column.type().byteWidth() < Long.BYTES) {
            return;
        }
        for (int row = 0; row < column.size(); row++) {
            double nearest = nearestDouble(column, row);
            if (Math.abs(nearest) >= 0x1p53
                    && !column.isNull(row)
                    && new BigDecimal(nearest).compareTo(Numbers.exact(column, row)) != 0) {
                throw new DataException(op.methodName() + " with a float would round " + column.text(row)
                        + "; use an integer or a decimal on both sides");
            }
        }
    }

    private static Column onDoubles(Op op, FixedColumn left, FixedColumn right) {
        byte[] data = new byte[Long.BYTES * left.size()];
        for (int row = 0; row < left.size(); row++) {
            double result = compute(op, nearestDouble(left, row), nearestDouble(right, row));
            LittleEndian.putLong(data, Long.BYTES * row, Double.doubleToRawLongBits(result));
        }
        return new FixedColumn(Type.FLOAT64, left.size(), Gather.bothValid(left.validity(), right.validity()), data);
    }

    private static double compute(Op op, double first, double second) {
        return switch (op) {
            case PLUS -> first + second;
            case MINUS -> first - second;
            case TIMES -> first * second;
            case DIV -> first / second;
            case FLOOR_DIV ->
                second == 0 || !Double.isFinite(first / second)
                        ? first / second
                        : Math.rint((first - floorMod(first, second)) / second);
            default -> floorMod(first, second);
        };
    }

    private static double floorMod(double first, double second) {
        double remainder = first % second;
        return remainder != 0 && (remainder < 0) != (second < 0) ? remainder + second : remainder;
    }

    private static Column onLongs(Op op, FixedColumn left, FixedColumn right, Type type) {
        Bits validity = Gather.bothValid(left.validity(), right.validity());
        if (op == Op.FLOOR_DIV || op == Op.MOD) {
            validity = Gather.bothValid(validity, Bits.of(left.size(), row -> right.getLong(row) != 0));
        }
        byte[] data = new byte[Long.BYTES * left.size()];
        for (int row = 0; row < left.size(); row++) {
            if (validity == null || validity.get(row)) {
                try {
                    LittleEndian.putLong(data, Long.BYTES * row, compute(op, left.getLong(row), right.getLong(row)));
                } catch (ArithmeticException e) {
                    throw new DataException(
                            left.text(row) + " " + op.methodName() + " " + right.text(row) + " overflows " + type
                                    + "; cast to a decimal or float64 first",
                            e);
                }
            }
        }
        return new FixedColumn(type, left.size(), validity, data);
    }

    private static long compute(Op op, long first, long second) {
        return switch (op) {
            case PLUS -> Math.addExact(first, second);
            case MINUS -> Math.subtractExact(first, second);
            case TIMES -> Math.multiplyExact(first, second);
            case FLOOR_DIV -> second == -1 ? Math.negateExact(first) : Math.floorDiv(first, second);
            default -> Math.floorMod(first, second);
        };
    }

    private static Column onDecimals(Op op, FixedColumn left, FixedColumn right) {
        ColumnBuilder out = ColumnBuilder.of(decimalResult(op, left.type(), right.type()));
        for (int row = 0; row < left.size(); row++) {
            out.add(
                    left.isNull(row) || right.isNull(row)
                            ? null
                            : compute(op, Numbers.exact(left, row), Numbers.exact(right, row)));
        }
        return out.build();
    }

    private static Type decimalResult(Op op, Type left, Type right) {
        int scale = op == Op.TIMES
                ? left.scale() + right.scale()
                : op == Op.FLOOR_DIV ? 0 : Math.max(left.scale(), right.scale());
        int whole = switch (op) {
            case TIMES -> Widening.wholeDigits(left) + Widening.wholeDigits(right);
            case FLOOR_DIV -> Widening.wholeDigits(left) + right.scale() + 1;
            default -> Math.max(Widening.wholeDigits(left), Widening.wholeDigits(right)) + 1;
        };
        return Type.decimal(Math.max(1, Math.min(MAX_PRECISION, whole + scale)), Math.min(MAX_PRECISION, scale));
    }

    private static @Nullable BigDecimal compute(Op op, BigDecimal first, BigDecimal second) {
        return switch (op) {
            case PLUS -> first.add(second);
            case MINUS -> first.subtract(second);
            case TIMES -> first.multiply(second);
            case FLOOR_DIV -> second.signum() == 0 ? null : first.divide(second, 0, RoundingMode.FLOOR);
            default ->
                second.signum() == 0
                        ? null
                        : first.subtract(
                                first.divide(second, 0, RoundingMode.FLOOR).multiply(second));
        };
    }

    /** A timestamp less another is a duration, and a duration moves a timestamp or another duration. */
    private static Column onTimes(Op op, Column left, Column right) {
        Type a = left.type().kind() == Kind.DATE ? Type.timestamp(Unit.SECONDS) : left.type();
        Type b = right.type().kind() == Kind.DATE ? Type.timestamp(Unit.SECONDS) : right.type();
        boolean moves = (op == Op.PLUS || op == Op.MINUS) && b.kind() == Kind.DURATION && a.kind() != Kind.TIME;
        if (!moves && !(op == Op.MINUS && a.kind() == b.kind())) {
            throw op.refuse(left, right);
        }
        if (!moves) {
            Comparisons.requireOneClock(left.type(), right.type());
        }
        Unit unit = a.unit().perSecond() >= b.unit().perSecond() ? a.unit() : b.unit();
        Type result = moves ? Times.withUnit(a, unit) : Type.duration(unit);
        return onLongs(
                op,
                (FixedColumn) left.cast(Times.withUnit(a, unit)),
                (FixedColumn) right.cast(Times.withUnit(b, unit)),
                result);
    }
}
