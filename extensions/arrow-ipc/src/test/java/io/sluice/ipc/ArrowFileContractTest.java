package io.sluice.ipc;

import io.sluice.testkit.ReaderContract;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

class ArrowFileContractTest extends ReaderContract {
    @Override
    protected String reader() {
        return "arrow";
    }

    @Override
    protected Path writeSample(Path folder) throws IOException {
        return Files.copy(Path.of("src/test/resources/read/plain.arrow"), folder.resolve("a.arrow"));
    }

    @Override
    protected boolean statesMemory() {
        return true;
    }
}
