package io.sluice.reader.lance;

import io.sluice.testkit.ReaderContract;
import java.io.IOException;
import java.nio.file.Path;

class LanceContractTest extends ReaderContract {
    @Override
    protected String reader() {
        return "lance";
    }

    @Override
    protected Path writeSample(Path folder) throws IOException {
        return Datasets.copyOfSteps(folder);
    }

    @Override
    protected boolean readsThroughStorages() {
        return false;
    }

    @Override
    protected boolean statesMemory() {
        return true;
    }
}
