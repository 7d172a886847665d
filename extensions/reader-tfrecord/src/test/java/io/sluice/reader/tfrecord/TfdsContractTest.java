package io.sluice.reader.tfrecord;

import io.sluice.testkit.ReaderContract;
import java.io.IOException;
import java.nio.file.Path;

class TfdsContractTest extends ReaderContract {
    @Override
    protected String reader() {
        return "tfds";
    }

    @Override
    protected Path writeSample(Path folder) throws IOException {
        return Fixtures.copyFolder(Fixtures.EPISODES, folder.resolve("episodes"));
    }

    @Override
    protected boolean statesMemory() {
        return true;
    }
}
