package io.sluice.internal.data;

import io.sluice.data.Block;
import io.sluice.data.Column;
import io.sluice.data.Field;
import io.sluice.data.Kind;
import io.sluice.data.Schema;
import io.sluice.data.StructColumn;
import io.sluice.data.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Fits a block to a schema by name. */
public final class Conform {
    private Conform() {}

    public static Block empty(Schema schema) {
        return new Block(
                schema,
                0,
                schema.fields().stream()
                        .map(field -> Column.nulls(field.type(), 0))
                        .toList());
    }

    /**
     * Casts the columns that the schema names and leaves out the rest.
     *
     * @param constants one-row values for columns that the block lacks; any other is null
     */
    public static Block to(Schema schema, Block block, Map<String, Column> constants) {
        if (block.schema().equals(schema)) {
            return block;
        }
        List<Column> columns = new ArrayList<>(schema.size());
        for (Field field : schema.fields()) {
            Column constant = constants.get(field.name());
            int index = block.schema().indexOf(field.name());
            if (constant != null) {
                columns.add(Gather.repeat(constant, block.rowCount()));
            } else if (index < 0) {
                columns.add(Column.nulls(field.type(), block.rowCount()));
            } else {
                columns.add(Columns.named(field.name(), () -> fit(block.column(index), field.type())));
            }
        }
        return new Block(schema, block.rowCount(), columns);
    }

    private static Column fit(Column column, Type type) {
        if (column.type().equals(type) || !(column instanceof StructColumn structs) || type.kind() != Kind.STRUCT) {
            return column.cast(type);
        }
        List<Column> flat = IntStream.range(0, structs.children().size())
                .mapToObj(structs::flatten)
                .toList();
        Block children = new Block(Schema.of(column.type().fields()), column.size(), flat);
        return new StructColumn(
                type,
                column.size(),
                column.validity(),
                to(Schema.of(type.fields()), children, Map.of()).columns());
    }
}
