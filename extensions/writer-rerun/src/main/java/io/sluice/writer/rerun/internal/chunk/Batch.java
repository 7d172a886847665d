package io.sluice.writer.rerun.internal.chunk;

import io.sluice.data.Chunk;
import io.sluice.data.ChunkSchema;
import java.util.List;

/**
 * Chunks of one schema that become one of Rerun's.
 *
 * @param isDerived whether it is only there for the viewer
 */
public record Batch(List<Part> parts, boolean isDerived) {
    /** Rows with their ids, by which Rerun tells which of two values at one time came later. */
    record Part(Chunk chunk, long firstId) {}

    ChunkSchema schema() {
        return parts.get(0).chunk().schema();
    }

    public long byteSize() {
        return parts.stream().mapToLong(part -> Batcher.byteSize(part.chunk())).sum();
    }
}
