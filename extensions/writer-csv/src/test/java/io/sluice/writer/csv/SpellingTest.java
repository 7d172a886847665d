package io.sluice.writer.csv;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sluice.FileOptions;
import io.sluice.OptionException;
import io.sluice.Pipeline;
import io.sluice.Setting;
import io.sluice.Sluice;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.UUID;
import org.junit.jupiter.api.Test;

class SpellingTest extends CsvFixture {
    @Test
    void anOrdinaryTableHasQuotesOnlyWhereTheyAreNeeded() throws IOException {
        assertThat(csv(table("id: int32, s: string", 1, "Zürich", 2, "", 3, null, 4, "a,\"b\"\nc", 5, " x", null, "#")))
                .isEqualTo("id,s\n1,Zürich\n2,\"\"\n3,\n4,\"a,\"\"b\"\"\nc\"\n5,\" x\"\n,#\n");
    }

    @Test
    void eachTypeHasItsSpelling() throws IOException {
        Pipeline table = table(
                "b: boolean, i: int64, u: uint64, f: float32, d: decimal(9, 3), day: date, at: timestamp[us, Europe/Oslo],"
                        + " t: time[ms], span: duration[s], id: uuid, raw: binary, l: list<string>, m: map<string, float64>",
                true,
                Long.MIN_VALUE,
                new BigInteger("18446744073709551615"),
                0.1f,
                new BigDecimal("-0.050"),
                LocalDate.of(33, 2, 1),
                Instant.parse("1969-12-31T23:59:59.000250Z"),
                LocalTime.of(8, 5),
                Duration.ofSeconds(-90),
                new UUID(0, 1),
                new byte[] {0, 1, -1},
                List.of("a\n", "b"),
                Map.of("k", 0.5));

        assertThat(csv(table, CsvWriteOptions.noHeader()))
                .isEqualTo("true,-9223372036854775808,18446744073709551615,0.1,-0.050,0033-02-01,"
                        + "1969-12-31T23:59:59.000250Z,08:05:00,PT-90S,00000000-0000-0000-0000-000000000001,AAH/,"
                        + "\"[\"\"a\\n\"\",\"\"b\"\"]\",\"{\"\"k\"\":0.5}\"\n");
        write("checked.tsv", table.drop("raw"), FileOptions.validateRoundTrip());
    }

    @Test
    void oddFloatsReadBackAsFloats() throws IOException {
        Pipeline table = table("x: float64", -0.0, 0.0, Double.NaN, Double.NEGATIVE_INFINITY, 1e21, 1e-9, 100.0);

        assertThat(csv(table)).isEqualTo("x\n-0.0\n0.0\nNaN\n-inf\n1e+21\n1e-9\n100.0\n");
        assertThat(Sluice.read(dir.resolve("out.csv")).materialize()).isEqualTo(table.materialize());
        assertThat(Sluice.read(write("one.csv", table("x: float64", 1e21))).schema())
                .hasToString("x: float64");
    }

    @Test
    void theQuickSpellingsAreThoseOfEveryOtherOutput() throws IOException {
        Random random = new Random(1);
        List<Object> cells = new ArrayList<>();
        for (int row = 0; row < 30_000; row++) {
            long whole = random.nextLong() >> random.nextInt(64);
            double fraction = (whole % 1_000_000_000_000_000L) / Math.pow(10, random.nextInt(20));
            Collections.addAll(cells, whole, fraction, (float) fraction, BigDecimal.valueOf(whole, 7));
            Collections.addAll(cells, LocalDate.ofEpochDay(whole % 4_000_000), Instant.ofEpochMilli(whole >> 12));
        }
        Pipeline table = table(
                fields("i: int64, d: float64, f: float32, m: decimal(30, 7), day: date, at: timestamp[ms, UTC]"),
                cells);

        assertThat(csv(table).lines())
                .containsExactlyElementsOf(textsOf(table).stream()
                        .map(line -> String.join(",", line))
                        .toList());
    }

    @Test
    void optionsChangeTheDialect() throws IOException {
        Pipeline table = table("n: int64, s: string", 1, "a;b,c", null, "NA", 2, "");

        assertThat(csv(
                        table,
                        Setting.of("delimiter", "semicolon"),
                        CsvWriteOptions.lineEnding(CsvWriteOptions.LineEnding.CRLF),
                        CsvWriteOptions.nullText("NA"),
                        CsvWriteOptions.bom(),
                        FileOptions.validateRoundTrip()))
                .isEqualTo("\uFEFFn;s\r\n1;\"a;b,c\"\r\nNA;\"NA\"\r\n2;\"\"\r\n");
        assertThat(Files.readString(write("out.tsv", table, CsvWriteOptions.noHeader())))
                .isEqualTo("1\ta;b,c\n\tNA\n2\t\"\"\n");
    }

    @Test
    void optionsThatWouldBreakTheFileAreRefused() {
        Pipeline table = table("n: int64", 1);

        assertThatThrownBy(() -> CsvWriteOptions.delimiter('.')).isInstanceOf(OptionException.class);
        assertThatThrownBy(() -> csv(table, CsvWriteOptions.nullText("a,b"))).hasMessageContaining("nullText");
        assertThatThrownBy(() -> csv(table, CsvWriteOptions.noHeader(), FileOptions.validateRoundTrip()))
                .hasMessageContaining("needs the header");
        assertThatThrownBy(() -> table.write(dir + "/out.csv/", CsvWriteOptions.noHeader(), FileOptions.append()))
                .hasMessageContaining("needs the header");
    }

    @Test
    void duckDbFindsTheTypesAndTheNulls() throws SQLException {
        Pipeline table = table(
                "n: int64, x: float64, at: timestamp[us], s: string",
                1,
                0.5,
                LocalDate.of(2026, 1, 2).atTime(3, 4, 5),
                "",
                null,
                1e21,
                null,
                null,
                3,
                Double.POSITIVE_INFINITY,
                null,
                "'a\tb\"\r\n");
        for (String name : List.of("out.csv", "out.tsv")) {
            Path file = write(name, table);
            List<String> rows = new ArrayList<>();
            try (Connection duck = DriverManager.getConnection("jdbc:duckdb:");
                    ResultSet found = duck.createStatement()
                            .executeQuery("SELECT concat_ws(' ', n + 1, x * 2, year(\"at\"), '<' || s || '>')"
                                    + " FROM read_csv('" + file + "', allow_quoted_nulls = false)")) {
                while (found.next()) {
                    rows.add(found.getString(1));
                }
            }
            assertThat(rows).containsExactly("2 1.0 2026 <>", "2e+21", "4 inf <'a\tb\"\r\n>");
        }
    }
}
