package io.sluice.reader.mcap;

import io.sluice.Setting;
import io.sluice.testkit.ReaderContract;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;

class TableContractTest extends ReaderContract {
    @Override
    protected String reader() {
        return "mcap";
    }

    @Override
    protected Path writeSample(Path folder) throws IOException {
        return Files.copy(Path.of("src/test/resources/zstd.mcap"), folder.resolve("a.mcap"));
    }

    @Override
    protected List<Setting> settings() {
        return List.of(McapOptions.table(), McapOptions.splitAtGaps(Duration.ofMillis(500)));
    }

    @Override
    protected boolean statesMemory() {
        return true;
    }
}
