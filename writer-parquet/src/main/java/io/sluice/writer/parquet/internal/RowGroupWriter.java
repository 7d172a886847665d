package io.sluice.writer.parquet.internal;

import io.sluice.data.Block;
import io.sluice.data.Field;
import io.sluice.data.Kind;
import io.sluice.data.Schema;
import io.sluice.data.Type;
import io.sluice.spi.Draft;
import io.sluice.spi.Sink;
import io.sluice.spi.Workers;
import io.sluice.support.parquet.ArrowSchemas;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.IntConsumer;

/**
 * Cuts a stream of blocks into row groups. Leaves are encoded side by side, and a finished group goes to the disk while
 * the next is encoded. No cut depends on timing, so the bytes are the same with any number of threads.
 */
final class RowGroupWriter implements Sink.Part {
    private static final long GROUP_ROWS = 1 << 20;
    private static final long GROUP_BYTES = 128 << 20;

    /** How far the next group may get before the last must be on the disk, and its memory free. */
    private static final long OVERLAP_BYTES = 32 << 20;

    /** Enough work to be worth sharing among threads. */
    private static final long BATCH_BYTES = 3 << 20;

    private final Schema schema;
    private final Workers workers;
    private final List<LeafWriter> leaves;
    private final List<Block> batch = new ArrayList<>();
    private Workers.Task<FileLayout> layout;
    private long batchBytes;
    private long groupRows;
    private long groupBytes;
    private long totalRows;

    RowGroupWriter(Schema schema, StoredSchema stored, Compressor compressor, Draft draft, Workers workers) {
        this.schema = schema;
        this.workers = workers;
        leaves = stored.leaves().stream()
                .map(leaf -> new LeafWriter(leaf, compressor))
                .toList();
        layout = workers.submit(() -> new FileLayout(stored, compressor, draft));
    }

    @Override
    public void write(Block block) {
        if (block.rowCount() == 0) {
            return;
        }
        double bytesPerRow = Math.max(1, (double) block.byteSize() / block.rowCount());
        int from = 0;
        while (from < block.rowCount()) {
            long room = Math.min(GROUP_ROWS - groupRows, (long) Math.ceil((GROUP_BYTES - groupBytes) / bytesPerRow));
            int rows = (int) Math.min(block.rowCount() - from, room);
            long bytes = (long) Math.ceil(rows * bytesPerRow);
            batch.add(block.slice(from, from + rows));
            from += rows;
            groupRows += rows;
            groupBytes += bytes;
            batchBytes += bytes;
            if (groupRows == GROUP_ROWS || groupBytes >= GROUP_BYTES) {
                endGroup();
            } else if (batchBytes >= BATCH_BYTES || batch.size() >= 256) {
                encodeBatch(leaf -> {});
            }
            if (groupBytes >= OVERLAP_BYTES) {
                layout.join();
            }
        }
        totalRows += block.rowCount();
    }

    private void encodeBatch(IntConsumer afterwards) {
        workers.forEach(leaves.size(), leaf -> {
            batch.forEach(leaves.get(leaf)::add);
            afterwards.accept(leaf);
        });
        batch.clear();
        batchBytes = 0;
    }

    private void endGroup() {
        EncodedChunk[] chunks = new EncodedChunk[leaves.size()];
        encodeBatch(leaf -> chunks[leaf] = leaves.get(leaf).endChunk());
        long rows = groupRows;
        groupRows = 0;
        groupBytes = 0;
        FileLayout file = layout.join();
        layout = workers.submit(() -> file.append(rows, List.of(chunks)));
        if (workers.count() == 1) {
            layout.join();
        }
    }

    @Override
    public Sink.Receipt finish() throws IOException {
        if (groupRows > 0) {
            endGroup();
        }
        Schema declared = declaredSchema();
        Map<String, String> keys = new TreeMap<>(declared.metadata());
        keys.put(ArrowSchemas.KEY, ArrowSchemas.encode(declared));
        layout.join().end(keys);
        return new ParquetSink.Written(declared, totalRows);
    }

    /** pyarrow cannot read a fixed-size list that is null, so a column that held one declares plain lists. */
    private Schema declaredSchema() {
        List<Field> fields = new ArrayList<>(schema.fields());
        for (LeafWriter leaf : leaves) {
            if (leaf.sawNullFixedList()) {
                fields.set(leaf.column(), withPlainLists(schema.field(leaf.column())));
            }
        }
        return schema.withFields(fields);
    }

    private static Field withPlainLists(Field field) {
        List<Field> children = field.type().fields().stream()
                .map(RowGroupWriter::withPlainLists)
                .toList();
        return field.withType(
                field.type().kind() == Kind.FIXED_LIST
                        ? Type.list(children.get(0))
                        : field.type().withFields(children));
    }
}
