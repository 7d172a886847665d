package io.sluice.writer.parquet.internal;

import static java.util.stream.Collectors.joining;

import io.sluice.data.Field;
import io.sluice.data.Schema;
import io.sluice.data.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.schema.MessageType;

/** How a schema is laid out in Parquet: the message, and the way down to each of its leaves. */
final class StoredSchema {
    /**
     * One column of the file.
     *
     * @param fields from the top-level column down to the leaf
     * @param steps the index of each among its siblings
     */
    record Leaf(List<Field> fields, List<Integer> steps, ColumnDescriptor descriptor) {
        Type type() {
            return fields.get(fields.size() - 1).type();
        }

        String path() {
            return fields.stream().map(Field::name).collect(joining("."));
        }
    }

    private final MessageType message;
    private final List<Leaf> leaves = new ArrayList<>();

    StoredSchema(Schema schema) {
        message = new MessageType(
                "schema", schema.fields().stream().map(StoredTypes::of).toList());
        addLeaves(schema.fields(), List.of(), List.of(), message.getColumns());
    }

    private void addLeaves(
            List<Field> fields, List<Field> above, List<Integer> steps, List<ColumnDescriptor> descriptors) {
        for (int i = 0; i < fields.size(); i++) {
            Field field = fields.get(i);
            List<Field> path = Stream.concat(above.stream(), Stream.of(field)).toList();
            List<Integer> longer = Stream.concat(steps.stream(), Stream.of(i)).toList();
            if (field.type().kind().isNested()) {
                addLeaves(field.type().fields(), path, longer, descriptors);
            } else {
                leaves.add(new Leaf(path, longer, descriptors.get(leaves.size())));
            }
        }
    }

    MessageType message() {
        return message;
    }

    List<Leaf> leaves() {
        return leaves;
    }
}
