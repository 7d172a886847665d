package io.sluice.internal.episodes;

import static java.util.Objects.requireNonNull;

import com.google.common.primitives.Doubles;
import io.sluice.DataException;
import io.sluice.RobotOptions;
import io.sluice.Settings;
import io.sluice.data.Block;
import io.sluice.data.Column;
import io.sluice.data.Field;
import io.sluice.data.FixedColumn;
import io.sluice.data.Schema;
import io.sluice.data.Type;
import io.sluice.episodes.DepthScale;
import io.sluice.episodes.EpisodeCutter;
import io.sluice.episodes.EpisodeOptions;
import io.sluice.episodes.EpisodeSink;
import io.sluice.internal.data.Columns;
import io.sluice.internal.spill.BlockBuffer;
import io.sluice.spi.Messages;
import java.io.IOException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The one {@link EpisodeCutter}. */
public final class Cutter implements EpisodeCutter {
    private final FrameKeys keys;
    private final Map<String, String> origins;
    private final Settings settings;
    private final EpisodeSink sink;
    private final BlockBuffer idle;
    private final @Nullable String task;
    private final Set<String> seen = new HashSet<>();
    private @Nullable Run current;
    private long episodes;
    private long frames;
    private long leftOut;

    /** The episode that is being read. */
    private static final class Run {
        final String name;
        final String id;
        final FrameRuns out;
        final @Nullable Trimmer trimmer;
        String file = "";
        long lastIndex;

        Run(String name, String id, FrameRuns out, @Nullable Trimmer trimmer) {
            this.name = name;
            this.id = id;
            this.out = out;
            this.trimmer = trimmer;
        }
    }

    public Cutter(Schema schema, Settings settings, long memoryBytes, EpisodeSink sink) {
        keys = new FrameKeys(schema, settings);
        origins = keys.origins();
        this.settings = settings;
        this.sink = sink;
        idle = new BlockBuffer(memoryBytes);
        task = settings.find(RobotOptions.TASK).orElse(null);
    }

    @Override
    public boolean takesFrames() {
        return keys.rowsAreFrames;
    }

    @Override
    public void write(Block block) throws IOException {
        if (keys.rowsAreFrames) {
            writeFrames(block);
            return;
        }
        for (int row = 0; row < block.rowCount(); row++) {
            Block source = block.slice(row, row + 1);
            String id =
                    valueOf(source, keys.episode).map(value -> value.text(0)).orElse(Long.toString(episodes));
            String name = nameOf(id, block.source());
            FrameColumns columns = new FrameColumns(keys, source, name, task);
            start(name, id, source).out.setFiles(columns.files, columns.block().rowCount());
            add(columns.block());
        }
    }

    private static String nameOf(String id, String file) {
        return "episode " + Messages.printable(id) + (file.isEmpty() ? "" : " of " + Messages.location(file));
    }

    private void writeFrames(Block block) throws IOException {
        List<Named> columns = Named.allOf(block);
        Column ids =
                Named.find(columns, requireNonNull(keys.episode)).orElseThrow().column();
        Column files =
                Named.find(columns, FrameKeys.FILE_PATH).map(Named::column).orElse(null);
        FixedColumn indexes = Named.find(columns, FrameKeys.FRAME_INDEX)
                .filter(found -> found.column().type().kind().isInteger()
                        && found.column().nullCount() == 0)
                .map(found -> (FixedColumn) found.column())
                .orElse(null);
        Block flat = new FrameColumns(keys, block, "an episode", task).block();
        int from = 0;
        for (int row = 0; row < block.rowCount(); row++) {
            if (ids.isNull(row)) {
                throw new DataException(
                        "a frame has no " + Messages.quote(keys.episode) + "; give it one, or filter it out");
            }
            String id = ids.text(row);
            String file = files == null || files.isNull(row) ? "" : files.text(row);
            long index = indexes == null ? -1 : indexes.getLong(row);
            Run run = current;
            if (run == null || !continues(run, id, file, index)) {
                add(flat.slice(from, row));
                from = row;
                String name = nameOf(id, file.isEmpty() || id.contains(file) ? "" : file);
                if (!seen.add(name) && index != 0) {
                    throw new DataException(
                            "the frames of " + name + " are not together; sort the rows by episode and frame");
                }
                run = start(name, id, block.slice(row, row + 1));
            }
            run.file = file;
            run.lastIndex = index;
        }
        add(flat.slice(from, block.rowCount()));
    }

    /** An index is -1 if frames have none. */
    private static boolean continues(Run run, String id, String file, long index) {
        if (!id.equals(run.id) || index == 0) {
            return false;
        }
        if (index < 0 || index == run.lastIndex + 1) {
            return index >= 0 || file.equals(run.file);
        }
        throw new DataException("in " + run.name + ", frame " + index + " follows frame " + run.lastIndex
                + "; keep an episode's frames whole and in order, or drop the column frame_index to close the gap");
    }

    private static Optional<Column> valueOf(Block source, @Nullable String key) {
        return Optional.ofNullable(key)
                .flatMap(name -> Named.find(Named.allOf(source), name))
                .map(Named::column)
                .filter(column -> !column.isNull(0));
    }

    private Run start(String name, String id, Block source) throws IOException {
        end();
        EpisodeSink.Episode episode = new EpisodeSink.Episode(
                name,
                valueOf(source, keys.id).map(value -> value.text(0)).orElse(null),
                fpsOf(source).map(OptionalDouble::of).orElse(OptionalDouble.empty()),
                settings.find(RobotOptions.ROBOT_TYPE)
                        .or(() -> valueOf(source, keys.robotType).map(value -> value.text(0)))
                        .orElse(null),
                source,
                origins);
        Map<String, DepthScale> scales = new HashMap<>();
        keys.cameras.forEach((camera, key) -> valueOf(
                        source, keys.root + Episodes.DEPTH_SCALES + "/" + key.replaceFirst("^(robot/)?videos/", ""))
                .ifPresent(scale -> scales.put(camera, Videos.valueAt(scale, 0, DepthScale.class))));
        FrameRuns out = new FrameRuns(episode, keys.cameras.keySet(), scales, sink);
        int padding = settings.get(EpisodeOptions.TRIM_PADDING).intValue();
        episodes++;
        current = new Run(
                name,
                id,
                out,
                settings.find(EpisodeOptions.TRIM_IDLE)
                        .map(threshold -> new Trimmer(threshold, padding, idle, out))
                        .orElse(null));
        return current;
    }

    private Optional<Double> fpsOf(Block source) {
        return settings.find(RobotOptions.FPS)
                .or(() -> valueOf(source, keys.fps)
                        .map(value ->
                                Columns.named("fps", () -> ((FixedColumn) value.cast(Type.FLOAT64)).getDouble(0))))
                .or(() -> Optional.ofNullable(keys.time)
                        .flatMap(key -> Named.find(Named.allOf(source), key))
                        .map(time -> time.field().metadata().get(Field.FPS))
                        .map(Doubles::tryParse));
    }

    private void add(Block flat) throws IOException {
        Run run = current;
        if (run == null || flat.rowCount() == 0) {
            return;
        }
        frames += flat.rowCount();
        try {
            if (run.trimmer == null) {
                run.out.keep(flat);
            } else {
                run.trimmer.add(flat);
            }
        } catch (DataException e) {
            // Cameras are encoded behind the read, so theirs may be the fault of an earlier episode.
            String message = String.valueOf(e.getMessage());
            throw message.startsWith("episode ") || message.contains(run.name) ? e : e.at(run.name);
        }
    }

    private void end() throws IOException {
        Run run = current;
        current = null;
        if (run != null) {
            if (run.trimmer != null) {
                run.trimmer.end();
            }
            leftOut += run.out.end() ? 0 : 1;
        }
    }

    @Override
    public long finish() throws IOException {
        end();
        if (keys.rowsAreFrames
                && episodes > 1
                && frames == episodes
                && settings.find(EpisodeOptions.EPISODE_COLUMN).isEmpty()) {
            throw new DataException("the rows look like frames, but each is of another episode; set episodeRows if each"
                    + " row is a whole episode, or else name the episodeColumn");
        }
        return leftOut;
    }

    @Override
    public void close() throws IOException {
        idle.close();
    }
}
