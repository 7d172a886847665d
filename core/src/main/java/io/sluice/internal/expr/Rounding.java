package io.sluice.internal.expr;

import io.sluice.data.Column;
import io.sluice.data.ColumnBuilder;
import io.sluice.data.FixedColumn;
import io.sluice.data.Kind;
import io.sluice.internal.data.Numbers;
import java.math.BigDecimal;
import java.math.RoundingMode;

/** {@code abs}, {@code floor}, {@code ceil} and {@code round}. Each keeps its column's type. */
final class Rounding {
    /** No type has digits further from the point. */
    private static final int MOST_DIGITS = 400;

    private Rounding() {}

    static Column apply(Op op, Column column, int digits) {
        Kind kind = column.type().kind();
        if (kind == Kind.NULL || (kind.isInteger() && op != Op.ABS && digits >= 0)) {
            return column;
        }
        if (!kind.isNumber()) {
            throw op.refuse(column);
        }
        FixedColumn numbers = (FixedColumn) column;
        int scale = Math.max(-MOST_DIGITS, Math.min(MOST_DIGITS, digits));
        ColumnBuilder out = ColumnBuilder.of(column.type());
        for (int row = 0; row < column.size(); row++) {
            if (column.isNull(row)) {
                out.addNull();
            } else if (!kind.isFloat()) {
                out.add(compute(op, Numbers.exact(numbers, row), scale));
            } else if (scale == 0 || !Double.isFinite(numbers.getDouble(row))) {
                out.addDouble(compute(op, numbers.getDouble(row)));
            } else {
                // The digits that a float prints as are the ones that its user means to round.
                out.addDouble(
                        compute(op, new BigDecimal(column.text(row)), scale).doubleValue());
            }
        }
        return out.build();
    }

    private static double compute(Op op, double value) {
        return switch (op) {
            case ABS -> Math.abs(value);
            case FLOOR -> Math.floor(value);
            case CEIL -> Math.ceil(value);
            default -> Math.rint(value);
        };
    }

    private static BigDecimal compute(Op op, BigDecimal value, int digits) {
        return switch (op) {
            case ABS -> value.abs();
            case FLOOR -> value.setScale(0, RoundingMode.FLOOR);
            case CEIL -> value.setScale(0, RoundingMode.CEILING);
            default -> value.setScale(digits, RoundingMode.HALF_EVEN);
        };
    }
}
