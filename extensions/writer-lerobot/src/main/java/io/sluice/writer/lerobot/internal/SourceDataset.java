package io.sluice.writer.lerobot.internal;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.base.Splitter;
import com.google.common.primitives.Longs;
import io.sluice.data.Block;
import io.sluice.data.Column;
import io.sluice.episodes.EpisodeSink;
import io.sluice.writer.lerobot.internal.camera.PictureStats;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The LeRobot dataset that an episode's row is from, if it is from one.
 *
 * @param text its {@code info.json}, or empty
 * @param origins as {@link EpisodeSink.Episode#origins}
 */
record SourceDataset(String text, JsonNode info, Map<String, String> origins) {
    static final SourceDataset NONE = new SourceDataset("", Json.object(), Map.of());

    private static final String INFO = "dataset_info";
    private static final Pattern MADE_ANEW =
            Pattern.compile("episode_index|tasks|length|fps|robot_type|frames|videos|depth_scales"
                    + "|file_path|dataset_(from_index|to_index|info|stats)|(data|videos|stats|meta/episodes)/.*");

    /** This one, if the episode is of it too. */
    SourceDataset of(EpisodeSink.Episode episode) {
        Block row = episode.source();
        String own = row.schema().indexOf(INFO) < 0 || row.column(INFO).isNull(0)
                ? ""
                : row.column(INFO).text(0);
        return own.equals(text)
                ? this
                : own.isEmpty() ? NONE : new SourceDataset(own, Json.parse(own), episode.origins());
    }

    /** The entry of what a feature or camera was made from, which a key may have given another name. */
    JsonNode feature(String key) {
        return info.path("features").path(origins.getOrDefault(key, ""));
    }

    /** Rows of several datasets have the columns of all. */
    boolean lacks(String key, Column values) {
        return !text.isEmpty() && feature(key).isMissingNode() && values.nullCount() == values.size();
    }

    /** The columns of a row that are the dataset's own notes on an episode. */
    List<String> notesIn(Block row) {
        return row.schema().indexOf(INFO) < 0
                ? List.of()
                : row.schema().names().stream()
                        .filter(name -> !MADE_ANEW.matcher(name).matches())
                        .toList();
    }

    /** The name of the split that has the episode. */
    String splitOf(Block row) {
        long index = text.isEmpty() || row.schema().indexOf("episode_index") < 0
                ? -1
                : row.row(0).getLong("episode_index");
        for (Map.Entry<String, JsonNode> split :
                Json.fields(info.path("splits")).entrySet()) {
            List<String> bounds = Splitter.on(':').splitToList(split.getValue().asText());
            Long from = Longs.tryParse(bounds.get(0));
            Long to = Longs.tryParse(bounds.get(bounds.size() - 1));
            if (from != null && to != null && from <= index && index < to) {
                return split.getKey();
            }
        }
        return "train";
    }

    /** None unless all of the episode's frames were written. */
    @Nullable
    PictureStats statsOf(Block row, String camera, long frames) {
        if (row.schema().indexOf("length") < 0 || !row.column("length").text(0).equals(Long.toString(frames))) {
            return null;
        }
        String prefix = "stats/" + origins.get(camera) + "/";
        Map<String, double[]> statistics = new HashMap<>();
        row.schema().names().stream()
                .filter(name -> name.startsWith(prefix) && !row.column(name).isNull(0))
                .forEach(name -> statistics.put(
                        name.substring(prefix.length()), row.tensor(name).doubles()));
        return PictureStats.of(statistics);
    }
}
