package io.sluice.writer.rerun.internal.chunk;

import io.sluice.data.Chunk;
import io.sluice.data.ChunkSchema;
import io.sluice.data.Column;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** Numbers rows, and cuts or gathers chunks to about the size that the viewer loads at a time. */
public final class Batcher {
    private static final long BATCH_BYTES = 1 << 20;
    private static final long MOST_WAITING_BYTES = 32 << 20;

    /** A smaller chunk is copied before it waits, since it may be a view that keeps a large block alive. */
    private static final long LEAST_SHARED_BYTES = 64 << 10;

    /** Roughly the objects around one column, which outweigh its values when it has few rows. */
    private static final int COLUMN_OVERHEAD = 256;

    private static final class Waiting {
        final List<Batch.Part> parts = new ArrayList<>();
        long bytes;
    }

    private final Map<ChunkSchema, Waiting> waiting = new LinkedHashMap<>();
    private long waitingBytes;
    private long nextId = 1;

    static long byteSize(Chunk chunk) {
        long bytes = (long) chunk.rowCount()
                * (Tuids.TYPE.byteWidth() + Long.BYTES * chunk.times().size());
        for (Column cells : chunk.cells()) {
            bytes += cells.byteSize() + COLUMN_OVERHEAD;
        }
        return bytes;
    }

    private Batch.Part numbered(Chunk chunk) {
        Batch.Part part = new Batch.Part(chunk, nextId);
        nextId += chunk.rowCount();
        return part;
    }

    public Batch derived(Chunk chunk) {
        return new Batch(List.of(numbered(chunk)), true);
    }

    public void add(Chunk chunk, Consumer<Batch> output) {
        int rows = chunk.rowCount();
        long bytes = byteSize(chunk);
        if (bytes >= 2 * BATCH_BYTES && rows > 1) {
            add(chunk.slice(0, rows / 2), output);
            add(chunk.slice(rows / 2, rows), output);
            return;
        }
        Waiting layout = waiting.computeIfAbsent(chunk.schema(), schema -> new Waiting());
        layout.parts.add(numbered(
                bytes < LEAST_SHARED_BYTES ? chunk.take(IntStream.range(0, rows).toArray()) : chunk));
        layout.bytes += bytes;
        waitingBytes += bytes;
        // The last static value wins, so those keep their order.
        if (layout.bytes >= BATCH_BYTES || chunk.schema().isStatic()) {
            waiting.remove(chunk.schema());
            waitingBytes -= layout.bytes;
            output.accept(new Batch(layout.parts, false));
        } else if (waitingBytes > MOST_WAITING_BYTES) {
            flush(output);
        }
    }

    public void flush(Consumer<Batch> output) {
        waiting.values().forEach(layout -> output.accept(new Batch(layout.parts, false)));
        waiting.clear();
        waitingBytes = 0;
    }
}
