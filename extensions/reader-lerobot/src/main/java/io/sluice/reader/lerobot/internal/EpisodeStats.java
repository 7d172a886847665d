package io.sluice.reader.lerobot.internal;

import io.sluice.Cursor;
import io.sluice.Pipeline;
import io.sluice.data.Block;
import io.sluice.data.Kind;
import io.sluice.data.Row;
import java.util.Collections;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Streams the statistics that the metadata states for each episode. It holds only those that are asked for out of order. */
final class EpisodeStats implements AutoCloseable {
    private final Set<String> features;
    private final Set<Long> wanted;
    private final Cursor<Block> blocks;
    private final Map<Long, Map<String, StoredStats>> passed = new HashMap<>();
    private Iterator<Row> rows = Collections.emptyIterator();

    /** @param table in the layout of v3.0 or of v2.1 */
    EpisodeStats(Pipeline table, Set<String> features, Set<Long> wanted) {
        this.features = features;
        this.wanted = wanted;
        blocks = table.select(table.schema().names().stream()
                        .filter(name -> name.equals(Frames.EPISODE_INDEX) || name.equals("stats") || isCompared(name))
                        .toArray(String[]::new))
                .blocks();
    }

    private static boolean isCompared(String column) {
        return column.startsWith(Metadata.STATS)
                && StoredStats.NAMES.contains(column.substring(column.lastIndexOf('/') + 1));
    }

    /** By feature, for those that the table has a place for. None if it lacks the episode. */
    Optional<Map<String, StoredStats>> take(long episode) {
        while (!passed.containsKey(episode) && (rows.hasNext() || blocks.hasNext())) {
            if (rows.hasNext()) {
                Row row = rows.next();
                long index = row.getLong(Frames.EPISODE_INDEX);
                if (wanted.contains(index)) {
                    passed.put(index, statsIn(row));
                }
            } else {
                Block block = blocks.next();
                rows = IntStream.range(0, block.rowCount()).mapToObj(block::row).iterator();
            }
        }
        return Optional.ofNullable(passed.remove(episode));
    }

    private Map<String, StoredStats> statsIn(Row row) {
        Map<String, StoredStats> stats = new LinkedHashMap<>();
        for (String feature : features) {
            if (row.schema().indexOf("stats") >= 0) {
                Row own = structIn(structIn(row, "stats"), feature);
                stats.put(feature, new StoredStats(name -> valueIn(own, name)));
            } else if (StoredStats.NAMES.stream()
                    .anyMatch(name -> row.schema().indexOf(Metadata.STATS + feature + "/" + name) >= 0)) {
                stats.put(feature, new StoredStats(name -> valueIn(row, Metadata.STATS + feature + "/" + name)));
            }
        }
        return stats;
    }

    private static @Nullable Row structIn(@Nullable Row row, String name) {
        boolean isStruct = row != null
                && row.schema().indexOf(name) >= 0
                && row.schema().field(name).type().kind() == Kind.STRUCT;
        return row != null && isStruct ? row.getRow(name) : null;
    }

    private static @Nullable Object valueIn(@Nullable Row row, String name) {
        return row == null || row.schema().indexOf(name) < 0 ? null : row.get(name);
    }

    @Override
    public void close() {
        blocks.close();
    }
}
