package io.sluice.writer.parquet.internal;

import io.sluice.data.Block;
import io.sluice.data.Field;
import io.sluice.data.Kind;
import io.sluice.data.Schema;
import io.sluice.data.Type;
import io.sluice.spi.DraftOutput;
import io.sluice.spi.Workers;
import io.sluice.support.parquet.ArrowSchemas;
import io.sluice.support.parquet.FileEncryptor;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Set;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;

/**
 * Cuts a stream of blocks into row groups. Leaves are encoded side by side, and a finished group goes to the disk while
 * the next is encoded. No cut depends on timing, so the bytes are the same with any number of threads.
 */
final class RowGroupWriter {
    private static final long GROUP_ROWS = 1 << 20;
    private static final long GROUP_BYTES = 128 << 20;

    /** How far the next group's compressed pages may run ahead of those that the last has put on the disk. */
    private static final long OVERLAP_BYTES = 32 << 20;

    /** Enough work to be worth sharing among threads. */
    private static final long BATCH_BYTES = 3 << 20;

    /** With so many leaves, a row group ends before their pages do, so their buffers together hold all of it. */
    private static final int MANY_LEAVES = 1024;

    private final Schema schema;
    private final StoredSchema stored;
    private final FileFactory factory;
    private final Workers workers;
    private final List<Block> batch = new ArrayList<>();
    private final BitSet withNullFixedList = new BitSet();
    private final BitSet leavesWithNewCategory = new BitSet();

    /** Empty while the file rests, since their buffers are large. */
    private List<LeafWriter> leaves = List.of();

    private final PageStore store;
    private final Set<String> withBloomFilter;
    private Workers.Task<ParquetFileWriter> disk;
    private long batchBytes;
    private long groupRows;
    private long groupBytes;
    private long compressedBytes;

    RowGroupWriter(Schema schema, StoredSchema stored, FileFactory factory, DraftOutput output) {
        this.schema = schema;
        this.stored = stored;
        this.factory = factory;
        workers = factory.workers();
        store = factory.compressor().newStore();
        FileEncryptor encryptor = factory.plan()
                .encryption()
                .map(plan -> plan.encryptorFor(stored, factory.plan().partitionColumns()))
                .orElse(null);
        withBloomFilter = BloomFilterBuilder.leavesOf(stored, factory.plan());
        disk = workers.submit(
                () -> new ParquetFileWriter(stored, factory.compressor().codecName(), encryptor, output));
    }

    /** The size of the row groups that have ended. */
    long compressedBytes() {
        return compressedBytes;
    }

    /** Takes rows from the start of a block until the row groups have passed a size, and returns how many. */
    int write(Block block, long sizeLimit) {
        if (leaves.isEmpty()) {
            leaves = stored.leaves().stream()
                    .map(leaf -> new LeafWriter(leaf, factory, store, withBloomFilter.contains(leaf.path())))
                    .toList();
        }
        double bytesPerRow = Math.max(1, (double) block.byteSize() / Math.max(1, block.rowCount()));
        int from = 0;
        while (from < block.rowCount() && compressedBytes <= sizeLimit) {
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
            if (!store.awaitExcessBelow(OVERLAP_BYTES)) {
                disk.join();
            }
        }
        return from;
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
        encodeBatch(leaf -> {
            chunks[leaf] = leaves.get(leaf).endChunk();
            if (leaves.size() >= MANY_LEAVES) {
                leaves.get(leaf).dropBuffers();
            }
        });
        compressedBytes +=
                Arrays.stream(chunks).mapToLong(EncodedChunk::compressedBytes).sum();
        leaves.stream().filter(LeafWriter::sawNullFixedList).forEach(leaf -> withNullFixedList.set(leaf.column()));
        IntStream.range(0, leaves.size())
                .filter(leaf -> leaves.get(leaf).sawNewCategory())
                .forEach(leavesWithNewCategory::set);
        long rows = groupRows;
        groupRows = 0;
        groupBytes = 0;
        ParquetFileWriter file = disk.join();
        Runnable write = store.endGroup(() -> {
            try {
                file.append(rows, chunks, store);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        });
        disk = workers.submitIo(() -> {
            write.run();
            return file;
        });
        if (workers.count() == 1) {
            disk.join();
        }
    }

    /** Ends the row group, and waits until it is on the disk. */
    void flush() {
        if (groupRows > 0) {
            endGroup();
        }
        leaves = List.of();
        disk.join();
    }

    /** Writes the footer, and returns the schema that it declares. */
    Schema finish() throws IOException {
        flush();
        Schema declared = declaredSchema();
        disk.join().end(ArrowSchemas.footerKeysOf(declared));
        return declared;
    }

    /** pyarrow cannot read a fixed-size list that is null, so a column that held one declares plain lists.
     * Ordered categories are false of a leaf that held another value. */
    private Schema declaredSchema() {
        List<Field> fields = new ArrayList<>(schema.fields());
        withNullFixedList.stream().forEach(column -> fields.set(column, withPlainLists(schema.field(column))));
        leavesWithNewCategory.stream()
                .mapToObj(leaf -> stored.leaves().get(leaf).steps())
                .forEach(steps -> fields.set(
                        steps.get(0),
                        StoredFields.withoutCategories(fields.get(steps.get(0)), steps.subList(1, steps.size()))));
        return schema.withFields(fields);
    }

    private static Field withPlainLists(Field field) {
        List<Field> children = field.type().fields().stream()
                .map(RowGroupWriter::withPlainLists)
                .toList();
        Type type = field.type().kind() == Kind.FIXED_LIST
                ? Type.list(children.get(0))
                : field.type().withFields(children);
        return field.withType(type);
    }
}
