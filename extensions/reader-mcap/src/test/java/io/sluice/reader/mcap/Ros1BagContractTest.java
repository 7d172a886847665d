package io.sluice.reader.mcap;

import io.sluice.Setting;
import io.sluice.testkit.ReaderContract;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;

class Ros1BagContractTest extends ReaderContract {
    @Override
    protected String reader() {
        return "mcap";
    }

    @Override
    protected Path writeSample(Path folder) throws IOException {
        return Files.copy(Path.of("src/test/resources/ros1/lz4.bag"), folder.resolve("a.bag"));
    }

    @Override
    protected List<Setting> settings() {
        return List.of(McapOptions.splitAtGaps(Duration.ZERO));
    }

    @Override
    protected boolean statesMemory() {
        return true;
    }
}
