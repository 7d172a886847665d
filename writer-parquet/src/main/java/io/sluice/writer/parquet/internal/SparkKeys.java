package io.sluice.writer.parquet.internal;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import io.sluice.data.Field;
import io.sluice.data.Kind;
import io.sluice.data.Type;
import io.sluice.support.parquet.JsonKeys;
import java.util.List;
import java.util.Map;

/** The footer keys that tell Spark what Parquet's own schema cannot. */
final class SparkKeys {
    /** Spark 3.5 refuses a day before 1582, or an instant before 1900, unless this says which calendar it is in. */
    static final String VERSION = "org.apache.spark.version";

    /** The first in which every type is in the proleptic Gregorian calendar. */
    private static final String PROLEPTIC_VERSION = "3.1.0";

    private SparkKeys() {}

    /** Adds the keys for a file's columns, which are in their {@link SparkForms}. */
    static void addTo(Map<String, String> keys, List<Field> columns) {
        keys.put(VERSION, PROLEPTIC_VERSION);
        if (hasDuration(columns)) {
            keys.put(JsonKeys.SPARK_SCHEMA, JsonKeys.spell(structOf(columns)));
        }
    }

    private static boolean hasDuration(List<Field> fields) {
        return fields.stream()
                .map(Field::type)
                .anyMatch(type -> type.kind() == Kind.DURATION || hasDuration(type.fields()));
    }

    private static ObjectNode nested(String kind) {
        return JsonNodeFactory.instance.objectNode().put("type", kind);
    }

    private static JsonNode structOf(List<Field> fields) {
        ObjectNode struct = nested("struct");
        ArrayNode members = struct.putArray("fields");
        for (Field field : fields) {
            ObjectNode member = members.addObject().put("name", field.name());
            member.set("type", jsonOf(field.type()));
            member.put("nullable", true).putObject("metadata");
        }
        return struct;
    }

    /** As Spark's {@code DataType.json} spells the type that it reads the column as. */
    private static JsonNode jsonOf(Type type) {
        return switch (type.kind()) {
            case STRUCT -> structOf(type.fields());
            case LIST, FIXED_LIST ->
                nested("array")
                        .put("containsNull", true)
                        .set("elementType", jsonOf(type.element().type()));
            case MAP -> {
                List<Field> entry = type.element().type().fields();
                ObjectNode map = nested("map").put("valueContainsNull", true);
                map.set("keyType", jsonOf(entry.get(0).type()));
                yield map.set("valueType", jsonOf(entry.get(1).type()));
            }
            default -> TextNode.valueOf(nameOf(type));
        };
    }

    private static String nameOf(Type leaf) {
        return switch (leaf.kind()) {
            case BOOLEAN -> "boolean";
            case INT8 -> "byte";
            case INT16, UINT8 -> "short";
            // Spark 3.5 refuses its own void in Parquet.
            case INT32, UINT16, NULL -> "integer";
            case INT64, UINT32 -> "long";
            case UINT64 -> "decimal(20,0)";
            case FLOAT32 -> "float";
            case FLOAT64 -> "double";
            case DECIMAL -> "decimal(" + leaf.precision() + "," + leaf.scale() + ")";
            case STRING -> "string";
            case BINARY, FIXED_BINARY -> "binary";
            case DATE -> "date";
            case TIMESTAMP -> leaf.zone().isPresent() ? "timestamp" : "timestamp_ntz";
            case DURATION -> "interval day to second";
            default -> throw new IllegalArgumentException(leaf + " is not a leaf that Spark reads");
        };
    }
}
