package io.sluice.writer.jsonl;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sluice.FileOptions;
import io.sluice.Pipeline;
import io.sluice.ReadOptions;
import io.sluice.Setting;
import io.sluice.Sluice;
import io.sluice.WriteOptions;
import io.sluice.WriteResult;
import io.sluice.testkit.RepeatingCluster;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class JsonLinesFolderTest {
    private record Sale(long id, String zip, Boolean paid, String note) {}

    @TempDir
    Path dir;

    private static Pipeline sales(List<String> zips, int count) {
        return Sluice.fromRows(IntStream.range(0, count)
                .mapToObj(n -> new Sale(n, zips.get(n % zips.size()), n % 3 == 0 ? null : n % 2 == 0, "note " + n))
                .toList());
    }

    @Test
    void partitionColumnsReadBackAsTheyWereWritten() {
        for (List<String> zips : List.of(
                List.of("007", "7"),
                List.of("10001", "20002"),
                List.of("true"),
                Arrays.asList("", null, "null", "a/b"))) {
            Pipeline rows = sales(zips, 12);
            String out = dir + "/" + zips.hashCode() + "/";

            rows.writeJsonl(out, FileOptions.partitionBy("zip", "paid"));

            assertThat(Sluice.read(out).schema()).hasToString("id: int64, zip: string, paid: boolean, note: string");
            assertThat(Sluice.read(out).materialize()).containsExactlyInAnyOrderElementsOf(rows.materialize());
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"a.jsonl", "a.jsonl.gz", "a.ndjson.zst"})
    void aLargeFileHasTheSameBytesWithAnyWorkersAndReadsBack(String name) throws IOException {
        Pipeline rows = sales(List.of("007"), 60_000);
        Path file = dir.resolve(name);
        rows.workers(1).write(file.toString());
        byte[] alone = Files.readAllBytes(file);

        rows.workers(4).write(file.toString(), WriteOptions.overwrite(), FileOptions.validateRoundTrip());

        assertThat(file).hasBinaryContent(alone);
        assertThat(Sluice.read(file).materialize()).isEqualTo(rows.materialize());
    }

    @Test
    void theRoundTripReadsTextAsTheTypesThatWereWritten() throws IOException {
        Path input = Files.writeString(dir.resolve("in.jsonl"), """
                {"at":"2026-01-01T00:00:00.5Z","f":0.1,"d":"12.50","m":{"k":1},"v":[1,2],"s":{"x":null},"none":null}
                """);
        Pipeline rows = Sluice.read(
                input,
                Setting.of(
                        "dtypes",
                        "at=timestamp[ms, UTC],f=float32,d=decimal(9, 2),m=map<string, int8>,v=uint8[2],s=struct<x: date>"));

        assertThat(rows.write(dir + "/out.jsonl/", FileOptions.validateRoundTrip())
                        .rows())
                .isEqualTo(1);
    }

    @Test
    void theRoundTripTellsThatBytesComeBackAsTheirBase64() {
        Pipeline bytes = Sluice.fromRows(List.of(Map.of("b", new byte[] {0, 1})));

        assertThatThrownBy(() -> bytes.writeJsonl(dir + "/a.jsonl", FileOptions.validateRoundTrip()))
                .hasMessageContaining("column 'b' reads back with other values");
    }

    @Test
    void aClusterWritesCompressedShardsThatCheckHoldsToTheSidecar() throws IOException {
        Pipeline rows = sales(List.of("007", "8"), 30);
        rows.writeJsonl(dir + "/in/", FileOptions.shardSize(10));
        String out = dir + "/out.jsonl.zst/";

        WriteResult result = Sluice.read(dir + "/in/", ReadOptions.numShards(3))
                .writeOn(new RepeatingCluster(), out, FileOptions.partitionBy("zip"), FileOptions.sidecar(true));

        assertThat(result.files())
                .hasSize(6)
                .allMatch(file -> file.matches(".*/zip=\\d+/part-0000\\d-00000.jsonl.zst"));
        assertThat(Sluice.read(out).materialize()).containsExactlyInAnyOrderElementsOf(rows.materialize());
        assertThat(Sluice.read(out).check()).isEqualTo(30);
        Files.delete(Path.of(result.files().get(0)));
        assertThatThrownBy(Sluice.read(out)::count).hasMessageContaining("missing");
    }

    @Test
    void anExistingFolderTakesShardsAndOtherFormatsNamesAreRefused() {
        Pipeline rows = sales(List.of("1"), 1);

        assertThat(rows.writeJsonl(dir).files()).singleElement().asString().endsWith("/part-00000.jsonl");
        assertThat(rows.writeJsonl(dir + "/a.json.gz").rows()).isEqualTo(1);
        for (String name : List.of("a.csv.gz", "a.jsonl.bz2", "a.parquet/")) {
            assertThatThrownBy(() -> rows.writeJsonl(dir + "/" + name)).hasMessageContaining("would hold JSON Lines");
        }
    }
}
