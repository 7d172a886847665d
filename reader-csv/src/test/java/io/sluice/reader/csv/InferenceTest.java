package io.sluice.reader.csv;

import static io.sluice.ReadOptions.columnsToRead;
import static io.sluice.ReadOptions.maxRows;
import static io.sluice.expr.Expr.col;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sluice.Cursor;
import io.sluice.Pipeline;
import io.sluice.ReadOptions;
import io.sluice.Setting;
import io.sluice.Sluice;
import io.sluice.data.Block;
import io.sluice.data.Column;
import io.sluice.data.Schema;
import io.sluice.data.Type;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.MathContext;
import java.nio.file.Files;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class InferenceTest extends CsvFixture {
    @ParameterizedTest
    @ValueSource(ints = {3, 300, 30_000, 30_000_000})
    void numbersAreTheSameHoweverOftenTheyRepeat(int distinct) throws IOException {
        Random random = new Random(distinct);
        List<String> cells = Stream.generate(
                        () -> BigDecimal.valueOf(random.nextInt(distinct) - distinct / 2, random.nextInt(3)))
                .map(number -> random.nextInt(20) == 0 ? "" : number.toPlainString())
                .limit(40_000)
                .toList();
        String text = cells.stream().map(cell -> "1," + cell).collect(joining("\n", "id,x\n", "\n"));

        assertThat(read(text).materialize().stream().map(row -> row.get("x")).toList())
                .isEqualTo(cells.stream()
                        .map(cell -> cell.isEmpty() ? null : Double.valueOf(cell))
                        .toList());
    }

    /** Cells are parted by slashes between spaces. */
    @ParameterizedTest
    @CsvSource(delimiterString = " | ", quoteCharacter = '~', textBlock = """
        true / FALSE | boolean | true / false
        0 / -9223372036854775808 / +5 | int64 | 0 / -9223372036854775808 / 5
        1 / 007 | string | 1 / 007
        1 / 9223372036854775808 | decimal(38, 0) | 1 / 9223372036854775808
        1 / 123456789012345678901234567890123456789 | string | 1 / 123456789012345678901234567890123456789
        1 / .5 / 1e-7 / NaN / -inf | float64 | 1.0 / 0.5 / 1e-7 / NaN / -Infinity
        9007199254740993 / 0.50 | string | 9007199254740993 / 0.50
        3.000000000000000444e-01 | float64 | 0.30000000000000004
        0.1000000000000000000001 / 2 | decimal(38, 22) | 0.1000000000000000000001 / 2.0000000000000000000000
        99999999999999.99 / 1.25 | decimal(38, 2) | 99999999999999.99 / 1.25
        1700000000.1234566 | decimal(38, 7) | 1700000000.1234566
        0.10000000000000001 / 5.684341886080802e-14 | float64 | 0.1 / 5.684341886080802e-14
        1.23456e-320 | string | 1.23456e-320
        -0 / 1 | float64 | -0.0 / 1.0
        1e-999 / 0.5 | string | 1e-999 / 0.5
        +15550100 | string | +15550100
        7E2 / 5 | string | 7E2 / 5
        7E2 / 0.5 | float64 | 700.0 / 0.5
        Nan / Inf | string | Nan / Inf
        1 / true | string | 1 / true
        "1" / "" | int64 | 1 / null
        1 / "" | string | ~1 / ~
        "1,234.5" / 7 | float64 | 1234.5 / 7.0
        9007199254740993.0 / 0.5 | decimal(38, 1) | 9007199254740993.0 / 0.5
            25-11-5678 | string | 25-11-5678
        192.168.100.200 | string | 192.168.100.200
        555 010 999 | string | 555 010 999
        −2.5 | float64 | -2.5
        2024-02-29 | date | 2024-02-29
        2023-02-29 | string | 2023-02-29
        2024-01-01 10:00 / 2024-01-02 | timestamp[us] | 2024-01-01T10:00:00 / 2024-01-02T00:00:00
        2024-01-01T00:00:00.0000001+0530 | timestamp[ns, UTC] | 2023-12-31T18:30:00.000000100Z
        2024-01-01T00:00:00.0000000001 | string | 2024-01-01T00:00:00.0000000001
        01.02.2026 / 31.12.2026 | date | 2026-02-01 / 2026-12-31
        1/2/2026 1:05 PM / 12/31/2026 12:00 AM | timestamp[us] | 2026-01-02T13:05:00 / 2026-12-31T00:00:00
        2026/02/01 / 3 Mar 2026 | date | 2026-02-01 / 2026-03-03
        """)
    void findsTheTypeThatChangesNoValue(String cells, String type, String values) throws IOException {
        Pipeline pipeline = read("v,k\n" + cells.replace(" / ", ",x\n") + ",x\n");

        assertThat(pipeline.schema().field("v").type()).hasToString(type);
        try (Cursor<Block> blocks = pipeline.blocks()) {
            Column column = blocks.next().column("v");
            assertThat(IntStream.range(0, column.size()).mapToObj(column::text).collect(joining(" / ")))
                    .isEqualTo(values);
        }
        assertThat(warnings).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " | ", quoteCharacter = '~', textBlock = """
        01/02/2026 | dateFormat | dd/MM/yyyy | 2026-02-01
        01/02/26 | dateFormat | %m/%d/%y | 2026-01-02
        "1,234" | decimalSeparator | . | 1234
        "1,234" | decimalSeparator | , | 1.234
        "1,234,567" | decimalSeparator | . | 1234567
        "2,5" | decimalSeparator | , | 2.5
        """)
    void ambiguousValueStaysTextUntilTheNamedOptionSettlesIt(String cell, String option, String choice, String value)
            throws IOException {
        assertThat(read("v,k\n" + cell + ",x\n").schema().field("v").type()).isEqualTo(Type.STRING);
        assertThat(warnings).singleElement().asString().contains("'v'", option);
        assertThat(rows(read("v,k\n" + cell + ",x\n", Setting.of(option, choice))))
                .containsExactly("{v=" + value + ", k=x}");
    }

    @Test
    void semicolonsBringDecimalCommas() throws IOException {
        assertThat(rows(read("a;b;c\n21,5;1.234,5;1,250\n3;2.000;0,500\n")))
                .containsExactly("{a=21.5, b=1234.5, c=1.25}", "{a=3.0, b=2000.0, c=0.5}");
        assertThat(rows(read("a;b\n2.5;1.25\n"))).containsExactly("{a=2.5, b=1.25}");
        assertThat(warnings).isEmpty();
        assertThat(rows(read("a;b;c\n2.5;1.250;1.250\n1;2;x\n")))
                .containsExactly("{a=2.5, b=1.25, c=1.250}", "{a=1.0, b=2.0, c=x}");
        assertThat(rows(read("a;b\n2,5;1,250\n", columnsToRead("b")))).containsExactly("{b=1.25}");
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " | ", textBlock = """
        x;126.329 | 126.329 | 126329
        x;126,329 | 126329 | 126.329
        2,5;126.329 | 126.329 | 126329
        """)
    void separatorWithTwoReadingsAmongSemicolonsIsAnError(String row, String withPoint, String withComma)
            throws IOException {
        String text = "a;v\n" + row + "\n";

        assertThatThrownBy(() -> read(text).check()).hasMessageContainingAll("line 2, column 'v'", "decimalSeparator");
        assertThatThrownBy(() -> read(text, Setting.of("dtypes", "v=float64")).check())
                .hasMessageContaining("decimalSeparator");
        assertThat(read(text, CsvOptions.decimalSeparator('.')).take(1).get(0).get("v"))
                .hasToString(withPoint);
        assertThat(read(text, CsvOptions.decimalSeparator(',')).take(1).get(0).get("v"))
                .hasToString(withComma);
    }

    @Test
    void aColumnIsOfDoublesOnlyIfEachGivesItsDigitsBack() throws IOException {
        Random random = new Random(1);
        List<String> cells = Stream.generate(() -> new BigDecimal(random.nextDouble())
                        .scaleByPowerOfTen(random.nextInt(60) - 40)
                        .round(new MathContext(16 + random.nextInt(3))))
                .map(number -> number.stripTrailingZeros().toString())
                .filter(number -> number.contains("."))
                .limit(3_000)
                .toList();
        String names =
                IntStream.range(0, cells.size()).mapToObj(index -> "v" + index).collect(joining(","));
        Schema schema = read(names + "\n" + String.join(",", cells) + "\n").schema();

        for (int index = 0; index < cells.size(); index++) {
            BigDecimal written = new BigDecimal(cells.get(index));
            BigDecimal error = new BigDecimal(Double.parseDouble(cells.get(index)))
                    .subtract(written)
                    .abs();
            assertThat(schema.field(index).type().equals(Type.FLOAT64))
                    .as(cells.get(index))
                    .isEqualTo(error.add(error).compareTo(written.ulp()) <= 0);
        }
    }

    @Test
    void pointsAreNotTakenForDecimalsBesideDecimalCommas() throws IOException {
        assertThat(rows(read("a\tb\n1.234,5\t-12.000\n"))).containsExactly("{a=1234.5, b=-12.000}");
        assertThat(warnings).singleElement().asString().contains("'b'", "decimalSeparator");
    }

    @ParameterizedTest
    @ValueSource(strings = {"(3)", "3-", "$4.50", "5.5 kg", "12%", "１２", "#DIV/0!", "Total"})
    void decoratedNumbersStayAsTypedWithAWarning(String cell) throws IOException {
        assertThat(rows(read("v\n1\n" + cell + "\n"))).containsExactly("{v=1}", "{v=" + cell + "}");
        assertThat(warnings).singleElement().asString().contains("'v' stays text");
    }

    @Test
    void dateThatGoesAgainstTheStatedFormatKeepsItsColumnText() throws IOException {
        assertThat(rows(read("v\n01/02/2026\n12/31/2026\n", CsvOptions.dateFormat("dd/MM/yyyy"))))
                .containsExactly("{v=01/02/2026}", "{v=12/31/2026}");
        assertThat(warnings).singleElement().asString().contains("dateFormat");
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " | ", quoteCharacter = '~', textBlock = """
    v,k/"100,200,300",x/"1,000",x | [100,200,300, 1,000] | decimalSeparator
    v,k/1.234,x/"1,5",x | [1.234, 1,5] | decimalSeparator
    """)
    void separatorsThatCouldMeanSomethingElseStayText(String text, String values, String option) throws IOException {
        assertThat(read(text.replace('/', '\n')).materialize().stream()
                        .map(row -> row.get("v"))
                        .toList())
                .hasToString(values);
        assertThat(warnings).singleElement().asString().contains(option);
    }

    @Test
    void oneFilesSeparatorsProveNothingAboutAnothers() throws IOException {
        Files.writeString(dir.resolve("1.csv"), "x;y;z\n1,5;1,234;2.000,5\n");
        Files.writeString(dir.resolve("2.csv"), "x,y,z\n1.234,\"1,234.5\",\"1,234\"\n");

        assertThat(rows(Sluice.read(dir).listener(this)))
                .containsExactly("{x=1.5, y=1.234, z=2.000,5}", "{x=1.234, y=1234.5, z=1,234}");
        assertThat(warnings).singleElement().asString().contains("'z'", "decimalSeparator");
        Files.writeString(dir.resolve("3.csv"), "x;k\n1.234;a\n");
        assertThatThrownBy(() -> Sluice.read(dir).check()).hasMessageContainingAll("3.csv", "decimalSeparator");
    }

    @Test
    void eachFileProvesItsOwnDateOrder() throws IOException {
        Files.writeString(dir.resolve("1.csv"), "d\n13/01/2026\n01/02/2026\n");
        Files.writeString(dir.resolve("2.csv"), "d\n01/13/2026\n01/02/2026\n");
        List<String> dates = List.of("{d=2026-01-13}", "{d=2026-02-01}", "{d=2026-01-13}", "{d=2026-01-02}");

        assertThat(rows(Sluice.read(dir))).isEqualTo(dates);
        assertThat(rows(Sluice.read(dir, Setting.of("dtypes", "d=date")))).isEqualTo(dates);
        Files.writeString(dir.resolve("2.csv"), "d\n01/02/2026\n");
        assertThat(rows(Sluice.read(dir).listener(this)))
                .containsExactly("{d=13/01/2026}", "{d=01/02/2026}", "{d=01/02/2026}");
        assertThat(warnings).singleElement().asString().contains("dateFormat");
        assertThatThrownBy(
                        () -> Sluice.read(dir, Setting.of("dtypes", "d=date")).check())
                .hasMessageContainingAll("2.csv: line 2", "dateFormat");
    }

    @Test
    void statedNumbersFollowTheColumnsDecimalSeparator() throws IOException {
        assertThat(rows(read("a;b\n1.234;x\n2.000,5;y\n", Setting.of("dtypes", "a=float32"))))
                .containsExactly("{a=1234.0, b=x}", "{a=2000.5, b=y}");
    }

    @ParameterizedTest
    @CsvSource({
        "30/12/85,%d/%m/%y,1985-12-30T00:00",
        "20191230,%Y%m%d,2019-12-30T00:00",
        "1.2.2019 15:04,DD.MM.YYYY hh:mm,2019-02-01T15:04",
        "1/2/2019 3:04:05.250000,%d/%m/%Y %H:%M:%S.%f,2019-02-01T03:04:05.250"
    })
    void readsDatesByTheStatedPattern(String cell, String pattern, String value) throws IOException {
        assertThat(rows(read("v\n" + cell + "\n", CsvOptions.dateFormat(pattern), Setting.of("dtypes", "v=timestamp"))))
                .containsExactly("{v=" + value + "}");
    }

    @Test
    void folderValueFillsInForFilesThatLackItsColumn() throws IOException {
        Files.writeString(Files.createDirectory(dir.resolve("k=1")).resolve("a.csv"), "x\n1\n");
        Files.writeString(Files.createDirectory(dir.resolve("k=2")).resolve("a.csv"), "x,k\n2,20\n");

        assertThat(rows(Sluice.read(dir))).containsExactly("{x=1, k=1}", "{x=2, k=20}");
        assertThat(rows(Sluice.read(dir, ReadOptions.filter(col("k").eq(1))))).containsExactly("{x=1, k=1}");
    }

    @Test
    void nullWordsAreTextUntilNamed() throws IOException {
        assertThat(rows(read("v\n1\nNA\n"))).containsExactly("{v=1}", "{v=NA}");
        assertThat(warnings).singleElement().asString().contains("nullValues");
        assertThat(rows(read("v\nNA\n\"NA\"\n", CsvOptions.nullValues("NA")))).containsExactly("{v=null}", "{v=NA}");
    }

    @Test
    void statedTypesParseTheSourceTextAndNameTheLineOfAMisfit() throws IOException {
        assertThat(rows(read("a,b\n1.10,007\n", Setting.of("dtypes", "a=string,b=uint8"))))
                .containsExactly("{a=1.10, b=7}");
        assertThatThrownBy(() ->
                        read("a\n1\n\n300\n", Setting.of("dtypes", "a=uint8")).check())
                .hasMessageContaining("a.csv: line 4, column 'a': 300 does not fit");
        assertThatThrownBy(() ->
                        read("age\n1\n", Setting.of("dtypes", "aeg=uint8")).check())
                .hasMessageContaining("did you mean 'age'");
    }

    @Test
    void onlyTheRowsReadCountUnderACap() throws IOException {
        String text = "v\n" + "1\n".repeat(50_000) + "word\n";

        assertThat(read(text, maxRows(50_000)).schema()).hasToString("v: int64");
        assertThat(read(text).take(1).get(0).get("v")).isEqualTo(1L);
        assertThat(read(text, maxRows(50_001)).schema()).hasToString("v: string");
    }

    @Test
    void filterThatReadsOnUnderACapWidensWhatItMeets() throws IOException {
        String text = "k,v\n" + "a,1\n".repeat(5_000) + "b,0.5\n";

        assertThat(rows(read(text, ReadOptions.filter(col("k").eq("b")), maxRows(1))))
                .containsExactly("{k=b, v=0.5}");
    }

    @Test
    void callbackNeverSeesAGuess() throws IOException {
        String text = "v\n" + "1\n".repeat(100_000) + "0.5\n" + "1\n".repeat(900_000);
        AtomicInteger doubles = new AtomicInteger();

        assertThat(read(text)
                        .filter(row -> row.get("v") instanceof Double && doubles.incrementAndGet() > 0)
                        .count())
                .isEqualTo(1_000_001);
        assertThat(doubles).hasValue(1_000_001);
    }

    @Test
    void filesAreUnitedByName() throws IOException {
        Files.writeString(dir.resolve("b.csv"), "c;a\nx;0,5\n");
        Files.writeString(dir.resolve("a.csv"), "a,b\n1,true\n");
        Files.writeString(dir.resolve("c.csv"), "");

        assertThat(rows(Sluice.read(dir))).containsExactly("{a=1.0, b=true, c=null}", "{a=0.5, b=null, c=x}");
    }
}
