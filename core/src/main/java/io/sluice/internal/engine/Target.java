package io.sluice.internal.engine;

import io.sluice.Cursor;
import io.sluice.Setting;
import io.sluice.Settings;
import io.sluice.data.Block;
import io.sluice.data.Schema;
import io.sluice.internal.datasets.sink.FolderRequest;
import io.sluice.internal.storage.Storages;
import io.sluice.spi.Addition;
import io.sluice.spi.RandomAccess;
import io.sluice.spi.Staging;
import io.sluice.spi.Storage;
import io.sluice.spi.Workers;
import java.io.IOException;
import java.util.List;
import java.util.Map;

/** The request of a write on one machine. */
record Target(
        String output,
        Schema schema,
        Settings settings,
        Workers workers,
        Storages storages,
        Storage storage,
        Feeder feeder)
        implements FolderRequest {
    /** Where the rows come from. */
    interface Feeder {
        Provenance provenance();

        Origin origin();

        default Map<String, String> inputStorage() {
            return Map.of();
        }

        void warn(String message);
    }

    @Override
    public Provenance provenance() {
        return feeder.provenance();
    }

    @Override
    public Origin origin() {
        return feeder.origin();
    }

    @Override
    public Map<String, String> inputStorage() {
        return feeder.inputStorage();
    }

    @Override
    public void warn(String message) {
        feeder.warn(message);
    }

    @Override
    public Staging stage(Staging.Terms terms) throws IOException {
        return storage.stage(output, terms);
    }

    @Override
    public Staging stage(Addition addition) throws IOException {
        return addition.staging();
    }

    @Override
    public Cursor<Block> read(String reader, String location, List<Setting> given) {
        return OutputFiles.read(reader, location, given, workers.count());
    }

    @Override
    public Schema schemaOf(String reader, String location, List<Setting> given) {
        return OutputFiles.schemaOf(reader, location, given, storages);
    }

    @Override
    public long rowsOf(String reader, String location, List<Setting> given) {
        return OutputFiles.rowsOf(reader, location, given, storages);
    }

    @Override
    public RandomAccess openOld(String name) throws IOException {
        return storage.open(output + name);
    }
}
