package io.sluice.internal.data;

import io.sluice.DataException;
import io.sluice.OptionException;
import io.sluice.data.Block;
import io.sluice.data.Column;
import io.sluice.data.Field;
import io.sluice.data.ListColumn;
import io.sluice.data.Schema;
import io.sluice.data.Type;
import io.sluice.spi.Messages;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** Changes which columns a block has. No value is copied, but by {@link #explode}. */
public final class Columns {
    private Columns() {}

    /** Runs work on one column, naming the column if it fails. */
    public static <T> T named(String name, Supplier<T> work) {
        try {
            return work.get();
        } catch (DataException e) {
            throw e.at("column " + Messages.quote(name));
        } catch (OptionException e) {
            throw new OptionException("column " + Messages.quote(name) + ": " + e.getMessage(), e);
        }
    }

    public static Block select(Block block, List<String> names) {
        List<ColumnPath> paths = names.stream()
                .map(name -> ColumnPath.resolve(block.schema(), name))
                .toList();
        Schema schema =
                block.schema().withFields(paths.stream().map(ColumnPath::field).toList());
        return new Block(
                schema,
                block.rowCount(),
                paths.stream().map(path -> path.read(block)).toList());
    }

    public static Block drop(Block block, List<String> names) {
        names.forEach(block.schema()::require);
        return select(
                block,
                block.schema().names().stream()
                        .filter(name -> !names.contains(name))
                        .toList());
    }

    public static Block rename(Block block, String oldName, String newName) {
        int index = block.schema().require(oldName);
        if (!newName.equals(oldName) && block.schema().indexOf(newName) >= 0) {
            throw new OptionException("cannot rename " + Messages.quote(oldName) + " to " + Messages.quote(newName)
                    + ": that column exists; drop it first");
        }
        List<Field> fields = new ArrayList<>(block.schema().fields());
        fields.set(index, fields.get(index).withName(newName));
        return new Block(block.schema().withFields(fields), block.rowCount(), block.columns());
    }

    /** Replaces the column of a field's name, or appends it. */
    public static Block put(Block block, Field field, Column column) {
        List<Field> fields = new ArrayList<>(block.schema().fields());
        List<Column> columns = new ArrayList<>(block.columns());
        int index = block.schema().indexOf(field.name());
        if (index < 0) {
            fields.add(field);
            columns.add(column);
        } else {
            fields.set(index, field);
            columns.set(index, column);
        }
        return new Block(block.schema().withFields(fields), block.rowCount(), columns);
    }

    public static Block cast(Block block, String name, Type type) {
        return put(
                block,
                block.schema().field(name).withType(type),
                named(name, () -> block.column(name).cast(type)));
    }

    public static Block explode(Block block, List<String> names) {
        List<ListColumn> lists =
                names.stream().map(name -> listNamed(block, name)).toList();
        int[] parents = parentsOf(lists, names);
        List<Field> fields = new ArrayList<>();
        List<Column> columns = new ArrayList<>();
        for (Field field : block.schema().fields()) {
            int exploded = names.indexOf(field.name());
            if (exploded < 0) {
                fields.add(field);
                columns.add(block.column(field.name()).take(parents));
            } else {
                fields.add(field.type().element().withName(field.name()));
                columns.add(elementsOf(lists.get(exploded), parents));
            }
        }
        return new Block(block.schema().withFields(fields), parents.length, columns);
    }

    private static ListColumn listNamed(Block block, String name) {
        Column column = block.column(name);
        if (!(column instanceof ListColumn list)) {
            throw new OptionException(
                    "cannot explode " + Messages.quote(name) + ": it is " + column.type() + ", not a list");
        }
        return list;
    }

    private static int lengthOf(ListColumn list, int row) {
        return list.isNull(row) ? 0 : list.end(row) - list.start(row);
    }

    /** For each element, the row that it is in. */
    private static int[] parentsOf(List<ListColumn> lists, List<String> names) {
        IntStream.Builder parents = IntStream.builder();
        for (int row = 0; row < lists.get(0).size(); row++) {
            int length = lengthOf(lists.get(0), row);
            for (int i = 1; i < lists.size(); i++) {
                if (lengthOf(lists.get(i), row) != length) {
                    throw new DataException("cannot explode lists of different lengths: in one row, "
                            + Messages.quote(names.get(0)) + " has " + length + " and " + Messages.quote(names.get(i))
                            + " has " + lengthOf(lists.get(i), row));
                }
            }
            for (int i = 0; i < length; i++) {
                parents.add(row);
            }
        }
        return parents.build().toArray();
    }

    private static Column elementsOf(ListColumn list, int[] parents) {
        if (list.start(list.size()) - list.start(0) == parents.length) {
            return list.elements().slice(list.start(0), list.start(list.size()));
        }
        int[] picked = new int[parents.length];
        for (int i = 0; i < picked.length; i++) {
            picked[i] = i > 0 && parents[i] == parents[i - 1] ? picked[i - 1] + 1 : list.start(parents[i]);
        }
        return list.elements().take(picked);
    }
}
