package io.sluice.internal.data;

import static java.util.Objects.requireNonNull;

import io.sluice.DataException;
import io.sluice.data.BooleanColumn;
import io.sluice.data.BytesColumn;
import io.sluice.data.CastException;
import io.sluice.data.Column;
import io.sluice.data.FixedColumn;
import io.sluice.data.Kind;
import io.sluice.data.Type;
import io.sluice.support.bytes.Utf8;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.function.IntConsumer;

/** Casts between types that are not nested, and from anything to text. */
public final class ScalarCasts {
    /** Whole numbers up to this size are exact in float64. */
    private static final long EXACT_DOUBLES = 1L << 53;

    private ScalarCasts() {}

    static boolean isPossible(Kind from, Kind to) {
        if (from == to || (from == Kind.STRING && to != Kind.NULL)) {
            return true;
        }
        return (isNumeric(from) && isNumeric(to))
                || (isBytes(from) && isBytes(to))
                || (isDated(from) && isDated(to))
                || (from.isTemporal() && to.isInteger())
                || (from.isInteger() && to.isTemporal());
    }

    private static boolean isNumeric(Kind kind) {
        return kind.isNumber() || kind == Kind.BOOLEAN;
    }

    public static boolean isBytes(Kind kind) {
        return kind == Kind.BINARY || kind == Kind.FIXED_BINARY || kind == Kind.UUID;
    }

    public static boolean isDated(Kind kind) {
        return kind == Kind.DATE || kind == Kind.TIMESTAMP;
    }

    static Column cast(Column column, Type to) {
        GrowingColumn out = new GrowingColumn(to);
        IntConsumer convert = converter(column, out);
        for (int row = 0; row < column.size(); row++) {
            if (column.isNull(row)) {
                out.addNull();
                continue;
            }
            try {
                convert.accept(row);
            } catch (DataException e) {
                throw new CastException(row, e.problem());
            }
        }
        return out.build();
    }

    private static IntConsumer converter(Column column, GrowingColumn out) {
        Kind from = column.type().kind();
        Kind to = out.type().kind();
        if (column instanceof BytesColumn bytes) {
            boolean parses = from == Kind.STRING && to != Kind.BINARY && to != Kind.FIXED_BINARY;
            return parses ? row -> TextValues.add(out, bytes.getString(row)) : row -> copyBytes(bytes, row, out);
        }
        if (to == Kind.STRING && from == Kind.FIXED_BINARY) {
            return converter(cast(column, Type.BINARY), out);
        }
        if (to == Kind.STRING) {
            return row -> out.add(column.text(row));
        }
        if (column instanceof BooleanColumn flags) {
            return row -> out.add(flags.getBoolean(row) ? 1 : 0);
        }
        FixedColumn fixed = (FixedColumn) column;
        if (isBytes(from)) {
            return row -> out.addBytes(fixed.data(), fixed.start(row), fixed.start(row + 1));
        }
        if (from.isTemporal() && to.isTemporal()) {
            return row -> convertTemporal(fixed, row, out);
        }
        if (to == Kind.BOOLEAN) {
            return row -> out.addBoolean(toBoolean(fixed, row));
        }
        return numberConverter(fixed, out);
    }

    private static IntConsumer numberConverter(FixedColumn column, GrowingColumn out) {
        Kind from = column.type().kind();
        Kind to = out.type().kind();
        boolean isLong = from.isTemporal() || (from.isInteger() && from != Kind.UINT64);
        if (to.isTemporal() && !isLong) {
            return row -> Numbers.addExact(out, Numbers.exact(column, row));
        }
        if (isLong && (to.isInteger() || to.isTemporal())) {
            return row -> out.addLong(column.getLong(row));
        }
        if (from.isFloat() && to.isFloat()) {
            return row -> out.addDouble(column.getDouble(row));
        }
        if (isLong && to == Kind.FLOAT64) {
            return row -> {
                long value = column.getLong(row);
                if (value >= -EXACT_DOUBLES && value <= EXACT_DOUBLES) {
                    out.addDouble((double) value);
                } else {
                    out.add(value);
                }
            };
        }
        return row -> out.add(column.get(row));
    }

    private static void copyBytes(BytesColumn column, int row, GrowingColumn out) {
        int start = column.start(row);
        int end = column.end(row);
        if (out.type().kind() == Kind.STRING && Utf8.firstInvalid(column.data(), start, end) >= 0) {
            throw new DataException("the bytes are not UTF-8 text");
        }
        out.addBytes(column.data(), start, end);
    }

    private static boolean toBoolean(FixedColumn column, int row) {
        double value = ((Number) requireNonNull(column.get(row))).doubleValue();
        if (value != 0 && (value != 1 || Numbers.exact(column, row).compareTo(BigDecimal.ONE) != 0)) {
            throw new DataException(column.text(row) + " is not a boolean: only 0 and 1 are");
        }
        return value == 1;
    }

    /** Timestamps without a zone count as UTC. A date is its midnight, in the zone of the timestamp. */
    private static void convertTemporal(FixedColumn column, int row, GrowingColumn out) {
        long count = column.getLong(row);
        Type from = column.type();
        boolean isDate = from.kind() == Kind.DATE;
        long seconds = isDate
                ? count * Times.SECONDS_PER_DAY
                : Math.floorDiv(count, from.unit().perSecond());
        int nanos = isDate ? 0 : Times.nanosOf(count, from.unit());
        if (isDate && Times.isOffUtc(out.type())) {
            seconds = LocalDate.ofEpochDay(count)
                    .atStartOfDay(Times.zoneOf(out.type()))
                    .toEpochSecond();
        } else if (out.type().kind() == Kind.DATE && Times.isOffUtc(from)) {
            seconds += Times.zoneOf(from)
                    .getRules()
                    .getOffset(Times.dateTime(count, from.unit()).toInstant(ZoneOffset.UTC))
                    .getTotalSeconds();
        }
        if (out.type().kind() != Kind.DATE) {
            try {
                out.addLong(Times.count(seconds, nanos, out.type(), ""));
            } catch (DataException e) {
                throw new DataException(column.text(row) + e.problem(), e);
            }
        } else if (nanos == 0 && seconds % Times.SECONDS_PER_DAY == 0) {
            out.addLong(seconds / Times.SECONDS_PER_DAY);
        } else {
            throw new DataException(column.text(row) + " would be truncated in date");
        }
    }
}
