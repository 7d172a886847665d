package io.sluice.reader.parquet;

import static io.sluice.reader.parquet.Fixtures.rows;
import static io.sluice.reader.parquet.Fixtures.write;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import io.sluice.ReadOptions;
import io.sluice.Sluice;
import io.sluice.expr.Expr;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.parquet.io.api.Binary;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BloomFilterReadTest {
    private static final String FIELDS = "required int32 u (INTEGER(32,false)); required int32 b (INTEGER(8,true));"
            + " required double x; required float f; optional binary s (STRING); required int64 d (DECIMAL(12,2));"
            + " required binary w (DECIMAL(12,0)); required int64 t (TIMESTAMP(MILLIS,true)); required binary body;";

    @TempDir
    Path dir;

    /** Two row groups, of the even and the odd numbers, so that bounds tell next to nothing. */
    private Path file() throws IOException {
        return write(
                dir.resolve("a.parquet"),
                FIELDS,
                800,
                (group, row) -> {
                    int n = row % 400 * 2 + row / 400;
                    group.append("u", -n)
                            .append("b", n % 200 - 100)
                            .append("x", n == 100 ? -0.0 : n == 200 ? Double.NaN : n - 100.0)
                            .append("f", n / 10f)
                            .append("d", n * -50L)
                            .append("w", Binary.fromConstantByteArray(new byte[] {0, 0, (byte) n}))
                            .append("t", n * 1000L)
                            .append("body", "body" + n + ".");
                    if (n % 10 != 0) {
                        group.add("s", "s" + n);
                    }
                },
                builder -> builder.withDictionaryEncoding(false)
                        .withBloomFilterEnabled(true)
                        .withMaxBloomFilterBytes(4096));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "u = 4294967295",
                "u = 4294967293.0",
                "b = -7",
                "x = 3",
                "f = 1.5",
                "f = 0.3",
                "s = 's77'",
                "s in ('s77', 's5', 'none')",
                "d = -38.5",
                "t = '1970-01-01T00:00:03Z'",
                "not (s != 's77')",
                "s = 's77' or x = 5"
            })
    void aRowGroupThatLacksTheValueIsNotRead(String filter) throws IOException {
        Path file = file();
        List<String> expected = rows(Sluice.read(file).filter(row -> true).filter(Expr.parse(filter)));
        byte[] bytes = Files.readAllBytes(file);
        // Every page of the even group's bodies then fails its checksum.
        Files.writeString(file, new String(bytes, ISO_8859_1).replaceAll("body(\\d*[02468]\\.)", "BODY$1"), ISO_8859_1);

        assertThat(rows(Sluice.read(file).filter(Expr.parse(filter))))
                .isNotEmpty()
                .isEqualTo(expected);
    }

    @Test
    void noRowThatMatchesIsDropped() throws IOException {
        Path file = file();
        List<Object> numbers = List.of(
                0,
                0.0,
                -0.0,
                Double.NaN,
                0.1,
                0.1f,
                2,
                2.5,
                -1,
                -38.5,
                156,
                4294967294L,
                1e30,
                new BigDecimal("-1.500"));
        List<Expr> filters = new ArrayList<>();
        for (String name : List.of("u", "b", "x", "f", "d", "w")) {
            for (Object value : numbers) {
                Expr column = Expr.col(name);
                filters.addAll(List.of(
                        column.eq(value),
                        column.ne(value),
                        column.isIn(value, 7).not(),
                        column.isIn(value, 7)));
            }
        }
        Stream.of(
                        "t = '1970-01-01'",
                        "t = '1970-01-01T09:00:02+09:00'",
                        "t = '1970-01-01T00:00:02.0000001Z'",
                        "s != 's5'",
                        "s in ('s4', null)")
                .map(Expr::parse)
                .forEach(filters::add);

        for (Expr filter : filters) {
            assertThat(Sluice.read(file, ReadOptions.filter(filter)).workers(1).count())
                    .as("%s", filter)
                    .isEqualTo(Sluice.read(file)
                            .workers(1)
                            .filter(row -> true)
                            .filter(filter)
                            .count());
        }
    }

    @Test
    void aColumnThatAnotherFileWidensIsProbedAsItIsStored() throws IOException {
        file();
        write(
                dir.resolve("b.parquet"),
                "required int64 b; required double f;",
                1,
                (group, row) -> group.append("b", 1L << 40).append("f", 9e9));

        assertThat(Sluice.read(dir).filter(Expr.parse("b = -7")).count()).isEqualTo(4);
        assertThat(Sluice.read(dir).filter(Expr.parse("f = 1.5")).count()).isOne();
    }
}
