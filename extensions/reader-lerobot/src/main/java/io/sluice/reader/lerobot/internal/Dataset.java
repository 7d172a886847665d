package io.sluice.reader.lerobot.internal;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.ImmutableSetMultimap;
import io.sluice.DataException;
import io.sluice.OptionException;
import io.sluice.Pipeline;
import io.sluice.Setting;
import io.sluice.StorageException;
import io.sluice.data.Block;
import io.sluice.data.Row;
import io.sluice.data.Video;
import io.sluice.spi.Location;
import io.sluice.spi.Messages;
import io.sluice.spi.Projection;
import io.sluice.spi.ReadRequest;
import io.sluice.spi.Storage;
import java.io.Serializable;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One dataset: its description, its tasks and its table of episodes. */
final class Dataset implements Serializable {
    private static final long serialVersionUID = 1;
    private static final int MOST_RANGES_SHOWN = 20;

    private final DatasetFiles root;
    private final Info info;
    private final @Nullable String stats;
    private final List<String> metadataFiles;
    private final boolean wantsStats;

    private final Map<String, Storage.Entry> firstSeen = new ConcurrentHashMap<>();

    private transient @Nullable ImmutableSetMultimap<Long, String> filesByEpisode;

    /** A copy on another machine reads it again. */
    private transient @Nullable Block metadata;

    Dataset(DatasetFiles root, ReadRequest request, Projection wanted) {
        this.root = root;
        wantsStats = wanted.needsAny("stats/");
        info = root.parse(root.json(DatasetFiles.INFO, request.limits()).orElseThrow());
        stats = wanted.within(EpisodeSchema.DATASET_STATS).isEmpty()
                ? null
                : root.json("meta/stats.json", request.limits())
                        .map(JsonNode::toString)
                        .orElse(null);
        metadataFiles = Metadata.filesOf(root, info);
    }

    DatasetFiles root() {
        return root;
    }

    Info info() {
        return info;
    }

    /** The whole dataset's statistics, as JSON. */
    @Nullable
    String stats() {
        return stats;
    }

    synchronized Block metadata() {
        if (metadata == null) {
            metadata = inMetadata(() -> Metadata.read(root, info, metadataFiles, wantsStats));
        }
        return metadata;
    }

    /** Reads part of files whose other parts are read apart, and which must be the same for all. */
    Block readUnchanged(List<String> files, Setting filter) {
        files.stream().filter(file -> !firstSeen.containsKey(file)).forEach(this::checkUnchanged);
        Block part = Tables.whole(root.read(files, filter));
        files.forEach(this::checkUnchanged);
        return part;
    }

    /** Holds a file to what it was at the first call. */
    void checkUnchanged(String file) {
        Optional<Storage.Entry> now = stat(file);
        now.ifPresent(entry -> firstSeen.putIfAbsent(file, entry));
        if (!now.equals(Optional.ofNullable(firstSeen.get(file)))) {
            throw new StorageException(
                    Messages.location(file) + ": the file changed while it was being read; run again");
        }
    }

    boolean has(String file) {
        return firstSeen.containsKey(file)
                || DatasetFiles.optional(root.location().at(file)).isPresent();
    }

    /** The files that really hold frames of some episodes. The first call looks into every data file. */
    synchronized List<String> filesHolding(List<Episode> episodes) {
        ImmutableSetMultimap<Long, String> found =
                filesByEpisode == null ? FrameSearch.byEpisode(this) : filesByEpisode;
        filesByEpisode = found;
        return episodes.stream()
                .flatMap(episode -> found.get(episode.index()).stream())
                .distinct()
                .toList();
    }

    private Optional<Storage.Entry> stat(String file) {
        return root.location().at(file).find().map(Location::entry);
    }

    /** A column that the metadata lacks is the dataset's fault, not the user's. */
    private <T> T inMetadata(Supplier<T> work) {
        try {
            return work.get();
        } catch (OptionException e) {
            throw new DataException("its metadata is not LeRobot's: " + e.getMessage(), e)
                    .at(root.location().toString());
        }
    }

    List<Episode> episodes() {
        Block table = metadata();
        return inMetadata(() -> IntStream.range(0, table.rowCount())
                .mapToObj(row -> episodeIn(table.row(row), row))
                .toList());
    }

    /** Refuses metadata that repeats an episode and, unless only a part is wanted, metadata that lacks some. */
    void check(List<Episode> episodes, boolean wantsAll) {
        Set<Long> listed = new HashSet<>();
        for (Episode episode : episodes) {
            if (!listed.add(episode.index())) {
                throw new DataException(
                                "its metadata lists episode " + episode.index() + " twice; remove the stale entry")
                        .at(root.location().toString());
            }
        }
        if (wantsAll && episodes.size() < info.statedEpisodes()) {
            List<String> all = Episode.rangesOf(episodes);
            String ranges = all.stream()
                    .limit(MOST_RANGES_SHOWN)
                    .collect(joining(",", "", all.size() > MOST_RANGES_SHOWN ? ",..." : ""));
            throw new DataException("its metadata lists " + episodes.size() + " of the " + info.statedEpisodes()
                            + " episodes in " + DatasetFiles.INFO + "; copy the dataset again"
                            + (episodes.isEmpty() ? "" : ", or read the part that is there with episodes=" + ranges))
                    .at(root.location().toString());
        }
    }

    private Episode episodeIn(Row row, int number) {
        String file = root.resolve(Info.fill(info.dataPath(), templateFields(row, "data/")))
                .address()
                .intern();
        return new Episode(number, row.getLong("episode_index"), row.getLong("length"), file);
    }

    private Map<String, Object> templateFields(Row episode, String prefix) {
        long index = episode.getLong("episode_index");
        return new HashMap<>(
                info.sharesFiles()
                        ? Map.of(
                                "chunk_index",
                                episode.getLong(prefix + "chunk_index"),
                                "file_index",
                                episode.getLong(prefix + "file_index"))
                        : Map.of("episode_chunk", index / info.chunkSize(), "episode_index", index));
    }

    /** Null if this dataset lacks the camera. */
    @Nullable
    Video video(Row episode, String camera) {
        Double fps = info.cameras().get(camera);
        if (fps == null) {
            return null;
        }
        String prefix = "videos/" + camera + "/";
        return inMetadata(() -> {
            Map<String, Object> fields = templateFields(episode, prefix);
            fields.put("video_key", camera);
            String path = root.resolve(Info.fill(info.videoPath(), fields)).address();
            return info.sharesFiles()
                    ? new Video(
                            path,
                            episode.getDouble(prefix + "from_timestamp"),
                            episode.getDouble(prefix + "to_timestamp"),
                            fps,
                            null)
                    : new Video(path, null, null, fps, null);
        });
    }

    /** Covers the metadata and the frames, or what is at hand where nothing is listed. Rows only name the videos. */
    String fingerprint() {
        return FrameSearch.folderOf(this)
                .map(data -> root.resolve("meta").fingerprint() + data.fingerprint())
                .orElseGet(() -> root.resolve(DatasetFiles.INFO).fingerprint());
    }

    Location tasksFile() {
        return root.resolve(info.sharesFiles() ? "meta/tasks.parquet" : "meta/tasks.jsonl");
    }

    boolean hasTasks() {
        return DatasetFiles.optional(tasksFile()).isPresent();
    }

    /** Each task's text by its index. */
    Map<Long, String> tasks() {
        Pipeline table = root.read(List.of(tasksFile().address()));
        Map<Long, String> tasks = new LinkedHashMap<>();
        return inMetadata(() -> {
            for (Row row : table.materialize()) {
                // pandas gives an index without a name this one.
                String column = row.schema().indexOf("__index_level_0__") >= 0
                                && row.schema().indexOf("task") < 0
                        ? "__index_level_0__"
                        : "task";
                tasks.put(row.getLong("task_index"), requireNonNullElse(row.getString(column), ""));
            }
            return tasks;
        });
    }
}
