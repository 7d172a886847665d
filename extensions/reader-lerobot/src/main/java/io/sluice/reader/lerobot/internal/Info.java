package io.sluice.reader.lerobot.internal;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.base.Strings;
import io.sluice.DataException;
import io.sluice.episodes.DepthScale;
import io.sluice.spi.Messages;
import io.sluice.support.bytes.JsonNodes;
import java.io.Serializable;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A dataset's {@code meta/info.json}.
 *
 * @param cameras the frames in a second of each feature that is a video
 * @param depthScales those of the cameras that record depths
 * @param frameBytes roughly what one frame takes, without videos
 */
record Info(
        String json,
        String version,
        double fps,
        @Nullable String robotType,
        long chunkSize,
        long statedEpisodes,
        String dataPath,
        String videoPath,
        Map<String, FeatureInfo> features,
        Map<String, Double> cameras,
        Map<String, DepthScale> depthScales,
        long frameBytes)
        implements Serializable {
    static final List<String> VERSIONS = List.of("v3.0", "v2.1", "v2.0");
    private static final Pattern TEMPLATE_FIELD = Pattern.compile("\\{([^{}:]*)(?::0(\\d)d|:d)?}");

    static Info of(JsonNode json) {
        String version = json.path("codebase_version").asText();
        if (!VERSIONS.contains(version)) {
            throw new DataException("the codebase_version is " + Messages.quote(version)
                    + "; convert the dataset to one of " + String.join(", ", VERSIONS));
        }
        double fps = json.path("fps").asDouble();
        long chunkSize = json.path("chunks_size").asLong(1000);
        if (!(fps > 0)
                || Double.isInfinite(fps)
                || chunkSize <= 0
                || !json.path("data_path").isTextual()) {
            throw new DataException("it needs a data_path, and an fps and chunks_size above 0");
        }
        Map<String, FeatureInfo> features = new LinkedHashMap<>();
        Map<String, Double> cameras = new LinkedHashMap<>();
        Map<String, DepthScale> depthScales = new LinkedHashMap<>();
        double frameBytes = 1;
        for (Map.Entry<String, JsonNode> feature : JsonNodes.properties(json.path("features"))) {
            String dtype = feature.getValue().path("dtype").asText();
            features.put(feature.getKey(), FeatureInfo.of(feature.getValue()));
            if (dtype.equals("video")) {
                JsonNode info = feature.getValue().path("info");
                JsonNode olderInfo = feature.getValue().path("video_info");
                cameras.put(
                        feature.getKey(),
                        info.path("video.fps")
                                .asDouble(olderInfo.path("video.fps").asDouble(fps)));
                if (info.path("is_depth_map").asBoolean()
                        || info.path("video.is_depth_map").asBoolean()
                        || olderInfo.path("video.is_depth_map").asBoolean()) {
                    depthScales.put(feature.getKey(), depthScaleOf(info));
                }
            } else {
                double values = JsonNodes.values(feature.getValue().path("shape"))
                        .mapToDouble(JsonNode::asDouble)
                        .reduce(1, (a, b) -> a * b);
                frameBytes += Math.abs(values) * (dtype.equals("image") ? 1 : Float.BYTES);
            }
        }
        return new Info(
                json.toString(),
                version,
                fps,
                json.path("robot_type").textValue(),
                chunkSize,
                json.path("total_episodes").asLong(),
                json.path("data_path").asText(),
                json.path("video_path").asText(""),
                features,
                cameras,
                depthScales,
                (long) Math.min(frameBytes, Integer.MAX_VALUE));
    }

    /** Whether it is v3.0, in which a file holds many episodes. */
    boolean sharesFiles() {
        return version.equals("v3.0");
    }

    /** What is not stated has the value that LeRobot's encoder and loader both assume. */
    private static DepthScale depthScaleOf(JsonNode info) {
        return new DepthScale(
                info.path("video.depth_min").asDouble(0.01),
                info.path("video.depth_max").asDouble(10),
                info.path("video.shift").asDouble(3.5),
                info.path("video.use_log").asBoolean(true));
    }

    /** Fills in fields such as {@code {chunk_index:03d}}. */
    static String fill(String template, Map<String, ?> values) {
        return TEMPLATE_FIELD.matcher(template).replaceAll(field -> {
            Object value = values.get(field.group(1));
            if (value == null) {
                throw new DataException("the template " + Messages.quote(template) + " in " + DatasetFiles.INFO
                        + " has the unknown field " + Messages.quote(field.group(1)));
            }
            int width = field.group(2) == null ? 0 : Integer.parseInt(field.group(2));
            return Matcher.quoteReplacement(Strings.padStart(value.toString(), width, '0'));
        });
    }
}
