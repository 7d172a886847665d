package io.sluice.lens.internal.store;

import com.google.common.collect.Lists;
import io.sluice.DataException;
import io.sluice.Flow;
import io.sluice.Pipeline;
import io.sluice.RunListener;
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
import io.sluice.spi.Location;
import io.sluice.spi.Messages;
import io.sluice.spi.Operator;
import io.sluice.spi.Staging;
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
        List<Location> found = list(folder, Integer.MAX_VALUE);
        if (found.isEmpty()) {
            throw new StorageException(Messages.printable(folder) + " is not a folder of chunks");
        }
        found.sort(Comparator.comparing((Location file) -> file.name().length())
                .thenComparing(Location::name)
                .thenComparing(Location::address));
        for (Location file : found) {
            Pipeline rows = Sluice.readParquet(file.address());
            Schema table = rows.schema();
            try {
                files.add(new Stored(rows, table, ChunkTables.chunksIn(table)));
            } catch (DataException e) {
                throw e.at(file.toString());
            }
        }
    }

    public static boolean isIn(String location) {
        List<Location> first = list(location, 1);
        return !first.isEmpty()
                && FILE.matcher(first.get(0).name()).matches()
                && Sluice.readParquet(first.get(0).address())
                        .schema()
                        .metadata()
                        .containsKey(ChunkTables.ENTITY);
    }

    /** Up to so many Parquet files below a folder. Unlike a reader's listing, this enters {@code __properties}. */
    private static List<Location> list(String location, int most) {
        Location root = Location.of(location, Map.of());
        List<Location> files = new ArrayList<>();
        Set<String> entered = new HashSet<>();
        ArrayDeque<Location> pending =
                new ArrayDeque<>(root.find().filter(Location::isFolder).stream().toList());
        while (!pending.isEmpty() && files.size() < most) {
            Location found = pending.pop();
            if (found.isFolder() && entered.add(found.entry().identity())) {
                found.list().stream()
                        .filter(child -> !child.name().startsWith("."))
                        .forEach(pending::push);
            } else if (found.name().equals(Staging.UNFINISHED) && found.entry().size() > 0) {
                throw new DataException(root + " is marked by " + Staging.UNFINISHED
                        + ": a write to it failed or has not finished; wait for it, or write the chunks again");
            } else if (!found.isFolder() && found.name().endsWith(".parquet")) {
                files.add(found);
            }
        }
        return files;
    }

    @Override
    public Shapes shapes() {
        return new Shapes(Lists.transform(files, Stored::schema), false);
    }

    @Override
    public Flow<Piece> open(long firstRow, Function<ChunkSchema, Need> needs, RunListener listener) {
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
