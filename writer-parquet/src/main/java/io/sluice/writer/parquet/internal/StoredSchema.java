package io.sluice.writer.parquet.internal;

import static java.util.stream.Collectors.joining;

import io.sluice.Option;
import io.sluice.OptionException;
import io.sluice.data.Field;
import io.sluice.data.Kind;
import io.sluice.data.Schema;
import io.sluice.data.Type;
import io.sluice.spi.Messages;
import io.sluice.support.parquet.Annotations;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import shaded.sluice.parquet.format.ConvertedType;
import shaded.sluice.parquet.format.FieldRepetitionType;
import shaded.sluice.parquet.format.ListType;
import shaded.sluice.parquet.format.LogicalType;
import shaded.sluice.parquet.format.MapType;
import shaded.sluice.parquet.format.SchemaElement;

/** How a schema is laid out in Parquet: the footer's elements, and the way down to each leaf. */
final class StoredSchema {
    /**
     * One column of the file, or the way to some.
     *
     * @param fields from the top-level column down
     * @param steps the index of each among its siblings
     * @param storedPath the names of the elements, which differ from the fields' in lists and maps
     */
    record Leaf(
            List<Field> fields,
            List<Integer> steps,
            List<String> storedPath,
            SchemaElement element,
            int repetition,
            int definition) {
        Field field() {
            return fields.get(fields.size() - 1);
        }

        Type type() {
            return field().type();
        }

        String path() {
            return fields.stream().map(Field::name).collect(joining("."));
        }

        /** Whether a dotted path names it, or a column that it is in. */
        boolean isUnder(String name) {
            return IntStream.rangeClosed(1, fields.size())
                    .anyMatch(depth -> fields.stream()
                            .limit(depth)
                            .map(Field::name)
                            .collect(joining("."))
                            .equals(name));
        }

        private Leaf through(Field field, int step) {
            return new Leaf(append(fields, field), append(steps, step), storedPath, element, repetition, definition);
        }

        private Leaf into(SchemaElement inner) {
            FieldRepetitionType sort = inner.getRepetition_type();
            return new Leaf(
                    fields,
                    steps,
                    append(storedPath, inner.getName()),
                    inner,
                    sort == FieldRepetitionType.REPEATED ? repetition + 1 : repetition,
                    sort == FieldRepetitionType.REQUIRED ? definition : definition + 1);
        }

        private static <T> List<T> append(List<T> list, T last) {
            List<T> longer = new ArrayList<>(list);
            longer.add(last);
            return longer;
        }
    }

    private final List<SchemaElement> elements = new ArrayList<>();
    private final List<Leaf> leaves = new ArrayList<>();

    StoredSchema(Schema schema) {
        SchemaElement root = new SchemaElement("schema").setNum_children(schema.size());
        elements.add(root);
        addAll(schema.fields(), new Leaf(List.of(), List.of(), List.of(), root, 0, 0));
    }

    private void addAll(List<Field> fields, Leaf parent) {
        for (int step = 0; step < fields.size(); step++) {
            add(fields.get(step), parent.through(fields.get(step), step));
        }
    }

    private void add(Field field, Leaf parent) {
        Type type = field.type();
        SchemaElement element = new SchemaElement(field.name())
                .setRepetition_type(field.nullable() ? FieldRepetitionType.OPTIONAL : FieldRepetitionType.REQUIRED);
        elements.add(element);
        Leaf own = parent.into(element);
        if (!type.kind().isNested()) {
            StoredTypes.describe(type, element);
            leaves.add(own);
        } else if (type.kind() == Kind.STRUCT) {
            if (type.fields().isEmpty()) {
                throw new OptionException("Parquet cannot store " + Messages.quote(field.name())
                        + ", a struct with no fields; drop it, or cast it to string");
            }
            element.setNum_children(type.fields().size());
            addAll(type.fields(), own);
        } else if (type.kind() == Kind.MAP) {
            element.setNum_children(1)
                    .setConverted_type(ConvertedType.MAP)
                    .setLogicalType(LogicalType.MAP(new MapType()));
            addRepeated("key_value", type.element().type().fields(), own.through(type.element(), 0));
        } else {
            element.setNum_children(1)
                    .setConverted_type(ConvertedType.LIST)
                    .setLogicalType(LogicalType.LIST(new ListType()));
            addRepeated("list", type.fields(), own);
        }
        Annotations.apply(field, element);
    }

    private void addRepeated(String name, List<Field> fields, Leaf parent) {
        SchemaElement group = new SchemaElement(name)
                .setRepetition_type(FieldRepetitionType.REPEATED)
                .setNum_children(fields.size());
        elements.add(group);
        addAll(fields, parent.into(group));
    }

    List<SchemaElement> elements() {
        return elements;
    }

    /** The leaves of a column that an option names. */
    List<Leaf> leavesUnder(String name, Option<?> option) {
        List<Leaf> found = leaves.stream().filter(leaf -> leaf.isUnder(name)).toList();
        if (found.isEmpty()) {
            throw new OptionException(option + " names " + Messages.quote(name)
                    + ", which is no column of the files; check its spelling");
        }
        return found;
    }

    List<Leaf> leaves() {
        return leaves;
    }
}
