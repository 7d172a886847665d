package io.sluice.reader.parquet;

import static io.sluice.reader.parquet.Fixtures.rows;
import static org.assertj.core.api.Assertions.assertThat;

import io.sluice.ReadOptions;
import io.sluice.Sluice;
import io.sluice.expr.Expr;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import org.apache.parquet.column.ParquetProperties.WriterVersion;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.io.api.Binary;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Filters that pass few rows, scattered so that statistics rule little out. */
class LateMaterializationTest {
    private static final String FIELDS = """
            required int64 key; optional double other; optional boolean flag; required boolean sure;
            optional int32 small (INTEGER(8,true)); required float real; optional binary text (STRING);
            optional binary tag (STRING); optional fixed_len_byte_array(3) triple; optional int96 legacy;
            optional int64 gaps; repeated int32 list; optional group parent { optional int64 child; }
            """;

    @TempDir
    Path dir;

    @ParameterizedTest
    @CsvSource({
        "PARQUET_1_0, true, false, 50",
        "PARQUET_1_0, false, false, 700",
        "PARQUET_1_0, false, true, 50",
        "PARQUET_2_0, true, false, 700",
        "PARQUET_2_0, false, false, 50",
        "PARQUET_2_0, false, true, 700"
    })
    void givesTheRowsOfTheSameFilterAfterwards(
            WriterVersion version, boolean hasDictionaries, boolean splitsBytes, int pageRows) throws IOException {
        Random random = new Random(pageRows);
        Path file = Fixtures.write(
                dir.resolve("a.parquet"),
                FIELDS,
                4_000,
                (group, row) -> fill(group, row, random),
                builder -> builder.withWriterVersion(version)
                        .withDictionaryEncoding(hasDictionaries)
                        .withByteStreamSplitEncoding(splitsBytes)
                        .withPageRowCountLimit(pageRows)
                        .withRowGroupRowCountLimit(1_500));

        for (String text : List.of(
                "key = 7",
                "key < 4",
                "key > 40",
                "key < 9 and other > 0.5",
                "key = 3 or other < 0.01",
                "parent.child = 5",
                "key = 7 and tag = 'tag1'")) {
            Expr filter = Expr.parse(text);
            // Nothing is pushed past a callback.
            List<String> expected = rows(Sluice.read(file).filter(row -> true).filter(filter));

            assertThat(rows(Sluice.read(file, ReadOptions.filter(filter))))
                    .as(text)
                    .isNotEmpty()
                    .isEqualTo(expected);
            assertThat(rows(Sluice.read(file, ReadOptions.filter(filter), ReadOptions.maxRows(3))))
                    .as(text)
                    .isEqualTo(expected.subList(0, 3));
        }
    }

    private static void fill(Group group, int row, Random random) {
        group.append("key", (long) random.nextInt(200))
                .append("sure", random.nextBoolean())
                .append("real", row / 7f)
                .append("list", row)
                .append("list", -row);
        if (random.nextInt(4) > 0) {
            byte[] legacy = {0, 0, 0, 0, 0, 0, 0, 0, (byte) row, 0x60, 0x25, 0};
            group.append("other", random.nextDouble())
                    .append("flag", row / 90 % 2 == 0)
                    .append("small", row % 100)
                    .append("text", "é".repeat(row % 9) + row)
                    .append("tag", "tag" + row / 30 % 3)
                    .append("triple", Binary.fromConstantByteArray(new byte[] {1, (byte) (row >> 8), (byte) row}))
                    .append("legacy", Binary.fromConstantByteArray(legacy));
        }
        if (row / 300 % 2 == 0) {
            group.add("gaps", (long) row);
        }
        if (random.nextBoolean()) {
            group.addGroup("parent").add("child", (long) random.nextInt(100));
        }
    }
}
