package io.sluice.cli;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sluice.Pipeline;
import io.sluice.ReadOptions;
import io.sluice.Sluice;
import io.sluice.WriteOptions;
import io.sluice.WriteResult;
import io.sluice.data.Row;
import io.sluice.data.Type;
import io.sluice.expr.Expr;
import io.sluice.lens.Chunks;
import io.sluice.lens.DeriveLens;
import io.sluice.lens.OutputMode;
import io.sluice.lens.TableOptions;
import io.sluice.spi.Cluster;
import io.sluice.testkit.RepeatingCluster;
import io.sluice.writer.parquet.ParquetWriteOptions;
import java.io.IOException;
import java.io.Serializable;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ClusterWriteTest {
    private static final int ROWS = 300;
    private final Cluster cluster = new RepeatingCluster();

    @TempDir
    Path dir;

    private String output(String name) {
        return dir.resolve(name) + "/";
    }

    private Pipeline table(String lastLine) throws IOException {
        String rows = IntStream.range(0, ROWS)
                .mapToObj(row -> row + "," + "abc".charAt(row % 3) + ",r1," + row + ",1,2\n")
                .collect(joining());
        Path file = Files.writeString(dir.resolve("in.csv"), "id,kind,robot,A_x,A_y,A_z\n" + rows + lastLine);
        return Sluice.read(file, ReadOptions.numShards(4));
    }

    @Test
    void repeatedTasksGiveTheRowsOfALocalRunOnceAndInOrder() throws IOException {
        Pipeline pipeline = table("")
                .filter(Expr.col("id").gt(99))
                .withColumn("twice", Expr.col("id").times(2))
                .drop("robot");

        WriteResult result = pipeline.writeOn(
                cluster,
                output("out"),
                ParquetWriteOptions.shardSize(50),
                ParquetWriteOptions.sidecar(true),
                ParquetWriteOptions.validateRoundTrip());

        assertThat(result.rows()).isEqualTo(200);
        assertThat(Sluice.read(output("out")).materialize()).isEqualTo(pipeline.materialize());
        assertThat(Sluice.read(output("out")).check()).isEqualTo(200);
        assertThat(dir.toFile().list()).containsExactlyInAnyOrder("in.csv", "out", "out.metadata.yaml");
    }

    @Test
    void aValueInTheLastShardDecidesTheTypeInEveryPart() throws IOException {
        WriteResult result = table("0.5,a,r1,0,0,0\n").writeOn(cluster, output("out"));

        assertThat(result.files())
                .hasSize(4)
                .allSatisfy(file -> assertThat(
                                Sluice.read(file).schema().field("id").type())
                        .isEqualTo(Type.FLOAT64));
    }

    @Test
    void partitionsGatherThePartsOfEveryTask() throws IOException {
        table("").writeOn(cluster, output("out"), ParquetWriteOptions.partitionBy("kind"));

        assertThat(Sluice.read(output("out/kind=b")).stream().map(row -> row.getLong("id")))
                .isEqualTo(LongStream.range(0, 100).mapToObj(row -> 3 * row + 1).toList());
    }

    @Test
    void maxRowsCountsAcrossShards() throws IOException {
        table("");

        assertThat(Sluice.read(dir.resolve("in.csv"), ReadOptions.numShards(4), ReadOptions.maxRows(100))
                        .writeOn(cluster, output("out"))
                        .rows())
                .isEqualTo(100);
    }

    @Test
    void noRowsLeaveOneFileWithTheColumns() throws IOException {
        Pipeline none = table("").filter(Expr.col("id").lt(0));

        assertThat(none.writeOn(cluster, output("out")).files()).hasSize(1);
        assertThat(Sluice.read(output("out")).schema().fields())
                .isEqualTo(none.schema().fields());
    }

    @Test
    void aSerializableCallbackRuns() throws IOException {
        Pipeline mapped = table("").map((Function<Row, Object> & Serializable)
                row -> Map.of("label", row.getString("kind") + row.getLong("id")));

        mapped.writeOn(cluster, output("out"));

        assertThat(Sluice.read(output("out")).materialize()).isEqualTo(mapped.materialize());
    }

    @Test
    void aFailedTaskKeepsTheOldOutputAndLeavesNothingElse() throws IOException {
        table("").writeOn(cluster, output("out"));
        Pipeline failing = table("").filter((Predicate<Row> & Serializable) row -> 1 / row.getLong("id") >= 0);

        assertThatThrownBy(() -> failing.writeOn(cluster, output("out"), WriteOptions.overwrite()))
                .isInstanceOf(RuntimeException.class);

        assertThat(Sluice.read(output("out")).count()).isEqualTo(ROWS);
        assertThat(dir.toFile().list()).containsExactlyInAnyOrder("in.csv", "out");
    }

    @Test
    void whatOnlyOneMachineCanDoIsRefusedBeforeAnythingIsWritten() throws IOException {
        Pipeline table = table("");

        assertThatThrownBy(() -> table.writeOn(cluster, dir + "/one.parquet"))
                .hasMessageContaining("end the output in /");
        assertThatThrownBy(() -> table.writeOn(cluster, dir + "/one.jsonl"))
                .hasMessageContaining("end the output in /");
        assertThatThrownBy(() -> table.writeOn(cluster, output("out"), ParquetWriteOptions.resume()))
                .hasMessageContaining("leave resume out");
        assertThat(dir.toFile().list()).containsExactly("in.csv");
    }

    @Test
    void chunksAreThoseOfALocalRunWithRowsNumberedAcrossShards() throws IOException {
        Chunks.Shaping shaping = rows -> Chunks.stream(
                        rows, TableOptions.defaults().staticColumns("robot"))
                .lenses(
                        List.of(DeriveLens.of("data").outputEntity("/pose").toTranslation("x", "y", "z")),
                        OutputMode.FORWARD_UNMATCHED);

        Chunks.writeOn(cluster, table(""), shaping, output("many"));
        shaping.apply(table("")).write(output("one"));

        List<String> printed =
                Run.of("chunks", output("many")).out().lines().sorted().toList();
        assertThat(printed)
                .hasSize(3 * ROWS + 1)
                .isEqualTo(
                        Run.of("chunks", output("one")).out().lines().sorted().toList());
    }

    @Test
    void aStaticColumnThatDiffersBetweenShardsIsAnError() throws IOException {
        Files.writeString(dir.resolve("a.csv"), "robot,x\nr1,1\n");
        Files.writeString(dir.resolve("b.csv"), "robot,x\nr2,2\n");
        Pipeline table = Sluice.read(dir + "/*.csv", ReadOptions.numShards(2));

        assertThatThrownBy(() -> Chunks.writeOn(
                        cluster,
                        table,
                        rows -> Chunks.stream(rows, TableOptions.defaults().staticColumns("robot")),
                        output("out")))
                .hasMessageContaining("differs between shards");
        assertThat(dir.toFile().list()).containsExactlyInAnyOrder("a.csv", "b.csv");
    }
}
