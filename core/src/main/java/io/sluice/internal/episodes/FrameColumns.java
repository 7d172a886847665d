package io.sluice.internal.episodes;

import io.sluice.DataException;
import io.sluice.OptionException;
import io.sluice.data.Block;
import io.sluice.data.Column;
import io.sluice.data.ColumnBuilder;
import io.sluice.data.Field;
import io.sluice.data.FixedColumn;
import io.sluice.data.Kind;
import io.sluice.data.ListColumn;
import io.sluice.data.Schema;
import io.sluice.data.StructColumn;
import io.sluice.data.Type;
import io.sluice.data.Video;
import io.sluice.internal.data.Columns;
import io.sluice.spi.Messages;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The frames in some rows, as flat columns: the task, the time, the features, and the cameras that have a cell for each frame. */
final class FrameColumns {
    /** The cameras that are one video file for the whole of an episode's row. */
    final Map<String, Video> files = new LinkedHashMap<>();

    private final FrameKeys keys;
    private final List<Named> columns;
    private final List<Named> flat = new ArrayList<>();
    private final List<Named> counted = new ArrayList<>();
    private final String episode;
    private int count;

    /** Takes any number of rows of frames, or the row of one episode. */
    FrameColumns(FrameKeys keys, Block rows, String episode, @Nullable String fixedTask) {
        this.keys = keys;
        this.episode = episode;
        columns = Named.allOf(rows);
        count = rows.rowCount();
        Map<String, List<Named>> features = new LinkedHashMap<>();
        keys.features.forEach((name, parts) ->
                features.put(name, parts.stream().map(this::seriesAt).toList()));
        Named time = keys.time == null ? null : seriesAt(keys.time);
        keys.cameras.forEach(this::addCamera);
        if (!keys.rowsAreFrames) {
            countFrames();
        }
        features.forEach((name, parts) ->
                flat.add(Vectors.of(name, parts.stream().map(this::spread).toList())));
        if (time != null) {
            flat.add(spread(time).withName(FrameKeys.TIMESTAMP));
        }
        flat.add(Named.of(FrameKeys.TASK, fixedTask == null ? tasks() : Column.repeat(Type.STRING, fixedTask, count)));
    }

    Block block() {
        return new Block(
                Schema.of(flat.stream().map(Named::field).toList()),
                count,
                flat.stream().map(Named::column).toList());
    }

    private Named at(String key) {
        return Named.find(columns, key).orElseThrow();
    }

    private Named seriesAt(String key) {
        Named found = at(key);
        if (keys.rowsAreFrames || !found.column().type().kind().isList()) {
            return found;
        }
        if (found.column().isNull(0)) {
            throw new DataException(episode + " has no " + Messages.quote(key) + "; leave it or that episode out");
        }
        counted.add(found);
        return found;
    }

    private static Named elementsOf(Named series) {
        ListColumn lists = series.series();
        return new Named(
                lists.type().element().withName(series.name()), lists.elements().slice(lists.start(0), lists.end(0)));
    }

    /** A value that an episode has once is that of each of its frames. */
    private Named spread(Named values) {
        if (keys.rowsAreFrames) {
            return values;
        }
        return values.column().type().kind().isList()
                ? elementsOf(values)
                : new Named(values.field(), values.column().take(new int[count]));
    }

    private void countFrames() {
        if (counted.isEmpty()) {
            throw new OptionException("nothing has a value for each frame; name an actionKey, or an episodeColumn");
        }
        count = elementsOf(counted.get(0)).column().size();
        for (Named other : counted) {
            int length = elementsOf(other).column().size();
            if (length != count) {
                throw new DataException(
                        "in " + episode + ", " + Messages.quote(counted.get(0).name()) + " has " + count
                                + " frames and " + Messages.quote(other.name()) + " has " + length
                                + "; trim one, leave it out, or resample a recording with rate");
            }
        }
    }

    private void addCamera(String name, String key) {
        Named source = at(key);
        Type type = source.column().type();
        if (keys.rowsAreFrames) {
            flat.add(Named.of(name, cellsOf(source)));
        } else if (type.kind().isList()) {
            flat.add(Named.of(name, cellsOf(elementsOf(seriesAt(key)))));
        } else if (!source.column().isNull(0)) {
            addVideo(name, source);
        }
    }

    private void addVideo(String name, Named source) {
        Column fps = Column.nulls(Type.FLOAT64, 1);
        Named videos = Named.of(source.name(), Videos.of(source, fps));
        Named frames = Named.find(videos.members(), "frames").orElseThrow().withName(source.name());
        if (frames.column().isNull(0)) {
            files.put(name, Videos.valueAt(videos.column(), 0, Video.class));
        } else {
            counted.add(frames);
            flat.add(Named.of(name, elementsOf(frames).column()));
        }
    }

    /** Pixels, video values, or else encoded pictures as {@code binary}. */
    private static Column cellsOf(Named source) {
        Column cells = source.column() instanceof StructColumn
                ? Named.find(source.members(), "bytes").orElse(source).column()
                : source.column();
        Type type = cells.type();
        if (cells instanceof ListColumn lists
                && lists.elements() instanceof FixedColumn bytes
                && bytes.type().kind() == Kind.UINT8) {
            ColumnBuilder pictures = ColumnBuilder.of(Type.BINARY);
            for (int row = 0; row < lists.size(); row++) {
                pictures.addBytes(bytes.data(), bytes.start(lists.start(row)), bytes.start(lists.end(row)));
            }
            return pictures.build().withValidity(lists.validity());
        }
        if (type.kind() == Kind.BINARY || type.kind() == Kind.FIXED_BINARY || type.kind() == Kind.NULL) {
            return cells.cast(Type.BINARY);
        }
        if (Videos.isVideo(type)
                || (type.kind().isList() && type.element().type().kind().isList())) {
            return cells;
        }
        throw new OptionException("the frames of " + Messages.quote(source.name()) + " are " + type
                + "; a camera needs a video, encoded images, or pixels of height x width x channels");
    }

    private Column tasks() {
        if (keys.task == null) {
            throw new OptionException(
                    "the rows have no task; state one, as in --robot task=TEXT, or name its column in taskKey");
        }
        Named source = at(keys.task);
        Column texts = source.column();
        if (!(texts instanceof ListColumn lists)) {
            return textOf(spread(source));
        }
        if (!keys.rowsAreFrames && !keys.task.endsWith("tasks") && lists.end(0) - lists.start(0) == count) {
            return textOf(elementsOf(source));
        }
        int[] picks = IntStream.range(0, count)
                .map(frame -> soleTaskOf(lists, keys.rowsAreFrames ? frame : 0))
                .toArray();
        return textOf(new Named(
                Field.of(source.name(), lists.elements().type()),
                lists.elements().take(picks)));
    }

    private int soleTaskOf(ListColumn lists, int row) {
        int tasks = lists.end(row) - lists.start(row);
        if (tasks > 1) {
            throw new DataException(episode + " has " + tasks + " tasks, and does not tell which frame is of which;"
                    + " name a column of each frame's in taskKey, or state one in task");
        }
        return tasks == 0 ? -1 : lists.start(row);
    }

    private static Column textOf(Named source) {
        return Columns.named(source.name(), () -> source.column().cast(Type.STRING));
    }
}
