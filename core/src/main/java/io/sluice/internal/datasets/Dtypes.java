package io.sluice.internal.datasets;

import io.sluice.ReadOptions;
import io.sluice.Settings;
import io.sluice.data.Field;
import io.sluice.data.Kind;
import io.sluice.data.Schema;
import io.sluice.data.Type;
import io.sluice.internal.data.ColumnPath;
import io.sluice.internal.data.FieldMetadata;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The types that a user stated. A field of the null type only adds its metadata. */
public record Dtypes(List<Field> stated) implements Serializable {
    public static Dtypes of(Settings settings) {
        return new Dtypes(settings.find(ReadOptions.DTYPES).orElse(List.of()));
    }

    /** Whether a column or path may hold other values than the stored ones. */
    public boolean touches(String path) {
        return stated.stream()
                .map(Field::name)
                .anyMatch(name -> name.equals(path) || path.startsWith(name + ".") || name.startsWith(path + "."));
    }

    /** The schema with the stated types, for those of their columns that it has. */
    public Schema applyTo(Schema schema) {
        if (stated.isEmpty()) {
            return schema;
        }
        List<Field> fields = new ArrayList<>(schema.fields());
        for (Field dtype : stated) {
            // A search for each would take quadratic time where all columns are stated.
            int exact = schema.indexOf(dtype.name());
            Optional<List<Integer>> steps = exact >= 0
                    ? Optional.of(List.of(exact))
                    : ColumnPath.find(fields, dtype.name()).map(ColumnPath::steps);
            steps.ifPresent(found -> replace(fields, found, dtype));
        }
        return schema.withFields(fields);
    }

    private static void replace(List<Field> fields, List<Integer> steps, Field dtype) {
        Field field = fields.get(steps.get(0));
        if (steps.size() > 1) {
            List<Field> members = new ArrayList<>(field.type().fields());
            replace(members, steps.subList(1, steps.size()), dtype);
            field = field.withType(Type.struct(members));
        } else {
            field = dtype.type().kind() == Kind.NULL
                    ? field
                    : field.withoutMetadata(FieldMetadata::isAnnotation).withType(dtype.type());
            for (Map.Entry<String, String> entry : dtype.metadata().entrySet()) {
                field = field.withMetadata(entry.getKey(), entry.getValue());
            }
        }
        fields.set(steps.get(0), field);
    }
}
