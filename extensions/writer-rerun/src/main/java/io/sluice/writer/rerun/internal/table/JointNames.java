package io.sluice.writer.rerun.internal.table;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.MissingNode;
import io.sluice.data.Field;
import io.sluice.support.bytes.JsonNodes;
import java.util.List;
import java.util.stream.Stream;

/** What the elements of vectors are called, by their field's metadata or by LeRobot's {@code info.json}. */
final class JointNames {
    private String info = "";

    void learn(String datasetInfo) {
        info = datasetInfo;
    }

    /** Empty if nothing names them. */
    List<String> of(Field field) {
        String own = field.metadata().get("sluice:names");
        if (own == null && info.isEmpty()) {
            return List.of();
        }
        return textsIn(
                        own != null
                                ? parse(own)
                                : parse(info)
                                        .path("features")
                                        .path(field.name())
                                        .path("names"))
                .toList();
    }

    /** Text that is no JSON names nothing, and is stored all the same. */
    private static JsonNode parse(String text) {
        try {
            return new ObjectMapper().readTree(text);
        } catch (JsonProcessingException other) {
            return MissingNode.getInstance();
        }
    }

    /** Older datasets group the names, as in <code>{"motors": [...]}</code>. */
    private static Stream<String> textsIn(JsonNode node) {
        return node.isTextual()
                ? Stream.of(node.asText())
                : JsonNodes.values(node).flatMap(JointNames::textsIn);
    }
}
