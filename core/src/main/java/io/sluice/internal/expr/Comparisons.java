package io.sluice.internal.expr;

import static io.sluice.internal.data.ScalarCasts.isBytes;
import static io.sluice.internal.data.ScalarCasts.isDated;

import io.sluice.OptionException;
import io.sluice.data.Bits;
import io.sluice.data.BooleanColumn;
import io.sluice.data.BytesColumn;
import io.sluice.data.Column;
import io.sluice.data.DictionaryColumn;
import io.sluice.data.FixedColumn;
import io.sluice.data.Kind;
import io.sluice.data.NullColumn;
import io.sluice.data.Type;
import io.sluice.internal.data.Gather;
import io.sluice.internal.data.Numbers;
import io.sluice.internal.data.Times;
import java.time.Duration;
import java.util.Arrays;
import java.util.function.IntUnaryOperator;

/** Compares two columns row by row, exactly, whatever their widths and units. */
final class Comparisons {
    private static final int UNORDERED = 2;

    private Comparisons() {}

    /** Compares each row with the one of another column, which is repeated only where no quicker way is known. */
    static Column withConstant(Op op, Column column, Column constant) {
        Bits validity = column.validity();
        Bits holds;
        if (constant.isNull(0)) {
            return apply(op, column, Gather.repeat(constant, column.size()));
        } else if (WordComparisons.canCompare(column.type(), constant.type())) {
            holds = WordComparisons.apply(op, (FixedColumn) column, (FixedColumn) constant, column.size());
        } else if (column instanceof DictionaryColumn encoded
                && encoded.dictionary().size() < column.size()) {
            Bits entries = Conditions.where(withConstant(op, encoded.dictionary(), constant), true);
            holds = Bits.of(column.size(), row -> entries.get(encoded.index(row)));
        } else {
            return apply(op, column, Gather.repeat(constant, column.size()));
        }
        return new BooleanColumn(validity, validity == null ? holds : holds.and(validity));
    }

    static Column apply(Op op, Column left, Column right) {
        if (left instanceof NullColumn || right instanceof NullColumn) {
            return Column.nulls(Type.BOOLEAN, left.size());
        }
        requireOneClock(left.type(), right.type());
        Bits validity = Gather.bothValid(left.validity(), right.validity());
        if (WordComparisons.canCompare(left.type(), right.type())) {
            Bits holds = WordComparisons.apply(op, (FixedColumn) left, (FixedColumn) right, left.size());
            return new BooleanColumn(validity, validity == null ? holds : holds.and(validity));
        }
        IntUnaryOperator order = orderOf(op, left, right);
        return new BooleanColumn(
                validity,
                Bits.of(
                        left.size(),
                        row -> (validity == null || validity.get(row)) && holds(op, order.applyAsInt(row))));
    }

    /** Beside a timestamp in Tokyo, a time without a zone could be Tokyo's or UTC. */
    static void requireOneClock(Type first, Type second) {
        boolean areDated = isDated(first.kind()) && isDated(second.kind());
        if (areDated
                && first.zone().isPresent() != second.zone().isPresent()
                && (Times.isOffUtc(first) || Times.isOffUtc(second))) {
            throw new OptionException("of " + first + " and " + second + ", one has no zone, and could mean the"
                    + " other's or UTC; give it an offset, use to_date, or cast both to timestamp[us, UTC]");
        }
    }

    private static boolean holds(Op op, int order) {
        return switch (op) {
            case EQ -> order == 0;
            case NE -> order != 0;
            case LT -> order == -1;
            case LE -> order <= 0;
            case GT -> order == 1;
            default -> order == 0 || order == 1;
        };
    }

    /** For each row: -1, 0, 1 or {@link #UNORDERED}. */
    private static IntUnaryOperator orderOf(Op op, Column left, Column right) {
        Kind a = left.type().kind();
        Kind b = right.type().kind();
        if (left instanceof BooleanColumn first && right instanceof BooleanColumn second) {
            return row -> Boolean.compare(first.getBoolean(row), second.getBoolean(row));
        }
        if (left instanceof BytesColumn first && right instanceof BytesColumn second) {
            return row -> Integer.signum(Arrays.compareUnsigned(
                    first.data(), first.start(row), first.end(row), second.data(), second.start(row), second.end(row)));
        }
        if (isBytes(a) && isBytes(b)) {
            return orderOf(op, left.cast(Type.BINARY), right.cast(Type.BINARY));
        }
        if (left instanceof FixedColumn first && right instanceof FixedColumn second) {
            if (a.isNumber() && b.isNumber()) {
                return orderOfNumbers(first, second);
            }
            if (a.isTemporal() && (a == b || (isDated(a) && isDated(b)))) {
                return orderOfTimes(first, second);
            }
        }
        throw op.refuse(left, right);
    }

    private static IntUnaryOperator orderOfNumbers(FixedColumn left, FixedColumn right) {
        if (Arithmetic.isLong(left.type()) && Arithmetic.isLong(right.type())) {
            return row -> Long.compare(left.getLong(row), right.getLong(row));
        }
        if (left.type().kind().isFloat() && right.type().kind().isFloat()) {
            return row -> order(left.getDouble(row), right.getDouble(row));
        }
        // Rounding keeps order, so only a tie needs the exact values.
        return row -> {
            double first = Arithmetic.nearestDouble(left, row);
            int order = order(first, Arithmetic.nearestDouble(right, row));
            return order != 0 || Double.isInfinite(first)
                    ? order
                    : Numbers.exact(left, row).compareTo(Numbers.exact(right, row));
        };
    }

    private static int order(double first, double second) {
        if (first == second) {
            return 0;
        }
        return first < second ? -1 : first > second ? 1 : UNORDERED;
    }

    private static IntUnaryOperator orderOfTimes(FixedColumn left, FixedColumn right) {
        if (left.type().equals(right.type())) {
            return row -> Long.compare(left.getLong(row), right.getLong(row));
        }
        return row -> Integer.signum(sinceEpoch(left, row).compareTo(sinceEpoch(right, row)));
    }

    private static Duration sinceEpoch(FixedColumn column, int row) {
        long count = column.getLong(row);
        return column.type().kind() == Kind.DATE
                ? Duration.ofDays(count)
                : Times.duration(count, column.type().unit());
    }
}
