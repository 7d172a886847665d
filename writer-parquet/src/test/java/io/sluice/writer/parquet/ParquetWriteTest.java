package io.sluice.writer.parquet;

import static io.sluice.ReadOptions.batchSize;
import static io.sluice.expr.Expr.col;
import static io.sluice.writer.parquet.Outputs.pipelineOf;
import static io.sluice.writer.parquet.Outputs.query;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sluice.Cursor;
import io.sluice.OptionException;
import io.sluice.Pipeline;
import io.sluice.ReadOptions;
import io.sluice.Sluice;
import io.sluice.WriteOptions;
import io.sluice.data.Block;
import io.sluice.data.Column;
import io.sluice.data.Field;
import io.sluice.data.JsonLines;
import io.sluice.data.Schema;
import io.sluice.data.Type;
import io.sluice.writer.parquet.ParquetWriteOptions.Codec;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class ParquetWriteTest {
    @TempDir
    Path dir;

    private static String text(Pipeline pipeline) {
        StringBuilder lines = new StringBuilder();
        try (Cursor<Block> blocks = pipeline.blocks()) {
            blocks.forEachRemaining(block -> lines.append(new String(JsonLines.encode(block), UTF_8)));
        }
        return lines.toString();
    }

    @ParameterizedTest
    @EnumSource(Codec.class)
    void everyScalarTypeComesBack(Codec codec) {
        Block block = new RandomTables(codec.name().hashCode())
                .block(RandomTables.SCALARS.stream().map(Type::parse).toList(), 10_000)
                .slice(3, 9_999);
        Path file = dir.resolve("a.parquet");

        assertThat(pipelineOf(block)
                        .writeParquet(file, ParquetWriteOptions.compression(codec))
                        .rows())
                .isEqualTo(block.rowCount());

        assertThat(Sluice.read(file).schema().fields()).isEqualTo(block.schema().fields());
        assertThat(text(Sluice.read(file))).isEqualTo(text(pipelineOf(block)));
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10})
    void nestedTypesComeBackTwice(int seed) {
        RandomTables tables = new RandomTables(seed);
        Block block = tables.block(
                        Stream.generate(() -> tables.nestedType(3)).limit(6).toList(), 700)
                .slice(seed, 700);

        pipelineOf(block).writeParquet(dir.resolve("a.parquet"));
        Sluice.read(dir.resolve("a.parquet"), batchSize(97)).writeParquet(dir.resolve("b.parquet"));

        assertThat(text(Sluice.read(dir.resolve("b.parquet")))).isEqualTo(text(pipelineOf(block)));
    }

    @Test
    void writesTheSameBytesWithOneTwoAndSevenWorkers() throws Exception {
        List<Type> types = Stream.of("int64", "int16", "float32", "boolean", "list<int8>", "string")
                .map(Type::parse)
                .toList();
        Path source = dir.resolve("source.parquet");
        pipelineOf(new RandomTables(4).block(types, 1_100_000)).writeParquet(source);

        for (int workers : List.of(1, 2, 7)) {
            Sluice.read(source).workers(workers).writeParquet(dir.resolve(workers + ".parquet"));
            assertThat(Files.mismatch(dir.resolve("1.parquet"), dir.resolve(workers + ".parquet")))
                    .isEqualTo(-1);
        }
        assertThat(query(
                        "select row_group_num_rows from parquet_metadata(?) where column_id = 0",
                        dir.resolve("7.parquet")))
                .containsExactly("1048576", "51424");
    }

    @Test
    void duckDbReadsTheValuesWhenADictionaryIsGivenUpHalfway() throws SQLException {
        int rows = 600_000;
        List<Long> numbers = LongStream.range(0, rows)
                .map(row -> row < rows / 2 ? row % 5 : row)
                .boxed()
                .toList();
        Column plain = Column.of(Type.INT64, numbers);
        Path file = dir.resolve("a.parquet");

        pipelineOf(Block.of(
                        Schema.of(Field.of("n", Type.INT64), Field.of("s", Type.STRING)),
                        plain,
                        plain.cast(Type.STRING)))
                .writeParquet(file);

        assertThat(query(
                        "select count(*) from read_parquet(?, file_row_number = true) where s = n::varchar and n = if(file_row_number < 300000, file_row_number % 5, file_row_number)",
                        file))
                .containsExactly("600000");
        assertThat(query("select encodings from parquet_metadata(?)", file))
                .allMatch(encodings -> encodings.contains("RLE_DICTIONARY"));
        assertThat(Sluice.read(file, ReadOptions.filter(col("s").eq("599999").and(col("n").gt(5))))
                        .count())
                .isEqualTo(1);
    }

    @ParameterizedTest
    @ValueSource(strings = {"int32", "int64", "timestamp[s]"})
    void aLargeDictionaryComesBack(String type) throws SQLException {
        List<Long> numbers =
                LongStream.range(0, 400_000).map(row -> row / 4 * 7919).boxed().toList();
        Column column = Column.of(Type.INT64, numbers).cast(Type.parse(type));
        Block block = Block.of(Schema.of(Field.of("n", column.type())), column);
        Path file = dir.resolve("a.parquet");

        pipelineOf(block).writeParquet(file);

        assertThat(query("select data_page_offset - dictionary_page_offset > 100000 from parquet_metadata(?)", file))
                .containsExactly("true");
        assertThat(text(Sluice.read(file))).isEqualTo(text(pipelineOf(block)));
    }

    @ParameterizedTest
    @CsvSource({"ZSTD, 4000, false", "ZSTD, 2000, true", "NONE, 4000, true"})
    void aShortChunkOfManyDistinctNumbersIsLeftToTheCodec(Codec codec, int distinct, boolean isIndexed)
            throws SQLException {
        List<Long> numbers =
                LongStream.range(0, 8_000).map(row -> row % distinct).boxed().toList();
        Path file = dir.resolve("a.parquet");

        pipelineOf(Block.of(Schema.of(Field.of("n", Type.INT64)), Column.of(Type.INT64, numbers)))
                .writeParquet(file, ParquetWriteOptions.compression(codec));

        assertThat(query("select encodings like '%DICTIONARY%' from parquet_metadata(?)", file))
                .containsExactly(String.valueOf(isIndexed));
    }

    @Test
    void distantRepeatsThatFollowNoiseAreStillFound() throws IOException {
        int pageRows = 1 << 17;
        List<Double> noise = new Random(3).doubles(pageRows).boxed().toList();
        List<Double> repeats = IntStream.range(0, pageRows)
                .mapToObj(row -> noise.get(row % (pageRows / 8)))
                .toList();
        Schema schema = Schema.of(Field.of("x", Type.FLOAT64));
        Column pages = Column.of(
                Type.FLOAT64,
                IntStream.range(0, 24)
                        .boxed()
                        .flatMap(page -> (page == 0 ? noise : repeats).stream())
                        .toList());
        Path file = dir.resolve("a.parquet");

        pipelineOf(Block.of(schema, pages)).writeParquet(file, ParquetWriteOptions.validateRoundTrip());

        // Nine pages of noise's size, and fifteen of an eighth of that.
        assertThat(Files.size(file)).isLessThan(11 << 20);
    }

    @Test
    void duckDbSeesNestedValuesTrueBoundsAndFooterKeys() throws SQLException {
        record Sample(long u, double x, String s, List<List<String>> l) {}
        List<Sample> samples = List.of(
                new Sample(1, Double.NaN, "é".repeat(900), List.of(List.of(), Arrays.asList("a", null))),
                new Sample(4_000_000_000L, -2.5, "a", null),
                new Sample(7, 1.5, null, List.of()));
        Path file = dir.resolve("a.parquet");

        Sluice.fromRows(samples, Field.of("u", Type.UINT32)).writeParquet(file);

        assertThat(query("select l::varchar from ?", file)).containsExactly("[[], [a, NULL]]", null, "[]");
        assertThat(query(
                        "select concat_ws(' ', stats_min_value, stats_max_value, stats_null_count, compression) from parquet_metadata(?) where column_id < 3",
                        file))
                .containsExactly("1 4000000000 0 ZSTD", "0 ZSTD", "a " + "é".repeat(31) + "ê 1 ZSTD");
        assertThat(query("select decode(key) from parquet_kv_metadata(?)", file))
                .containsExactlyInAnyOrder("ARROW:schema", "sluice.format_version", "sluice.layout");
        assertThat(ParquetWriteOptions.DEFAULT_ZSTD_LEVEL).isEqualTo(3);
    }

    @Test
    void singlesWithNanHaveNoBoundsAndOthersCoverBothZeros() throws SQLException {
        record Singles(float plain, float holed, float zero) {}
        Path file = dir.resolve("a.parquet");

        Sluice.fromRows(List.of(new Singles(-1.5f, Float.NaN, 0f), new Singles(-7f, 2f, 0f), new Singles(3f, -4f, 0f)))
                .writeParquet(file);

        assertThat(query("select concat_ws(' ', stats_min_value, stats_max_value) from parquet_metadata(?)", file))
                .containsExactly("-7.0 3.0", "", "-0.0 0.0");
    }

    @Test
    void filterFindsRowsInPagesOfOnlyNan() {
        List<Double> values = IntStream.range(0, 400_000)
                .mapToObj(row -> row < 300_000 ? Double.NaN : 1.0)
                .toList();
        Column mixed = Column.of(Type.FLOAT64, values);
        Path file = dir.resolve("a.parquet");

        pipelineOf(Block.of(
                        Schema.of(Field.of("some", Type.FLOAT64), Field.of("all", Type.FLOAT64)),
                        mixed,
                        mixed.take(new int[400_000])))
                .writeParquet(file);

        assertThat(Sluice.read(
                                file,
                                ReadOptions.filter(
                                        col("some").ne(1).and(col("all").isNotNull())))
                        .count())
                .isEqualTo(300_000);
    }

    @Test
    void keepsFieldMetadataAndFixedLengthsUnlessAListIsNull() {
        Type pair = Type.fixedList(Type.FLOAT32, 2);
        Field image = Field.of("whole", pair).withMetadata(Field.ASSET, "image");
        Column whole = Column.of(pair, List.of(List.of(1f, 2f)));

        pipelineOf(Block.of(Schema.of(image, Field.of("holed", pair)), whole, Column.nulls(pair, 1)))
                .writeParquet(dir.resolve("a.parquet"));

        assertThat(Sluice.read(dir).schema().fields())
                .containsExactly(image, Field.of("holed", Type.list(Type.FLOAT32)));
    }

    @Test
    void noRowsGiveAFileWithTheSchema() {
        Sluice.fromRows(List.of(), Field.of("n", Type.INT8)).writeParquet(dir.resolve("a.parquet"));

        assertThat(Sluice.read(dir).schema()).hasToString("n: int8");
        assertThat(Sluice.read(dir).check()).isZero();
    }

    @Test
    void failedWriteKeepsTheOldFileAndLeavesNothingElse() throws IOException {
        Path file = Files.writeString(dir.resolve("a.parquet"), "old");
        Pipeline failing = Sluice.fromRows(IntStream.range(0, 70_000)
                        .mapToObj(row -> Map.of("n", row == 69_999 ? -1 : row))
                        .toList())
                .cast("n", Type.UINT32);
        Block broken = Block.of(Schema.of(Field.of("n", Type.INT8).withNullable(false)), Column.nulls(Type.INT8, 1));

        assertThatThrownBy(() -> failing.writeParquet(file)).hasMessageContaining("--overwrite");
        assertThatThrownBy(() -> failing.writeParquet(file, WriteOptions.overwrite()))
                .hasMessageContaining("-1 does not fit");
        assertThatThrownBy(() -> pipelineOf(broken).writeParquet(file, WriteOptions.overwrite()))
                .hasMessageContaining("declared not null");
        assertThatThrownBy(() -> failing.writeParquet(
                        file, ParquetWriteOptions.compression(Codec.SNAPPY), ParquetWriteOptions.compressionLevel(3)))
                .isInstanceOf(OptionException.class);

        assertThat(file).hasContent("old");
        assertThat(dir.toFile().list()).containsExactly("a.parquet");
    }
}
