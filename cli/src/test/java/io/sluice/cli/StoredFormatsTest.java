package io.sluice.cli;

import static io.sluice.cli.Run.output;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What version 1 of each format stored. Neither the files nor what is expected of them may ever change. */
class StoredFormatsTest {
    private static final Path STORED = Path.of("src/test/resources/stored/1");

    private static String expected(String name) throws IOException {
        return Files.readString(STORED.resolve("expected").resolve(name));
    }

    @ParameterizedTest
    @CsvSource({
        "plain.parquet, plain",
        "shards, plain",
        "partitions, partitions",
        "features.parquet, features",
        "examples, examples"
    })
    void tablesOpenWhole(String output, String name) throws IOException {
        Path table = STORED.resolve(output);
        String rows = expected(name + ".jsonl");

        assertThat(output("cat", table)).isEqualTo(rows);
        assertThat(output("schema", table, "--json")).isEqualTo(expected(name + ".schema.json"));
        assertThat(output("check", table)).contains(String.valueOf(rows.lines().count()));
    }

    @ParameterizedTest
    @ValueSource(strings = {"shards.metadata.yaml", "shards/_metadata"})
    void aSidecarOrSummaryStillNoticesAMissingShard(String manifest, @TempDir Path dir) throws IOException {
        Files.createDirectory(dir.resolve("shards"));
        Files.copy(STORED.resolve(manifest), dir.resolve(manifest));
        Files.copy(STORED.resolve("shards/part-00000.parquet"), dir.resolve("shards/part-00000.parquet"));

        Run run = Run.of("check", dir.resolve("shards"));

        assertThat(run.code()).isEqualTo(1);
        assertThat(run.err()).contains("part-00001.parquet");
    }

    @Test
    void featuresKeepTheirVersion() {
        assertThat(Run.of("check", STORED.resolve("features.parquet"), "-r", "requireSchemaVersion=2")
                        .code())
                .isZero();
    }

    @ParameterizedTest
    @ValueSource(strings = {"1/chunks", "rerun-0.33/chunks.rrd"})
    void chunksOpenWhole(String stored) throws IOException {
        assertThat(output("chunks", STORED.resolveSibling(stored)).lines())
                .containsExactlyInAnyOrderElementsOf(
                        expected("chunks.jsonl").lines().toList());
    }

    @ParameterizedTest
    @CsvSource({
        "plain.arrow, ../1/expected/plain.jsonl",
        "samples.tar, expected/samples.tar.jsonl",
        "notes.csv, expected/notes.csv.jsonl"
    })
    void otherTablesOpenWhole(String output, String rows) throws IOException {
        Path folder = STORED.resolveSibling("formats-1");

        assertThat(output("cat", folder.resolve(output))).isEqualTo(Files.readString(folder.resolve(rows)));
    }

    @Test
    void aLerobotDatasetOpensWhole() throws IOException {
        Path dataset = STORED.resolveSibling("formats-1/lerobot");

        assertThat(output(
                        "cat",
                        dataset,
                        "-r",
                        "table=true",
                        "--columns",
                        "action,timestamp,episode_index,frame_index,task"))
                .isEqualTo(Files.readString(dataset.resolveSibling("expected/lerobot.jsonl")));
        assertThat(output("check", dataset)).isEqualTo("2 rows\n");
    }

    @Test
    void aMappingMeansTheSame() throws IOException {
        assertThat(output("chunks", STORED.resolve("poses.csv"), "--mapping", STORED.resolve("mapping.yaml")))
                .isEqualTo(expected("chunks.jsonl"));
    }
}
