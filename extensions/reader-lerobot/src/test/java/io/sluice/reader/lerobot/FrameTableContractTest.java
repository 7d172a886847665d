package io.sluice.reader.lerobot;

import io.sluice.Setting;
import io.sluice.testkit.ReaderContract;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

class FrameTableContractTest extends ReaderContract {
    @Override
    protected String reader() {
        return "lerobot";
    }

    @Override
    protected Path writeSample(Path folder) throws IOException {
        return Datasets.version3(folder.resolve("waves"), 11);
    }

    @Override
    protected List<Setting> settings() {
        return List.of(LerobotOptions.table());
    }

    @Override
    protected boolean statesMemory() {
        return true;
    }
}
