package io.sluice.writer.lerobot.internal;

import static java.util.Objects.requireNonNull;

import io.sluice.DataException;
import io.sluice.RobotOptions;
import io.sluice.data.Block;
import io.sluice.data.Column;
import io.sluice.data.ColumnBuilder;
import io.sluice.data.Field;
import io.sluice.data.Schema;
import io.sluice.data.Type;
import io.sluice.episodes.EpisodeSink;
import io.sluice.spi.StagedDataset;
import io.sluice.spi.Staging;
import io.sluice.spi.WriteRequest;
import io.sluice.writer.lerobot.LerobotWriteOptions;
import io.sluice.writer.lerobot.internal.camera.Camera;
import io.sluice.writer.lerobot.internal.camera.Cameras;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Takes one part's episodes of one dataset: the footage goes to the cameras, and the rest to a provisional table. */
final class Recorder {
    /** The start of the provisional columns that hold a value of the episode. No feature's name has a slash. */
    static final String OF_EPISODE = "episode/";

    static final String SPLIT = "split/name";

    private final WriteRequest request;
    private final Staging staging;
    private final Cameras rig;
    private final String root;
    private final String tableName;
    private final Map<String, CameraFeed> cameras = new LinkedHashMap<>();
    private final Map<String, Extent> extents = new HashMap<>();
    private final List<Integer> lengths = new ArrayList<>();
    private final Set<String> texts = new HashSet<>();
    private SourceDataset source = SourceDataset.NONE;
    private EpisodeSink.@Nullable Episode episode;
    private @Nullable Blueprint blueprint;
    private @Nullable Times times;
    private StagedDataset.@Nullable Member table;
    private Type timeType = Type.FLOAT64;
    private int length;

    Recorder(WriteRequest request, Staging staging, Cameras rig, String root, int part) {
        this.request = request;
        this.staging = staging;
        this.rig = rig;
        this.root = root;
        tableName = root + "/frames-" + part + ".parquet";
    }

    void start(EpisodeSink.Episode next) {
        episode = next;
        source = source.of(next);
        length = 0;
    }

    private Blueprint blueprintFor(EpisodeSink.Frames frames) throws IOException {
        if (blueprint != null && length > 0) {
            return blueprint;
        }
        Blueprint own = Blueprint.of(requireNonNull(episode), frames, source, request.settings());
        if (blueprint != null) {
            blueprint.checkAlike(own);
            return blueprint;
        }
        blueprint = own;
        times = new Times(own.fps());
        for (Map.Entry<String, String> camera : own.cameras().entrySet()) {
            String stated = source.feature(camera.getKey()).isMissingNode()
                    ? null
                    : source.feature(camera.getKey()).toString();
            cameras.put(
                    camera.getKey(),
                    new CameraFeed(rig.open(root, camera.getValue(), own.fps(), stated), request.settings()));
        }
        return own;
    }

    void add(EpisodeSink.Frames frames) throws IOException {
        Blueprint plan = blueprintFor(frames);
        EpisodeSink.Episode of = requireNonNull(episode);
        Block given = frames.features();
        Map<String, Column> columns = new LinkedHashMap<>();
        plan.features().forEach((key, feature) -> {
            Column values = feature.conform(given.column(key), frames.first());
            columns.put(feature.name(), values);
            if (feature.hasStatistics()) {
                extents.computeIfAbsent(feature.name(), unused -> new Extent(feature.width()))
                        .add(Numbers.of(values));
            }
        });
        if (given.schema().indexOf(Layout.TIMESTAMP) >= 0) {
            requireNonNull(times).check(given.column(Layout.TIMESTAMP), frames.first(), length == 0);
            Column numbers = Times.numbersOf(given.column(Layout.TIMESTAMP));
            timeType = numbers.type();
            columns.put(Layout.TIMESTAMP, numbers);
            extents.computeIfAbsent(Layout.TIMESTAMP, unused -> new Extent(1)).add(Numbers.of(numbers));
        }
        columns.put(Layout.TASK, tasksOf(given.column(Layout.TASK), frames.first()));
        for (Map.Entry<String, CameraFeed> camera : cameras.entrySet()) {
            camera.getValue()
                    .add(requireNonNull(frames.cameras().get(camera.getKey())), of.name())
                    .ifPresent(
                            cells -> columns.put(requireNonNull(plan.cameras().get(camera.getKey())), cells));
        }
        addNotes(of, given.rowCount(), columns);
        write(columns, given.rowCount());
    }

    private Column tasksOf(Column tasks, long first) {
        Map<String, String> renames = request.settings().get(LerobotWriteOptions.RENAME_TASK);
        ColumnBuilder renamed = ColumnBuilder.of(Type.STRING);
        for (int row = 0; row < tasks.size(); row++) {
            if (tasks.isNull(row)) {
                throw new DataException("frame " + (first + row)
                        + " has no task; state one, as in --robot task=TEXT, or leave that episode out");
            }
            String task = tasks.text(row);
            texts.add(task);
            renamed.add(renames.getOrDefault(task, task));
        }
        return renamed.build();
    }

    /** Only the episode's first frame has them. */
    private void addNotes(EpisodeSink.Episode of, int frames, Map<String, Column> columns) {
        int[] rows = new int[frames];
        Arrays.fill(rows, length == 0 ? 1 : 0, frames, -1);
        source.notesIn(of.source())
                .forEach(name ->
                        columns.put(OF_EPISODE + name, of.source().column(name).take(rows)));
        if (request.settings().isGiven(RobotOptions.EPISODE_ID_KEY)) {
            columns.put(
                    OF_EPISODE + "episode_id",
                    Column.repeat(Type.STRING, of.id(), 1).take(rows));
        }
        columns.put(
                SPLIT,
                Column.repeat(Type.STRING, root.isEmpty() ? source.splitOf(of.source()) : "train", 1)
                        .take(rows));
    }

    private void write(Map<String, Column> columns, int frames) throws IOException {
        Schema schema = Schema.of(columns.entrySet().stream()
                .map(column -> Field.of(column.getKey(), column.getValue().type()))
                .toList());
        if (table == null) {
            table = StagedDataset.in(staging, request.workers(), request::warn)
                    .create(tableName, "parquet", schema, Tables.PROVISIONAL);
        }
        table.write(new Block(schema, frames, List.copyOf(columns.values())));
        length = Math.addExact(length, frames);
    }

    void end() throws IOException {
        EpisodeSink.Episode of = requireNonNull(episode);
        for (Map.Entry<String, CameraFeed> camera : cameras.entrySet()) {
            camera.getValue().end(of.name(), source.statsOf(of.source(), camera.getKey(), length));
        }
        lengths.add(length);
    }

    Recorded finish() throws IOException {
        Blueprint plan = requireNonNull(blueprint);
        Map<String, Camera.Reel> reels = new LinkedHashMap<>();
        for (Map.Entry<String, CameraFeed> camera : cameras.entrySet()) {
            reels.put(
                    requireNonNull(plan.cameras().get(camera.getKey())),
                    camera.getValue().finish());
        }
        requireNonNull(table).finish();
        return new Recorded(
                tableName, plan, lengths, extents, reels, requireNonNull(times).areOwn(), timeType, texts);
    }
}
