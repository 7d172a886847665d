package io.sluice.internal.datasets;

import io.sluice.OptionException;
import io.sluice.data.Column;
import io.sluice.data.Field;
import io.sluice.data.Schema;
import io.sluice.data.Type;
import io.sluice.spi.Messages;
import io.sluice.spi.ReadRequest;
import java.io.Serializable;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The column that {@code filePathColumn} appends. */
record PathColumn(String name) implements Serializable {
    static @Nullable PathColumn of(ReadRequest request) {
        return request.pathColumn().map(PathColumn::new).orElse(null);
    }

    List<Field> after(List<Field> fields) {
        if (fields.stream().anyMatch(field -> field.name().equals(name))) {
            throw new OptionException(
                    "the data already has a column " + Messages.quote(name) + "; give filePathColumn another name");
        }
        return Stream.concat(fields.stream(), Stream.of(Field.of(name, Type.STRING)))
                .toList();
    }

    /** A path as one row, in the type that the column has in a schema. */
    Column valueOf(String path, Schema schema) {
        return Column.of(Type.STRING, List.of(path)).cast(schema.field(name).type());
    }
}
