package io.sluice.writer.parquet;

import static org.assertj.core.api.Assertions.assertThat;

import io.sluice.Sluice;
import io.sluice.writer.parquet.ParquetWriteOptions.Codec;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class LargeCellsTest {
    @ParameterizedTest
    @EnumSource
    void aCellLargerThanAPageKeepsItsValueAndItsNeighbours(Codec codec, @TempDir Path folder) {
        List<String> texts =
                Arrays.asList("a", null, "a", "0123456".repeat(700_000), null, "b", "xyz".repeat(1_500_000));
        Path file = folder.resolve("out.parquet");
        Sluice.fromRows(texts.stream()
                        .map(text -> Collections.singletonMap("s", text))
                        .toList())
                .writeParquet(file, ParquetWriteOptions.compression(codec));
        assertThat(Sluice.readParquet(file).materialize().stream()
                        .map(row -> row.get("s"))
                        .toList())
                .isEqualTo(texts);
    }
}
