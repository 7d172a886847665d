package io.sluice.internal.data;

import io.sluice.OptionException;
import io.sluice.data.Block;
import io.sluice.data.Column;
import io.sluice.data.Field;
import io.sluice.data.Kind;
import io.sluice.data.Schema;
import io.sluice.data.StructColumn;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * A column, or a field inside struct columns, found by a dotted name.
 *
 * @param steps the column's index, then each field's
 * @param field the target, named by the whole path, and nullable if any step is
 */
public record ColumnPath(List<Integer> steps, Field field) {
    /** Resolves a name. At each level the longest name that leads somewhere wins, so an exact name beats a path. */
    public static ColumnPath resolve(Schema schema, String name) {
        int exact = schema.indexOf(name);
        if (exact >= 0) {
            return new ColumnPath(List.of(exact), schema.field(exact));
        }
        return find(schema.fields(), name).orElseThrow(() -> {
            List<String> known = new ArrayList<>();
            listPaths(schema.fields(), "", name, known);
            return OptionException.unknown("column", name, known);
        });
    }

    public static Optional<ColumnPath> find(List<Field> fields, String name) {
        for (int end = name.length(); end >= 0; end = name.lastIndexOf('.', end - 1)) {
            int index = indexOf(fields, name.substring(0, end));
            if (index < 0) {
                continue;
            }
            Field outer = fields.get(index);
            if (end == name.length()) {
                return Optional.of(new ColumnPath(List.of(index), outer));
            }
            if (outer.type().kind() == Kind.STRUCT) {
                Optional<ColumnPath> inner = find(outer.type().fields(), name.substring(end + 1));
                if (inner.isPresent()) {
                    return Optional.of(inner.get().under(index, outer, name));
                }
            }
        }
        return Optional.empty();
    }

    private ColumnPath under(int index, Field outer, String name) {
        List<Integer> longer = new ArrayList<>(steps);
        longer.add(0, index);
        return new ColumnPath(longer, field.withName(name).withNullable(field.nullable() || outer.nullable()));
    }

    private static int indexOf(List<Field> fields, String name) {
        for (int i = 0; i < fields.size(); i++) {
            if (fields.get(i).name().equals(name)) {
                return i;
            }
        }
        return -1;
    }

    /** Lists the top-level names, and the fields of those structs that the wanted name goes into. */
    private static void listPaths(List<Field> fields, String prefix, String wanted, List<String> paths) {
        for (Field field : fields) {
            String path = prefix + field.name();
            paths.add(path);
            if (field.type().kind() == Kind.STRUCT && wanted.startsWith(path + ".")) {
                listPaths(field.type().fields(), path + ".", wanted, paths);
            }
        }
    }

    public Column read(Block block) {
        return descend(block.column(steps.get(0)));
    }

    Column cell(Block block, int row) {
        return descend(block.column(steps.get(0)).slice(row, row + 1));
    }

    private Column descend(Column top) {
        Column column = top;
        for (int step : steps.subList(1, steps.size())) {
            column = ((StructColumn) column).flatten(step);
        }
        return column;
    }
}
