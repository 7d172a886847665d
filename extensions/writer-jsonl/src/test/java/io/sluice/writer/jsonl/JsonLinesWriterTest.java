package io.sluice.writer.jsonl;

import static org.assertj.core.api.Assertions.assertThat;

import io.sluice.Sluice;
import io.sluice.data.Row;
import io.sluice.testkit.WriterContract;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class JsonLinesWriterTest extends WriterContract {
    @Override
    protected String writer() {
        return "jsonl";
    }

    @Override
    protected List<Row> readBack(Path output) {
        return Sluice.readJsonl(output).materialize();
    }

    @Test
    void floatsThatAreNotFiniteReadBackAsFloats(@TempDir Path folder) {
        record Sample(double x, List<Float> more) {}
        Path file = folder.resolve("a.jsonl");

        Sluice.fromRows(List.of(new Sample(Double.NaN, List.of(Float.NEGATIVE_INFINITY))))
                .write(file.toString());

        assertThat(file).hasContent("{\"x\":NaN,\"more\":[-Infinity]}");
        assertThat(Sluice.readJsonl(file).schema()).hasToString("x: float64, more: list<float64>");
    }
}
