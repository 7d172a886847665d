package io.sluice.internal.data;

import static java.util.Objects.requireNonNull;

import io.sluice.DataException;
import io.sluice.data.Block;
import io.sluice.data.Column;
import io.sluice.data.Field;
import io.sluice.data.Kind;
import io.sluice.data.Row;
import io.sluice.data.Schema;
import io.sluice.data.Type;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Makes blocks of the rows that user code returns. Types only widen from one block to the next. */
public final class RowBlocks {
    private final Map<String, Field> stated = new LinkedHashMap<>();
    private final Map<String, Field> seen = new LinkedHashMap<>();

    public RowBlocks(List<Field> dtypes) {
        dtypes.forEach(field -> stated.put(field.name(), field));
    }

    public Block build(List<?> rows) {
        return merge(new Block(Schema.of(), rows.size(), List.of()), rows);
    }

    /** Merges one returned row into each row of a block. */
    public Block merge(Block base, List<?> returned) {
        List<Map<String, @Nullable Object>> rows =
                returned.stream().map(RowBlocks::fieldsOf).toList();
        rows.forEach(row -> row.keySet().forEach(name -> seen.putIfAbsent(name, Field.of(name, Type.NULL))));
        stated.forEach(seen::putIfAbsent);
        Block block = base;
        for (String name : List.copyOf(seen.keySet())) {
            int index = base.schema().indexOf(name);
            List<@Nullable Object> values = new ArrayList<>(rows.size());
            boolean isUnchanged = index >= 0 && !stated.containsKey(name);
            for (int row = 0; row < rows.size(); row++) {
                Object before = index < 0 ? null : base.column(index).get(row);
                Object value = rows.get(row).getOrDefault(name, before);
                isUnchanged &= Objects.deepEquals(before, value);
                values.add(value);
            }
            if (!isUnchanged) {
                Column column = Columns.named(name, () -> Column.of(typeOf(name, values, returned), values));
                Field field = stated.getOrDefault(name, Field.of(name, column.type()))
                        .withType(column.type())
                        .withNullable(true);
                seen.put(name, field);
                block = Columns.put(block, field, column);
            }
        }
        return block;
    }

    private Type typeOf(String name, List<@Nullable Object> values, List<?> returned) {
        Field given = stated.get(name);
        if (given != null && given.type().kind() != Kind.NULL) {
            return given.type();
        }
        Type type = requireNonNull(seen.get(name)).type();
        for (int i = 0; i < values.size(); i++) {
            // A row knows its types better than its values tell.
            Type own = returned.get(i) instanceof Row row && row.schema().indexOf(name) >= 0
                    ? row.schema().field(name).type()
                    : JavaTypes.of(values.get(i));
            type = JavaTypes.widen(type, own);
        }
        return type;
    }

    private static Map<String, @Nullable Object> fieldsOf(@Nullable Object row) {
        Map<String, @Nullable Object> fields = row == null ? null : JavaInputs.fieldsOf(row);
        if (fields == null) {
            throw new DataException("a row must be a Row, a record or a Map with text keys, not "
                    + (row == null ? "null" : row.getClass().getName()));
        }
        return fields;
    }
}
