package io.sluice.reader.lerobot;

import io.sluice.testkit.ReaderContract;
import java.io.IOException;
import java.nio.file.Path;

class LerobotContractTest extends ReaderContract {
    @Override
    protected String reader() {
        return "lerobot";
    }

    @Override
    protected Path writeSample(Path folder) throws IOException {
        return Datasets.version3(folder.resolve("waves"), 11);
    }

    @Override
    protected boolean statesMemory() {
        return true;
    }
}
