package io.sluice.spark;

import static io.sluice.spark.LocalSpark.sluice;
import static io.sluice.spark.LocalSpark.spark;
import static io.sluice.spark.LocalSpark.texts;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sluice.DataException;
import io.sluice.Pipeline;
import io.sluice.ReadOptions;
import io.sluice.Setting;
import io.sluice.Sluice;
import io.sluice.WriteResult;
import io.sluice.data.Type;
import io.sluice.expr.Expr;
import io.sluice.lens.Chunks;
import io.sluice.lens.MutateLens;
import io.sluice.spi.Cluster;
import io.sluice.spi.Lens;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.execution.ExplainMode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SparkSourceTest {
    @TempDir
    Path dir;

    private static String planOf(Dataset<Row> rows) {
        return rows.queryExecution().executedPlan().toString();
    }

    private String here(String location) {
        return dir + "/" + location.replace("://", "/");
    }

    private void write(String location, String text) throws IOException {
        Files.createDirectories(Path.of(here(location)).getParent());
        Files.writeString(Path.of(here(location)), text);
    }

    @Test
    void theManualsSourceReads() throws IOException {
        Files.createDirectory(dir.resolve("demos"));
        Files.move(Path.of(Inputs.demos(dir, 2)), dir.resolve("demos/a.hdf5"));

        Dataset<Row> demos = spark.read()
                .format("sluice")
                .option("reader", "hdf5")
                .option("groups", "/data/demo_*")
                .load(here("demos/*.hdf5"));

        assertThat(demos.count()).isEqualTo(2);
    }

    @Test
    void theGuideRuns() throws IOException {
        Files.createSymbolicLink(
                dir.resolve("examples"), Path.of("../../examples").toAbsolutePath());

        Dataset<Row> lengths = spark.read()
                .format("sluice")
                .option("groups", "/data/demo_*")
                .option("groupPathColumn", "demo")
                .load(here("examples/data/demos.hdf5"))
                .selectExpr("demo", "size(actions) as frames");
        lengths.show();
        WriteResult result = Sluice.read(here("examples/data/grasps.csv"))
                .filter(Expr.col("success").eq(true))
                .writeOn(SparkCluster.of(spark), here("successes/"));

        assertThat(Files.readString(Path.of("../../docs/guide-spark.md")))
                .contains(((org.apache.spark.sql.classic.Dataset<Row>) lengths).showString(20, 20, false));
        assertThat(spark.read().parquet(here("successes")).where("success").count())
                .isPositive()
                .isEqualTo(result.rows());
    }

    @Test
    void theManualsJobsRun() throws IOException {
        write("s3://logs/a.csv", "speed\n0\n2\n");
        Sluice.read(here("s3://logs/a.csv")).writeParquet(here("poses/"));
        Lens lens = MutateLens.of("speed", "mul(2)");

        Cluster cluster = SparkCluster.of(spark);
        Sluice.readCsv(here("s3://logs/*.csv"))
                .filter(Expr.col("speed").gt(0))
                .writeOn(cluster, here("s3://tables/moving/"));
        Chunks.writeOn(
                cluster,
                Sluice.read(here("poses/*.parquet")),
                table -> Chunks.stream(table).lenses(lens),
                here("chunks/"));

        assertThat(Sluice.read(here("s3://tables/moving/")).count()).isEqualTo(1);
        assertThat(Sluice.read(here("chunks/speed/")).materialize())
                .extracting(row -> row.getDouble("speed"))
                .containsExactly(0.0, 4.0);
    }

    @Test
    void hdf5IsReadInColumnarBatchesWithAPartitionForEachShard() {
        Dataset<Row> demos = sluice().option("reader", "hdf5")
                .option("groups", "/data/demo_*")
                .option("numShards", 3)
                .load(Inputs.demos(dir, 6));

        assertThat(demos.rdd().getNumPartitions()).isEqualTo(3);
        assertThat(planOf(demos)).contains("ColumnarToRow");
        assertThat(texts(demos.selectExpr("size(actions)", "actions[0][0]", "array_max(steps)")))
                .containsExactly("[1,0.0,0]", "[2,1.0,1]", "[3,2.0,2]", "[4,3.0,3]", "[5,4.0,4]", "[6,5.0,5]");
    }

    @Test
    void columnsFiltersAndLimitsArePushedDown() throws IOException {
        Dataset<Row> trips = sluice().option("num_shards", 4).load(Inputs.trips(dir, 100, ""));
        Dataset<Row> late = trips.where("payment = 'card' and id > 90").select("id");

        assertThat(planOf(late)).contains("PushedFilters", "id > 90").doesNotContain("fare");
        assertThat(texts(late)).containsExactly("[93]", "[96]", "[99]");
        assertThat(planOf(trips.limit(2))).contains("PushedLimit: 2");
        assertThat(texts(trips.limit(2))).containsExactly("[0,card,0.0]", "[1,cash,0.25]");
        assertThat(trips.count()).isEqualTo(100);
    }

    @Test
    void maxRowsIsGlobalAndComesBeforeSparksFilter() throws IOException {
        Dataset<Row> first =
                sluice().option("numShards", 4).option("maxRows", 30).load(Inputs.trips(dir, 100, ""));

        assertThat(first.count()).isEqualTo(30);
        assertThat(first.where("payment = 'card'").count()).isEqualTo(10);
    }

    @Test
    void aLateValueDecidesTheTypeEvenUnderALimit() throws IOException {
        Dataset<Row> trips = sluice().option("numShards", 4).load(Inputs.trips(dir, 100, "x7,card,1\n"));

        assertThat(trips.select("id").head().get(0)).isEqualTo("0");
        assertThat(texts(trips.where("id = '7'").select("fare"))).containsExactly("[1.75]");
    }

    @Test
    void pushedFiltersKeepTheRowsThatSparksOwnReaderKeeps() throws IOException {
        Path csv = Files.writeString(dir.resolve("odd.csv"), """
                x,f,n,s,d,t,b,h,ms,u
                NaN,0.1,1,é,2026-01-01,2026-01-01T00:00:00Z,true,0.1,2026-01-01T00:00:00Z,255
                -0.0,NaN,-5,\uD83D\uDE00,2026-01-02,2026-01-01T00:00:00.000001Z,false,NaN,2026-01-01T00:00:00.001Z,0
                0.0,-0.0,7,\uFFFD,,,,,,
                ,,,,1500-01-01,1970-01-01T00:00:00Z,true,0.3,,1
                2.5,2.5,9007199254740993,a,2026-01-03,2027-01-01T00:00:00Z,false,Infinity,,2
                """);
        String file = dir + "/odd/";
        Sluice.read(csv, Setting.of("dtypes", "f=float32,h=float16,ms=timestamp[ms, UTC],u=uint8"))
                .writeParquet(file, Setting.of("shardSize", "1"));
        Dataset<Row> ours = sluice().load(file);
        Dataset<Row> cached = spark.createDataFrame(ours.collectAsList(), ours.schema());

        for (String condition : List.of(
                "x > 1",
                "x >= 0",
                "x = 0",
                "x <> 0",
                "x < 0",
                "x <= -0.0D",
                "x = double('NaN')",
                "x is null",
                "f > 0.1F",
                "f = 0.1F",
                "f <= 0.1",
                "n in (1, 7)",
                "n not in (1, 7)",
                "n = 9007199254740993",
                "s > '\uFFFD'",
                "s like 'a%'",
                "d < date'2026-01-02'",
                "t > timestamp'2026-01-01 00:00:00Z'",
                "b",
                "not b or n = 7",
                "h < 0.1F",
                "h <> 0.1F",
                "h > 0.3F",
                "h > 70000F",
                "f < float('Infinity')",
                "ms < timestamp'2026-01-01 00:00:00.0005Z'",
                "ms <> timestamp'2026-01-01 00:00:00.0005Z'",
                "ms in (timestamp'2026-01-01 00:00:00.0005Z', timestamp'2026-01-01 00:00:00Z')",
                "u > -1S and u < 300S",
                "u in (255S, 256S)",
                "N = 7",
                "b > false",
                "s = cast(x'ff' as string) or s >= ''",
                "n in (7, null)",
                "n <=> 7")) {
            assertThat(texts(ours.where(condition)))
                    .as(condition)
                    .containsExactlyInAnyOrderElementsOf(texts(cached.where(condition)));
        }
    }

    @Test
    void aFilterThatSkipsFilesChangesNoType() throws IOException {
        write("t/day=1/a.csv", "id,code\n1,7\n");
        write("t/day=2/a.csv", "id,code,late\n2,x7,1\n");
        Dataset<Row> rows = sluice().option("filePathColumn", "file").load(here("t"));

        assertThat(texts(rows.where("day = 1").select("code", "late"))).containsExactly("[7,null]");
        assertThat(texts(rows.where("late is null").select("day"))).containsExactly("[1]");
        assertThat(texts(rows.where(rows.col("file").equalTo(here("t/day=2/a.csv")))
                        .select("id")))
                .containsExactly("[2]");
        assertThat(texts(rows.select("file"))).hasSize(2);
    }

    @Test
    void aPathIntoAStructIsAColumnLikeAnyOther() throws IOException {
        write("a.jsonl", "{\"id\":1,\"in\":{\"user\":\"a\",\"n\":2}}\n");
        Dataset<Row> rows = sluice().option("columnsToRead", "id,in.user").load(here("a.jsonl"));
        String user = "`" + rows.columns()[1] + "`";

        assertThat(texts(rows.where(user + " = 'a'").select(user))).containsExactly("[a]");
        assertThat(texts(sluice().load(here("a.jsonl")).selectExpr("`in`.n"))).containsExactly("[2]");
    }

    @Test
    void typesThatSparkLacksWidenWithoutLoss() throws IOException {
        Path json = Files.writeString(dir.resolve("types.jsonl"), """
                {"a":255,"b":65535,"c":4294967295,"d":18446744073709551615,"h":0.333251953125,"ns":"2026-01-01T00:00:00.000000001","ms":"2026-01-01T00:00:00.5Z",\
                "id":"00000000-0000-0000-0000-000000000001","money":12.5,"pixels":[[1,200],[3,4]],"pose":{"x":null,"tags":["a"]},"counts":{"k":1},"none":null}
                {}
                """);
        Dataset<Row> rows = sluice().option(
                        "dtypes",
                        "a=uint8,b=uint16,c=uint32,d=uint64,h=float16,ns=timestamp[ns],ms=timestamp[ms, UTC],id=uuid,money=decimal(5, 2),pixels=list<uint8[2]>,counts=map<string, int32>")
                .load(json.toString());

        assertThat(rows.schema().catalogString())
                .isEqualTo(
                        "struct<a:smallint,b:int,c:bigint,d:decimal(20,0),h:float,ns:bigint,ms:timestamp,id:string,money:decimal(5,2),"
                                + "pixels:array<array<smallint>>,pose:struct<x:void,tags:array<string>>,counts:map<string,int>,none:void>");
        assertThat(rows.schema().apply("ns").metadata().getString("sluice:type"))
                .isEqualTo("timestamp[ns]");
        assertThat(rows.toJSON().collectAsList()).containsExactly("""
                {"a":255,"b":65535,"c":4294967295,"d":18446744073709551615,"h":0.33325195,"ns":1767225600000000001,"ms":"2026-01-01T00:00:00.500Z",\
                "id":"00000000-0000-0000-0000-000000000001","money":12.50,"pixels":[[1,200],[3,4]],"pose":{"tags":["a"]},"counts":{"k":1}}""", "{}");
    }

    @Test
    void aDecimalTooWideForSparkIsRefusedByName() throws IOException {
        String trips = Inputs.trips(dir, 3, "");

        assertThatThrownBy(
                        () -> sluice().option("dtypes", "fare=decimal(50, 2)").load(trips))
                .hasMessageContainingAll("'fare'", "decimal(50, 2)", "38 digits");
    }

    @Test
    void anExecutorsErrorNamesTheFileAndLine() throws IOException {
        String trips = Inputs.trips(dir, 100, "1,card,2,extra\n");

        assertThatThrownBy(() -> sluice().option("numShards", 4).load(trips))
                .isInstanceOf(DataException.class)
                .hasMessageContainingAll("trips.csv", "102", "expected 3 fields");
    }

    @Test
    void aFailedJobPublishesNothing() throws IOException {
        Pipeline failing = Sluice.read(Inputs.trips(dir, 300, ""), ReadOptions.numShards(4))
                .cast("id", Type.UINT8);

        assertThatThrownBy(() -> failing.writeOn(SparkCluster.of(spark), dir + "/out/"))
                .isInstanceOf(DataException.class)
                .hasMessageContainingAll("trips.csv", "256");
        assertThat(dir.toFile().list()).containsExactly("trips.csv");
    }

    @Test
    void aCallbackThatCannotBeShippedIsExplained() throws IOException {
        Pipeline local = Sluice.read(Inputs.trips(dir, 3, "")).filter(row -> true);

        assertThatThrownBy(() -> local.writeOn(SparkCluster.of(spark), dir + "/out/"))
                .hasMessageContaining("Serializable");
        assertThat(dir.toFile().list()).containsExactly("trips.csv");
    }

    @Test
    void credentialsShowInNoPlan() throws IOException {
        Dataset<Row> trips = sluice().option("storageOptions", "hfToken=hush-hush")
                .load(Inputs.trips(dir, 3, ""))
                .where("id > 0");

        assertThat(trips.count()).isEqualTo(2);
        assertThat(trips.queryExecution()
                        + trips.queryExecution().explainString(ExplainMode.fromString("formatted"))
                        + trips.rdd().toDebugString())
                .contains("trips.csv")
                .doesNotContain("hush");
    }
}
