package io.sluice.ipc;

import io.sluice.Sluice;
import io.sluice.data.Row;
import io.sluice.testkit.WriterContract;
import java.nio.file.Path;
import java.util.List;

class ArrowWriterContractTest extends WriterContract {
    @Override
    protected String writer() {
        return "arrow";
    }

    @Override
    protected List<Row> readBack(Path output) {
        return Sluice.readAs("arrow", output).materialize();
    }
}
