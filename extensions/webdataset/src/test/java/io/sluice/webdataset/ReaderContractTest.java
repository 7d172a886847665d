package io.sluice.webdataset;

import io.sluice.testkit.ReaderContract;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.IntStream;
import java.util.stream.Stream;

class ReaderContractTest extends ReaderContract {
    @Override
    protected String reader() {
        return "webdataset";
    }

    /** It is large enough for several pieces. */
    @Override
    protected Path writeSample(Path folder) throws IOException {
        String[] members = IntStream.range(0, 12)
                .boxed()
                .flatMap(n -> Stream.of(n + ".cls=" + n, n + (n < 9 ? ".txt=" : ".seg.png=") + "x".repeat(n * 100_000)))
                .toArray(String[]::new);
        return Files.write(folder.resolve("a.tar"), Tars.of(members));
    }

    @Override
    protected boolean statesMemory() {
        return true;
    }
}
