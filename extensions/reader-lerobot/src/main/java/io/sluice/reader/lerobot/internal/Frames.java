package io.sluice.reader.lerobot.internal;

import static java.util.stream.Collectors.groupingBy;

import com.google.common.primitives.Ints;
import io.sluice.DataException;
import io.sluice.OptionException;
import io.sluice.ReadOptions;
import io.sluice.StorageException;
import io.sluice.data.Block;
import io.sluice.data.Column;
import io.sluice.data.ColumnBuilder;
import io.sluice.data.Field;
import io.sluice.data.FixedColumn;
import io.sluice.data.ListColumn;
import io.sluice.data.Schema;
import io.sluice.data.StructColumn;
import io.sluice.data.Type;
import io.sluice.expr.Expr;
import io.sluice.spi.BadRow;
import io.sluice.spi.Messages;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The frames of some episodes that follow each other. An episode's are the rows with its {@code episode_index}. */
final class Frames {
    static final String EPISODE_INDEX = "episode_index";

    private static final String TASK_INDEX = "task_index";
    private static final String TASK = "task";

    private final Block table;
    private final List<String> files;

    /** The table's rows for each episode, by its index. */
    private final Map<Long, int[]> rowsByEpisode = new HashMap<>();

    /** Tries the file that the metadata names. Only if the frames are not all there are the others searched. */
    static Frames of(Dataset dataset, List<Episode> run) {
        List<String> stated = List.of(run.get(0).dataFile());
        if (isMisplaced(dataset, run.get(0))) {
            return new Frames(dataset, run, dataset.filesHolding(run));
        }
        Frames frames = new Frames(dataset, run, stated);
        boolean isWhole =
                run.stream().allMatch(episode -> frames.faultOf(episode).isEmpty());
        boolean isOwnFile =
                !dataset.info().sharesFiles() && frames.rowsOf(run.get(0)).length == frames.table.rowCount();
        List<String> real = isWhole || isOwnFile ? stated : dataset.filesHolding(run);
        return real.isEmpty() || real.equals(stated) ? frames : new Frames(dataset, run, real);
    }

    /** Whether the metadata names a file that is not there, for frames that are. */
    private static boolean isMisplaced(Dataset dataset, Episode episode) {
        return dataset.info().sharesFiles()
                && !dataset.has(episode.dataFile())
                && !dataset.filesHolding(List.of(episode)).isEmpty();
    }

    private Frames(Dataset dataset, List<Episode> run, List<String> files) {
        this.files = files;
        Episode first = run.get(0);
        Expr isInRun = Expr.col(EPISODE_INDEX)
                .ge(first.index())
                .and(Expr.col(EPISODE_INDEX).le(run.get(run.size() - 1).index()));
        table = forEpisode(
                first,
                () -> dataset.info().sharesFiles()
                        ? dataset.readUnchanged(files, ReadOptions.filter(isInRun))
                        : Tables.whole(dataset.root().read(files)));
        if (table.schema().indexOf(EPISODE_INDEX) < 0) {
            rowsByEpisode.put(
                    first.index(), IntStream.range(0, table.rowCount()).toArray());
        } else {
            partByEpisode();
        }
    }

    private static <T> T forEpisode(Episode episode, Supplier<T> read) {
        try {
            return read.get();
        } catch (StorageException e) {
            throw new StorageException(e.getMessage() + " (it holds the frames of episode " + episode.index() + ")");
        } catch (OptionException e) {
            throw new DataException("it is not a file of frames: " + e.getMessage(), e)
                    .at(Messages.location(episode.dataFile()));
        }
    }

    /** The fields of a frame: the file's columns, and the text of its task. */
    static Schema schemaOf(Dataset dataset, Episode first) {
        List<String> files =
                isMisplaced(dataset, first) ? dataset.filesHolding(List.of(first)) : List.of(first.dataFile());
        List<Field> fields = new ArrayList<>();
        Schema stored = forEpisode(first, () -> dataset.root().read(files).schema());
        stored.fields().forEach(field -> fields.add(field.withNullable(true)));
        if (stored.indexOf(TASK_INDEX) >= 0 && stored.indexOf(TASK) < 0) {
            fields.add(Field.of(TASK, Type.STRING));
        }
        return Schema.of(fields);
    }

    private FixedColumn longs(String name) {
        return (FixedColumn) table.column(name).cast(Type.INT64);
    }

    /** The column that tells the order of an episode's frames. */
    static Optional<String> orderIn(Schema stored) {
        return Stream.of(FrameColumns.FRAME_INDEX, "index")
                .filter(name -> stored.indexOf(name) >= 0)
                .findFirst();
    }

    /** Nothing says that a file is in order. */
    private void partByEpisode() {
        FixedColumn episodes = longs(EPISODE_INDEX);
        FixedColumn order = orderIn(table.schema()).map(this::longs).orElse(episodes);
        IntStream.range(0, table.rowCount())
                .filter(row -> !episodes.isNull(row))
                .boxed()
                .sorted(Comparator.<Integer>comparingLong(episodes::getLong).thenComparingLong(order::getLong))
                .collect(groupingBy(episodes::getLong))
                .forEach((episode, rows) -> rowsByEpisode.put(episode, Ints.toArray(rows)));
    }

    private int[] rowsOf(Episode episode) {
        return rowsByEpisode.getOrDefault(episode.index(), new int[0]);
    }

    /** The file in which an episode's frames start. */
    String fileOf(Dataset dataset, Episode episode) {
        return files.size() == 1
                ? files.get(0)
                : dataset.filesHolding(List.of(episode)).stream().findFirst().orElse(episode.dataFile());
    }

    private String name() {
        return Messages.location(files.get(0)) + (files.size() > 1 ? ", ..." : "");
    }

    /** What is wrong with an episode, if anything. */
    Optional<BadRow> faultOf(Episode episode) {
        int count = rowsOf(episode).length;
        String reason =
                "episode " + episode.index() + " has " + count + " frames, but its length is " + episode.length();
        return count == episode.length() ? Optional.empty() : Optional.of(new BadRow(name(), 0, reason, ""));
    }

    /** A list of frames for each episode. */
    Column column(List<Episode> episodes, List<Field> fields, Map<Long, Task> tasks) {
        int[] offsets = new int[episodes.size() + 1];
        for (int i = 0; i < episodes.size(); i++) {
            offsets[i + 1] = offsets[i] + rowsOf(episodes.get(i)).length;
        }
        Block frames = table.take(episodes.stream()
                .flatMapToInt(episode -> IntStream.of(rowsOf(episode)))
                .toArray());
        try {
            StructColumn fitted = fit(frames, fields, tasks);
            return ListColumn.of(Type.list(fitted.type()), episodes.size(), null, offsets, fitted);
        } catch (DataException e) {
            throw e.at(name());
        }
    }

    /** Rows of a data file as frames with these fields. */
    static StructColumn fit(Block stored, List<Field> fields, Map<Long, Task> tasks) {
        checkAllKept(stored.schema(), Schema.of(fields));
        List<Column> columns =
                fields.stream().map(field -> columnFor(field, stored, tasks)).toList();
        return new StructColumn(Type.struct(fields), stored.rowCount(), null, columns);
    }

    private static void checkAllKept(Schema stored, Schema frame) {
        for (String name : stored.names()) {
            if (frame.indexOf(name) < 0) {
                throw new DataException("it has the column " + Messages.quote(name)
                        + ", which the first file lacks; read its episodes apart, with episodes");
            }
        }
    }

    private static Column columnFor(Field field, Block frames, Map<Long, Task> tasks) {
        boolean isText = field.name().equals(TASK) && frames.schema().indexOf(TASK) < 0;
        if (frames.schema().indexOf(TASK_INDEX) < 0 || (!isText && !field.name().equals(TASK_INDEX))) {
            return Tables.columnFor(field, frames);
        }
        FixedColumn stored = (FixedColumn) frames.column(TASK_INDEX).cast(Type.INT64);
        ColumnBuilder column = ColumnBuilder.of(field.type());
        for (int row = 0; row < stored.size(); row++) {
            Task task = stored.isNull(row) ? null : tasks.get(stored.getLong(row));
            if (task == null && !stored.isNull(row)) {
                throw new DataException("a frame has the task_index " + stored.getLong(row)
                        + ", which the dataset's list of tasks lacks");
            }
            column.add(task == null ? null : isText ? task.text() : task.index());
        }
        return column.build();
    }
}
