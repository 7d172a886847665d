package io.sluice.writer.parquet;

import static io.sluice.writer.parquet.Outputs.filesIn;
import static io.sluice.writer.parquet.Outputs.query;
import static io.sluice.writer.parquet.Outputs.settings;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sluice.Pipeline;
import io.sluice.ReadOptions;
import io.sluice.Sluice;
import io.sluice.WriteResult;
import io.sluice.data.Block;
import io.sluice.data.Column;
import io.sluice.data.Field;
import io.sluice.data.Schema;
import io.sluice.data.Type;
import io.sluice.testkit.WatchedFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PartitionsTest {
    private record Trial(int n, String site, Boolean ok, LocalDate day) {}

    @TempDir
    Path dir;

    @Test
    void keysBecomeFoldersAndLeaveTheFiles() throws Exception {
        LocalDate day = LocalDate.of(2026, 4, 1);
        Sluice.fromRows(List.of(
                        new Trial(0, "a", true, day), new Trial(1, "b", null, day), new Trial(2, "a", true, day)))
                .writeParquet(dir + "/out/", settings("partitionBy=day,ok,site shardSize=1 validateRoundTrip"));

        assertThat(filesIn(dir.resolve("out")))
                .containsOnlyKeys(
                        "day=2026-04-01/ok=true/site=a/part-00000.parquet",
                        "day=2026-04-01/ok=true/site=a/part-00001.parquet",
                        "day=2026-04-01/ok=__HIVE_DEFAULT_PARTITION__/site=b/part-00000.parquet");
        assertThat(Sluice.read(dir + "/out/day=2026-04-01/ok=true/site=a/part-00001.parquet")
                        .take(1))
                .hasToString("[{\"n\":2}]");
        assertThat(query("select concat_ws(' ', n, site, day) from ? order by n", dir.resolve("out/**/*.parquet")))
                .containsExactly("0 a 2026-04-01", "1 b 2026-04-01", "2 a 2026-04-01");
    }

    @Test
    void noValueLeavesTheFolderAndEachComesBack() throws Exception {
        List<String> sites =
                List.of("../../up", "/etc", "..", ".", "", "a\\b", "a=b", "100%25", "x y+z", "größe\n\0", "NULL", "*");
        List<Trial> trials = IntStream.range(0, sites.size())
                .mapToObj(n -> new Trial(n, sites.get(n), true, null))
                .toList();
        Sluice.fromRows(trials)
                .rename("site", ".site")
                .writeParquet(dir + "/deep/out/", settings("partitionBy=.site sidecar"));

        assertThat(filesIn(dir).keySet())
                .hasSize(sites.size() + 1)
                .allMatch(path -> path.matches("deep/out(/%2Esite=[^/]*/part-00000.parquet|.metadata.yaml)"));
        Pipeline read = Sluice.read(dir.resolve("deep/out"));
        assertThat(read.check()).isEqualTo(sites.size());
        assertThat(read.materialize())
                .allSatisfy(row -> assertThat(row.getString(".site")).isEqualTo(sites.get(row.getInt("n"))));
    }

    @Test
    void keysReadBackWithTheirValuesAndTypes() throws IOException {
        record Keyed(int n, String word, String zip, String day, byte small, String city, String none) {}
        Pipeline rows = Sluice.fromRows(
                List.of(
                        new Keyed(0, "True", "10001", "2026-01-01", (byte) 1, "Zürich", null),
                        new Keyed(1, "true", "10002", "2026-01-02", (byte) 2, "東京 1", null)),
                Field.of("none", Type.STRING),
                Field.of("small", Type.INT8).withMetadata("unit", "m"));
        rows.writeParquet(dir + "/out/", settings("partitionBy=word,zip,day,small,city,none"));

        Pipeline read = Sluice.read(dir.resolve("out"));
        assertThat(read.schema().fields()).isEqualTo(rows.schema().fields());
        assertThat(read.materialize()).hasToString(rows.materialize().toString());
        assertThat(filesIn(dir).keySet())
                .anyMatch(path -> path.contains("/city=Zürich/"))
                .anyMatch(path -> path.contains("/city=東京%201/"));
        assertThat(Sluice.read(dir + "/out/*/*/*/*/*/*/*.parquet", ReadOptions.maxRows(1))
                        .take(1)
                        .get(0)
                        .get("zip"))
                .isEqualTo("10001");

        read.writeParquet(dir + "/flat.parquet");
        assertThat(Sluice.read(dir + "/flat.parquet").schema().metadata().keySet())
                .noneMatch(key -> key.startsWith("sluice.partition"));
    }

    @Test
    void openFilesAreBoundedAndAnEvictedPartitionGoesOnInANewShard() throws Exception {
        int rows = 400;
        Column payload = Column.wrap(Type.fixedBinary(200_000), rows, new byte[rows * 200_000]);
        Column numbers = Column.of(Type.INT32, IntStream.range(0, rows).boxed().toList());
        Block block =
                Block.of(Schema.of(Field.of("key", Type.INT32), Field.of("payload", payload.type())), numbers, payload);
        Pipeline twice = Sluice.read(Files.writeString(dir.resolve("two.jsonl"), "{}\n{}\n"), ReadOptions.batchSize(1));
        try (WatchedFolder watched = new WatchedFolder(dir)) {
            AtomicInteger open = new AtomicInteger();
            AtomicInteger most = new AtomicInteger();
            watched.beforeEachCall(call -> most.accumulateAndGet(
                    open.addAndGet(call.equals("Staging.create") ? 1 : call.equals("Draft.seal") ? -1 : 0), Math::max));

            WriteResult result =
                    twice.mapTable(unused -> block).writeParquet(watched.url("out/"), settings("partitionBy=key"));

            assertThat(most).hasValue(128);
            assertThat(result.files()).anyMatch(file -> file.endsWith("part-00001.parquet"));
        }
        assertThat(query("select distinct count(*) from ? group by key", dir.resolve("out/*/*.parquet")))
                .containsExactly("2");
    }

    @Test
    void noRowsGiveOneShardWithEveryColumn() {
        Sluice.fromRows(List.of(), Field.of("a", Type.INT8), Field.of("b", Type.INT8))
                .writeParquet(dir + "/out/", settings("partitionBy=a"));
        assertThat(Sluice.read(dir.resolve("out")).schema().names()).containsExactly("a", "b");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {"score|which is float64", "scor|did you mean", "marker|read back as null", "long|too long"})
    void unfitKeysAreRefused(String key, String message) {
        Pipeline rows = Sluice.fromRows(
                List.of(Map.of("score", 0.5, "marker", "__HIVE_DEFAULT_PARTITION__", "long", "é".repeat(130))));
        assertThatThrownBy(() -> rows.writeParquet(dir + "/out/", settings("partitionBy=" + key)))
                .hasMessageContaining(message);
        assertThat(dir).isEmptyDirectory();
    }
}
