package io.sluice.writer.rerun.internal.chunk;

import io.sluice.data.Bits;
import io.sluice.data.BytesColumn;
import io.sluice.data.Column;
import io.sluice.data.ColumnBuilder;
import io.sluice.data.FixedColumn;
import io.sluice.data.FlatBytesColumn;
import io.sluice.data.Kind;
import io.sluice.data.ListColumn;
import io.sluice.data.StructColumn;
import io.sluice.data.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Gives columns the layouts of Rerun's components, and back. */
public final class Cells {
    private Cells() {}

    /** A list of one instance for each value, and a null for each null. */
    static ListColumn asLists(Column instances) {
        int[] offsets = new int[instances.size() + 1];
        Arrays.setAll(offsets, row -> row);
        return ListColumn.of(Type.list(instances.type()), instances.size(), instances.validity(), offsets, instances);
    }

    /** The elements of just these rows. */
    public static Column elementsOf(ListColumn lists) {
        return lists.elements().slice(lists.start(0), lists.start(lists.size()));
    }

    /** The same lists around other values for their {@link #elementsOf elements}. */
    public static ListColumn around(ListColumn lists, Column elements) {
        return ListColumn.of(Type.list(elements.type()), lists.size(), lists.validity(), offsetsOf(lists, 0), elements);
    }

    private static int[] offsetsOf(ListColumn lists, int first) {
        int[] offsets = new int[lists.size() + 1];
        int shift = first - lists.start(0);
        Arrays.setAll(offsets, row -> lists.start(row) + shift);
        return offsets;
    }

    /** The same bytes under a type that differs in nullability, in what its numbers count, or in taking bytes for a list. */
    public static Column retype(Column column, Type type) {
        int size = column.size();
        Bits validity = column.validity();
        if (column.type().equals(type)) {
            return column;
        } else if (size == 0) {
            return Column.nulls(type, 0);
        } else if (column instanceof FixedColumn fixed) {
            return new FixedColumn(type, size, validity, fixed.data(), fixed.start(0));
        } else if (column instanceof BytesColumn bytes) {
            return asList(bytes, type);
        } else if (column instanceof StructColumn struct) {
            List<Column> members = new ArrayList<>();
            struct.children()
                    .forEach(member -> members.add(
                            retype(member, type.fields().get(members.size()).type())));
            return new StructColumn(type, size, validity, members);
        }
        ListColumn lists = (ListColumn) column;
        if (type.kind() == Kind.BINARY) {
            FixedColumn bytes = (FixedColumn) elementsOf(lists);
            return new FlatBytesColumn(type, size, validity, offsetsOf(lists, bytes.start(0)), bytes.data());
        }
        Column elements = retype(elementsOf(lists), type.element().type());
        return type.kind() == Kind.FIXED_LIST
                ? ListColumn.ofFixed(type, size, validity, elements)
                : ListColumn.of(type, size, validity, offsetsOf(lists, 0), elements);
    }

    private static Column asList(BytesColumn bytes, Type type) {
        if (!(bytes instanceof FlatBytesColumn flat)) {
            ColumnBuilder expanded = ColumnBuilder.of(Type.BINARY);
            for (int row = 0; row < bytes.size(); row++) {
                expanded.add(bytes.get(row));
            }
            return retype(expanded.build(), type);
        }
        int[] offsets = new int[flat.size() + 1];
        Arrays.setAll(offsets, flat::start);
        return ListColumn.of(
                type, flat.size(), flat.validity(), offsets, Column.wrap(Type.UINT8, flat.data().length, flat.data()));
    }

    /** Whether a value that is not null has a null in it. */
    public static boolean hasNullInside(Column column) {
        if (!column.type().kind().isNested() || partsOf(column).stream().noneMatch(Cells::hasNull)) {
            return false;
        }
        // What lies under a null does not count.
        Bits validity = column.validity();
        for (int from = 0, to; from < column.size(); from = to) {
            to = validity == null ? column.size() : validity.runEnd(from, column.size());
            if (!column.isNull(from) && partsOf(column.slice(from, to)).stream().anyMatch(Cells::hasNull)) {
                return true;
            }
        }
        return false;
    }

    private static boolean hasNull(Column column) {
        return column.nullCount() > 0 || hasNullInside(column);
    }

    private static List<Column> partsOf(Column nested) {
        return nested instanceof StructColumn struct ? struct.children() : List.of(elementsOf((ListColumn) nested));
    }

    /** The nearest values of another type, to look at. A cell that has a value with no such likeness is null. */
    static ListColumn approximate(ListColumn cells, Type instance) {
        ColumnBuilder nearest = ColumnBuilder.of(Type.list(instance));
        for (int row = 0; row < cells.size(); row++) {
            nearest.add(approximate(cells.get(row), Type.list(instance)));
        }
        return (ListColumn) nearest.build();
    }

    private static @Nullable Object approximate(@Nullable Object value, Type type) {
        if (value instanceof Number number) {
            return switch (type.kind()) {
                case FLOAT32 -> Float.valueOf(number.floatValue());
                case FLOAT64 -> Double.valueOf(number.doubleValue());
                case UINT32 ->
                    number.doubleValue() == Integer.toUnsignedLong((int) number.longValue())
                            ? Long.valueOf(number.longValue())
                            : null;
                case STRING -> number.toString();
                default -> null;
            };
        }
        if (value instanceof List<?> items && type.kind().isList()) {
            List<@Nullable Object> nearest = new ArrayList<>();
            items.forEach(item -> nearest.add(approximate(item, type.element().type())));
            return nearest.contains(null) || (type.kind() == Kind.FIXED_LIST && type.length() != items.size())
                    ? null
                    : nearest;
        }
        if (value instanceof Map<?, ?> members && type.kind() == Kind.STRUCT) {
            Map<String, @Nullable Object> nearest = new LinkedHashMap<>();
            type.fields()
                    .forEach(field -> nearest.put(field.name(), approximate(members.get(field.name()), field.type())));
            return nearest.containsValue(null) ? null : nearest;
        }
        boolean fits = (value instanceof String && type.kind() == Kind.STRING)
                || (value instanceof byte[] && type.kind() == Kind.BINARY);
        return fits ? value : null;
    }
}
