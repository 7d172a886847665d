package io.sluice.reader.lerobot.internal;

import com.google.common.base.CharMatcher;
import com.google.common.base.Strings;
import io.sluice.Pipeline;
import io.sluice.StorageException;
import io.sluice.data.Block;
import io.sluice.data.Column;
import io.sluice.data.ColumnBuilder;
import io.sluice.data.Field;
import io.sluice.data.Schema;
import io.sluice.data.StructColumn;
import io.sluice.spi.Location;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Reads the table of a dataset's episodes. Every version gives the columns of v3.0 that it has. */
final class Metadata {
    static final String STATS = "stats/";
    static final String EPISODE_STATS = "meta/episodes_stats.jsonl";

    private Metadata() {}

    /** Whether a dataset has this table at all. */
    static boolean isIn(DatasetFiles root, Info info) {
        if (!info.sharesFiles()) {
            return DatasetFiles.optional(root.resolve("meta/episodes.jsonl")).isPresent();
        }
        return !parquetFiles(root, info).isEmpty();
    }

    private static List<String> parquetFiles(DatasetFiles root, Info info) {
        Location folder = root.resolve("meta/episodes");
        return folder.canList() ? parquetBelow(folder) : numbered(root, info);
    }

    /** The files to read. In v2.1, the second holds the statistics. */
    static List<String> filesOf(DatasetFiles root, Info info) {
        if (!info.sharesFiles()) {
            return Stream.concat(
                            Stream.of(root.resolve("meta/episodes.jsonl")),
                            DatasetFiles.optional(root.resolve(EPISODE_STATS)).stream())
                    .map(Location::address)
                    .toList();
        }
        List<String> files = parquetFiles(root, info);
        if (files.isEmpty()) {
            throw new StorageException(root.resolve("meta/episodes")
                    + ": there is no Parquet file of episodes; the dataset is incomplete, so copy it again");
        }
        return files;
    }

    /** The Parquet files in a folder and its chunks, in the order of their numbers. */
    static List<String> parquetBelow(Location folder) {
        List<String> files = new ArrayList<>();
        folder.find()
                .ifPresent(found -> found.filesBelow(name -> true).forEach((path, file) -> {
                    if (CharMatcher.is('/').countIn(path) <= 2
                            && path.endsWith(".parquet")
                            && !file.name().startsWith(".")) {
                        files.add(file.address());
                    }
                }));
        // Numbers outgrow their three digits.
        files.sort(Comparator.comparing(file ->
                Pattern.compile("\\d+").matcher(file).replaceAll(number -> Strings.padStart(number.group(), 20, '0'))));
        return files;
    }

    /** A web server lists nothing, but LeRobot numbers its files without gaps. */
    private static List<String> numbered(DatasetFiles root, Info info) {
        List<String> files = new ArrayList<>();
        while (true) {
            String path = String.format(
                    Locale.ROOT,
                    "meta/episodes/chunk-%03d/file-%03d.parquet",
                    files.size() / info.chunkSize(),
                    files.size() % info.chunkSize());
            if (DatasetFiles.optional(root.resolve(path)).isEmpty()) {
                return files;
            }
            files.add(root.resolve(path).address());
        }
    }

    static Block read(DatasetFiles root, Info info, List<String> files, boolean wantsStats) {
        if (info.sharesFiles()) {
            Pipeline all = root.read(files);
            return Tables.whole(
                    wantsStats
                            ? all
                            : all.select(all.schema().names().stream()
                                    .filter(name -> !name.startsWith(STATS))
                                    .toArray(String[]::new)));
        }
        Block episodes = Tables.whole(root.read(files.subList(0, 1)));
        return wantsStats && files.size() > 1
                ? withStats(episodes, Tables.whole(root.read(files.subList(1, 2))))
                : episodes;
    }

    private static Block withStats(Block episodes, Block stats) {
        if (stats.schema().indexOf("stats") < 0 || !(stats.column("stats") instanceof StructColumn stored)) {
            return episodes;
        }
        Map<Long, Integer> rowByEpisode = new HashMap<>();
        IntStream.range(0, stats.rowCount())
                .forEach(row -> rowByEpisode.put(stats.row(row).getLong("episode_index"), row));
        ColumnBuilder inOrder = ColumnBuilder.of(stored.type());
        for (int row = 0; row < episodes.rowCount(); row++) {
            Integer found = rowByEpisode.get(episodes.row(row).getLong("episode_index"));
            if (found == null) {
                inOrder.addNull();
            } else {
                inOrder.addFrom(stored, found);
            }
        }
        List<Field> fields = new ArrayList<>(episodes.schema().fields());
        List<Column> columns = new ArrayList<>(episodes.columns());
        addLeaves("stats", inOrder.build(), fields, columns);
        return new Block(Schema.of(fields), episodes.rowCount(), columns);
    }

    private static void addLeaves(String name, Column column, List<Field> fields, List<Column> columns) {
        if (column instanceof StructColumn struct) {
            for (int i = 0; i < struct.children().size(); i++) {
                addLeaves(name + "/" + struct.type().fields().get(i).name(), struct.flatten(i), fields, columns);
            }
        } else {
            fields.add(Field.of(name, column.type()));
            columns.add(column);
        }
    }
}
