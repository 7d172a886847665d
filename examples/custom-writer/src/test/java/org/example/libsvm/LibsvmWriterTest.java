package org.example.libsvm;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sluice.Sluice;
import io.sluice.data.Row;
import io.sluice.testkit.WriterContract;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LibsvmWriterTest extends WriterContract {
    private record Sample(long label, double x, double y) {}

    @Override
    protected String writer() {
        return "libsvm";
    }

    @Override
    protected Object row(long n) {
        return new Sample(n % 3, n + 0.5, n % 2);
    }

    @Override
    protected List<Row> readBack(Path output) throws IOException {
        return Sluice.fromRows(Files.readAllLines(output).stream()
                        .map(LibsvmWriterTest::parse)
                        .toList())
                .materialize();
    }

    private static Sample parse(String line) {
        String[] words = line.split("[ :]", -1);
        double[] features = new double[3];
        for (int i = 1; i < words.length; i += 2) {
            features[Integer.parseInt(words[i])] = Double.parseDouble(words[i + 1]);
        }
        return new Sample(Long.parseLong(words[0]), features[1], features[2]);
    }

    @Test
    void leavesZerosOut(@TempDir Path folder) {
        Path file = folder.resolve("a.libsvm");

        Sluice.fromRows(List.of(new Sample(1, 0, 2.5), new Sample(-1, 0.25, 0))).write(file.toString());

        assertThat(file).hasContent("1 2:2.5\n-1 1:0.25\n");
    }

    @Test
    void refusesWhatItWouldChange(@TempDir Path folder) {
        record Gap(long label, @Nullable Double x) {}
        String file = folder.resolve("a.libsvm").toString();

        assertThatThrownBy(() -> Sluice.fromRows(List.of(new Gap(1, null))).write(file))
                .hasMessageContainingAll("'x'", "null");
        assertThatThrownBy(
                        () -> Sluice.fromRows(List.of(Map.of("label", "cat"))).write(file))
                .hasMessageContaining("'label' is not a number");
    }
}
