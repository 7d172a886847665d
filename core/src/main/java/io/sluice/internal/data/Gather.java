package io.sluice.internal.data;

import io.sluice.DataException;
import io.sluice.data.Bits;
import io.sluice.data.BooleanColumn;
import io.sluice.data.Column;
import io.sluice.data.DictionaryColumn;
import io.sluice.data.FixedColumn;
import io.sluice.data.FlatBytesColumn;
import io.sluice.data.Kind;
import io.sluice.data.ListColumn;
import io.sluice.data.NullColumn;
import io.sluice.data.StructColumn;
import io.sluice.data.Type;
import io.sluice.support.bytes.ByteSink;
import io.sluice.support.bytes.LittleEndian;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Picks rows out of columns. */
public final class Gather {
    private Gather() {}

    public static Column nulls(Type type, int size) {
        Bits none = Bits.wrap(new long[Bits.wordCount(size)], size);
        return switch (type.kind()) {
            case NULL -> new NullColumn(size);
            case BOOLEAN -> new BooleanColumn(none, none);
            case STRING, BINARY -> new FlatBytesColumn(type, size, none, new int[size + 1], new byte[0]);
            case LIST, MAP ->
                ListColumn.of(
                        type,
                        size,
                        none,
                        new int[size + 1],
                        nulls(type.element().type(), 0));
            case FIXED_LIST -> {
                Column elements = nulls(type.element().type(), checkedSize((long) size * type.length()));
                yield ListColumn.ofFixed(type, size, none, elements);
            }
            case STRUCT -> {
                List<Column> children = type.fields().stream()
                        .map(field -> nulls(field.type(), size))
                        .toList();
                yield new StructColumn(type, size, none, children);
            }
            default -> new FixedColumn(type, size, none, new byte[checkedSize((long) size * type.byteWidth())]);
        };
    }

    /** The first row of a column, many times over. Text is not copied. */
    public static Column repeat(Column value, int size) {
        if (value instanceof FlatBytesColumn text && !text.isNull(0)) {
            return new DictionaryColumn(
                    size, null, new int[size], text.slice(0, 1).withValidity(null));
        }
        if (value instanceof FixedColumn fixed && !fixed.isNull(0) && size > 0) {
            int width = fixed.type().byteWidth();
            byte[] data = new byte[checkedSize((long) size * width)];
            System.arraycopy(fixed.data(), fixed.start(0), data, 0, width);
            for (long filled = width; filled < data.length; filled *= 2) {
                System.arraycopy(data, 0, data, (int) filled, (int) Math.min(filled, data.length - filled));
            }
            return new FixedColumn(fixed.type(), size, null, data);
        }
        return take(value, new int[size]);
    }

    public static Column take(Column column, int[] rows) {
        Bits validity = takeValidity(column, rows);
        if (column instanceof FixedColumn fixed) {
            return takeFixed(fixed, rows, validity);
        }
        if (column instanceof DictionaryColumn encoded) {
            int[] indexes = new int[rows.length];
            for (int i = 0; i < rows.length; i++) {
                indexes[i] = rows[i] < 0 ? 0 : encoded.index(rows[i]);
            }
            return new DictionaryColumn(rows.length, validity, indexes, encoded.dictionary());
        }
        if (column instanceof FlatBytesColumn bytes) {
            return takeBytes(bytes, rows, validity);
        }
        if (column instanceof BooleanColumn flags) {
            return new BooleanColumn(validity, Bits.of(rows.length, i -> rows[i] >= 0 && flags.getBoolean(rows[i])));
        }
        if (column instanceof ListColumn lists) {
            return takeLists(lists, rows, validity);
        }
        if (column instanceof StructColumn structs) {
            List<Column> children =
                    structs.children().stream().map(child -> take(child, rows)).toList();
            return new StructColumn(column.type(), rows.length, validity, children);
        }
        return new NullColumn(rows.length);
    }

    private static @Nullable Bits takeValidity(Column column, int[] rows) {
        boolean mayHaveNull = column.validity() != null;
        for (int row : rows) {
            if (row == -1) {
                mayHaveNull = true;
            } else {
                Objects.checkIndex(row, column.size());
            }
        }
        return mayHaveNull ? Bits.of(rows.length, i -> rows[i] >= 0 && !column.isNull(rows[i])) : null;
    }

    private static Column takeFixed(FixedColumn column, int[] rows, @Nullable Bits validity) {
        int width = column.type().byteWidth();
        byte[] source = column.data();
        byte[] data = new byte[checkedSize((long) rows.length * width)];
        for (int i = 0; i < rows.length; i++) {
            if (rows[i] < 0) {
                continue;
            }
            int from = column.start(rows[i]);
            switch (width) {
                case 8 -> LittleEndian.putLong(data, i * 8, LittleEndian.getLong(source, from));
                case 4 -> LittleEndian.putInt(data, i * 4, LittleEndian.getInt(source, from));
                case 1 -> data[i] = source[from];
                default -> System.arraycopy(source, from, data, i * width, width);
            }
        }
        return new FixedColumn(column.type(), rows.length, validity, data);
    }

    private static Column takeBytes(FlatBytesColumn column, int[] rows, @Nullable Bits validity) {
        int[] offsets = new int[rows.length + 1];
        for (int i = 0; i < rows.length; i++) {
            int length = rows[i] < 0 ? 0 : column.end(rows[i]) - column.start(rows[i]);
            offsets[i + 1] = checkedSize((long) offsets[i] + length);
        }
        byte[] data = new byte[offsets[rows.length]];
        for (int i = 0; i < rows.length; i++) {
            if (rows[i] >= 0) {
                System.arraycopy(column.data(), column.start(rows[i]), data, offsets[i], offsets[i + 1] - offsets[i]);
            }
        }
        return new FlatBytesColumn(column.type(), rows.length, validity, offsets, data);
    }

    private static Column takeLists(ListColumn column, int[] rows, @Nullable Bits validity) {
        Type type = column.type();
        boolean fixed = type.kind() == Kind.FIXED_LIST;
        int[] offsets = new int[rows.length + 1];
        for (int i = 0; i < rows.length; i++) {
            int length = fixed ? type.length() : rows[i] < 0 ? 0 : column.end(rows[i]) - column.start(rows[i]);
            offsets[i + 1] = checkedSize((long) offsets[i] + length);
        }
        int[] picked = new int[offsets[rows.length]];
        for (int i = 0; i < rows.length; i++) {
            for (int at = offsets[i]; at < offsets[i + 1]; at++) {
                picked[at] = rows[i] < 0 ? -1 : column.start(rows[i]) + at - offsets[i];
            }
        }
        Column elements = take(column.elements(), picked);
        return fixed
                ? ListColumn.ofFixed(type, rows.length, validity, elements)
                : ListColumn.of(type, rows.length, validity, offsets, elements);
    }

    /** The rows that are present in both, where null means all. */
    public static @Nullable Bits bothValid(@Nullable Bits first, @Nullable Bits second) {
        if (first == null || second == null) {
            return first == null ? second : first;
        }
        return first.and(second);
    }

    static int checkedSize(long size) {
        if (size > ByteSink.MAX_SIZE) {
            throw new DataException("one column of one block would pass 2 GiB; lower batchSize");
        }
        return (int) size;
    }
}
