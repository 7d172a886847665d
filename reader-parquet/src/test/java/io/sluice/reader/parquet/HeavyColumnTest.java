package io.sluice.reader.parquet;

import static io.sluice.expr.Expr.col;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sluice.Pipeline;
import io.sluice.Sluice;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.apache.parquet.column.ParquetProperties.WriterVersion;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.io.api.Binary;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A column that outweighs the others has its pages read ahead on other threads. */
class HeavyColumnTest {
    private static final int ROWS = 3000;

    @TempDir
    Path folder;

    private static String text(int row) {
        return row % 11 == 3 ? null : ("é" + row + "数-").repeat(row % 300);
    }

    private Path write(
            CompressionCodecName codec, WriterVersion version, int dictionaryBytes, IntFunction<Binary> texts)
            throws IOException {
        return Fixtures.write(
                folder.resolve("in.parquet"),
                "required int32 id; required int32 rest; optional binary s (STRING);",
                ROWS,
                (group, row) -> {
                    group.add("id", row);
                    group.add("rest", row % 500);
                    if (text(row) != null) {
                        group.add("s", texts.apply(row));
                    }
                },
                builder -> builder.withRowGroupRowCountLimit(ROWS)
                        .withCompressionCodec(codec)
                        .withWriterVersion(version)
                        .withDictionaryPageSize(dictionaryBytes));
    }

    private static List<String> texts(Pipeline rows) {
        return rows.workers(4).stream().map(row -> (String) row.get("s")).toList();
    }

    @ParameterizedTest
    @CsvSource({
        "ZSTD, PARQUET_1_0, 600",
        "SNAPPY, PARQUET_2_0, 600",
        "UNCOMPRESSED, PARQUET_1_0, 600",
        "UNCOMPRESSED, PARQUET_1_0, 100000000",
        "ZSTD, PARQUET_2_0, 100000000"
    })
    void itsValuesComeInOrderWithOrWithoutAFilter(
            CompressionCodecName codec, WriterVersion version, int dictionaryBytes) throws IOException {
        Pipeline all = Sluice.readParquet(write(codec, version, dictionaryBytes, row -> Binary.fromString(text(row))));

        assertThat(texts(all))
                .isEqualTo(
                        IntStream.range(0, ROWS).mapToObj(HeavyColumnTest::text).toList());
        assertThat(texts(all.filter(col("rest").lt(260))))
                .isEqualTo(IntStream.range(0, ROWS)
                        .filter(row -> row % 500 < 260)
                        .mapToObj(HeavyColumnTest::text)
                        .toList());
    }

    @Test
    void aDamagedPageFailsOnlyThoseWhoGetToIt() throws IOException {
        Path file = write(
                CompressionCodecName.UNCOMPRESSED, WriterVersion.PARQUET_1_0, 600, row -> Binary.fromString(text(row)));
        Fixtures.damage(file, "2950æ");

        assertThat(Sluice.readParquet(file).workers(4).stream().limit(10)).hasSize(10);
        assertThatThrownBy(() -> texts(Sluice.readParquet(file))).hasMessageContainingAll("column 's'", "checksum");
    }

    @ParameterizedTest
    @CsvSource({"600", "100000000"})
    void textThatIsNotUtf8IsStillRefused(int dictionaryBytes) throws IOException {
        Path file = write(
                CompressionCodecName.ZSTD,
                WriterVersion.PARQUET_1_0,
                dictionaryBytes,
                row -> row == 2000
                        ? Binary.fromConstantByteArray(new byte[] {'a', (byte) 0xC3})
                        : Binary.fromString(text(row)));

        assertThatThrownBy(() -> texts(Sluice.readParquet(file))).hasMessageContaining("not valid UTF-8");
    }
}
