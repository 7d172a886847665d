package io.sluice.cli.internal;

import static java.util.Objects.requireNonNull;

import io.sluice.data.Bits;
import io.sluice.data.BooleanColumn;
import io.sluice.data.BytesColumn;
import io.sluice.data.Column;
import io.sluice.data.ColumnBuilder;
import io.sluice.data.FixedColumn;
import io.sluice.data.Kind;
import io.sluice.data.ListColumn;
import io.sluice.data.StructColumn;
import io.sluice.data.Type;
import io.sluice.support.bytes.Amounts;
import io.sluice.support.bytes.LittleEndian;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import java.util.UUID;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Running figures for one column. A list or map is measured by its length. */
final class ColumnStats {
    private static final long MIXER = 0x9E3779B97F4A7C15L;

    private final Type type;
    private final DistinctCount distinct = new DistinctCount();
    private final Histogram histogram = new Histogram();
    private long nulls;
    private long nans;

    /** The least and greatest value so far, each as a column of one row. */
    private @Nullable Column min;

    private @Nullable Column max;

    ColumnStats(Type type) {
        this.type = type;
    }

    void add(Column given) {
        nulls += given.nullCount();
        nans += nansIn(given, 0, given.size());
        Column column = measured(given);
        int least = -1;
        int greatest = -1;
        for (int row = 0; row < column.size(); row++) {
            if (column.isNull(row)) {
                continue;
            }
            long hash = hash(column, row);
            distinct.add(hash);
            double position = positionOf(column, row);
            histogram.add(position, hash);
            if (!Double.isNaN(position) || !type.kind().isFloat()) {
                least = least < 0 || compare(column, row, column, least) < 0 ? row : least;
                greatest = greatest < 0 || compare(column, row, column, greatest) > 0 ? row : greatest;
            }
        }
        if (least >= 0) {
            min = min == null || compare(column, least, min, 0) < 0 ? column.take(new int[] {least}) : min;
            max = max == null || compare(column, greatest, max, 0) > 0 ? column.take(new int[] {greatest}) : max;
        }
    }

    /** Counts those inside lists, maps and structs too. */
    private static long nansIn(Column column, int from, int to) {
        long count = 0;
        boolean holdsFloats = holdsFloats(column.type());
        Bits validity = column.validity();
        for (int start = from; holdsFloats && start < to; ) {
            int end = validity == null ? to : validity.runEnd(start, to);
            count += column.isNull(start) ? 0 : nansInPresent(column, start, end);
            start = end;
        }
        return count;
    }

    private static long nansInPresent(Column column, int from, int to) {
        if (column instanceof ListColumn lists) {
            return nansIn(lists.elements(), lists.start(from), lists.start(to));
        }
        if (column instanceof StructColumn structs) {
            return structs.children().stream()
                    .mapToLong(child -> nansIn(child, from, to))
                    .sum();
        }
        FixedColumn numbers = (FixedColumn) column;
        return IntStream.range(from, to)
                .filter(row -> Double.isNaN(numbers.getDouble(row)))
                .count();
    }

    private static boolean holdsFloats(Type type) {
        return type.kind().isFloat() || type.fields().stream().anyMatch(field -> holdsFloats(field.type()));
    }

    long nans() {
        return nans;
    }

    private static Column measured(Column column) {
        if (column instanceof FixedColumn || column instanceof BytesColumn) {
            return column;
        }
        ColumnBuilder numbers = ColumnBuilder.of(Type.INT64);
        for (int row = 0; row < column.size(); row++) {
            if (column.isNull(row)) {
                numbers.addNull();
            } else if (column instanceof ListColumn lists) {
                numbers.addLong(lists.end(row) - (long) lists.start(row));
            } else {
                numbers.addLong(column instanceof BooleanColumn flags && flags.getBoolean(row) ? 1 : 0);
            }
        }
        return numbers.build();
    }

    /** Where a value lies on a histogram's axis, or NaN if its type has none. */
    private static double positionOf(Column column, int row) {
        Kind kind = column.type().kind();
        if (!(column instanceof FixedColumn numbers) || (!kind.isNumber() && !kind.isTemporal())) {
            return Double.NaN;
        }
        if (kind == Kind.DECIMAL || kind == Kind.UINT64) {
            return ((Number) requireNonNull(column.get(row))).doubleValue();
        }
        return kind.isFloat() ? numbers.getDouble(row) : (double) numbers.getLong(row);
    }

    private static int compare(Column first, int firstRow, Column second, int secondRow) {
        if (first instanceof BytesColumn a && second instanceof BytesColumn b) {
            return Arrays.compareUnsigned(
                    a.data(), a.start(firstRow), a.end(firstRow), b.data(), b.start(secondRow), b.end(secondRow));
        }
        FixedColumn a = (FixedColumn) first;
        FixedColumn b = (FixedColumn) second;
        return switch (first.type().kind()) {
            case FLOAT16, FLOAT32, FLOAT64 -> Double.compare(a.getDouble(firstRow), b.getDouble(secondRow));
            case UINT64 -> Long.compareUnsigned(a.getLong(firstRow), b.getLong(secondRow));
            case DECIMAL ->
                ((BigDecimal) requireNonNull(a.get(firstRow))).compareTo((BigDecimal) requireNonNull(b.get(secondRow)));
            case FIXED_BINARY, UUID ->
                Arrays.compareUnsigned(
                        a.data(),
                        a.start(firstRow),
                        a.start(firstRow + 1),
                        b.data(),
                        b.start(secondRow),
                        b.start(secondRow + 1));
            default -> Long.compare(a.getLong(firstRow), b.getLong(secondRow));
        };
    }

    private static long hash(Column column, int row) {
        if (column instanceof BytesColumn bytes) {
            return hash(bytes.data(), bytes.start(row), bytes.end(row));
        }
        FixedColumn fixed = (FixedColumn) column;
        return hash(fixed.data(), fixed.start(row), fixed.start(row + 1));
    }

    private static long hash(byte[] data, int from, int to) {
        long hash = (to - from) * MIXER;
        for (int at = from; at < to; at += Long.BYTES) {
            long word =
                    LittleEndian.getLongPadded(data, at) & (-1L >>> (Byte.SIZE * Math.max(0, at + Long.BYTES - to)));
            hash = (hash ^ word) * MIXER;
            hash ^= hash >>> 32;
        }
        hash *= MIXER;
        return (hash ^ (hash >>> 29)) * MIXER;
    }

    List<String> cells(String name) {
        boolean isList = type.kind().isNested();
        String bars = min == null || max == null ? "" : histogram.draw(distinct.estimate());
        return List.of(
                name,
                type.toString(),
                Amounts.count(nulls),
                isList ? "" : distinct.toString(),
                spell(min),
                spell(max),
                bars);
    }

    private String spell(@Nullable Column value) {
        if (value == null) {
            return "";
        }
        if (type.kind() == Kind.BOOLEAN) {
            return String.valueOf(value.text(0).equals("1"));
        }
        return type.kind().isNested() ? "length " + value.text(0) : value.text(0);
    }
}
