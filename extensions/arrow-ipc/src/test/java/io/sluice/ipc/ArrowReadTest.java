package io.sluice.ipc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.sluice.Pipeline;
import io.sluice.ReadOptions;
import io.sluice.Setting;
import io.sluice.Sluice;
import io.sluice.data.Field;
import io.sluice.data.Row;
import io.sluice.data.Schema;
import java.io.IOException;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The fixtures are those of {@code make_fixtures.py}. */
class ArrowReadTest {
    static final Path FIXTURES = Path.of("src/test/resources");

    @TempDir
    Path dir;

    static List<Path> readable() throws IOException {
        try (Stream<Path> files = Files.list(FIXTURES.resolve("read"))) {
            return files.filter(file -> !file.toString().endsWith(".expected"))
                    .sorted()
                    .toList();
        }
    }

    private static Pipeline read(String name, Setting... settings) {
        return Sluice.read(FIXTURES.resolve(name), settings);
    }

    private static void assertHasRowsOf(Path fixture, Pipeline read) throws IOException {
        ObjectMapper json = new ObjectMapper();
        List<String> expected = Files.readAllLines(Path.of(fixture + ".expected"));
        List<Row> rows = read.materialize();
        assertThat(rows).hasSameSizeAs(expected);
        for (int row = 0; row < rows.size(); row++) {
            assertThat(json.readTree(rows.get(row).toString())).isEqualTo(json.readTree(expected.get(row)));
        }
        assertThat(read.count()).isEqualTo(expected.size());
    }

    @ParameterizedTest
    @MethodSource("readable")
    void givesWhatPyarrowDoesFromAnyRow(Path file) throws IOException {
        for (int rows : List.of(1, 5, 1000)) {
            assertHasRowsOf(file, Sluice.read(file, ReadOptions.batchSize(rows)));
        }
    }

    @ParameterizedTest
    @MethodSource("readable")
    void isKnownByItsBytesAndReadInsideGzip(Path file) throws IOException {
        assertHasRowsOf(file, Sluice.read(Files.copy(file, dir.resolve("data"))));

        try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(dir.resolve("a.arrow.gz")))) {
            Files.copy(file, out);
        }
        assertHasRowsOf(file, Sluice.read(dir.resolve("a.arrow.gz")));
    }

    @Test
    void mapsTypesThatSluiceSpellsOtherwise() {
        Schema schema = read("read/plain.arrow").schema();

        assertThat(Stream.of("decimal32", "short256", "hundreds", "date64", "uuid", "large_list", "pair", "zoned"))
                .map(name -> schema.field(name).type().toString())
                .containsExactly(
                        "decimal(6, 2)",
                        "decimal(10, 2)",
                        "decimal(6, 0)",
                        "date",
                        "uuid",
                        "list<list<string>>",
                        "float32[2]",
                        "timestamp[ns, UTC]");
        assertThat(schema.field("category").metadata()).isEqualTo(Map.of(Field.DICTIONARY, "int32"));
        assertThat(read("int128.arrow").materialize().get(0).get("n"))
                .isEqualTo(new BigDecimal(BigInteger.TWO.pow(127).negate()));
    }

    @ParameterizedTest
    @CsvSource({"read/polars.arrow,size", "read/pandas.feather,size", "ordered.arrows,c"})
    void anOrderedCategoricalHasAllItsCategories(String file, String column) {
        assertThat(read(file).schema().field(column).categories()).contains(List.of("s", "m", "l"));
    }

    @Test
    void twoOrdersInOneStreamAreRefusedUnlessTheTypeIsStated() {
        assertThatThrownBy(read("reordered.arrows")::materialize).hasMessageContainingAll("'l < s'", "dtypes");
        assertThat(read("reordered.arrows", Setting.of("dtypes", "c=string")).materialize())
                .map(row -> row.get("c"))
                .containsExactly("s", "l");
    }

    @ParameterizedTest
    @ValueSource(strings = {"lacking.arrow", "lacking-v4.arrow"})
    void aTypeThatSluiceLacksSpoilsOnlyItsColumn(String file) {
        assertThatThrownBy(read(file)::materialize).hasMessageContainingAll("'s'", "union", "--columns");
        assertThatThrownBy(read(file, ReadOptions.columnsToRead("span"))::materialize)
                .hasMessageContaining("interval");
        assertThat(read(file, ReadOptions.columnsToRead("s.n", "last")).materialize())
                .map(Row::toString)
                .containsExactly("{\"s.n\":7,\"last\":\"y\"}", "{\"s.n\":8,\"last\":\"z\"}");
    }

    @Test
    void aNullInARequiredFieldIsReadOnlyWhenAsked() {
        assertThatThrownBy(read("required.arrow")::materialize).hasMessageContainingAll("'n'", "allNullable");
        assertThat(read("required.arrow", ArrowIpcOptions.allNullable()).materialize())
                .map(Row::toString)
                .containsExactly("{\"n\":1}", "{\"n\":null}");
    }

    @Test
    void featherV1IsNamed() {
        assertThatThrownBy(read("v1.feather")::count).hasMessageContaining("Feather V1");
    }

    @Test
    void linkedLz4BlocksOverTheLimitAreReadThroughATemporaryFile() {
        for (long limit : List.of(10_000L, 1L << 30)) {
            assertThat(read("linked.arrow", ReadOptions.MAX_CELL_BYTES.is(limit))
                            .materialize())
                    .map(row -> row.get("n"))
                    .isEqualTo(LongStream.range(0, 70_000)
                            .map(n -> n % 1000)
                            .boxed()
                            .toList());
        }
    }
}
