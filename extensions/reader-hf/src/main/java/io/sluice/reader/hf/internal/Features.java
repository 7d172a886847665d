package io.sluice.reader.hf.internal;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.primitives.Longs;
import io.sluice.SluiceException;
import io.sluice.data.Type;
import io.sluice.support.bytes.JsonNodes;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Parses features in the two notations of the {@code datasets} library: a card's YAML, and JSON. */
final class Features {
    private static final Map<String, String> OWN_SPELLING = Map.of(
            "bool",
            "boolean",
            "float",
            "float32",
            "double",
            "float64",
            "halffloat",
            "float16",
            "date32",
            "date",
            "date64",
            "date",
            "utf8",
            "string");

    private Features() {}

    static Feature.Struct ofYaml(JsonNode fields) {
        Map<String, Feature> members = new LinkedHashMap<>();
        fields.forEach(field -> members.put(field.path("name").asText(), yaml(field)));
        members.remove("");
        return new Feature.Struct(members);
    }

    private static Feature yaml(JsonNode node) {
        if (node.isTextual()) {
            return value(node.asText());
        }
        if (node.isArray()) {
            return ofYaml(node);
        }
        int length = node.path("length").asInt(-1);
        for (Map.Entry<String, JsonNode> entry : JsonNodes.properties(node)) {
            JsonNode inner = entry.getValue();
            if (!List.of("name", "length", "id").contains(entry.getKey())) {
                return switch (entry.getKey()) {
                    case "dtype", "struct" -> yaml(inner);
                    case "list", "large_list" -> new Feature.Sequence(yaml(inner), length);
                    case "sequence" -> sequence(yaml(inner), length);
                    case "class_label" -> labels(inner.path("names"));
                    default -> other(entry.getKey().replace("_", ""), inner);
                };
            }
        }
        return new Feature.Encoded("");
    }

    static Feature.Struct ofJson(JsonNode fields) {
        Map<String, Feature> members = new LinkedHashMap<>();
        JsonNodes.properties(fields).forEach(field -> members.put(field.getKey(), json(field.getValue())));
        return new Feature.Struct(members);
    }

    private static Feature json(JsonNode node) {
        if (node.isArray()) {
            return new Feature.Sequence(json(node.path(0)), -1);
        }
        if (!node.path("_type").isTextual()) {
            return ofJson(node);
        }
        int length = node.path("length").asInt(-1);
        return switch (node.path("_type").asText()) {
            case "Value" -> value(node.path("dtype").asText());
            case "List", "LargeList" -> new Feature.Sequence(json(node.path("feature")), length);
            case "Sequence" -> sequence(json(node.path("feature")), length);
            case "ClassLabel" -> labels(node.path("names"));
            default -> other(node.path("_type").asText().toLowerCase(Locale.ROOT), node);
        };
    }

    private static Feature other(String kind, JsonNode node) {
        if (!kind.matches("array\\dd")) {
            return new Feature.Encoded(kind);
        }
        Feature array = value(node.path("dtype").asText());
        for (int axis = 0; axis < node.path("shape").size(); axis++) {
            array = new Feature.Sequence(array, -1);
        }
        return array;
    }

    /** The older sequence of a struct is a struct of lists. */
    private static Feature sequence(Feature element, int length) {
        if (!(element instanceof Feature.Struct struct)) {
            return new Feature.Sequence(element, length);
        }
        Map<String, Feature> lists = new LinkedHashMap<>();
        struct.members().forEach((name, member) -> lists.put(name, new Feature.Sequence(member, length)));
        return new Feature.Struct(lists);
    }

    /** The names are a list, or a map from their numbers. */
    private static Feature labels(JsonNode names) {
        Map<String, Long> numberByName = new HashMap<>();
        for (int number = 0; names.isArray() && number < names.size(); number++) {
            numberByName.put(names.get(number).asText(), (long) number);
        }
        for (Map.Entry<String, JsonNode> name : JsonNodes.properties(names)) {
            Long number = Longs.tryParse(name.getKey());
            if (number != null) {
                numberByName.put(name.getValue().asText(), number);
            }
        }
        return new Feature.ClassLabel(numberByName);
    }

    private static Feature value(String dtype) {
        String arrow = dtype.replaceAll("^large_|_view$|tz=", "").replaceFirst("^(time|decimal)\\d+", "$1");
        try {
            Type type = Type.parse(OWN_SPELLING.getOrDefault(arrow, arrow));
            return type.equals(Type.NULL) ? new Feature.Encoded(dtype) : new Feature.Value(type);
        } catch (IllegalArgumentException | SluiceException notAValue) {
            return new Feature.Encoded(dtype);
        }
    }
}
