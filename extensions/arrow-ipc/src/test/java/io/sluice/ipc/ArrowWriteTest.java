package io.sluice.ipc;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.primitives.Bytes;
import io.sluice.FileOptions;
import io.sluice.Pipeline;
import io.sluice.ReadOptions;
import io.sluice.Setting;
import io.sluice.Sluice;
import io.sluice.WriteResult;
import io.sluice.data.Bits;
import io.sluice.data.Block;
import io.sluice.data.Field;
import io.sluice.data.Row;
import io.sluice.data.Type;
import io.sluice.expr.Expr;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class ArrowWriteTest {
    @TempDir
    Path dir;

    private Pipeline copy(Pipeline rows, String name, Setting... settings) {
        rows.write(dir + "/" + name, settings);
        return Sluice.read(dir.resolve(name));
    }

    private static Pipeline fixture(String name, Setting... settings) {
        return Sluice.read(ArrowReadTest.FIXTURES.resolve("read").resolve(name), settings);
    }

    private record Wide(long id, String text, List<Integer> list) {}

    private static Pipeline many(int count) {
        return Sluice.fromRows(IntStream.range(0, count)
                .mapToObj(n -> new Wide(n, "é".repeat(n % 150), Collections.nCopies(n % 3, n)))
                .toList());
    }

    @ParameterizedTest
    @MethodSource("io.sluice.ipc.ArrowReadTest#readable")
    void everyFormKeepsValuesTypesAndMetadata(Path file) {
        Pipeline rows = Sluice.read(file, ReadOptions.batchSize(5));
        Setting zstd = ArrowIpcWriteOptions.compression(ArrowIpcWriteOptions.Codec.ZSTD);

        for (Pipeline copy : List.of(
                copy(rows, "a.arrow", FileOptions.validateRoundTrip()),
                copy(rows, "a.feather"),
                copy(rows, "a.arrows", zstd, ArrowIpcWriteOptions.compressionLevel(9)))) {
            assertThat(copy.materialize()).isEqualTo(rows.materialize());
            assertThat(copy.schema()).isEqualTo(rows.schema());
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"arrow", "feather"})
    void largeBatchesDoNotDependOnBlocksOrWorkers(String suffix) {
        Pipeline rows = many(100_000);
        Pipeline first = copy(rows.workers(1), "first." + suffix);
        Pipeline second = copy(
                Sluice.read(dir.resolve("first." + suffix), ReadOptions.batchSize(777))
                        .workers(4),
                "second." + suffix);

        assertThat(dir.resolve("second." + suffix)).hasSameBinaryContentAs(dir.resolve("first." + suffix));
        assertThat(second.workers(4).materialize().equals(rows.materialize())).isTrue();
        assertThat(first.count()).isEqualTo(100_000);
    }

    @Test
    void aProjectionReadsOnlyItsBuffers() throws IOException {
        Pipeline unused = copy(many(1000), "a.arrow");
        byte[] bytes = Files.readAllBytes(dir.resolve("a.arrow"));
        bytes[Bytes.indexOf(bytes, "éééééé".getBytes(UTF_8))] = -1;
        Path damaged = Files.write(dir.resolve("a.arrow"), bytes);

        assertThat(Sluice.read(damaged).select("id", "list").materialize()).hasSize(1000);
        assertThatThrownBy(Sluice.read(damaged)::materialize).hasMessageContaining("column 'text'");
    }

    @Test
    void aValueUnderANullIsNotWritten() throws IOException {
        Pipeline masked = Sluice.fromRows(List.of(Map.of("s", "public"), Map.of("s", "a secret")))
                .mapTable(block -> Block.of(
                        block.schema(), block.column(0).withValidity(Bits.of(block.rowCount(), row -> row == 0))));

        assertThat(copy(masked, "a.arrow").materialize())
                .map(row -> row.get("s"))
                .containsExactly("public", null);
        assertThat(Files.readString(dir.resolve("a.arrow"), ISO_8859_1))
                .contains("public")
                .doesNotContain("secret");
    }

    @ParameterizedTest
    @ValueSource(strings = {"a.arrow", "a.arrows"})
    void aDictionaryGrowsPastItsIndexesAndFromBatchToBatch(String name) {
        Field category = Field.of("c", Type.STRING).withMetadata(Field.DICTIONARY, "int8");
        Pipeline rows = Sluice.fromRows(
                        IntStream.range(0, 140_000)
                                .mapToObj(n -> Map.of("c", "v" + n / 4))
                                .toList(),
                        category)
                .filter(Expr.col("c").isNull().not());

        Pipeline copy = copy(rows, name);

        assertThat(copy.schema().field("c").metadata()).containsEntry(Field.DICTIONARY, "int32");
        assertThat(copy.materialize().equals(rows.materialize())).isTrue();
    }

    @Test
    void narrowIndexesAreKeptOnlyIfTheValuesFit() {
        Field category = Field.of("c", Type.STRING).withMetadata(Field.DICTIONARY, "int8");
        Map.of(128, "int8", 129, "int32").forEach((count, index) -> {
            Pipeline rows = Sluice.fromRows(
                    IntStream.range(0, count)
                            .mapToObj(n -> Map.of("c", "v" + n))
                            .toList(),
                    category);

            Pipeline copy = copy(rows, count + ".arrow");

            assertThat(copy.schema().field("c").metadata()).containsEntry(Field.DICTIONARY, index);
            assertThat(copy.materialize()).isEqualTo(rows.materialize());
        });
    }

    @Test
    void aRangeIndexThatIsStoredLosesItsMark() {
        Field index = Field.of("i", Type.INT64).withMetadata("sluice:range_index", "true");

        assertThat(copy(Sluice.fromRows(List.of(Map.of("i", 5L)), index), "a.arrow")
                        .schema()
                        .field("i")
                        .metadata())
                .isEmpty();
    }

    @Test
    void keysThatDescribeColumnsFollowThem() {
        Pipeline some =
                copy(fixture("pandas.feather").filter(Expr.col("n").gt(1)).select("size"), "a.arrow");

        assertThat(some.schema().metadata().get("pandas"))
                .contains("\"index_columns\":[]", "\"field_name\":\"size\"")
                .doesNotContain("\"field_name\":\"n\"");
        assertThat(some.schema().field("size").categories()).contains(List.of("s", "m", "l"));
    }

    @Test
    void partitionColumnsComeBackInTheirTypes() {
        Pipeline rows = Sluice.fromRows(List.of(Map.of("n", 1, "zip", "12")));
        rows.writeAs("arrow", dir + "/out/", FileOptions.partitionBy("zip"));

        assertThat(Sluice.read(dir.resolve("out")).materialize())
                .map(Row::toString)
                .containsExactly("{\"n\":1,\"zip\":\"12\"}");
    }

    @Test
    void aShardEndsNearItsSize() throws IOException {
        WriteResult result = many(5000).writeAs("arrow", dir + "/out/", FileOptions.shardBytes(100_000));

        assertThat(result.files()).hasSizeGreaterThan(5);
        for (String file : result.files()) {
            assertThat(Files.size(Path.of(file))).isLessThan(120_000);
        }
    }

    @Test
    void optionsThatContradictAreRefused() {
        Setting stream = ArrowIpcWriteOptions.ipcFormat(ArrowIpcWriteOptions.Format.STREAM);

        assertThatThrownBy(() -> copy(many(1), "a.feather", stream)).hasMessageContaining("ipcFormat");
        assertThatThrownBy(() -> copy(many(1), "a.feather", ArrowIpcWriteOptions.compressionLevel(2)))
                .hasMessageContaining("zstd");
        assertThat(dir).isEmptyDirectory();
    }
}
