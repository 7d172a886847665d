package io.sluice.reader.lerobot.internal;

import com.google.common.base.Strings;
import io.sluice.Pipeline;
import io.sluice.StorageException;
import io.sluice.data.Block;
import io.sluice.data.Column;
import io.sluice.data.ColumnBuilder;
import io.sluice.data.Field;
import io.sluice.data.Schema;
import io.sluice.data.StructColumn;
import io.sluice.spi.Messages;
import io.sluice.spi.Storage;
import java.io.IOException;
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
    private static final String STATS = "stats/";
    private static final String EPISODE_STATS = "meta/episodes_stats.jsonl";

    private Metadata() {}

    /** The files to read. In v2.1, the second holds the statistics. */
    static List<String> filesOf(Root root, Info info, Storage storage) {
        if (!info.sharesFiles()) {
            Stream<String> stats = root.optional(EPISODE_STATS, storage).map(Storage.Entry::location).stream();
            return Stream.concat(Stream.of(root.resolve("meta/episodes.jsonl")), stats)
                    .toList();
        }
        List<String> files = new ArrayList<>();
        String folder = root.resolve("meta/episodes");
        try {
            if (storage.canList()) {
                files.addAll(parquetBelow(folder, storage));
            } else {
                addNumbered(root, info, storage, files);
            }
        } catch (IOException e) {
            throw new StorageException(folder, e);
        }
        if (files.isEmpty()) {
            throw new StorageException(Messages.location(folder)
                    + ": there is no Parquet file of episodes; the dataset is incomplete, so copy it again");
        }
        return files;
    }

    /** The Parquet files in a folder and its chunks, in the order of their numbers. */
    static List<String> parquetBelow(String folder, Storage storage) throws IOException {
        List<String> files = new ArrayList<>();
        if (storage.stat(folder).isPresent()) {
            addBelow(folder, storage, 2, files);
        }
        // Numbers outgrow their three digits.
        files.sort(Comparator.comparing(file ->
                Pattern.compile("\\d+").matcher(file).replaceAll(number -> Strings.padStart(number.group(), 20, '0'))));
        return files;
    }

    private static void addBelow(String folder, Storage storage, int depth, List<String> files) throws IOException {
        for (Storage.Entry entry : storage.list(folder)) {
            if (entry.isFolder() && depth > 0) {
                addBelow(entry.location(), storage, depth - 1, files);
            } else if (entry.name().endsWith(".parquet") && !entry.name().startsWith(".")) {
                files.add(entry.location());
            }
        }
    }

    /** A web server lists nothing, but LeRobot numbers its files without gaps. */
    private static void addNumbered(Root root, Info info, Storage storage, List<String> files) {
        while (true) {
            String path = String.format(
                    Locale.ROOT,
                    "meta/episodes/chunk-%03d/file-%03d.parquet",
                    files.size() / info.chunkSize(),
                    files.size() % info.chunkSize());
            if (root.optional(path, storage).isEmpty()) {
                return;
            }
            files.add(root.resolve(path));
        }
    }

    static Block read(Root root, Info info, List<String> files, boolean wantsStats) {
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
