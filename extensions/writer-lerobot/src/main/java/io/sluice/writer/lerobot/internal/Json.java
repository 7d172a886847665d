package io.sluice.writer.lerobot.internal;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.sluice.DataException;
import io.sluice.spi.Draft;
import io.sluice.spi.Staging;
import io.sluice.support.bytes.JsonNodes;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.Map;

/** The dataset's JSON documents. */
final class Json {
    private static final ObjectMapper MAPPER = new ObjectMapper();

    private Json() {}

    static ObjectNode object() {
        return MAPPER.createObjectNode();
    }

    static JsonNode of(Object value) {
        return MAPPER.valueToTree(value);
    }

    static JsonNode parse(String text) {
        try {
            return MAPPER.readTree(text);
        } catch (JsonProcessingException e) {
            throw new DataException("a description of the source is not JSON: " + e.getOriginalMessage(), e);
        }
    }

    static Map<String, JsonNode> fields(JsonNode object) {
        Map<String, JsonNode> fields = new LinkedHashMap<>();
        JsonNodes.forEachEntry(object, fields::put);
        return fields;
    }

    /** In ASCII, since LeRobot opens these in the locale's encoding. */
    static void stage(Staging staging, String name, JsonNode document) throws IOException {
        byte[] bytes = MAPPER.writerWithDefaultPrettyPrinter()
                .with(JsonWriteFeature.ESCAPE_NON_ASCII)
                .writeValueAsBytes(document);
        Draft file = staging.create(name);
        file.write(bytes, 0, bytes.length);
        file.seal();
    }
}
