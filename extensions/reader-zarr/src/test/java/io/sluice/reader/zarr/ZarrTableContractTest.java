package io.sluice.reader.zarr;

import io.sluice.Setting;
import io.sluice.testkit.ReaderContract;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

class ZarrTableContractTest extends ReaderContract {
    @Override
    protected String reader() {
        return "zarr";
    }

    @Override
    protected Path writeSample(Path folder) throws IOException {
        return Files.copy(Fixtures.zip("stored64"), folder.resolve("replay.zip"));
    }

    @Override
    protected List<Setting> settings() {
        return List.of(ZarrOptions.table());
    }

    @Override
    protected boolean statesMemory() {
        return true;
    }
}
