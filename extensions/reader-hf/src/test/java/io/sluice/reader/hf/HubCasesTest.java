package io.sluice.reader.hf;

import static org.assertj.core.api.Assertions.assertThat;

import io.sluice.Pipeline;
import io.sluice.ReadOptions;
import io.sluice.Sluice;
import io.sluice.data.Row;
import io.sluice.storage.http.servers.HubServer;
import io.sluice.storage.http.servers.Samples;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Each repository has the train split that {@code make_hub_cases.py} got from the {@code datasets} library. */
class HubCasesTest {
    static List<Path> cases() throws IOException {
        try (Stream<Path> folders = Files.list(Path.of("src/test/resources/hub"))) {
            return folders.sorted().toList();
        }
    }

    @ParameterizedTest
    @MethodSource("cases")
    void onTheHub(Path repository, @TempDir Path dir) throws IOException {
        try (HubServer hub = new HubServer(dir)) {
            Samples.copy(repository.resolve("main"), hub.commit("org/name", "main"));
            if (Files.exists(repository.resolve("convert"))) {
                Samples.copy(repository.resolve("convert"), hub.commit("org/name", "refs/convert/parquet"));
                String file = hub.url() + "/api/datasets/org/name/parquet/default/train/0.parquet";
                hub.conversion = Map.of("default", Map.of("train", List.of(file)));
            }
            assertThat(Sluice.read("hf://datasets/org/name", ReadOptions.storageOptions(hub.options()))
                            .materialize())
                    .map(Row::toString)
                    .isEqualTo(Files.readAllLines(repository.resolve("train.expected")));
        }
    }

    @ParameterizedTest
    @MethodSource("cases")
    void isDescribedWithItsColumns(Path repository) {
        Pipeline rows = Sluice.readHfDataset(repository.resolve("main"));
        assertThat(rows.describe().get(0).children("columns"))
                .hasSize(rows.schema().size());
    }

    @ParameterizedTest
    @MethodSource("cases")
    void asAClone(Path repository) throws IOException {
        assertThat(Sluice.readHfDataset(repository.resolve("main")).materialize())
                .map(Row::toString)
                .isEqualTo(Files.readAllLines(repository.resolve("train.expected")));
    }
}
