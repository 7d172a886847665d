package io.sluice.reader.lerobot.internal;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import io.sluice.support.bytes.JsonNodes;
import java.io.Serializable;
import java.util.List;
import java.util.stream.Stream;

/**
 * One of the {@code features} of {@code info.json}.
 *
 * @param names those of a vector's elements, such as joints, or of a picture's axes; none if they are not stated
 * @param codec that of a video, or empty
 */
record FeatureInfo(String dtype, List<Long> shape, List<String> names, String codec) implements Serializable {
    static FeatureInfo of(JsonNode json) {
        return new FeatureInfo(
                json.path("dtype").asText(),
                JsonNodes.values(json.path("shape")).map(JsonNode::asLong).toList(),
                textsIn(json.path("names")).toList(),
                json.path("info")
                        .path("video.codec")
                        .asText(json.path("video_info").path("video.codec").asText()));
    }

    /** Names are a list, or lie under a key such as {@code motors}. */
    private static Stream<String> textsIn(JsonNode node) {
        return node.isTextual()
                ? Stream.of(node.asText())
                : JsonNodes.values(node).flatMap(FeatureInfo::textsIn);
    }

    int lastAxis() {
        return shape.isEmpty() ? 1 : shape.get(shape.size() - 1).intValue();
    }

    boolean isCamera() {
        return dtype.equals("video") || dtype.equals("image");
    }

    String namesAsJson() {
        ArrayNode list = JsonNodeFactory.instance.arrayNode();
        names.forEach(list::add);
        return list.toString();
    }
}
