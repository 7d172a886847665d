package io.sluice.writer.parquet;

import static io.sluice.writer.parquet.Outputs.filesIn;
import static io.sluice.writer.parquet.Outputs.pipelineOf;
import static io.sluice.writer.parquet.Outputs.query;
import static io.sluice.writer.parquet.Outputs.readWithParquetJava;
import static io.sluice.writer.parquet.Outputs.settings;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.sluice.OptionException;
import io.sluice.Pipeline;
import io.sluice.Sluice;
import io.sluice.WriteResult;
import io.sluice.data.Block;
import io.sluice.data.Column;
import io.sluice.data.Field;
import io.sluice.data.Schema;
import io.sluice.data.Type;
import io.sluice.expr.Expr;
import io.sluice.writer.parquet.ParquetWriteOptions.Codec;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class ShardsTest {
    @TempDir
    Path dir;

    private static Pipeline numbers(int count) {
        return Sluice.fromRows(
                IntStream.range(0, count).mapToObj(n -> Map.of("n", n)).toList(), Field.of("n", Type.INT32));
    }

    @CanIgnoreReturnValue
    private WriteResult write(Pipeline rows, String output, String options) {
        return rows.writeParquet(dir + "/" + output, settings(options));
    }

    private List<Long> shardRows(WriteResult result) {
        return result.files().stream().map(file -> Sluice.read(file).count()).toList();
    }

    @ParameterizedTest
    @CsvSource({"10,4 4 2", "8,4 4", "1,1", "0,0"})
    void shardsHaveExactlySoManyRowsInOrder(int rows, String sizes) throws SQLException {
        WriteResult result = write(numbers(rows), "out/", "shardSize=4");
        assertThat(shardRows(result).stream().map(String::valueOf).collect(joining(" ")))
                .isEqualTo(sizes);
        assertThat(result.files().get(0)).endsWith("/out/part-00000.parquet");
        assertThat(query("select n from ?", dir.resolve("out/*.parquet")))
                .isEqualTo(IntStream.range(0, rows).mapToObj(String::valueOf).toList());
    }

    @Test
    void aShardEndsWithTheRowGroupThatTakesItPastItsSize() {
        Column zeros = Column.wrap(Type.INT8, 2_200_000, new byte[2_200_000]);
        Pipeline rows = pipelineOf(Block.of(Schema.of(Field.of("n", Type.INT8)), zeros));
        assertThat(shardRows(write(rows, "small/", "shardBytes=1"))).containsExactly(1_048_576L, 1_048_576L, 102_848L);
        assertThat(shardRows(write(rows, "default/", ""))).containsExactly(2_200_000L);
    }

    @ParameterizedTest
    @EnumSource(Codec.class)
    void parquetJavaReadsEachCodecAndDuckDbItsFooterKeys(Codec codec) throws Exception {
        Path file = dir.resolve("a.parquet");
        numbers(3)
                .writeParquet(
                        file,
                        ParquetWriteOptions.compression(codec),
                        ParquetWriteOptions.footer("a", "1=2, 3"),
                        ParquetWriteOptions.footer("b", ""));
        assertThat(readWithParquetJava(file))
                .extracting(row -> row.getInteger("n", 0))
                .containsExactly(0, 1, 2);
        assertThat(query("select decode(key) || ':' || decode(value) from parquet_kv_metadata(?)", file))
                .contains("a:1=2, 3", "b:", "sluice.layout:plain", "sluice.format_version:1");
    }

    @Test
    void allShardsDeclarePlainListsIfOneHoldsANull() {
        Type pair = Type.fixedList(Type.INT32, 2);
        Block block = Block.of(
                Schema.of(Field.of("p", pair)), Column.of(pair, Arrays.asList(List.of(1, 2), null, List.of(3, 4))));
        for (String file : write(pipelineOf(block), "out/", "shardSize=1 sidecar validateRoundTrip")
                .files()) {
            assertThat(Sluice.read(file).schema()).hasToString("p: list<int32>");
        }
        assertThat(Sluice.read(dir.resolve("out")).check()).isEqualTo(3);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            a.parquet | shardSize=4                     | needs a folder
            a.parquet | partitionBy=n                   | needs a folder
            a.parquet | summary                         | needs a folder
            out/      | labels=n                        | --labels belongs to the features layout
            out/      | layout=features maxRejects=0    | belongs to the examples layout
            out/      | layout=features labels=n metadata=n | named twice
            out/      | compression=gzip compressionLevel=10 | gzip 1 to 9
            out/      | layout=examples compressionLevel=3 | does not go with snappy
            out/      | footer=sluice.layout=x          | own
            out/      | footer=a=1 footer=a=2           | given twice
            out/      | shardSise=4                     | did you mean
            """)
    void badOptionsAreRefusedBeforeAnyFileIsTouched(String output, String options, String message) {
        assertThatThrownBy(() -> write(Sluice.read(dir + "/absent"), "new/" + output, options))
                .isInstanceOf(OptionException.class)
                .hasMessageContaining(message);
        assertThat(dir).isEmptyDirectory();
    }

    @Test
    void replacesAnEmptyFolderFreelyADatasetWhenAskedAndAnythingElseNever() throws IOException {
        Files.createDirectory(dir.resolve("out"));
        write(numbers(3), "out/", "shardSize=1 sidecar summary");
        assertThatThrownBy(() -> write(numbers(1), "out/", "")).hasMessageContaining("--overwrite");
        write(numbers(1), "out/", "overwrite");
        assertThat(filesIn(dir)).containsOnlyKeys("out/part-00000.parquet");

        Files.writeString(dir.resolve("out/notes.txt"), "mine");
        Map<String, String> before = filesIn(dir);
        assertThatThrownBy(() -> write(numbers(2), "out/", "overwrite")).hasMessageContaining("'notes.txt'");
        assertThat(filesIn(dir)).isEqualTo(before);
    }

    @ParameterizedTest
    @ValueSource(strings = {"sidecar", "summary"})
    void readMissesAListedShard(String manifest) throws IOException {
        write(numbers(6).withColumn("k", Expr.parse("n % 2")), "out/", "partitionBy=k shardSize=1 " + manifest);
        Files.delete(dir.resolve("out/k=1/part-00001.parquet"));

        for (String input : List.of("", "out", "out/k=1")) {
            assertThatThrownBy(() -> Sluice.read(dir.resolve(input)).count())
                    .hasMessageContainingAll("k=1/part-00001.parquet", "missing");
        }
        assertThat(Sluice.read(dir.resolve("out/k=0")).count()).isEqualTo(3);
    }

    @ParameterizedTest
    @ValueSource(strings = {"sidecar", "summary"})
    void checkNamesAShardThatIsChangedMissingOrUnlisted(String manifest) throws IOException {
        write(numbers(6), "out/", "shardSize=2 " + manifest);
        Path first = dir.resolve("out/part-00000.parquet");
        Path second = dir.resolve("out/part-00001.parquet");
        Pipeline read = Sluice.read(dir.resolve("out"));
        assertThat(read.check()).isEqualTo(6);

        Path extra = Files.copy(first, dir.resolve("out/part-00009.parquet"));
        assertThatThrownBy(read::check).hasMessageContaining("part-00009.parquet: it is not listed");
        Files.move(extra, second, StandardCopyOption.REPLACE_EXISTING);
        assertThatThrownBy(read::check).hasMessageContaining("part-00001.parquet: it has changed");
        Files.delete(second);
        assertThatThrownBy(read::check).hasMessageContaining("part-00001.parquet: it is missing");
        Files.delete(dir.resolve(manifest.equals("sidecar") ? "out.metadata.yaml" : "out/_metadata"));
        assertThat(read.materialize()).as("reading needs no manifest").hasSize(4);
    }

    @Test
    void checkHoldsOneFileToItsSidecarAndNoticesACutOne() throws IOException {
        write(numbers(2), "a.parquet", "sidecar");
        write(numbers(3), "b.parquet", "");
        Path sidecar = Files.copy(dir.resolve("a.parquet.metadata.yaml"), dir.resolve("b.parquet.metadata.yaml"));
        assertThat(Sluice.read(dir.resolve("a.parquet")).check()).isEqualTo(2);
        assertThatThrownBy(Sluice.read(dir.resolve("b.parquet"))::check)
                .hasMessageContaining("b.parquet: it has changed");
        Files.write(sidecar, Files.readAllLines(sidecar).subList(0, 5));
        assertThatThrownBy(Sluice.read(dir.resolve("b.parquet"))::check)
                .hasMessageContaining("b.parquet.metadata.yaml: its shards");
    }
}
