package io.sluice.writer.lerobot.internal;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.sluice.Settings;
import io.sluice.writer.lerobot.LerobotWriteOptions;
import io.sluice.writer.lerobot.VideoOptions;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** {@code info.json} and {@code stats.json}. */
final class Documents {
    /** What only version 2 counts. */
    private static final Set<String> OUTDATED = Set.of("total_videos", "total_chunks");

    private Documents() {}

    /** Takes the entry of each camera, as JSON. */
    static ObjectNode info(
            Blueprint blueprint,
            List<Feature> features,
            Map<String, String> cameras,
            Catalogue catalogue,
            Settings settings) {
        ObjectNode info = Json.object()
                .put("codebase_version", "v3.0")
                .put("robot_type", blueprint.robotType())
                .put("total_episodes", catalogue.episodes())
                .put("total_frames", catalogue.frames())
                .put("total_tasks", catalogue.tasks())
                .put("chunks_size", Layout.FILES_IN_CHUNK)
                .put("data_files_size_in_mb", settings.get(LerobotWriteOptions.DATA_FILE_MB))
                .put("video_files_size_in_mb", settings.get(VideoOptions.VIDEO_FILE_MB));
        double fps = blueprint.fps();
        info.set("fps", fps == Math.rint(fps) ? Json.of((long) fps) : Json.of(fps));
        info.set("splits", Json.of(catalogue.splits()));
        ObjectNode entries = Json.object();
        cameras.forEach((name, entry) -> entries.set(name, Json.parse(entry)));
        boolean hasVideo = entries.findValuesAsText("dtype").contains("video");
        features.forEach(feature -> entries.set(feature.name(), Json.parse(feature.json())));
        info.put("data_path", Layout.DATA_PATH)
                .put("video_path", hasVideo ? Layout.VIDEO_PATH : null)
                .set("features", entries);
        Json.fields(Json.parse(blueprint.info())).forEach((key, value) -> {
            if (!info.has(key) && !OUTDATED.contains(key)) {
                info.set(key, value);
            }
        });
        return info;
    }

    static ObjectNode stats(Map<String, Map<String, double[]>> features, Map<String, Map<String, double[]>> cameras) {
        ObjectNode stats = Json.object();
        features.forEach((name, statistics) -> put(stats.putObject(name), statistics, /* isCamera= */ false));
        cameras.forEach((name, statistics) -> put(stats.putObject(name), statistics, /* isCamera= */ true));
        return stats;
    }

    private static void put(ObjectNode feature, Map<String, double[]> statistics, boolean isCamera) {
        statistics.forEach((name, numbers) -> feature.set(name, Json.of(EpisodeTable.shaped(name, numbers, isCamera))));
    }
}
