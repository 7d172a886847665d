package io.sluice.ipc;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

class ArrowStreamContractTest extends ArrowFileContractTest {
    @Override
    protected Path writeSample(Path folder) throws IOException {
        return Files.copy(Path.of("src/test/resources/read/newer-sliced.arrows"), folder.resolve("a.arrows"));
    }
}
