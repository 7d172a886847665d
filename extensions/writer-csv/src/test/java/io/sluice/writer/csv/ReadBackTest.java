package io.sluice.writer.csv;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import io.sluice.DataException;
import io.sluice.Pipeline;
import io.sluice.RunListener;
import io.sluice.Setting;
import io.sluice.Sluice;
import io.sluice.data.Field;
import io.sluice.data.Type;
import io.sluice.expr.Expr;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What is written reads back with default options, or is refused. */
class ReadBackTest extends CsvFixture {
    private static final List<String> NAMES = List.of(
            "id",
            "text",
            "s1",
            "a b",
            "a,b",
            "a;b",
            "a|b",
            "a\tb",
            "#n",
            "0",
            "1",
            "2020",
            "NA",
            "true",
            "x\"y",
            "l\nm",
            "it was a fine day",
            "sep=;",
            "{\"a\": 1}",
            "<html",
            "a.jpg",
            "é");
    private static final List<String> TEXTS = List.of(
            "",
            " ",
            "NA",
            "NULL",
            "1",
            "2",
            "1.50",
            "007",
            "+5",
            " 5",
            "1,5",
            "1,234.5",
            "1 234",
            "1e5",
            "TRUE",
            "nan",
            "2026-01-02",
            "31.12.2026",
            "2026-01-02 03:04",
            "text",
            "id",
            "s2",
            "s3",
            "b.jpg",
            "a b",
            "a 1 2",
            "a,b",
            "a;b",
            "a;1",
            "a|b",
            "a\tb",
            "x\n1\ty",
            "x\n\ty",
            "x\r",
            "\r\n",
            "\"",
            "\"a\"",
            "a\\\"",
            "a\\",
            "a\\,",
            "#",
            "# note",
            "\uFEFFa",
            "\u001A",
            "sep=;",
            "```",
            "it is a sunny day",
            "well, it is a sunny day");

    private static Pipeline read(Path file, Setting... settings) {
        return Sluice.read(file, settings).listener(new RunListener() {});
    }

    private static Pipeline named(List<String> names, @Nullable Object... cells) {
        return table(
                names.stream().map(name -> Field.of(name, Type.STRING)).toArray(Field[]::new), Arrays.asList(cells));
    }

    static Stream<Pipeline> awkwardTables() {
        return Stream.of(
                table("id: int64, zip: string", 1, "1.50", 2, "", 3, null, 4, " 5"),
                table("id: int64, flag: string, day: string", 1, "TRUE", null, 2, "false", "31.12.2026"),
                table("who: string, zip: string", "Al", "+5", "Bo", "1,234.5"),
                table("id: int64, code: string", 1, "if x:\n\treturn"),
                table("s: string", null, "", "a;b", "c;d", " ", "x"),
                table("s: string", ""),
                table("n: int64", null, null, 3),
                table("n: int64, m: int64", null, null, 1, 2, null, null, 3, null),
                table("n: int64, s: string", 1, "a").filter(Expr.lit(false)),
                named(List.of("text", "spam"), "hi", "spam"),
                named(List.of("0", "1"), "5", "6"),
                named(List.of("s1"), "s2", "s3"),
                named(List.of("#a", "b;c"), "# x", "y;z"),
                named(List.of("sep=;", "b"), "\uFEFFx", "y\r"));
    }

    @ParameterizedTest
    @MethodSource("awkwardTables")
    void anAwkwardTableIsWrittenAndReadsBack(Pipeline table) {
        for (String name : List.of("out.csv", "out.tsv")) {
            assertThat(textsOf(read(write(name, table)))).as(name).isEqualTo(textsOf(table));
        }
    }

    @Test
    void aLastRowOfNullsIsRefusedUnlessItCanBeSeen() throws IOException {
        Pipeline table = table("n: int64, s: string", 1, "a", null, null);

        assertThatThrownBy(() -> csv(table)).hasMessageContainingAll("last row", "--null-text", "--no-strict");
        assertThatThrownBy(() -> csv(table.select("n"))).hasMessageContaining("last row");
        assertThat(dir).isEmptyDirectory();
        assertThat(csv(table, CsvWriteOptions.nullText("NA"))).isEqualTo("n,s\n1,a\nNA,NA\n");
        assertThat(textsOf(read(
                        write("out.csv", table, CsvWriteOptions.noStrict()), Setting.of("skipBlankRows", "false"))))
                .isEqualTo(textsOf(table));
    }

    @Test
    void whatCsvCannotSayIsRefused() throws IOException {
        assertThatThrownBy(() -> csv(named(List.of("a", ""), "x", "y"))).hasMessageContaining("column ''");
        assertThatThrownBy(() -> csv(named(List.of("a "), "x"))).hasMessageContaining("column 'a '");
        assertThatThrownBy(() -> csv(named(List.of("0"), "x,y"))).hasMessageContaining("'0' looks like data");
        assertThatThrownBy(() -> csv(named(List.of("v"), "1", "", "2"))).hasMessageContaining("so '' would not");
        assertThatThrownBy(() -> csv(named(List.of("v"), "1.50"))).hasMessageContaining("'1.50'");
        assertThat(csv(named(List.of("v"), "1.50"), CsvWriteOptions.noStrict())).isEqualTo("\"v\"\n1.50\n");
    }

    @ParameterizedTest
    @ValueSource(strings = {"out.csv", "out.tsv"})
    void anyTableReadsBackOrIsRefused(String name) throws IOException {
        int tables = 1500;
        int written = 0;
        for (int seed = 0; seed < tables; seed++) {
            Pipeline table = randomTable(new Random(seed * 7919L));
            Path file;
            try {
                file = write(name, table, CsvWriteOptions.keepFormulas());
            } catch (DataException refusal) {
                assertThat(refusal).hasMessageContaining("--no-strict");
                continue;
            }
            written++;
            List<List<@Nullable String>> expected = textsOf(table);
            List<List<@Nullable String>> found;
            try {
                found = textsOf(read(file));
            } catch (DataException e) {
                throw new AssertionError(Files.readString(file), e);
            }
            assertThat(found).as(Files.readString(file)).isEqualTo(expected);
            assertThat(cellsByFastCsv(file))
                    .isEqualTo(expected.stream()
                            .map(line -> line.stream()
                                    .map(cell -> Objects.toString(cell, ""))
                                    .toList())
                            .toList());
        }
        assertThat(written).isGreaterThan(tables * 3 / 4);
    }

    private static List<List<String>> cellsByFastCsv(Path file) throws IOException {
        try (CsvReader<CsvRecord> records = CsvReader.builder()
                .fieldSeparator(file.toString().endsWith(".tsv") ? '\t' : ',')
                .skipEmptyLines(false)
                .ofCsvRecord(file)) {
            return records.stream().map(CsvRecord::getFields).toList();
        }
    }

    /** Each column draws from few cells, so that patterns arise which the reader could take for a layout. */
    private static Pipeline randomTable(Random random) {
        List<String> names = new ArrayList<>(random.nextBoolean() ? NAMES : NAMES.subList(0, 4));
        Collections.shuffle(names, random);
        Field[] fields = new Field[1 + random.nextInt(3)];
        List<List<Object>> choices = new ArrayList<>();
        for (int column = 0; column < fields.length; column++) {
            boolean isText = random.nextInt(3) > 0;
            fields[column] = Field.of(names.get(column), isText ? Type.STRING : Type.INT64);
            choices.add(Stream.<Object>generate(
                            () -> isText ? TEXTS.get(random.nextInt(TEXTS.size())) : random.nextInt(2030))
                    .limit(1 + random.nextInt(3))
                    .toList());
        }
        List<@Nullable Object> cells = new ArrayList<>();
        for (int row = random.nextInt(6); row >= 0; row--) {
            choices.forEach(few -> cells.add(random.nextInt(8) == 0 ? null : few.get(random.nextInt(few.size()))));
        }
        return table(fields, cells).workers(1);
    }
}
