package io.sluice.webdataset;

import io.sluice.Sluice;
import io.sluice.data.Row;
import io.sluice.testkit.WriterContract;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

class WriterContractTest extends WriterContract {
    private record Sample(
            String __key__, long cls, @Nullable String txt, double score, List<Long> pair) {}

    @Override
    protected String writer() {
        return "webdataset";
    }

    @Override
    protected Object row(long n) {
        return new Sample("größe/" + n, n % 4, n % 3 == 0 ? null : "é\n" + n, n + 0.5, List.of(n, -n));
    }

    @Override
    protected String partitionColumn() {
        return "cls";
    }

    @Override
    protected List<Row> readBack(Path output) {
        return Sluice.read(output).materialize();
    }
}
