package io.sluice.reader.lance;

import static io.sluice.expr.Expr.col;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sluice.OptionException;
import io.sluice.Pipeline;
import io.sluice.ReadOptions;
import io.sluice.Setting;
import io.sluice.Sluice;
import io.sluice.StorageException;
import io.sluice.data.Row;
import io.sluice.spi.Source;
import io.sluice.testkit.Shipping;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.lance.Dataset;

class LanceTest {
    private static Pipeline steps(Setting... settings) {
        return Sluice.loadLance(Datasets.STEPS, settings);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 3, 1000})
    void readsEveryValueButTheDeletedRows(int batchSize) {
        List<Row> rows =
                Sluice.read(Datasets.STEPS, ReadOptions.batchSize(batchSize)).materialize();

        assertThat(rows)
                .extracting(row -> row.getInt("id"))
                .isEqualTo(
                        IntStream.range(0, 40).filter(id -> id % 7 != 0).boxed().toList());
        for (Row row : rows) {
            int id = row.getInt("id");
            List<Boolean> hits =
                    IntStream.range(id, id + id % 4).mapToObj(i -> i % 3 == 0).toList();
            assertThat(row.get("Is Done")).isEqualTo(id % 5 == 0 ? null : id % 3 == 0);
            assertThat(row.get("text")).isEqualTo(("é" + id).repeat(id % 4));
            assertThat(row.get("kind")).isEqualTo(id % 2 == 0 ? "a" : "b");
            assertThat(row.get("pose")).isEqualTo(Map.of("x", id / 2.0, "hits", hits));
        }
    }

    @Test
    void keepsMetadataAndPlansAShardForEachFragment() {
        assertThat(steps().schema().metadata()).containsEntry("robot", "arm");
        assertThat(steps().listShards()).hasSize(2);
        assertThat(steps(ReadOptions.numShards(1)).listShards()).hasSize(1);
    }

    @Test
    void readsVersionsAndTags() {
        assertThat(steps(LanceOptions.version(1)).check()).isEqualTo(20);
        assertThat(steps(Setting.of("version", "first")).check()).isEqualTo(20);
        assertThat(steps(LanceOptions.version("1")).check()).isEqualTo(40);
        assertThatThrownBy(() -> steps(LanceOptions.version(9)).count())
                .isInstanceOf(OptionException.class)
                .hasMessageContaining("3, 2, 1");
        assertThatThrownBy(() -> steps(LanceOptions.version("frist")).count())
                .hasMessageContaining("did you mean 'first'");
    }

    @Test
    void aSourceKeepsItsVersion(@TempDir Path folder) throws IOException {
        Path copy = Datasets.copyOfSteps(folder);
        Source source = Sluice.loadLance(copy).source();
        try (Dataset dataset = Dataset.open().uri(copy.toString()).build()) {
            dataset.delete("id < 30");
        }

        assertThat(Shipping.readShardsAlone(source)).hasSize(34);
        assertThat(Sluice.loadLance(copy).count()).isEqualTo(9);
    }

    @Test
    void picksColumns() {
        assertThat(steps(LanceOptions.columns("text", "id")).schema().names()).containsExactly("text", "id");
        assertThat(steps(ReadOptions.columnsToRead("pose.x")).take(1).get(0).get("pose.x"))
                .isEqualTo(0.5);
        assertThatThrownBy(() -> steps().select("txet").materialize()).hasMessageContaining("did you mean 'text'");
    }

    @Test
    void aCapCountsRowsAfterTheFilter() {
        assertThat(steps(ReadOptions.filter(col("id").gt(15)), ReadOptions.maxRows(2))
                        .materialize())
                .extracting(row -> row.getInt("id"))
                .containsExactly(16, 17);
    }

    @Test
    void oneRowNeedsOnlyTheFirstFragment(@TempDir Path folder) throws IOException {
        Path copy = Datasets.copyOfSteps(folder);
        String second;
        try (Dataset dataset = Dataset.open().uri(copy.toString()).build()) {
            second = dataset.getFragment(1).metadata().getFiles().get(0).getPath();
        }
        Files.delete(copy.resolve("data").resolve(second));

        assertThat(Sluice.loadLance(copy, ReadOptions.maxRows(1)).materialize()).hasSize(1);
        assertThatThrownBy(() -> Sluice.loadLance(copy).check())
                .isInstanceOf(StorageException.class)
                .hasMessageContaining(second);
    }

    @ParameterizedTest
    @ValueSource(strings = {"blobs-2.0.lance", "blobs-2.1.lance"})
    void blobsAreFetchedOnDemand(String name) {
        List<Row> rows = Sluice.loadLance(Datasets.FOLDER.resolve(name)).materialize();

        assertThat(rows.stream().map(row -> LanceBlobs.readBlob(row, "clip")))
                .containsExactly("abc".getBytes(UTF_8), null, new byte[0], "defg".getBytes(UTF_8));
        assertThatThrownBy(() -> LanceBlobs.readBlob(rows.get(0), "clip", ReadOptions.MAX_CELL_BYTES.is(2L)))
                .hasMessageContaining("maxCellBytes");
    }

    @Test
    void refusesBlobV2UnlessItIsLeftOut(@TempDir Path folder) throws IOException {
        Path path = BlobV2.write(folder);

        assertThatThrownBy(() -> Sluice.loadLance(path).materialize()).hasMessageContaining("'clip' is a Blob V2");
        assertThat(Sluice.loadLance(path).select("id").materialize()).hasSize(1);
    }

    @Test
    void refusesLocationsThatItCannotPassOn() {
        // Both are refused before any storage is asked. With no storage for the scheme, nothing could be reached
        // anyway.
        assertThatThrownBy(() ->
                        Sluice.loadLance("other://me:hunter2@bucket/x.lance").count())
                .hasMessageContaining("storageOptions")
                .hasMessageNotContaining("hunter2");
        assertThatThrownBy(() -> Sluice.loadLance("other://bucket/x.lance").count())
                .hasMessageContaining("local disk or s3://");
        assertThatThrownBy(() -> Sluice.loadLance(Datasets.FOLDER).count()).hasMessageContaining("no _versions");
    }

    @Test
    void severalDatasetsAreUnitedAndEachIsReadOnce(@TempDir Path folder) throws IOException {
        Path copy = Datasets.copyOfSteps(folder);

        List<Row> rows = Sluice.loadLance(List.of(copy, Datasets.STEPS, copy), ReadOptions.filePathColumn("dataset"))
                .materialize();

        assertThat(rows).hasSize(68);
        assertThat(rows.get(33).getString("dataset")).isEqualTo(copy.toString());
        assertThat(rows.get(34).getString("dataset"))
                .isEqualTo(Datasets.STEPS.toAbsolutePath().toString());
    }
}
