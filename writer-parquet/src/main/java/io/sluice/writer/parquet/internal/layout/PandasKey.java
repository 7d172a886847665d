package io.sluice.writer.parquet.internal.layout;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.sluice.data.Field;
import io.sluice.data.Kind;
import io.sluice.data.Type;
import io.sluice.support.bytes.JsonNodes;
import io.sluice.support.parquet.JsonKeys;
import io.sluice.support.parquet.RangeIndex;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The footer key by which pandas finds its index, and restores types such as its nullable integers. */
public final class PandasKey {
    public static final String NAME = JsonKeys.PANDAS;

    private static final String INDEXES = "index_columns";

    private final ObjectNode key;

    private PandasKey(ObjectNode key) {
        this.key = key;
    }

    /** An input's key, unless it is not one that pandas could read. */
    public static Optional<PandasKey> parse(String text) {
        return JsonKeys.parse(text)
                .filter(key ->
                        key.path(INDEXES).isArray() && key.path("columns").isArray())
                .map(PandasKey::new);
    }

    /** A key that describes nothing. A column that it leaves out takes its type from Arrow's. */
    public static PandasKey empty() {
        ObjectNode key = JsonNodeFactory.instance.objectNode();
        List.of(INDEXES, "column_indexes", "columns").forEach(key::putArray);
        key.putObject("creator").put("library", "sluice");
        return new PandasKey(key);
    }

    /**
     * Makes it describe other columns. An index stays one for as long as its column is there.
     *
     * @param hasSameRows whether a range still labels the rows
     * @param isDisputed whether it is the key of only some input files, whose types may since have been widened
     */
    public void follow(InputColumns columns, boolean hasSameRows, boolean isDisputed) {
        Optional<RangeIndex> range = RangeIndex.in(key);
        ObjectNode before = InputColumns.byName(key.path("columns"), "field_name");
        JsonNode indexesBefore = key.path(INDEXES);
        ArrayNode described = key.putArray("columns");
        JsonNodes.forEachEntry(columns.follow(before), (name, each) -> {
            ObjectNode column = (ObjectNode) each;
            if (!name.equals(column.path("field_name").asText())) {
                column.put("name", name).put("field_name", name);
            }
            Field field = columns.written().field(name);
            described.add(isDisputed && !isOfType(column, field) ? widened(column, field) : column);
        });
        ArrayNode indexes = key.putArray(INDEXES);
        for (JsonNode index : indexesBefore) {
            String inputName = range.map(RangeIndex::column).orElse(index.asText());
            Optional<String> name = columns.nameOf(inputName)
                    .or(() -> Optional.of(inputName)
                            .filter(same -> columns.written().indexOf(same) >= 0));
            if (name.isPresent() && (index.isTextual() || range.isPresent())) {
                boolean isNameless = name.get().startsWith("__index_level_");
                addIndex(
                        columns.written().field(name.get()),
                        isNameless ? range.map(RangeIndex::name).orElse(null) : name.get());
            } else if (index.isObject() && hasSameRows) {
                indexes.add(index);
            }
        }
        // Labels may be numbers or tuples, which pandas would fail to make of a new name.
        boolean hasNewName = columns.written().names().stream()
                .anyMatch(name -> !before.has(name)
                        && JsonNodes.values(indexes)
                                .noneMatch(index -> index.asText().equals(name)));
        if (hasNewName && !hasTextLabels()) {
            key.putArray("column_indexes");
        }
    }

    private boolean hasTextLabels() {
        JsonNode levels = key.path("column_indexes");
        return levels.size() == 1 && levels.path(0).path("pandas_type").asText().equals("unicode");
    }

    private static boolean isOfType(JsonNode column, Field field) {
        String stated = column.path("pandas_type").asText();
        return field.metadata().containsKey("ARROW:extension:name")
                || (stated.equals("categorical") && field.metadata().containsKey(Field.DICTIONARY))
                || (!stated.equals("object")
                        && stated.equals(describe(field).path("pandas_type").asText()));
    }

    /** A nullable integer stays one, or pandas would make floats of it. */
    private static ObjectNode widened(ObjectNode column, Field field) {
        ObjectNode entry = describe(field).set("name", column.get("name"));
        boolean isNullable = field.type().kind().isInteger()
                && column.path("numpy_type").asText().matches("U?Int\\d+|.*\\[pyarrow]");
        return isNullable
                ? entry.put(
                        "numpy_type", field.type().toString().replace("u", "U").replace("int", "Int"))
                : entry;
    }

    /** An entry that leaves the type to Arrow's. */
    private static ObjectNode describe(Field field) {
        Type type = field.type();
        boolean isNumber = type.kind().isInteger() || type.kind().isFloat();
        String other = type.kind() == Kind.STRING ? "unicode" : type.kind() == Kind.BOOLEAN ? "bool" : "object";
        return JsonNodeFactory.instance
                .objectNode()
                .put("name", field.name())
                .put("field_name", field.name())
                .put("pandas_type", isNumber ? type.toString() : other)
                .put("numpy_type", isNumber ? type.toString() : "object")
                .putNull("metadata");
    }

    private ArrayNode arrayOf(String name) {
        return key.get(name) instanceof ArrayNode array ? array : key.putArray(name);
    }

    private void addIndex(Field index, @Nullable String name) {
        arrayOf(INDEXES).add(index.name());
        if (!InputColumns.byName(key.path("columns"), "field_name").has(index.name())) {
            arrayOf("columns").add(describe(index).put("name", name));
        }
    }

    /** Forgets a frame's {@code attrs}. */
    public void dropAttributes() {
        key.remove("attributes");
    }

    /** Makes a column the only index. Any that was one before becomes a column again. */
    public void setIndex(Field index, boolean isNameless) {
        key.putArray(INDEXES);
        for (JsonNode column : key.path("columns")) {
            String field = column.path("field_name").asText();
            if (!field.equals(index.name()) && !column.hasNonNull("name") && column instanceof ObjectNode nameless) {
                nameless.put("name", field);
            }
        }
        addIndex(index, isNameless ? null : index.name());
    }

    @Override
    public String toString() {
        return JsonKeys.spell(key);
    }
}
