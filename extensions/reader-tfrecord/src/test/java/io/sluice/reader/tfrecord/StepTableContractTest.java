package io.sluice.reader.tfrecord;

import io.sluice.Setting;
import io.sluice.testkit.ReaderContract;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

class StepTableContractTest extends ReaderContract {
    @Override
    protected String reader() {
        return "tfds";
    }

    @Override
    protected Path writeSample(Path folder) throws IOException {
        return Fixtures.copyFolder(Fixtures.EPISODES, folder.resolve("episodes"));
    }

    @Override
    protected List<Setting> settings() {
        return List.of(TfdsOptions.table());
    }

    @Override
    protected boolean statesMemory() {
        return true;
    }
}
