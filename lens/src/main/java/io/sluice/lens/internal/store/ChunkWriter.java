package io.sluice.lens.internal.store;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.google.common.collect.Lists;
import com.google.common.hash.Hasher;
import com.google.common.hash.Hashing;
import com.google.common.net.PercentEscaper;
import io.sluice.Cursor;
import io.sluice.Option;
import io.sluice.OptionException;
import io.sluice.RunListener;
import io.sluice.Setting;
import io.sluice.StorageException;
import io.sluice.WriteResult;
import io.sluice.data.Block;
import io.sluice.data.Chunk;
import io.sluice.data.ChunkSchema;
import io.sluice.data.EntityPath;
import io.sluice.data.JsonLines;
import io.sluice.data.Schema;
import io.sluice.spi.Messages;
import io.sluice.spi.Plugins;
import io.sluice.spi.StagedDataset;
import io.sluice.spi.Staging;
import io.sluice.spi.Storage;
import io.sluice.spi.Workers;
import io.sluice.support.bytes.Suffixes;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Supplier;

/**
 * Writes a folder for each entity. Chunks wait in memory, and when too many do, the fullest layouts each become a file.
 * So no file stays open, however many entities there are.
 */
public final class ChunkWriter {
    private static final String FORMAT = "parquet";
    private static final long MOST_WAITING_BYTES = 96 << 20;

    /** Roughly the objects around one column, which outweigh its values when it has few rows. */
    private static final int COLUMN_OVERHEAD = 256;

    private static final PercentEscaper ESCAPER = new PercentEscaper("-_", /* plusForSpace= */ false);

    private static final class Waiting {
        final ChunkSchema chunks;
        final Schema table;
        final ArrayDeque<Block> blocks = new ArrayDeque<>(1);
        long bytes;

        Waiting(ChunkSchema chunks, Schema table) {
            this.chunks = chunks;
            this.table = table;
        }
    }

    private final StagedDataset dataset;
    private final List<Setting> defaults;
    private final boolean isForOtherEngine;
    private final Map<ChunkSchema, Waiting> waiting = new LinkedHashMap<>();
    private final List<ChunkFile> files = new ArrayList<>();
    private long waitingBytes;

    /** Stages the files of a folder. */
    interface Filler {
        List<ChunkFile> fill(Staging staging, StagedDataset dataset) throws IOException;
    }

    record Published(WriteResult result, List<ChunkFile> files) {}

    private ChunkWriter(StagedDataset dataset, List<Setting> defaults) {
        this.dataset = dataset;
        List<String> known = Lists.transform(Plugins.load().writer(FORMAT).options(), Option::name);
        this.defaults = defaults.stream()
                .filter(setting -> known.contains(setting.name()))
                .toList();
        isForOtherEngine =
                this.defaults.stream().anyMatch(setting -> setting.name().equals("readableBy"));
    }

    public static WriteResult write(Supplier<Cursor<Chunk>> run, String folder, RunListener listener) {
        return into(folder, listener, (staging, dataset) -> new ChunkWriter(dataset, List.of()).fill(run));
    }

    static Published writePart(
            Supplier<Cursor<Chunk>> run, String folder, List<Setting> defaults, RunListener listener) {
        return publish(folder, listener, (staging, dataset) -> new ChunkWriter(dataset, defaults).fill(run));
    }

    static WriteResult into(String folder, RunListener listener, Filler filler) {
        Published published = publish(folder, listener, filler);
        if (published.files().isEmpty()) {
            listener.warning("there are no chunks, so nothing was written");
        }
        return published.result();
    }

    private static Published publish(String folder, RunListener listener, Filler filler) {
        if (folder.isEmpty()) {
            throw new OptionException("there is no output; name a folder");
        }
        Suffixes.misnamed(
                        folder.endsWith("/") ? folder : folder + "/", "a folder of Parquet files", List.of(".parquet"))
                .ifPresent(why -> {
                    throw new OptionException(Messages.quote(folder) + " " + why);
                });
        Storage storage = Plugins.load().storageOf(folder, Map.of());
        try {
            if (storage.stat(folder).filter(Storage.Entry::isFolder).isPresent()
                    && !storage.list(folder).isEmpty()) {
                throw new StorageException(
                        Messages.printable(folder) + " is not empty; chunks go to a new or empty folder");
            }
            try (Staging staging =
                    storage.stage(folder.endsWith("/") ? folder : folder + "/", Staging.Terms.ofFile(false))) {
                StagedDataset dataset = StagedDataset.in(staging, Workers.inline(), listener::warning);
                List<ChunkFile> files = filler.fill(staging, dataset);
                return new Published(
                        files.isEmpty() ? new WriteResult(staging.location(), List.of(), 0, 0, 0) : dataset.publish(),
                        files);
            }
        } catch (IOException e) {
            throw new StorageException(folder, e);
        } catch (UncheckedIOException e) {
            throw new StorageException(folder, requireNonNull(e.getCause()));
        }
    }

    private List<ChunkFile> fill(Supplier<Cursor<Chunk>> run) throws IOException {
        try (Cursor<Chunk> chunks = run.get()) {
            while (chunks.hasNext()) {
                add(chunks.next());
            }
        }
        for (Waiting layout : List.copyOf(waiting.values())) {
            flush(layout);
        }
        return files;
    }

    static String nameOf(String folders, int number) {
        return folders + String.format(Locale.ROOT, "/part-%05d.parquet", number);
    }

    private static String staticDigestOf(Waiting layout) {
        if (!layout.chunks.timelines().isEmpty()) {
            return "";
        }
        Hasher digest = Hashing.murmur3_128().newHasher();
        layout.blocks.forEach(block -> digest.putBytes(JsonLines.encode(block)));
        return digest.hash().toString();
    }

    private void add(Chunk chunk) throws IOException {
        Waiting layout = waiting.computeIfAbsent(
                chunk.schema(),
                chunks -> new Waiting(
                        chunks,
                        isForOtherEngine ? ChunkTables.portableSchemaOf(chunks) : ChunkTables.schemaOf(chunks)));
        Block block = ChunkTables.blockOf(chunk, layout.table);
        long bytes = block.byteSize() + (long) COLUMN_OVERHEAD * block.columns().size();
        layout.blocks.addLast(block);
        layout.bytes += bytes;
        waitingBytes += bytes;
        if (waitingBytes > MOST_WAITING_BYTES) {
            Iterator<Waiting> fullestFirst = waiting.values().stream()
                    .sorted(Comparator.comparingLong(each -> -each.bytes))
                    .toList()
                    .iterator();
            while (waitingBytes > MOST_WAITING_BYTES / 2) {
                flush(fullestFirst.next());
            }
        }
    }

    private void flush(Waiting layout) throws IOException {
        EntityPath entity = layout.chunks.entity();
        String folders =
                entity.parts().stream().map(part -> "/" + ESCAPER.escape(part)).collect(joining());
        String name = nameOf(folders, files.size());
        String digest = staticDigestOf(layout);
        List<Setting> given = new ArrayList<>(defaults);
        given.add(Setting.of("footer", ChunkTables.ENTITY + "=" + entity));
        StagedDataset.Member file = dataset.create(name, FORMAT, layout.table, given);
        while (!layout.blocks.isEmpty()) {
            file.write(layout.blocks.removeFirst());
        }
        files.add(new ChunkFile(file.finish(), folders, layout.chunks.toString(), digest));
        waitingBytes -= layout.bytes;
        waiting.remove(layout.chunks);
    }
}
