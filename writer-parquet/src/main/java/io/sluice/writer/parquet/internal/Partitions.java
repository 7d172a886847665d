package io.sluice.writer.parquet.internal;

import io.sluice.data.Block;
import io.sluice.data.Schema;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Writes a folder for each key. Rows wait in memory, and when too many do, the fullest partitions each write a row
 * group. So only one is being encoded at a time, however many files are open.
 */
final class Partitions implements Destination {
    private static final long MOST_WAITING_BYTES = 64 << 20;
    private static final int MOST_OPEN_FILES = 128;

    /** Roughly the objects around one leaf of a block, which outweigh its values when it has few rows. */
    private static final int LEAF_OVERHEAD = 128;

    private final FileFactory factory;
    private final Schema schema;
    private final PartitionKeys keys;
    private final long blockOverhead;
    private final Map<String, Partition> partitions = new TreeMap<>();

    /** The least recently written comes first. */
    private final Set<Partition> withOpenFile = new LinkedHashSet<>();

    private final List<StagedFile> files = new ArrayList<>();
    private long waitingBytes;

    private static final class Partition {
        final String folder;
        final ArrayDeque<Block> waiting = new ArrayDeque<>(1);
        long waitingBytes;
        int shards;

        @Nullable
        OpenFile open;

        Partition(String folder) {
            this.folder = folder;
        }
    }

    Partitions(FileFactory factory, Schema schema) {
        this.factory = factory;
        this.schema = schema;
        keys = new PartitionKeys(schema, factory.plan());
        blockOverhead =
                (long) LEAF_OVERHEAD * new StoredSchema(keys.stored()).leaves().size();
    }

    @Override
    public void write(Block block) throws IOException {
        keys.split(block).forEach((folder, rows) -> {
            Partition partition = partitions.computeIfAbsent(folder, Partition::new);
            long bytes = rows.byteSize() + blockOverhead;
            partition.waiting.addLast(rows);
            partition.waitingBytes += bytes;
            waitingBytes += bytes;
        });
        if (waitingBytes > MOST_WAITING_BYTES) {
            Iterator<Partition> fullestFirst = partitions.values().stream()
                    .sorted(Comparator.comparingLong(partition -> -partition.waitingBytes))
                    .toList()
                    .iterator();
            while (waitingBytes > MOST_WAITING_BYTES / 2) {
                flush(fullestFirst.next());
            }
        }
    }

    private void flush(Partition partition) throws IOException {
        while (!partition.waiting.isEmpty()) {
            Block block = partition.waiting.removeFirst();
            OpenFile file = fileOf(partition);
            int taken = file.write(block);
            if (taken < block.rowCount()) {
                partition.waiting.addFirst(block.slice(taken, block.rowCount()));
            }
            if (partition.waiting.isEmpty()) {
                file.flush();
            }
            if (file.isFull()) {
                close(partition);
            }
        }
        waitingBytes -= partition.waitingBytes;
        partition.waitingBytes = 0;
    }

    private OpenFile fileOf(Partition partition) throws IOException {
        withOpenFile.remove(partition);
        if (withOpenFile.size() == MOST_OPEN_FILES) {
            close(withOpenFile.iterator().next());
        }
        withOpenFile.add(partition);
        if (partition.open == null) {
            partition.open = new OpenFile(factory, keys.stored(), factory.nameOf(partition.folder, partition.shards++));
        }
        return partition.open;
    }

    private void close(Partition partition) throws IOException {
        if (partition.open != null) {
            files.add(partition.open.finish());
        }
        partition.open = null;
        withOpenFile.remove(partition);
    }

    @Override
    public List<StagedFile> finish() throws IOException {
        for (Partition partition : partitions.values()) {
            flush(partition);
            close(partition);
        }
        if (files.isEmpty()) {
            // With no folder to hold them, the keys stay in the schema.
            files.add(new OpenFile(factory, schema, factory.nameOf("", 0)).finish());
        }
        files.sort(Comparator.comparing(StagedFile::name));
        return files;
    }
}
