package io.sluice.writer.parquet.internal;

import io.sluice.DataException;
import io.sluice.data.Block;
import io.sluice.data.CastException;
import io.sluice.data.Column;
import io.sluice.data.Field;
import io.sluice.data.Kind;
import io.sluice.data.Schema;
import io.sluice.data.Type;
import io.sluice.data.Unit;
import io.sluice.spi.Messages;
import io.sluice.writer.parquet.internal.layout.Arrangement;
import java.util.ArrayList;
import java.util.List;

/** A layout whose columns are cast, exactly, to their {@link SparkForms}. */
final class SparkArrangement implements Arrangement {
    static final String WAY_OUT = "or give readableBy=any (--readable-by any)";

    private final Arrangement layout;
    private final Schema schema;

    /** For each column, the types that it is cast through. A time of day becomes a duration only by way of a number. */
    private final List<List<Type>> casts = new ArrayList<>();

    SparkArrangement(Arrangement layout) {
        this.layout = layout;
        List<Field> given = layout.schema().fields();
        SparkForms.checkNames(given);
        schema = layout.schema()
                .withFields(given.stream().map(SparkForms::nearest).toList());
        for (int i = 0; i < given.size(); i++) {
            Type type = given.get(i).type();
            casts.add(List.of(
                    withTimesAs(Type.time(Unit.MICROS), type),
                    withTimesAs(Type.INT64, type),
                    schema.field(i).type()));
        }
    }

    private static Type withTimesAs(Type replacement, Type type) {
        return type.kind() == Kind.TIME
                ? replacement
                : type.withFields(type.fields().stream()
                        .map(field -> field.withType(withTimesAs(replacement, field.type())))
                        .toList());
    }

    @Override
    public Schema schema() {
        return schema;
    }

    @Override
    public Block apply(Block block) {
        Block arranged = layout.apply(block);
        List<Column> columns = new ArrayList<>(arranged.columns());
        for (int i = 0; i < columns.size(); i++) {
            try {
                for (Type type : casts.get(i)) {
                    columns.set(i, columns.get(i).cast(type));
                }
            } catch (CastException e) {
                throw new DataException(
                                e.problem() + ", the nearest type that Spark reads; cast it to string, or a time to"
                                        + " int64, " + WAY_OUT,
                                e)
                        .at("column " + Messages.quote(schema.field(i).name()));
            }
        }
        return new Block(schema, arranged.rowCount(), columns);
    }
}
