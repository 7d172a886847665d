package io.sluice.writer.rerun;

import io.sluice.Sluice;
import io.sluice.data.Row;
import io.sluice.testkit.WriterContract;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;

class RerunWriterContractTest extends WriterContract {
    @Override
    protected String writer() {
        return "rerun";
    }

    @Override
    protected Object row(long n) {
        return Recorded.struct("id", Long.MAX_VALUE - n, "score", n + 0.5, "text", "größe " + n);
    }

    @Override
    protected List<Row> readBack(Path output) {
        Recorded read = Recorded.in(output);
        List<Object> ids = read.cells("id", "data");
        List<Object> scores = read.cells("score", "Scalars:scalars");
        List<Object> texts = read.cells("text", "data");
        return Sluice.fromRows(IntStream.range(0, ids.size())
                        .mapToObj(i -> Recorded.struct("id", ids.get(i), "score", scores.get(i), "text", texts.get(i)))
                        .toList())
                .materialize();
    }
}
