package io.sluice.internal.datasets.sink;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.google.common.hash.Hasher;
import com.google.common.hash.Hashing;
import io.sluice.data.Bits;
import io.sluice.data.Block;
import io.sluice.data.BytesColumn;
import io.sluice.data.Column;
import io.sluice.data.FixedColumn;
import io.sluice.data.Kind;
import io.sluice.data.ListColumn;
import io.sluice.data.StructColumn;
import io.sluice.internal.data.Columns;
import io.sluice.internal.data.FloatSpelling;
import io.sluice.internal.training.RowNumbers;
import io.sluice.spi.Messages;
import io.sluice.spi.Workers;
import java.math.BigDecimal;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * Which split each row goes to. It follows from the seed and the row's values in some columns, or else its place, so rows
 * that come later change nothing for it.
 *
 * @param shares by the name of each split; they add up to 1
 */
record SplitRule(Map<String, Double> shares, List<String> columns, long seed) {
    /** The rows of each split's folder, such as {@code /train}. The first row has a number that no other of the write has. */
    Map<String, Block> deal(Block block, long firstRow, Workers workers) {
        double[] draws = new double[block.rowCount()];
        if (columns.isEmpty()) {
            RowNumbers numbers = new RowNumbers(seed, "split");
            Arrays.setAll(draws, row -> numbers.fractionOf(firstRow + row));
        } else {
            List<Column> keys = Columns.select(block, columns).columns();
            workers.forEach(workers.count(), share -> {
                for (int row = draws.length / workers.count() * share,
                                end =
                                        share + 1 == workers.count()
                                                ? draws.length
                                                : row + draws.length / workers.count();
                        row < end;
                        row++) {
                    draws[row] = drawOf(keys, row);
                }
            });
        }
        Map<String, Block> parts = new LinkedHashMap<>();
        double lower = 0;
        int left = shares.size();
        for (Map.Entry<String, Double> split : shares.entrySet()) {
            double from = lower;
            double to = --left == 0 ? 1 : lower + split.getValue();
            int[] rows = Bits.of(draws.length, row -> draws[row] >= from && draws[row] < to)
                    .setIndexes();
            if (rows.length > 0) {
                parts.put("/" + split.getKey(), block.take(rows));
            }
            lower = to;
        }
        return parts;
    }

    private double drawOf(List<Column> keys, int row) {
        Hasher hasher = Hashing.murmur3_128().newHasher().putLong(seed);
        keys.forEach(column -> put(column, row, hasher));
        return (hasher.hash().asLong() >>> 11) * 0x1.0p-53;
    }

    /** Hashes a value as its text, so that 7 keeps its side when more data makes its column int64, float64 or string. */
    private static void put(Column column, int row, Hasher hasher) {
        if (column.isNull(row)) {
            hasher.putInt(-1);
        } else if (column instanceof BytesColumn bytes) {
            int length = bytes.end(row) - bytes.start(row);
            hasher.putInt(length).putBytes(bytes.data(), bytes.start(row), length);
        } else if (column instanceof ListColumn lists) {
            hasher.putInt(lists.end(row) - lists.start(row));
            IntStream.range(lists.start(row), lists.end(row))
                    .forEach(element -> put(lists.elements(), element, hasher));
        } else if (column instanceof StructColumn structs) {
            structs.children().forEach(child -> put(child, row, hasher));
        } else {
            byte[] text = textOf(column, row).getBytes(UTF_8);
            hasher.putInt(text.length).putBytes(text);
        }
    }

    private static String textOf(Column column, int row) {
        Kind kind = column.type().kind();
        if (kind.isFloat()) {
            double value = ((FixedColumn) column).getDouble(row);
            if (!Double.isFinite(value)) {
                return Double.toString(value);
            }
            // A whole number is spelled as an integer is, and a fraction as a decimal or a text would have it.
            return (value == Math.rint(value) ? new BigDecimal(value) : new BigDecimal(FloatSpelling.of(value)))
                    .toPlainString();
        }
        if (kind == Kind.DECIMAL) {
            return ((BigDecimal) requireNonNull(column.get(row)))
                    .stripTrailingZeros()
                    .toPlainString();
        }
        if (!kind.isTemporal()) {
            return column.text(row);
        }
        // The text of a time has as many digits as its unit, and a date widens to its midnight.
        Object time = column.get(row);
        return String.valueOf(
                time instanceof LocalDateTime at && at.toLocalTime().equals(LocalTime.MIDNIGHT)
                        ? at.toLocalDate()
                        : time);
    }

    /** As the flags that give it. */
    @Override
    public String toString() {
        String split = shares.entrySet().stream()
                .map(share -> share.getKey() + "="
                        + BigDecimal.valueOf(share.getValue()).toPlainString())
                .collect(joining(","));
        return Messages.printable("--split " + split
                + (columns.isEmpty() ? "" : " --split-by " + String.join(",", columns)) + " --split-seed " + seed);
    }
}
