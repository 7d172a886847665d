package io.sluice.spark;

import static io.sluice.spark.LocalSpark.spark;
import static io.sluice.spark.LocalSpark.texts;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sluice.Cursor;
import io.sluice.Pipeline;
import io.sluice.RobotOptions;
import io.sluice.Setting;
import io.sluice.Sluice;
import io.sluice.data.Chunk;
import io.sluice.data.Field;
import io.sluice.data.Type;
import io.sluice.episodes.Png;
import io.sluice.lens.ChunkStream;
import io.sluice.lens.Chunks;
import io.sluice.lens.IndexColumn;
import io.sluice.lens.TableOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Spark's own Parquet reader is the oracle for what is written for it. */
class SparkWriteTest {
    private static final Setting FOR_SPARK = Setting.of("readableBy", "spark");

    @TempDir
    Path dir;

    private Pipeline table(String fraction) throws IOException {
        Path json = Files.writeString(dir.resolve("types.jsonl"), """
                {"at":"2026-01-01T00:00:00.FRACTIONZ","h":0.5,"id":"00000000-0000-0000-0000-000000000001",\
                "clock":"01:00:00.FRACTION","took":"PT1.5S","wide":"12.50","u":18446744073709551615,"none":null,\
                "inner":{"laps":["PT2S",null],"by":{"k":"00:00:03"}}}
                """.replace("FRACTION", fraction));
        return Sluice.read(json, Setting.of("dtypes", """
                at=timestamp[ns, UTC],h=float16,id=uuid,clock=time[ns],took=duration[ms],wide=decimal(50, 2),u=uint64,\
                inner=struct<laps: duration[ns][2], by: map<string, time[s]>>"""));
    }

    @Test
    void aWriteFromSparkIsReadBySpark() throws IOException {
        table("000001").writeOn(SparkCluster.of(spark), dir + "/out/", Setting.of("summary", "true"));
        Dataset<Row> rows = spark.read().parquet(dir + "/out");

        assertThat(texts(rows.drop("inner")))
                .containsExactly("[2026-01-01T00:00:00.000001Z,0.5,00000000-0000-0000-0000-000000000001,"
                        + "PT1H0.000001S,PT1.5S,12.50,18446744073709551615,null]");
        assertThat(texts(rows.selectExpr("inner.laps[0]", "inner.laps[1]", "inner.by.k")))
                .containsExactly("[PT2S,null,PT3S]");
    }

    @Test
    void aWriteFromSparkFailsOnNanosecondsUnlessItIsForAnyReader() throws IOException {
        Pipeline fine = table("000000001");

        assertThatThrownBy(() -> fine.writeOn(SparkCluster.of(spark), dir + "/out/"))
                .hasMessageContainingAll("'at'", "000000001", "readableBy=any");
        fine.writeOn(SparkCluster.of(spark), dir + "/out/", Setting.of("readableBy", "any"));
        assertThat(Sluice.read(dir + "/out/").materialize()).isEqualTo(fine.materialize());
    }

    @Test
    void compressedJsonLinesFromSparkAreReadBySpark() throws IOException {
        Path input = Files.writeString(dir.resolve("in.csv"), "n\n1\n2\n3\n4\n");

        Sluice.read(input, Setting.of("numShards", "2")).writeOn(SparkCluster.of(spark), dir + "/out.jsonl.gz/");

        assertThat(texts(spark.read().json(dir + "/out.jsonl.gz").orderBy("n")))
                .containsExactly("[1]", "[2]", "[3]", "[4]");
    }

    @Test
    void tasksEncodeEpisodesAndTheDriverCommitsThem() {
        byte[] picture = new Png(64, 64, 3, 1).encode(new byte[64 * 64 * 3], 0);
        Sluice.fromRows(Stream.of(1.0, 2.0)
                        .map(n -> Map.of(
                                "action", List.of(List.of(n, n), List.of(n, 0.0)), "top", List.of(picture, picture)))
                        .toList())
                .writeParquet(dir + "/in/", Setting.of("shardSize", "1"));

        Sluice.read(dir + "/in/", Setting.of("targetShardBytes", "1"))
                .toRobotRows(RobotOptions.fps(10), RobotOptions.task("lift"), RobotOptions.videoKeys("top"))
                .writeAs("lerobot", SparkCluster.of(spark), dir + "/out/");

        assertThat(dir.resolve("out/videos/observation.images.top").toFile().list())
                .hasSizeGreaterThan(1);
        assertThat(texts(spark.read().parquet(dir + "/out/data/chunk-000").select("index", "episode_index")))
                .containsExactly("[0,0]", "[1,0]", "[2,1]", "[3,1]");
    }

    @Test
    void partitionValuesStayText() {
        for (List<String> values : List.of(
                List.of("007", "1e3", "1.50", "-0", "1d", "NaN", "0x1p3", "+5"),
                List.of("2026-01-01"),
                List.of("a b", "a%20b", "a+b", "a/b=c", "null", "x._COPYING_", "10:00:00", "2026-01-01 10:00:00"))) {
            String out = dir + "/" + values.size() + values.hashCode() + "/";
            Sluice.fromRows(values.stream()
                            .map(text -> Map.of("k", text, "v", text))
                            .toList())
                    .writeParquet(out, FOR_SPARK, Setting.of("partitionBy", "k"));

            assertThat(spark.read().parquet(out).select("k").collectAsList())
                    .extracting(row -> row.get(0))
                    .containsExactlyInAnyOrderElementsOf(values);
            assertThat(Sluice.read(out).materialize())
                    .allSatisfy(row -> assertThat(row.get("k")).isEqualTo(row.get("v")));
        }
    }

    @Test
    void annotationsAndEncodingsThatSparkLacksAreLeftOut() {
        Field shape = Field.of("shape", Type.BINARY).withMetadata(Field.LOGICAL_TYPE, "GEOGRAPHY");
        Field span = Field.of("span", Type.fixedBinary(12)).withMetadata(Field.LOGICAL_TYPE, "INTERVAL");
        Sluice.fromRows(
                        IntStream.range(0, 5000)
                                .mapToObj(i -> Map.of("shape", new byte[1], "span", new byte[12], "x", Math.sqrt(i)))
                                .toList(),
                        shape,
                        span)
                .writeParquet(dir + "/out.parquet", FOR_SPARK, Setting.of("byteStreamSplit", "true"));

        assertThat(texts(spark.read()
                        .parquet(dir + "/out.parquet")
                        .where("x = 70")
                        .selectExpr("length(shape)", "length(span)")))
                .containsExactly("[1,12]");
    }

    private static List<String> printed(ChunkStream stream) {
        List<String> lines = new ArrayList<>();
        try (Cursor<Chunk> chunks = stream.iterator()) {
            chunks.forEachRemaining(
                    chunk -> lines.add(chunk.schema() + " " + chunk.toBlock().row(0)));
        }
        return lines;
    }

    @Test
    void chunksKeepTheirNanosecondsAndTypesAndAreReadBySpark() throws IOException {
        Pipeline table = table("000000001").drop("none");
        Chunks.Shaping shaping =
                rows -> Chunks.stream(rows, TableOptions.defaults().indexColumns(IndexColumn.timestamp("at")));

        List<String> files = Chunks.writeOn(SparkCluster.of(spark), table, shaping, dir + "/chunks/")
                .files();

        assertThat(printed(Chunks.read(dir + "/chunks/")))
                .isNotEmpty()
                .containsExactlyInAnyOrderElementsOf(printed(shaping.apply(table)));
        assertThat(files)
                .allSatisfy(file -> assertThat(texts(spark.read().parquet(file)))
                        .singleElement()
                        .asString()
                        .startsWith("[1767225600000000001,"));
    }
}
