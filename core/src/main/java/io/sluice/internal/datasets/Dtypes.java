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
        List<Field> fields = schema.fields();
        for (Field dtype : stated) {
            Optional<ColumnPath> path = ColumnPath.find(fields, dtype.name());
            if (path.isPresent()) {
                fields = replace(fields, path.get().steps(), dtype);
            }
        }
        return stated.isEmpty() ? schema : schema.withFields(fields);
    }

    private static List<Field> replace(List<Field> fields, List<Integer> steps, Field dtype) {
        Field field = fields.get(steps.get(0));
        if (steps.size() > 1) {
            field = field.withType(Type.struct(replace(field.type().fields(), steps.subList(1, steps.size()), dtype)));
        } else {
            field = dtype.type().kind() == Kind.NULL
                    ? field
                    : field.withoutMetadata(FieldMetadata::isAnnotation).withType(dtype.type());
            for (Map.Entry<String, String> entry : dtype.metadata().entrySet()) {
                field = field.withMetadata(entry.getKey(), entry.getValue());
            }
        }
        List<Field> replaced = new ArrayList<>(fields);
        replaced.set(steps.get(0), field);
        return replaced;
    }
}
