package io.sluice.writer.lerobot.internal.camera;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.collect.Iterators;
import com.google.common.collect.Lists;
import io.sluice.data.Type;
import io.sluice.episodes.DepthScale;
import io.sluice.spi.Messages;
import io.sluice.video.ffmpeg.Picture;
import io.sluice.video.ffmpeg.Track;
import io.sluice.video.ffmpeg.VideoCodec;
import io.sluice.video.ffmpeg.VideoEncoder;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A camera's name and rate, and its entry in {@code info.json}, which keeps what the source's says and is still true. */
final class Feature {
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final String IS_DEPTH = "is_depth_map";
    private static final String OLD_IS_DEPTH = "video.is_depth_map";
    private static final String DEPTH_UNIT = "depth_unit";
    private static final String METRES = "m";
    private static final int MILLIMETRES_PER_METRE = 1000;

    private final String root;
    private final String key;
    private final double fps;
    private final ObjectNode source;
    private final ObjectNode sourceInfo = JSON.createObjectNode();
    private final boolean isMarkedAsDepth;

    Feature(String root, String key, double fps, @Nullable String sourceJson) {
        this.root = root;
        this.key = key;
        this.fps = fps;
        source = parse(sourceJson == null ? "{}" : sourceJson);
        boolean isMarked = false;
        for (String name : List.of("video_info", "info")) {
            if (source.remove(name) instanceof ObjectNode info) {
                isMarked |= info.path(IS_DEPTH).asBoolean()
                        || info.path(OLD_IS_DEPTH).asBoolean();
                sourceInfo.setAll(info);
            }
        }
        sourceInfo.remove(OLD_IS_DEPTH);
        isMarkedAsDepth = isMarked;
    }

    private static ObjectNode parse(String json) {
        try {
            return JSON.readValue(json, ObjectNode.class);
        } catch (JsonProcessingException e) {
            throw new IllegalArgumentException("a feature is a JSON object", e);
        }
    }

    String root() {
        return root;
    }

    String key() {
        return key;
    }

    double fps() {
        return fps;
    }

    /** A place for messages. */
    String in(String episode) {
        return episode + ": camera " + Messages.quote(key);
    }

    boolean wasImages() {
        return source.path("dtype").asText().equals("image");
    }

    boolean isMarkedAsDepth() {
        return isMarkedAsDepth;
    }

    /** A setting with which the source's AV1 videos were encoded, if it states one within bounds. */
    Optional<Long> encoderSetting(String name, long least, long most) {
        JsonNode value = sourceInfo.path("video." + name);
        return Optional.of(value.asLong())
                .filter(number -> value.isIntegralNumber() && number >= least && number <= most)
                .filter(number -> sourceInfo.path("video.codec").asText().equals("av1"));
    }

    /** What turns metres into the unit of a depth video's statistics. Without one, LeRobot's loader gives millimetres. */
    int unitsPerMetre() {
        return sourceInfo.path(DEPTH_UNIT).asText().equals(METRES) ? 1 : MILLIMETRES_PER_METRE;
    }

    /** @param depthSample the type in which depths came, or null for other pictures */
    String ofImages(Picture.Layout layout, @Nullable Type depthSample) {
        ObjectNode info = wasImages() ? sourceInfo.deepCopy() : JSON.createObjectNode();
        if (depthSample != null || isMarkedAsDepth) {
            info.put(IS_DEPTH, true);
        }
        if (depthSample != null && source.isEmpty()) {
            // LeRobot's own rule.
            info.put(DEPTH_UNIT, depthSample.kind().isFloat() ? METRES : "mm");
        }
        return entry("image", layout.height(), layout.width(), layout.channels(), info);
    }

    /**
     * @param encoder what encoded the track, or null if it was copied
     * @param scale that of a depth video
     */
    String ofVideo(Track track, int channels, VideoEncoder.@Nullable Parameters encoder, @Nullable DepthScale scale) {
        ObjectNode info = sourceInfo.deepCopy();
        info.put("video.height", track.height()).put("video.width", track.width());
        // LeRobot's loader builds a depth encoder from these two, and has none for AV1. It decodes by what a file
        // holds.
        if (scale == null) {
            info.put("video.codec", track.codec()).put("video.pix_fmt", track.pixelFormat());
        } else {
            info.put("video.depth_min", scale.min()).put("video.depth_max", scale.max());
            info.put("video.shift", scale.shift()).put("video.use_log", scale.logarithmic());
        }
        if (fps == Math.rint(fps)) {
            info.put("video.fps", (long) fps);
        } else {
            info.put("video.fps", fps);
        }
        info.put("video.channels", channels).put("has_audio", false);
        info.remove(Lists.newArrayList(Iterators.filter(info.fieldNames(), name -> name.startsWith("audio."))));
        if (encoder != null && scale == null) {
            info.put("video.g", encoder.keyInterval()).put("video.crf", encoder.crf());
            info.put("video.preset", encoder.codec() == VideoCodec.AV1 ? Integer.valueOf(encoder.preset()) : null);
            info.put("video.fast_decode", 0).put("video.video_backend", "pyav").putObject("video.extra_options");
        }
        info.put(IS_DEPTH, scale != null);
        return entry("video", track.height(), track.width(), channels, info);
    }

    private String entry(String dtype, int height, int width, int channels, ObjectNode info) {
        ObjectNode entry = source.deepCopy().put("dtype", dtype);
        entry.putArray("shape").add(height).add(width).add(channels);
        entry.putArray("names").add("height").add("width").add("channels");
        if (!info.isEmpty()) {
            entry.set("info", info);
        }
        return entry.toString();
    }

    /** All of an entry that the episodes of one dataset must share, in words. */
    static String describe(String json) {
        JsonNode entry = parse(json);
        JsonNode info = entry.path("info");
        String depth = Stream.of(DEPTH_UNIT, "video.depth_min", "video.depth_max", "video.shift", "video.use_log")
                .filter(info::has)
                .map(name -> ", " + name + " " + info.get(name))
                .collect(joining());
        return (info.path(IS_DEPTH).asBoolean() ? "depth " : "")
                + entry.path("dtype").asText() + "s of shape " + entry.path("shape") + depth;
    }
}
