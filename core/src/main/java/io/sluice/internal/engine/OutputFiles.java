package io.sluice.internal.engine;

import io.sluice.Cursor;
import io.sluice.ReadOptions;
import io.sluice.RunListener;
import io.sluice.Setting;
import io.sluice.data.Block;
import io.sluice.data.Schema;
import io.sluice.internal.datasets.ReadSpec;
import io.sluice.internal.storage.Storages;
import java.util.ArrayList;
import java.util.List;

/** Reads the files of an output, for the writer that checks them or adds to them. */
final class OutputFiles {
    /** What a reader would say of them is no news of this write. */
    private static final RunListener DEAF = new RunListener() {
        @Override
        public void warning(String message) {}
    };

    private OutputFiles() {}

    static Cursor<Block> read(String reader, String location, List<Setting> settings, int workers) {
        Recipe recipe =
                new Recipe(ReadSpec.of(reader, List.of(location), settings), List.of(), workers, new RunListener() {});
        return new BlockCursor(() -> Execution.of(recipe).settledPass());
    }

    static Schema schemaOf(String reader, String location, List<Setting> settings, Storages storages) {
        return Execution.of(recipeOf(reader, location, settings, storages)).settledSchema();
    }

    static long rowsOf(String reader, String location, List<Setting> settings, Storages storages) {
        Execution execution = Execution.withoutColumns(recipeOf(reader, location, settings, storages));
        return execution.countFromMetadata().orElseGet(() -> execution.run(Pass::count));
    }

    private static Recipe recipeOf(String reader, String location, List<Setting> settings, Storages storages) {
        List<Setting> all = new ArrayList<>(settings);
        all.add(ReadOptions.STORAGE_OPTIONS.is(storages.options()));
        return new Recipe(ReadSpec.of(reader, List.of(location), all), List.of(), 1, DEAF);
    }
}
