package io.sluice;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.Maps;
import io.sluice.spi.Staging;
import io.sluice.spi.StagingArea;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What core adds to a storage that implements only a {@link StagingArea}. */
class StagingAreaTest {
    private static final String OUT = "memory://b/out.csv";

    private static Pipeline numbers(long... values) {
        return Sluice.fromRows(
                LongStream.of(values).mapToObj(n -> Map.of("n", n)).toList());
    }

    @BeforeEach
    void empty() {
        MemoryStorage.FILES.clear();
    }

    @AfterEach
    void nothingStaysStaged() {
        assertThat(MemoryStorage.STAGED).isEmpty();
    }

    @Test
    void aFolderIsReplacedWholeWithItsSidecarAndOnlyWhenAsked() {
        numbers(1, 2)
                .write(
                        OUT + "/",
                        FileOptions.partitionBy("n"),
                        FileOptions.sidecar(true),
                        FileOptions.validateRoundTrip());
        assertThat(MemoryStorage.FILES)
                .containsOnlyKeys(OUT + "/n=1/part-00000.csv", OUT + "/n=2/part-00000.csv", OUT + ".metadata.yaml");
        assertThat(Sluice.read(OUT + "/").check()).isEqualTo(2);

        assertThatThrownBy(() -> numbers(3).write(OUT + "/")).hasMessageContaining("--overwrite");
        assertThatThrownBy(() -> numbers(3).write(OUT, WriteOptions.overwrite()))
                .hasMessageContaining("is a folder");
        numbers(3).write(OUT + "/", WriteOptions.overwrite());
        assertThat(MemoryStorage.FILES).containsOnlyKeys(OUT + "/part-00000.csv");
    }

    @Test
    void someoneElsesFilesAreKept() {
        MemoryStorage.FILES.put(OUT + ".metadata.yaml", "mine: true".getBytes(UTF_8));
        numbers(1).write(OUT + "/");
        MemoryStorage.FILES.put(OUT + "/notes.txt", new byte[1]);

        assertThatThrownBy(() -> numbers(2).write(OUT + "/", WriteOptions.overwrite()))
                .hasMessageContaining("'notes.txt'");
        assertThat(MemoryStorage.FILES).hasSize(3);
    }

    @Test
    void aFailureDiscardsWhatWasStaged() {
        assertThatThrownBy(() -> numbers(1, Long.parseLong(CellsWriter.UNLUCKY))
                        .write(OUT + "/", FileOptions.shardSize(1), FileOptions.validateRoundTrip()))
                .hasMessageContaining("other values");
        assertThat(MemoryStorage.FILES).isEmpty();
    }

    @Test
    void aCompanionCanBePublishedAloneAndAFileThatAppearsMeanwhileIsKept() throws IOException {
        try (Staging staging = new MemoryStorage().stage(OUT, Staging.Terms.ofFile(false))) {
            staging.create(Staging.OUTPUT).seal();
            staging.create(".rejects").write(new byte[3], 0, 3);
            MemoryStorage.FILES.put(OUT, new byte[7]);

            assertThatThrownBy(() -> staging.publish(List.of(), "")).hasMessageContaining("--overwrite");
            staging.publishOnly(".rejects");
        }
        assertThat(Maps.transformValues(MemoryStorage.FILES, bytes -> bytes.length))
                .isEqualTo(Map.of(OUT, 7, OUT + ".rejects", 3));
    }
}
