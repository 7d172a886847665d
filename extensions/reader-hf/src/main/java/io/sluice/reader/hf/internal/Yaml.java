package io.sluice.reader.hf.internal;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.sluice.DataException;
import io.sluice.spi.Messages;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.snakeyaml.engine.v2.api.Load;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;
import org.snakeyaml.engine.v2.schema.CoreSchema;

/** Parses a card's YAML, with every scalar as text. Aliases are limited by what they expand to, not by their number. */
final class Yaml {
    private static final int MOST_VALUES = 2_000_000;
    private static final int DEEPEST = 200;

    private int values;

    private Yaml() {}

    /** Those of some keys that the document has. */
    static ObjectNode parse(String text, List<String> keys, String location) {
        ObjectNode found = JsonNodeFactory.instance.objectNode();
        LoadSettings settings = LoadSettings.builder()
                .setSchema(new CoreSchema())
                .setCodePointLimit(Repository.LARGEST_TEXT)
                .setMaxAliasesForCollections(MOST_VALUES)
                .setAllowDuplicateKeys(true)
                // The library fails on a surrogate pair at the end of a full buffer.
                .setBufferSize(text.length() + 1)
                .build();
        try {
            if (new Load(settings).loadFromString(text) instanceof Map<?, ?> document) {
                Yaml yaml = new Yaml();
                keys.stream()
                        .filter(document::containsKey)
                        .forEach(key -> found.set(key, yaml.toJson(document.get(key), 0)));
            }
            return found;
        } catch (YamlEngineException | IllegalArgumentException e) {
            String reason = String.valueOf(e.getMessage()).lines().findFirst().orElse("");
            throw new DataException(
                            "it is not valid YAML (" + Messages.printable(reason) + "); read the files by their paths",
                            e)
                    .at(Messages.location(location));
        }
    }

    private JsonNode toJson(@Nullable Object value, int depth) {
        if (++values > MOST_VALUES || depth > DEEPEST) {
            throw new IllegalArgumentException("its aliases expand too far");
        }
        if (value instanceof Map<?, ?> map) {
            ObjectNode object = JsonNodeFactory.instance.objectNode();
            map.forEach((key, member) -> object.set(String.valueOf(key), toJson(member, depth + 1)));
            return object;
        }
        if (value instanceof List<?> list) {
            ArrayNode array = JsonNodeFactory.instance.arrayNode();
            list.forEach(item -> array.add(toJson(item, depth + 1)));
            return array;
        }
        return value == null
                ? JsonNodeFactory.instance.nullNode()
                : JsonNodeFactory.instance.textNode(value.toString());
    }
}
