package io.sluice.reader.zarr;

import io.sluice.Setting;
import io.sluice.testkit.ReaderContract;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

class ZarrFolderContractTest extends ReaderContract {
    @Override
    protected String reader() {
        return "zarr";
    }

    @Override
    protected Path writeSample(Path folder) throws IOException {
        Path store = Fixtures.unpack("replay2", folder);
        // The contract cuts the largest file, and this one is not read from a folder.
        Files.delete(store.resolve(".zmetadata"));
        return store;
    }

    @Override
    protected List<Setting> settings() {
        return List.of(ZarrOptions.rowEnds("meta/episode_ends"), ZarrOptions.attrs("fps", "robot"));
    }

    @Override
    protected boolean statesMemory() {
        return true;
    }
}
