package io.sluice.support.arrow;

import io.sluice.DataException;
import io.sluice.data.Field;
import io.sluice.data.Kind;
import io.sluice.data.Type;
import io.sluice.spi.Messages;
import io.sluice.support.bytes.UniqueNames;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.arrow.flatbuf.Endianness;

/** Reads a schema's fields, and counts off the field nodes and buffers that each has in a batch. */
final class SchemaReader {
    private final ReadTerms terms;
    private final Map<Long, List<String>> categories;

    private StoredField.Place next = new StoredField.Place(0, 0, 0, 0);
    private int fieldCount;

    private SchemaReader(ReadTerms terms, Map<Long, List<String>> categories) {
        this.terms = terms;
        this.categories = categories;
    }

    /** Reads a schema, given the categories of those dictionaries that are ordered, by their ids. */
    static StoredSchema read(
            org.apache.arrow.flatbuf.Schema schema, ReadTerms terms, Map<Long, List<String>> categories) {
        if (schema.endianness() != Endianness.Little) {
            throw new DataException(
                    "it is big-endian, which Sluice does not read; open it with pyarrow and save it again");
        }
        terms.limits().checkColumns(schema.fieldsLength());
        SchemaReader reader = new SchemaReader(terms, categories);
        List<StoredField> columns = reader.siblings(FieldTable.fieldsOf(schema).toList(), 0);
        return StoredSchema.of(columns, terms.projection(), FieldTable.metadataOf(schema), reader.next);
    }

    /** A name that repeats is numbered. */
    private List<StoredField> siblings(List<FieldTable> tables, int depth) {
        List<String> names =
                UniqueNames.of(tables.stream().map(FieldTable::name).toList());
        List<StoredField> fields = new ArrayList<>();
        for (FieldTable table : tables) {
            // Core holds the schema to the limits exactly. Here a map's entries and a run's ends count too.
            terms.limits().checkDepth(depth / 2);
            terms.limits().checkColumns(++fieldCount / 4);
            String name = names.get(fields.size());
            fields.add(table.indexType().isEmpty() ? plain(table, name, depth) : encoded(table, name, depth));
        }
        return fields;
    }

    private StoredField.Place take(Layout layout) {
        StoredField.Place place = next;
        next = new StoredField.Place(
                place.nodes() + 1,
                place.buffers() + layout.buffers,
                place.views() + (layout == Layout.VIEW ? 1 : 0),
                place.unions() + (layout.isUnion() ? 1 : 0));
        return place;
    }

    private StoredField plain(FieldTable table, String name, int depth) {
        StoredType stored = StoredType.of(table);
        StoredField.Place place = take(stored.layout());
        terms.limits().checkColumns(table.field().childrenLength());
        List<StoredField> children = siblings(table.children().toList(), depth + 1);
        if (table.kind() == Kind.MAP && children.size() == 1) {
            children = List.of(asEntries(children.get(0)));
        }
        if (stored.layout().isUnion() && terms.readsUnions()) {
            return Unions.asStruct(table, name, stored.layout(), place, children);
        }
        Type type = typeOf(table, stored, children);
        Map<String, String> metadata = table.metadata();
        if (stored.scalar().kind() == Kind.UUID) {
            metadata.keySet().removeIf(key -> key.startsWith("ARROW:extension:"));
        }
        // Another tool may have kept these keys and changed the type.
        metadata.remove(Field.DICTIONARY);
        metadata.remove(Field.CATEGORIES);
        boolean nullable = table.field().nullable() || terms.allNullable();
        return new StoredField(new Field(name, type, nullable, metadata), stored, place, children, null);
    }

    /** Writers name a map's entries as they like. */
    private static StoredField asEntries(StoredField entries) {
        List<StoredField> pair = entries.children();
        if (entries.layout() != Layout.STRUCT || pair.size() != 2) {
            throw IpcInput.corrupt("a map's entries are not pairs");
        }
        Field named = Type.map(pair.get(0).field(), pair.get(1).field()).element();
        return new StoredField(named, entries.stored(), entries.place(), pair, null);
    }

    private static Type typeOf(FieldTable table, StoredType stored, List<StoredField> children) {
        List<Field> fields = StoredField.fieldsOf(children);
        int expected = switch (stored.layout()) {
            case NULL, BOOLEAN, FIXED, VARIABLE, VIEW, DICTIONARY -> 0;
            case LIST, LIST_VIEW, FIXED_LIST -> 1;
            case RUN_END_ENCODED -> 2;
            case STRUCT, SPARSE_UNION, DENSE_UNION -> fields.size();
        };
        if (fields.size() != expected) {
            throw IpcInput.corrupt("the field " + Messages.quote(table.name()) + " has " + fields.size() + " children");
        }
        if (stored.layout() == Layout.RUN_END_ENCODED) {
            if (children.get(0).layout() != Layout.FIXED
                    || !fields.get(0).type().kind().isSigned()) {
                throw IpcInput.corrupt("the runs of " + Messages.quote(table.name()) + " do not end at integers");
            }
            return fields.get(1).type();
        }
        return switch (table.kind()) {
            case LIST -> Type.list(fields.get(0));
            case FIXED_LIST -> Type.fixedList(fields.get(0), table.length());
            case STRUCT -> Type.struct(fields);
            case MAP -> {
                List<Field> pair = fields.get(0).type().fields();
                yield Type.map(pair.get(0), pair.get(1));
            }
            default -> stored.scalar();
        };
    }

    private StoredField encoded(FieldTable table, String name, int depth) {
        StoredType indexes = StoredType.ofIndexes(table.indexType().orElseThrow());
        StoredField.Place place = take(Layout.DICTIONARY);
        StoredField.Place after = next;
        next = new StoredField.Place(0, 0, 0, 0);
        StoredField values = plain(table, name, depth);
        long id = table.field().dictionary().id();
        Field field = values.field();
        boolean isBytes = field.type().kind() == Kind.STRING || field.type().kind() == Kind.BINARY;
        StoredField.Encoding encoding = new StoredField.Encoding(id, isBytes && table.isOrdered(), values, next);
        next = after;
        if (isBytes) {
            field = field.withMetadata(Field.DICTIONARY, indexes.scalar().toString());
        }
        List<String> inOrder = categories.get(id);
        if (encoding.isOrdered() && inOrder != null) {
            field = field.withCategories(inOrder);
        }
        return new StoredField(field, indexes, place, List.of(), encoding);
    }
}
