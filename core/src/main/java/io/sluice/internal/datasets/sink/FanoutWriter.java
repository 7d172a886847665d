package io.sluice.internal.datasets.sink;

import io.sluice.data.Block;
import io.sluice.data.Field;
import io.sluice.internal.data.ColumnPath;
import io.sluice.internal.spill.BlockBuffer;
import io.sluice.spi.EncodedFile;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Writes a folder for each split and key. Rows wait, and when too many do, the fullest partitions are encoded and then rest. So only
 * one is being encoded at a time, however many files are open. How many rows wait is fixed, since it decides the bytes.
 * The run's budget decides only how many of them wait in memory, and how many on disk.
 */
final class FanoutWriter implements TaskWriter {
    private static final long MOST_WAITING_BYTES = 64 << 20;
    private static final int MOST_OPEN_FILES = 128;

    /** Roughly the objects around one leaf of a block, which outweigh its values when it has few rows. */
    private static final int LEAF_OVERHEAD = 128;

    private final FileFactory factory;
    private final PartitionKeys keys;
    private final long blockOverhead;
    private final BlockBuffer buffer;
    private final Map<String, Partition> partitions = new TreeMap<>();
    private final OpenFileLimit<Partition> openFiles = new OpenFileLimit<>(MOST_OPEN_FILES);
    private final List<EncodedFile> files = new ArrayList<>();
    private final Optional<SplitRule> splits;
    private long waitingBytes;

    /** The number of the next row, among those of every part and of every append. */
    private long rowNumber;

    private static final class Partition {
        final String folder;
        final ArrayDeque<BlockBuffer.Ticket> waiting = new ArrayDeque<>(1);
        long waitingBytes;
        int shards;

        @Nullable
        OpenFile open;

        Partition(String folder) {
            this.folder = folder;
        }
    }

    /** The generation sets this write's rows apart from those that the folder has: it is 0 unless this appends. */
    FanoutWriter(FileFactory factory, long generation) {
        this.factory = factory;
        splits = factory.plan().splitRule();
        splits.ifPresent(rule -> rule.columns().forEach(name -> ColumnPath.resolve(factory.schema(), name)));
        rowNumber = ((long) factory.part().orElse(0) << 46) + generation * 0x5DEECE66DL;
        keys = new PartitionKeys(factory);
        blockOverhead = LEAF_OVERHEAD * leavesOf(keys.stored().fields());
        buffer = new BlockBuffer(
                factory.format().encrypts()
                        ? Long.MAX_VALUE
                        : factory.request().workers().memoryBudget() / 3 * 2);
    }

    private static long leavesOf(List<Field> fields) {
        return fields.stream()
                .mapToLong(field -> Math.max(1, leavesOf(field.type().fields())))
                .sum();
    }

    @Override
    public void write(Block block) throws IOException {
        Map<String, Block> bySplit = splits.isEmpty()
                ? Map.of("", block)
                : splits.get().deal(block, rowNumber, factory.request().workers());
        rowNumber += block.rowCount();
        for (Map.Entry<String, Block> split : bySplit.entrySet()) {
            for (Map.Entry<String, Block> rows : keys.split(split.getValue()).entrySet()) {
                hold(partitions.computeIfAbsent(split.getKey() + rows.getKey(), Partition::new), rows.getValue());
            }
        }
        if (waitingBytes > MOST_WAITING_BYTES) {
            Iterator<Partition> fullestFirst = partitions.values().stream()
                    .sorted(Comparator.comparingLong(partition -> -partition.waitingBytes))
                    .toList()
                    .iterator();
            while (waitingBytes > MOST_WAITING_BYTES / 2) {
                Partition partition = fullestFirst.next();
                encode(partition);
                if (partition.open != null) {
                    partition.open.flush();
                }
            }
        }
    }

    private void hold(Partition partition, Block rows) throws IOException {
        long bytes = rows.byteSize() + blockOverhead;
        partition.waiting.addLast(buffer.put(rows, bytes));
        partition.waitingBytes += bytes;
        waitingBytes += bytes;
    }

    private void encode(Partition partition) throws IOException {
        while (!partition.waiting.isEmpty()) {
            Block block = partition.waiting.removeFirst().take();
            int done = 0;
            while (done < block.rowCount()) {
                OpenFile file = fileOf(partition);
                done += file.write(block.slice(done, block.rowCount()));
                if (file.isFull()) {
                    endFile(partition);
                }
            }
        }
        waitingBytes -= partition.waitingBytes;
        partition.waitingBytes = 0;
    }

    private OpenFile fileOf(Partition partition) throws IOException {
        Optional<Partition> evicted = openFiles.use(partition);
        if (evicted.isPresent()) {
            endFile(evicted.get());
        }
        if (partition.open == null) {
            partition.open = new OpenFile(factory, keys.stored(), factory.nameOf(partition.folder, partition.shards++));
        }
        return partition.open;
    }

    private void endFile(Partition partition) throws IOException {
        if (partition.open != null) {
            files.add(partition.open.finish());
        }
        partition.open = null;
        openFiles.closed(partition);
    }

    @Override
    public List<EncodedFile> finish() throws IOException {
        for (Partition partition : partitions.values()) {
            encode(partition);
            endFile(partition);
        }
        if (files.isEmpty()) {
            // With no folder to hold them, the keys stay in the schema.
            files.add(new OpenFile(factory, factory.schema(), factory.nameOf("", 0)).finish());
        }
        files.sort(Comparator.comparing(EncodedFile::name));
        return files;
    }

    @Override
    public void close() throws IOException {
        buffer.close();
    }
}
