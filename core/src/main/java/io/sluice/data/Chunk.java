package io.sluice.data;

import static com.google.common.base.Preconditions.checkArgument;

/**
 * Rows of one entity, indexed by its timelines. Where one chunk ends and the next starts means nothing.
 *
 * @param rows the timelines' and components' columns, as {@link ChunkSchema#columns()} lists them
 */
public record Chunk(ChunkSchema schema, Block rows) {
    public Chunk {
        checkArgument(rows.schema().equals(schema.columns()), "expected columns %s", schema.columns());
    }
}
