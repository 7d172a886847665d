package io.sluice.reader.mcap;

import io.sluice.Setting;
import io.sluice.testkit.ReaderContract;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;

class SqliteBagContractTest extends ReaderContract {
    @Override
    protected String reader() {
        return "mcap";
    }

    @Override
    protected Path writeSample(Path folder) throws IOException {
        return Files.copy(Path.of("src/test/resources/sqlite/v4/v4.db3"), folder.resolve("a.db3"));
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
