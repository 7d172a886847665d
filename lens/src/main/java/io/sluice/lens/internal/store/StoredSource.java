package io.sluice.lens.internal.store;

import com.google.common.collect.Lists;
import io.sluice.DataException;
import io.sluice.Flow;
import io.sluice.Pipeline;
import io.sluice.Sluice;
import io.sluice.StorageException;
import io.sluice.data.ChunkSchema;
import io.sluice.data.Component;
import io.sluice.data.Schema;
import io.sluice.lens.internal.run.ChunkSource;
import io.sluice.lens.internal.run.RowCounter;
import io.sluice.lens.internal.step.Need;
import io.sluice.lens.internal.step.Piece;
import io.sluice.lens.internal.step.Shapes;
import io.sluice.spi.Messages;
import io.sluice.spi.Operator;
import io.sluice.spi.Plugins;
import io.sluice.spi.Staging;
import io.sluice.spi.Storage;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;

/** The chunks in a folder that {@link ChunkWriter} made, file by file in the order of their numbers. */
public final class StoredSource implements ChunkSource {
    private static final Pattern FILE = Pattern.compile("part-[0-9]+\\.parquet");

    private record Stored(Pipeline rows, Schema table, ChunkSchema schema) {}

    private final List<Stored> files = new ArrayList<>();

    public StoredSource(String folder) {
        List<Storage.Entry> found = list(folder, Integer.MAX_VALUE);
        if (found.isEmpty()) {
            throw new StorageException(Messages.printable(folder) + " is not a folder of chunks");
        }
        found.sort(Comparator.comparing((Storage.Entry file) -> file.name().length())
                .thenComparing(Storage.Entry::name)
                .thenComparing(Storage.Entry::location));
        for (Storage.Entry file : found) {
            Pipeline rows = Sluice.readParquet(file.location());
            Schema table = rows.schema();
            try {
                files.add(new Stored(rows, table, ChunkTables.chunksIn(table)));
            } catch (DataException e) {
                throw e.at(Messages.printable(file.location()));
            }
        }
    }

    public static boolean isIn(String location) {
        List<Storage.Entry> first = list(location, 1);
        return !first.isEmpty()
                && FILE.matcher(first.get(0).name()).matches()
                && Sluice.readParquet(first.get(0).location())
                        .schema()
                        .metadata()
                        .containsKey(ChunkTables.ENTITY);
    }

    /** Up to so many Parquet files below a folder. Unlike a reader's listing, this enters {@code __properties}. */
    private static List<Storage.Entry> list(String location, int most) {
        Storage storage = Plugins.load().storageOf(location, Map.of());
        List<Storage.Entry> files = new ArrayList<>();
        Set<String> entered = new HashSet<>();
        try {
            ArrayDeque<Storage.Entry> pending =
                    new ArrayDeque<>(storage.stat(location).filter(Storage.Entry::isFolder).stream()
                            .toList());
            while (!pending.isEmpty() && files.size() < most) {
                Storage.Entry entry = pending.pop();
                if (entry.isFolder() && entered.add(entry.identity())) {
                    storage.list(entry.location()).stream()
                            .filter(child -> !child.name().startsWith("."))
                            .forEach(pending::push);
                } else if (entry.name().equals(Staging.UNFINISHED) && entry.size() > 0) {
                    throw new DataException(Messages.location(location) + " is marked by " + Staging.UNFINISHED
                            + ": a write to it failed or has not finished; wait for it, or write the chunks again");
                } else if (!entry.isFolder() && entry.name().endsWith(".parquet")) {
                    files.add(entry);
                }
            }
            return files;
        } catch (IOException e) {
            throw new StorageException(location, e);
        }
    }

    @Override
    public Shapes shapes() {
        return new Shapes(Lists.transform(files, Stored::schema), false);
    }

    @Override
    public Flow<Piece> open(long firstRow, Function<ChunkSchema, Need> needs) {
        List<Flow<Piece>> flows = new ArrayList<>();
        for (Stored file : files) {
            List<Component> wanted = file.schema().components().stream()
                    .filter(component -> needs.apply(file.schema().withComponents(List.of(component)))
                            .isWanted())
                    .toList();
            if (!wanted.isEmpty()) {
                flows.add(read(file, file.schema().withComponents(wanted)));
            }
        }
        return Flow.merge(flows);
    }

    private static Flow<Piece> read(Stored file, ChunkSchema wanted) {
        Operator<RowCounter.Counted, Piece> toChunk =
                (rows, output) -> output.accept(new Piece(ChunkTables.chunkOf(rows.block(), wanted), rows.places()));
        return file.rows()
                .select(ChunkTables.columnsFor(wanted, file.table()))
                .flow()
                .then(RowCounter::new)
                .then(() -> toChunk);
    }
}
