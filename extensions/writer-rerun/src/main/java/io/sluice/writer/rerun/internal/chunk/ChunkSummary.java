package io.sluice.writer.rerun.internal.chunk;

import io.sluice.data.Block;
import io.sluice.data.ChunkSchema;
import io.sluice.data.Column;
import io.sluice.data.FixedColumn;
import io.sluice.data.Timeline;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** What the footer says of a chunk. */
public record ChunkSummary(
        String entity,
        Tuids.ChunkId id,
        long rows,
        List<Timeline> timelines,
        List<String> components,
        Map<Key, Span> spans) {
    /** A component on a timeline, or all of the chunk if its name is empty. */
    public record Key(String timeline, String component) {}

    /** The first and last times of so many rows that are not null. */
    public record Span(long start, long end, long rows) {}

    public boolean isStatic() {
        return timelines.isEmpty();
    }

    /** Sums up blocks of the ids, the timelines and then the components. */
    static ChunkSummary of(ChunkSchema schema, Tuids.ChunkId id, List<String> components, List<Block> blocks) {
        Map<Key, Span> spans = new LinkedHashMap<>();
        int timelines = schema.timelines().size();
        for (int timeline = 0; timeline < timelines; timeline++) {
            String name = schema.timelines().get(timeline).name();
            Span whole = spanOf(blocks, 1 + timeline, 0);
            spans.put(new Key(name, ""), whole);
            for (int i = 0; i < components.size(); i++) {
                int column = 1 + timelines + i;
                boolean isDense =
                        blocks.stream().allMatch(block -> block.column(column).validity() == null);
                Span span = isDense ? whole : spanOf(blocks, 1 + timeline, column);
                if (span.rows() > 0) {
                    spans.put(new Key(name, components.get(i)), span);
                }
            }
        }
        long rows = blocks.stream().mapToLong(Block::rowCount).sum();
        return new ChunkSummary(schema.entity().toString(), id, rows, schema.timelines(), components, spans);
    }

    private static Span spanOf(List<Block> blocks, int timeColumn, int column) {
        long start = Long.MAX_VALUE;
        long end = Long.MIN_VALUE;
        long rows = 0;
        for (Block block : blocks) {
            FixedColumn times = (FixedColumn) block.column(timeColumn);
            Column cells = block.column(column);
            for (int row = 0; row < times.size(); row++) {
                if (!cells.isNull(row)) {
                    long time = times.getLong(row);
                    start = Math.min(start, time);
                    end = Math.max(end, time);
                    rows++;
                }
            }
        }
        return new Span(start, end, rows);
    }
}
