package io.sluice.writer.rerun.internal;

import static java.util.Objects.requireNonNull;

import io.sluice.Flow;
import io.sluice.Option;
import io.sluice.ReadOptions;
import io.sluice.RunListener;
import io.sluice.Setting;
import io.sluice.Settings;
import io.sluice.StorageException;
import io.sluice.WriteOptions;
import io.sluice.WriteResult;
import io.sluice.data.Chunk;
import io.sluice.spi.Location;
import io.sluice.spi.Operator;
import io.sluice.spi.Plugins;
import io.sluice.spi.Staging;
import io.sluice.spi.Storage;
import io.sluice.writer.rerun.internal.chunk.Batch;
import io.sluice.writer.rerun.internal.chunk.ChunkEncoder;
import io.sluice.writer.rerun.internal.chunk.EncodedChunk;
import io.sluice.writer.rerun.internal.file.RrdInput;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Runs flows of chunks into recordings, and out of them. */
final class ChunkFiles {
    private ChunkFiles() {}

    static WriteResult write(Flow<Chunk> chunks, String output, Settings settings, RunListener listener) {
        Storage storage = Plugins.load()
                .storageOf(output, settings.find(WriteOptions.OUTPUT_STORAGE).orElse(Map.of()));
        try (Staging staging = storage.stage(output, Staging.Terms.ofFile(settings.get(WriteOptions.OVERWRITE)))) {
            Recording recording = new Recording(staging, settings, listener::warning);
            Operator<Batch, EncodedChunk> encode = (batch, encoded) -> encoded.accept(ChunkEncoder.encode(batch));
            chunks.then(() -> recording).then(() -> encode).forEach(recording::append);
            return recording.publish(recording.rows());
        } catch (IOException e) {
            throw new StorageException(output, e);
        } catch (UncheckedIOException e) {
            throw new StorageException(output, requireNonNull(e.getCause()));
        }
    }

    static Flow<Chunk> read(String location, List<Setting> given, RunListener listener) {
        List<Option<?>> options = new ArrayList<>(RerunReader.ownOptions());
        options.addAll(List.of(
                ReadOptions.STORAGE_OPTIONS,
                ReadOptions.MAX_CELL_BYTES,
                ReadOptions.MAX_DEPTH,
                ReadOptions.MAX_COLUMNS));
        Settings settings = Settings.of("rerun reader", options, given);
        Location file = Location.of(location, settings.get(ReadOptions.STORAGE_OPTIONS));
        return Flow.of(List.of(file)).then(() -> new Reading(settings, listener));
    }

    /** Opens the one file that it is given, and then gives a chunk at a time. */
    private static final class Reading implements Operator<Location, Chunk> {
        private final Settings settings;
        private final RunListener listener;
        private @Nullable RrdInput input;

        Reading(Settings settings, RunListener listener) {
            this.settings = settings;
            this.listener = listener;
        }

        @Override
        public boolean isOrdered() {
            return true;
        }

        @Override
        public void apply(Location file, Consumer<Chunk> output) {
            input = new RrdInput(file, settings, listener::warning);
        }

        @Override
        public Iterator<Chunk> finish() {
            return input == null ? Collections.emptyIterator() : input;
        }

        @Override
        public void close() {
            if (input != null) {
                input.close();
            }
        }
    }
}
