package io.sluice.writer.parquet.internal;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import io.sluice.data.Field;
import io.sluice.data.Kind;
import io.sluice.data.Schema;
import io.sluice.data.Type;
import io.sluice.support.arrow.SchemaWriter;
import io.sluice.support.parquet.Annotations;
import io.sluice.support.parquet.RangeIndex;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import shaded.sluice.parquet.format.SchemaElement;

/** Gives fields the metadata that they will read back with, which is what is true of them in a file. */
final class StoredFields {
    private static final Type WIDE_INDEX = Type.INT32;

    private final Multiset<String> ids = HashMultiset.create();
    private final boolean hasInputValues;

    private StoredFields(boolean hasInputValues) {
        this.hasInputValues = hasInputValues;
    }

    /**
     * The schema as a file can declare it.
     *
     * @param hasInputValues whether all values come from one file, and so fit the indexes of its dictionaries
     */
    static Schema of(Schema schema, boolean hasInputValues) {
        StoredFields stored = new StoredFields(hasInputValues);
        stored.countIds(schema.fields());
        return schema.withFields(schema.fields().stream().map(stored::of).toList());
    }

    private void countIds(List<Field> fields) {
        for (Field field : fields) {
            Optional.ofNullable(field.metadata().get(Annotations.FIELD_ID)).ifPresent(ids::add);
            countIds(field.type().fields());
        }
    }

    private Field of(Field given) {
        Type type = given.type()
                .withFields(given.type().fields().stream().map(this::of).toList());
        Field field = new Field(given.name(), type, given.nullable(), given.metadata());
        if (field.metadata().isEmpty()) {
            return field;
        }
        // Readers that go by ids could not tell two columns with the same apart.
        boolean sharesId = ids.count(field.metadata().get(Annotations.FIELD_ID)) > 1;
        field = withDictionary(field.withoutMetadata(key -> key.equals(Field.CODING)
                || key.equals(RangeIndex.MARK)
                || (sharesId && key.equals(Annotations.FIELD_ID))));
        SchemaElement element = new SchemaElement(field.name());
        if (!type.kind().isNested()) {
            StoredTypes.describe(type, element);
        }
        Annotations.apply(field, element);
        return new Field(
                field.name(),
                type,
                field.nullable(),
                Annotations.merge(Annotations.of(element, type), field.metadata()));
    }

    private Field withDictionary(Field field) {
        Type index = SchemaWriter.indexTypeOf(field).orElse(null);
        Optional<List<String>> categories = field.categories();
        if (index == null
                && (categories.isEmpty()
                        || !List.of(Kind.STRING, Kind.BINARY)
                                .contains(field.type().kind()))) {
            return field.withoutMetadata(key -> key.equals(Field.DICTIONARY) || key.equals(Field.CATEGORIES));
        }
        boolean fits = index != null
                && (index.byteWidth() >= WIDE_INDEX.byteWidth()
                        || categories
                                .map(all -> all.size() <= capacityOf(index))
                                .orElse(hasInputValues));
        Field indexed = fits ? field : field.withMetadata(Field.DICTIONARY, WIDE_INDEX.toString());
        return categories.isPresent() ? indexed : indexed.withoutMetadata(Field.CATEGORIES::equals);
    }

    private static int capacityOf(Type index) {
        return 1 << (Byte.SIZE * index.byteWidth() - (index.kind().isSigned() ? 1 : 0));
    }

    /** A field in which the leaf that some steps lead to is no categorical. */
    static Field withoutCategories(Field field, List<Integer> steps) {
        if (steps.isEmpty()) {
            // Polars repeats the categories under keys of its own.
            return field.withoutMetadata(
                    key -> key.equals(Field.DICTIONARY) || key.equals(Field.CATEGORIES) || key.startsWith("_PL_"));
        }
        List<Field> children = new ArrayList<>(field.type().fields());
        children.set(steps.get(0), withoutCategories(children.get(steps.get(0)), steps.subList(1, steps.size())));
        return new Field(field.name(), field.type().withFields(children), field.nullable(), field.metadata());
    }
}
