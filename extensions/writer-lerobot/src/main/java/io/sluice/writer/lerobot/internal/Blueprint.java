package io.sluice.writer.lerobot.internal;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.Sets;
import io.sluice.DataException;
import io.sluice.OptionException;
import io.sluice.Settings;
import io.sluice.data.Field;
import io.sluice.data.Type;
import io.sluice.episodes.EpisodeSink;
import io.sluice.spi.Messages;
import io.sluice.writer.lerobot.LerobotWriteOptions;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What all episodes of a dataset have alike, as one of them shows it.
 *
 * @param episode that one, for messages
 * @param features by their names in the source
 * @param cameras the name of each, by its name in the source
 * @param statedTypes the source's own for the features that are not cast, since reading widens those of several datasets;
 *     for a camera, its unit
 * @param info the source's {@code info.json}, or an empty object
 */
record Blueprint(
        String episode,
        double fps,
        @Nullable String robotType,
        Map<String, Feature> features,
        Map<String, String> cameras,
        Map<String, String> statedTypes,
        String info)
        implements Serializable {
    private static final Set<String> RESERVED =
            Set.of(Layout.TIMESTAMP, Layout.TASK, "frame_index", "episode_index", "index", "task_index");

    static Blueprint of(
            EpisodeSink.Episode episode, EpisodeSink.Frames first, SourceDataset source, Settings settings) {
        double fps = episode.fps()
                .orElseThrow(
                        () -> new OptionException(
                                "the rows tell no rate; state it, as in --robot fps=30, or resample a recording with -r rate=30"));
        Map<String, String> renames = new LinkedHashMap<>(settings.get(LerobotWriteOptions.RENAME_FEATURE));
        Map<String, Type> casts = new LinkedHashMap<>(settings.get(LerobotWriteOptions.DTYPES));
        Map<String, Feature> features = new LinkedHashMap<>();
        Map<String, String> statedTypes = new LinkedHashMap<>();
        for (Field field : first.features().schema().fields()) {
            String key = field.name();
            if (!key.equals(Layout.TIMESTAMP)
                    && !key.equals(Layout.TASK)
                    && !source.lacks(key, first.features().column(key))) {
                String name = Objects.requireNonNullElse(renames.remove(key), key);
                Type cast = casts.containsKey(name) ? casts.remove(name) : casts.remove(key);
                if (cast == null && source.feature(key).has("dtype")) {
                    statedTypes.put(key, source.feature(key).path("dtype").asText());
                }
                features.put(key, Feature.of(name, field, first.features().column(key), cast, source.feature(key)));
            }
        }
        Map<String, String> cameras = new LinkedHashMap<>();
        for (String key : first.cameras().keySet()) {
            cameras.put(key, cameraName(key, renames));
            JsonNode unit = source.feature(key).path("info").path("depth_unit");
            statedTypes.put(key, unit.isTextual() ? "in " + unit.asText() : "without a depth_unit");
        }
        Blueprint blueprint = new Blueprint(
                episode.name(),
                fps,
                episode.robotType(),
                features,
                cameras,
                statedTypes,
                source.info().toString());
        Sets.union(renames.keySet(), casts.keySet()).stream().findFirst().ifPresent(unknown -> {
            throw OptionException.unknown("feature", unknown, Sets.union(features.keySet(), cameras.keySet()));
        });
        blueprint.checkNames();
        return blueprint;
    }

    /** A camera may be named without the start that all have. */
    private static String cameraName(String key, Map<String, String> renames) {
        String start = "observation.images.";
        String whole = renames.remove(key);
        String bare = whole == null && key.startsWith(start) ? renames.remove(key.substring(start.length())) : null;
        return whole != null ? whole : bare == null ? key : bare.startsWith("observation.") ? bare : start + bare;
    }

    private List<String> names() {
        List<String> names = new ArrayList<>(cameras.values());
        features.values().forEach(feature -> names.add(feature.name()));
        return names;
    }

    private void checkNames() {
        Set<String> taken = new HashSet<>(RESERVED);
        for (String name : names()) {
            // A camera's name is a folder's, and LeRobot parts the names of statistics at slashes.
            boolean isCamera = cameras.containsValue(name);
            if (name.isEmpty()
                    || name.contains("/")
                    || (isCamera && !name.matches("[\\p{L}\\p{N}][\\p{L}\\p{M}\\p{N}_. +-]{0,200}"))) {
                throw new OptionException(Messages.quote(name) + " cannot name a " + (isCamera ? "camera" : "feature")
                        + "; give it a name of letters, digits, dots and _, as name=key or with renameFeature");
            }
            if (!taken.add(isCamera ? name.toLowerCase(Locale.ROOT) : name)) {
                throw new OptionException(
                        "two features would be named " + Messages.quote(name) + "; rename one with renameFeature");
            }
        }
    }

    void checkAlike(Blueprint other) {
        List<String> differences = new ArrayList<>();
        if (fps != other.fps) {
            differences.add("fps is " + other.fps + ", not " + fps);
        }
        if (!Objects.equals(robotType, other.robotType)) {
            differences.add("robot_type is " + other.robotType + ", not " + robotType);
        }
        Set<String> own = Sets.union(features.keySet(), cameras.keySet());
        Set<String> theirs = Sets.union(other.features.keySet(), other.cameras.keySet());
        Sets.difference(own, theirs).forEach(key -> differences.add("'" + key + "' is missing"));
        Sets.difference(theirs, own).forEach(key -> differences.add("'" + key + "' is extra"));
        other.features.forEach((key, feature) -> {
            Feature first = features.getOrDefault(key, feature);
            JsonNode names = Json.parse(feature.json()).path("names");
            JsonNode firstNames = Json.parse(first.json()).path("names");
            if (!feature.element().equals(first.element()) || !feature.shape().equals(first.shape())) {
                differences.add("'" + key + "' is " + feature + ", not " + first);
            } else if (names.size() > 0 && firstNames.size() > 0 && !names.equals(firstNames)) {
                differences.add("'" + key + "' has the names " + names + ", not " + firstNames);
            }
        });
        other.statedTypes.forEach((key, type) -> {
            if (!statedTypes.getOrDefault(key, type).equals(type)) {
                differences.add("'" + key + "' is " + type + ", not " + statedTypes.get(key));
            }
        });
        if (!differences.isEmpty()) {
            throw new DataException(
                    other.episode + " is unlike " + episode + ": " + Messages.printable(String.join("; ", differences))
                            + ". Write them apart, or make them alike with dropFeatures, dtypes or robotType");
        }
    }
}
