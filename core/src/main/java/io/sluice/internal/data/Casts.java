package io.sluice.internal.data;

import io.sluice.OptionException;
import io.sluice.data.CastException;
import io.sluice.data.Column;
import io.sluice.data.Field;
import io.sluice.data.Kind;
import io.sluice.data.ListColumn;
import io.sluice.data.NullColumn;
import io.sluice.data.Schema;
import io.sluice.data.StructColumn;
import io.sluice.data.Type;
import java.util.ArrayList;
import java.util.List;

/** Changes a column's type without changing a value. */
public final class Casts {
    private Casts() {}

    /** Refuses, before any data is read, a cast that no value could pass. */
    public static void check(Type from, Type to) {
        if (!isPossible(from, to)) {
            throw new OptionException("cannot cast " + from + " to " + to);
        }
    }

    private static boolean isPossible(Type from, Type to) {
        Kind source = from.kind();
        Kind target = to.kind();
        if (source == Kind.NULL || target == Kind.STRING) {
            return true;
        }
        if (source == Kind.STRUCT && target == Kind.STRUCT) {
            Schema targets = Schema.of(to.fields());
            return from.fields().stream()
                    .allMatch(field -> targets.indexOf(field.name()) >= 0
                            && isPossible(
                                    field.type(), targets.field(field.name()).type()));
        }
        if ((source.isList() && target.isList()) || (source == Kind.MAP && target == Kind.MAP)) {
            return isPossible(from.element().type(), to.element().type());
        }
        return !source.isNested() && !target.isNested() && ScalarCasts.isPossible(source, target);
    }

    public static Column cast(Column column, Type to) {
        if (column.type().equals(to)) {
            return column;
        }
        check(column.type(), to);
        if (column instanceof NullColumn) {
            return Column.nulls(to, column.size());
        }
        if (column instanceof StructColumn structs && to.kind() == Kind.STRUCT) {
            return castStructs(structs, to);
        }
        if (column instanceof ListColumn lists && to.kind() != Kind.STRING) {
            return castLists(lists, to);
        }
        return ScalarCasts.cast(column, to);
    }

    private static Column castStructs(StructColumn structs, Type to) {
        Schema given = Schema.of(structs.type().fields());
        List<Column> children = new ArrayList<>();
        for (Field field : to.fields()) {
            int index = given.indexOf(field.name());
            children.add(
                    index < 0
                            ? Column.nulls(field.type(), structs.size())
                            : cast(structs.flatten(index), field.type()));
        }
        return new StructColumn(to, structs.size(), structs.validity(), children);
    }

    private static Column castLists(ListColumn lists, Type to) {
        boolean fixed = to.kind() == Kind.FIXED_LIST;
        int size = lists.size();
        int[] offsets = new int[size + 1];
        for (int row = 0; row < size; row++) {
            int length = lists.isNull(row) ? 0 : lists.end(row) - lists.start(row);
            if (fixed && !lists.isNull(row) && length != to.length()) {
                throw new CastException(row, "a list of " + length + " is not a value of " + to);
            }
            offsets[row + 1] = Math.addExact(offsets[row], fixed ? to.length() : length);
        }
        try {
            Column elements = cast(elementsAt(lists, offsets), to.element().type());
            return fixed
                    ? ListColumn.ofFixed(to, size, lists.validity(), elements)
                    : ListColumn.of(to, size, lists.validity(), offsets, elements);
        } catch (CastException e) {
            int row = 0;
            while (offsets[row + 1] <= e.row()) {
                row++;
            }
            throw new CastException(row, e.problem());
        }
    }

    /** The elements laid out for new offsets, without whatever lay under null rows. */
    private static Column elementsAt(ListColumn lists, int[] offsets) {
        int size = lists.size();
        if (lists.nullCount() == 0) {
            return lists.elements().slice(lists.start(0), lists.start(size));
        }
        int[] picked = new int[offsets[size]];
        for (int row = 0; row < size; row++) {
            for (int at = offsets[row]; at < offsets[row + 1]; at++) {
                picked[at] = lists.isNull(row) ? -1 : lists.start(row) + at - offsets[row];
            }
        }
        return lists.elements().take(picked);
    }
}
