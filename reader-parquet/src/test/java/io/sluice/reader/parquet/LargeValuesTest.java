package io.sluice.reader.parquet;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sluice.DataException;
import io.sluice.ReadOptions;
import io.sluice.Sluice;
import io.sluice.data.Block;
import io.sluice.data.BytesColumn;
import io.sluice.data.Column;
import io.sluice.data.FixedColumn;
import io.sluice.data.ListColumn;
import io.sluice.data.StructColumn;
import io.sluice.expr.Expr;
import io.sluice.spi.BadRow;
import io.sluice.spi.BlockStream;
import io.sluice.spi.ReadContext;
import io.sluice.spi.Shape;
import io.sluice.spi.Shard;
import io.sluice.spi.Source;
import io.sluice.spi.Workers;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntConsumer;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.apache.parquet.column.ParquetProperties.WriterVersion;
import org.apache.parquet.hadoop.example.ExampleParquetWriter;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Large pages, dictionaries and rows give the same blocks with any budget. */
class LargeValuesTest {
    private static final long AMPLE = 1L << 40;

    @TempDir
    Path folder;

    private record Budget(long memoryBudget, int count) implements Workers, ReadContext {
        @Override
        public <T> Task<T> submit(Supplier<T> work) {
            return work::get;
        }

        @Override
        public void forEach(int count, IntConsumer action) {
            IntStream.range(0, count).forEach(action);
        }

        @Override
        public int rowsWanted() {
            return 1000;
        }

        @Override
        public Workers workers() {
            return this;
        }

        @Override
        public void warn(String message) {
            throw new AssertionError(message);
        }

        @Override
        public void reject(BadRow row) {
            throw row.toException();
        }

        @Override
        public void skip(BadRow row) {
            throw row.toException();
        }

        @Override
        public void observe(Shape evidence) {}
    }

    private static List<Block> read(Path file, long budget) throws IOException {
        return read(file, new Budget(budget, 1));
    }

    private static List<Block> read(Path file, Budget context) throws IOException {
        return read(Sluice.readParquet(file).source(), context);
    }

    private static List<Block> read(Source source, Budget context) throws IOException {
        List<Block> blocks = new ArrayList<>();
        for (Shard shard : source.plan()) {
            try (BlockStream stream = source.read(shard)) {
                for (Block block = stream.next(context); block != null; block = stream.next(context)) {
                    blocks.add(block);
                }
            }
        }
        return blocks;
    }

    private static ExampleParquetWriter.Builder inOnePage(ExampleParquetWriter.Builder builder) {
        return builder.withPageRowCountLimit(1 << 20)
                .withRowGroupRowCountLimit(1 << 20)
                .withPageSize(1 << 26)
                .withDictionaryPageSize(1 << 26);
    }

    private static String text(int number, int repeats) {
        return ("é" + (1000 + number) + "-").repeat(repeats);
    }

    /** Reads with no budget, on one thread and on two, and with plenty, and checks the columns "id" and "s". */
    private static List<Block> expect(Path file, int rows, IntFunction<@Nullable String> texts) throws IOException {
        List<Block> tight = read(file, 0);
        List<Block> ample = read(file, AMPLE);
        assertThat(tight.stream().map(Block::rowCount))
                .containsExactlyElementsOf(ample.stream().map(Block::rowCount).toList());
        for (List<Block> blocks : List.of(tight, ample, read(file, new Budget(0, 2)))) {
            int id = 0;
            for (Block block : blocks) {
                BytesColumn values = (BytesColumn) block.column("s");
                for (int row = 0; row < block.rowCount(); row++, id++) {
                    assertThat(((FixedColumn) block.column("id")).getLong(row)).isEqualTo(id);
                    assertThat(values.isNull(row) ? null : values.text(row)).isEqualTo(texts.apply(id));
                }
            }
            assertThat(id).isEqualTo(rows);
        }
        return tight;
    }

    private Path write(int rows, IntFunction<@Nullable String> texts, CompressionCodecName codec, boolean isIndexed)
            throws IOException {
        return Fixtures.write(
                folder.resolve("in.parquet"),
                "required int64 id; optional binary s (STRING);",
                rows,
                (group, row) -> {
                    group.add("id", (long) row);
                    if (texts.apply(row) != null) {
                        group.add("s", texts.apply(row));
                    }
                },
                builder -> inOnePage(builder).withCompressionCodec(codec).withDictionaryEncoding(isIndexed));
    }

    @ParameterizedTest
    @EnumSource(names = {"UNCOMPRESSED", "SNAPPY", "GZIP", "ZSTD"})
    void aStreamedPageHasTheSameValues(CompressionCodecName codec) throws IOException {
        IntFunction<@Nullable String> texts = row -> row % 7 == 3 ? null : text(row, row % 400);
        expect(write(2500, texts, codec, false), 2500, texts);
    }

    @ParameterizedTest
    @ValueSource(longs = {0, 20_000, 400_000})
    void numbersThatWaitOnTheDiskKeepTheirValuesAndNulls(long budget) throws IOException {
        int rows = 150_000;
        Path file = Fixtures.write(
                folder.resolve("in.parquet"),
                "required int64 id; optional double d; optional int32 b (INTEGER(8,true));"
                        + " optional group g { required int32 c (DECIMAL(9,2)); } required int32 rest;",
                rows,
                (group, row) -> {
                    group.add("id", (long) row);
                    if (row % 7 != 0) {
                        group.add("d", row % 1000 / 4.0);
                    }
                    group.add("b", row % 100);
                    if (row % 5 != 0) {
                        group.addGroup("g").add("c", row);
                    }
                    group.add("rest", row % 500);
                },
                LargeValuesTest::inOnePage);

        for (int step : new int[] {1, 500}) {
            Source source = step == 1
                    ? Sluice.readParquet(file).source()
                    : Sluice.readParquet(
                                    file, ReadOptions.filter(Expr.col("rest").eq(3)))
                            .source();
            int id = step == 1 ? 0 : 3;
            for (Block block : read(source, new Budget(budget, 1))) {
                for (int row = 0; row < block.rowCount(); row++, id += step) {
                    assertThat(block.columns().stream().map(at(row)))
                            .containsExactly(
                                    "" + id,
                                    id % 7 == 0 ? "null" : "" + id % 1000 / 4.0,
                                    "" + id % 100,
                                    id % 5 == 0 ? "null" : "" + BigDecimal.valueOf(id, 2),
                                    "" + id % 500);
                }
            }
            assertThat(id / step).isEqualTo(rows / step);
        }
    }

    private static Function<Column, String> at(int row) {
        return column -> String.valueOf(
                column instanceof StructColumn struct && !struct.isNull(row)
                        ? struct.children().get(0).get(row)
                        : column.get(row));
    }

    @Test
    void aStreamedDeltaPageHasTheSameValues() throws IOException {
        IntFunction<@Nullable String> texts = row -> row % 7 == 3 ? null : text(row / 2, 500 + row % 400);
        Path file = Fixtures.write(
                folder.resolve("in.parquet"),
                "required int64 id; optional binary s (STRING);",
                2500,
                (group, row) -> {
                    group.add("id", (long) row);
                    if (texts.apply(row) != null) {
                        group.add("s", texts.apply(row));
                    }
                },
                builder -> inOnePage(builder)
                        .withWriterVersion(WriterVersion.PARQUET_2_0)
                        .withDictionaryEncoding(false));
        expect(file, 2500, texts);
    }

    @Test
    void aStreamedPageIsCheckedBeforeItIsUsed() throws IOException {
        Path file = write(100, row -> text(row, 4000), CompressionCodecName.UNCOMPRESSED, false);
        Fixtures.damage(file, "1050-");
        assertThatThrownBy(() -> read(file, 0))
                .isInstanceOf(DataException.class)
                .hasMessageContaining("checksum");
    }

    @Test
    void aDictionaryOnTheDiskHasTheSameValues() throws IOException {
        IntFunction<@Nullable String> texts = row -> row % 50 == 3 ? null : text(row * 7 % 90, 30_000);
        expect(write(200, texts, CompressionCodecName.SNAPPY, true), 200, texts);
    }

    @Test
    void longEntriesOfADictionaryCountInFull() throws IOException {
        IntFunction<@Nullable String> texts = row -> row % 9 == 3 ? null : text(row % 4, 10_000);
        assertThat(expect(write(600, texts, CompressionCodecName.ZSTD, true), 600, texts))
                .allMatch(block -> block.byteSize() < 16 << 20);
    }

    @Test
    void longValuesAfterShortOnesEndABlockAtTheSameRowStreamedOrNot() throws IOException {
        IntFunction<@Nullable String> texts = row -> row % 9 == 3 ? null : text(row, row < 20_000 ? 1 : 30_000);
        assertThat(expect(write(20_100, texts, CompressionCodecName.ZSTD, false), 20_100, texts))
                .allMatch(block -> block.byteSize() < 16 << 20);
    }

    @ParameterizedTest
    @EnumSource
    void longListsAfterShortOnesEndABlockEarly(WriterVersion version) throws IOException {
        IntFunction<Integer> length = row -> row < 20_000 ? row % 3 : 30_000;
        Path file = Fixtures.write(
                folder.resolve("in.parquet"),
                "repeated double long; repeated int32 short;",
                20_100,
                (group, row) -> {
                    IntStream.range(0, length.apply(row)).forEach(at -> group.add("long", (double) row + at));
                    IntStream.range(0, row % 4).forEach(at -> group.add("short", row + at));
                },
                builder -> inOnePage(builder)
                        .withWriterVersion(version)
                        .withCompressionCodec(CompressionCodecName.SNAPPY)
                        .withDictionaryEncoding(false));
        for (long budget : new long[] {0, AMPLE}) {
            int id = 0;
            for (Block block : read(file, budget)) {
                assertThat(block.byteSize()).isLessThan(16 << 20);
                FixedColumn elements = (FixedColumn) ((ListColumn) block.column("long")).elements();
                assertThat((long) elements.data().length).isLessThan(3 * elements.byteSize() + 1024);
                for (int row = 0; row < block.rowCount(); row++, id++) {
                    expectCounting((ListColumn) block.column("long"), row, id, length.apply(id));
                    expectCounting((ListColumn) block.column("short"), row, id, id % 4);
                }
            }
            assertThat(id).isEqualTo(20_100);
        }
    }

    private static void expectCounting(ListColumn lists, int row, int first, int length) {
        FixedColumn elements = (FixedColumn) lists.elements();
        assertThat(IntStream.range(lists.start(row), lists.end(row))
                        .map(at -> elements.type().kind().isFloat()
                                ? (int) elements.getDouble(at)
                                : (int) elements.getLong(at))
                        .toArray())
                .isEqualTo(IntStream.range(first, first + length).toArray());
    }
}
