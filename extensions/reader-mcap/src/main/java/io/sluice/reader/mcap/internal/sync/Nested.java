package io.sluice.reader.mcap.internal.sync;

import io.sluice.data.Column;
import io.sluice.data.Field;
import io.sluice.data.Kind;
import io.sluice.data.ListColumn;
import io.sluice.data.StructColumn;
import io.sluice.data.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Takes nested columns apart by paths of field names, and puts them together. */
public final class Nested {
    private Nested() {}

    /** Where a struct has a field, or -1. */
    public static int indexOf(Type type, String name) {
        for (int i = 0; type.kind() == Kind.STRUCT && i < type.fields().size(); i++) {
            if (type.fields().get(i).name().equals(name)) {
                return i;
            }
        }
        return -1;
    }

    public static Type at(Type root, List<String> path) {
        Type type = root;
        for (String name : path) {
            type = type.fields().get(indexOf(type, name)).type();
        }
        return type;
    }

    public static Column at(Column root, List<String> path) {
        Column column = root;
        for (String name : path) {
            column = ((StructColumn) column).flatten(indexOf(column.type(), name));
        }
        return column;
    }

    public static List<String> join(List<String> path, List<String> rest) {
        return Stream.concat(path.stream(), rest.stream()).toList();
    }

    /** Whether a type, or any inside it, is of some kind. */
    public static boolean holds(Type type, Predicate<Kind> test) {
        return test.test(type.kind()) || type.fields().stream().anyMatch(field -> holds(field.type(), test));
    }

    /** Only the fields that some path leads into. */
    public static Column prune(Column column, List<List<String>> paths) {
        if (paths.contains(List.<String>of()) || !(column instanceof StructColumn structs)) {
            return column;
        }
        List<Field> fields = new ArrayList<>();
        List<Column> children = new ArrayList<>();
        for (int i = 0; i < structs.children().size(); i++) {
            Field field = column.type().fields().get(i);
            List<List<String>> inside = paths.stream()
                    .filter(path -> path.get(0).equals(field.name()))
                    .map(path -> path.subList(1, path.size()))
                    .toList();
            if (!inside.isEmpty()) {
                fields.add(field);
                children.add(prune(structs.children().get(i), inside));
            }
        }
        return struct(column, fields, children);
    }

    /** The column with other values at a path, if it has that path. */
    public static Column replace(Column column, List<String> path, UnaryOperator<Column> change) {
        if (path.isEmpty()) {
            return change.apply(column);
        }
        int index = indexOf(column.type(), path.get(0));
        if (index < 0) {
            return column;
        }
        StructColumn structs = (StructColumn) column;
        List<Column> children = new ArrayList<>(structs.children());
        children.set(index, replace(structs.flatten(index), path.subList(1, path.size()), change));
        return struct(column, column.type().fields(), children);
    }

    /** Structs that are null where those of {@code shape} are. The fields take their children's types. */
    static StructColumn struct(Column shape, List<Field> fields, List<Column> children) {
        Type type = Type.struct(IntStream.range(0, fields.size())
                .mapToObj(i -> fields.get(i).withType(children.get(i).type()))
                .toList());
        return new StructColumn(type, shape.size(), shape.validity(), children);
    }

    /** The elements of just these lists. */
    static Column elementsOf(ListColumn lists) {
        return lists.elements().slice(lists.start(0), lists.start(lists.size()));
    }

    /** Lists of the same lengths, with other values for {@link #elementsOf}. */
    static ListColumn withElements(ListColumn shape, Column elements) {
        Type type = shape.type().withFields(List.of(shape.type().element().withType(elements.type())));
        if (type.kind() == Kind.FIXED_LIST) {
            return ListColumn.ofFixed(type, shape.size(), shape.validity(), elements);
        }
        int[] offsets = IntStream.rangeClosed(0, shape.size())
                .map(row -> shape.start(row) - shape.start(0))
                .toArray();
        return ListColumn.of(type, shape.size(), shape.validity(), offsets, elements);
    }

    static int lengthOf(ListColumn lists, int row) {
        return lists.end(row) - lists.start(row);
    }
}
