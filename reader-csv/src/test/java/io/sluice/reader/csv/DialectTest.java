package io.sluice.reader.csv;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sluice.DataException;
import io.sluice.ReadOptions;
import io.sluice.Setting;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class DialectTest extends CsvFixture {
    private static final String CLEAN = "id,name,mass\n1,Zoë,2.5\n2,Al,3\n";
    private static final List<String> ROWS = List.of("{id=1, name=Zoë, mass=2.5}", "{id=2, name=Al, mass=3.0}");

    static Stream<String> sameTable() {
        return Stream.of(
                CLEAN,
                CLEAN.strip(),
                "\uFEFF" + CLEAN,
                CLEAN.replace("\n", "\r\n"),
                CLEAN.replace('\n', '\r'),
                CLEAN.replace("\n", "\r\r\n"),
                CLEAN.replace(',', '\t'),
                CLEAN.replace(',', '|'),
                CLEAN.replace(',', ';').replace('.', ','),
                CLEAN.replace(",", ", "),
                "sep=;\n" + CLEAN.replace(',', ';'),
                CLEAN.replace("\n", ",\n"),
                CLEAN.replace("5\n", "5,\n").replace("3\n", "3,\n"),
                CLEAN + ",,\n,,\n",
                "\n" + CLEAN.replace("\n2", "\n\n  \n2"),
                CLEAN.replace("name", " name "),
                CLEAN.replaceAll("([^,\n]+)", "\"$1\""),
                "Weights\n\n" + CLEAN,
                "Weights\n" + CLEAN,
                "```csv\n" + CLEAN + "```\n",
                "Weights,,\n,,\n" + CLEAN,
                "Weights, by day\n\n" + CLEAN,
                "Made:,2026-01-01\nBy:,scale 4\n\n" + CLEAN,
                "# a, b, c, d\n# e\n" + CLEAN);
    }

    @ParameterizedTest
    @MethodSource("sameTable")
    void readsLikeTheCleanFile(String text) throws IOException {
        assertThat(rows(read(text))).isEqualTo(ROWS);
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-16", "x-UTF-16LE-BOM", "X-UTF-32LE-BOM", "X-UTF-32BE-BOM"})
    void followsAByteOrderMark(String charset) throws IOException {
        assertThat(rows(read(CLEAN.getBytes(Charset.forName(charset))))).isEqualTo(ROWS);
        assertThat(warnings).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"windows-1252,line 2", "UTF-16LE,line 1", "UTF-16BE,line 1"})
    void guessesNoOtherEncoding(Charset charset, String line) throws IOException {
        assertThatThrownBy(() -> read(CLEAN.getBytes(charset)).check()).hasMessageContainingAll(line, "-r encoding=");
        assertThat(rows(read(CLEAN.getBytes(charset), CsvOptions.encoding(charset))))
                .isEqualTo(ROWS);
    }

    @Test
    void namesTheLineOfBytesThatTheStatedEncodingLacks() {
        assertThatThrownBy(() -> read(CLEAN, Setting.of("encoding", "US-ASCII")).check())
                .hasMessageContainingAll("line 2", "US-ASCII");
    }

    @Test
    void takesAStatedEncodingAndRefusesAMixOfTwo() throws IOException {
        Charset japanese = Charset.forName("Shift_JIS");
        assertThat(rows(read("名\n表\n".getBytes(japanese), CsvOptions.encoding(japanese))))
                .containsExactly("{名=表}");

        byte[] mixed = ("a\né\n" + "x\n".repeat(200_000) + "Ã©\n").getBytes(ISO_8859_1);
        assertThatThrownBy(() -> read(mixed).check())
                .hasMessageContaining("line 2")
                .hasMessageContaining("encoding");
    }

    @Test
    void namesOddColumnsAndPadsShortRows() throws IOException {
        assertThat(rows(read(",a,a,a_2,,\n1,2,3,4,5,\n6,7\n")))
                .containsExactly("{c0=1, a=2, a_3=3, a_2=4, c4=5}", "{c0=6, a=7, a_3=null, a_2=null, c4=null}");
        assertThat(rows(read("1,5\" nail\n2,\"Big\" Joe\n", CsvOptions.noHeader())))
                .containsExactly("{c0=1, c1=5\" nail}", "{c0=2, c1=\"Big\" Joe}");
        assertThat(read("a,b\n").schema().names()).containsExactly("a", "b");
        assertThat(rows(read("tags\nx;y\nz;w\n"))).containsExactly("{tags=x;y}", "{tags=z;w}");
        assertThat(rows(read("a,b\n\"x,y\n", CsvOptions.noQuote()))).containsExactly("{a=\"x, b=y}");
        assertThat(rows(read("a,b\nc,d\n1,2\n", CsvOptions.skipRows(1)))).containsExactly("{c=1, d=2}");
    }

    static Stream<Arguments> broken() {
        return Stream.of(
                Arguments.of("a,b\n\"x\ny\",2\n1,2,3\n", "line 4: expected 2 fields, found 3"),
                Arguments.of("a,b\n1,2\nDoe,Jo,\n", "line 3: expected 2"),
                Arguments.of("note\nhi, you\nso, long\n", "line 2: expected 1"),
                Arguments.of("a,b\n1,2\n3", "line 3: the last row has 1 of 2"),
                Arguments.of("a,b\n1,\"x\n2,y\n", "line 2: a quote is never closed"),
                Arguments.of("a,b\n1,\"x\n2,\"y\"\n", "line 2: a quoted cell goes on"),
                Arguments.of("a b c\n1 2 3\n4 5 6\n7 8\n", "line 4: expected 3 fields, found 2"),
                Arguments.of("{\"a\": 1, \"b\": 2}\n", "--format json"),
                Arguments.of("PK\003\004....", "Excel workbook"),
                Arguments.of("\0".repeat(99), "binary"),
                Arguments.of("version https://git-lfs.github.com/spec/v1\n", "Git LFS"));
    }

    @ParameterizedTest
    @MethodSource("broken")
    void namesWhatIsBroken(String text, String message) {
        assertThatThrownBy(() -> read(text).check())
                .isInstanceOf(DataException.class)
                .hasMessageContaining("a.csv: ")
                .hasMessageContaining(message);
    }

    @Test
    void skipsAndKeepsBadRowsWhenAsked() throws IOException {
        Path log = dir.resolve("bad.jsonl");
        String text = "a,b\n1,2\nx,y,z\n3,4\n";

        assertThat(rows(read(text, ReadOptions.skipBadRows(), ReadOptions.badRowsPath(log.toString()))))
                .containsExactly("{a=1, b=2}", "{a=3, b=4}");
        assertThat(warnings).singleElement().asString().contains("skipped 1 bad record");
        assertThat(log)
                .content()
                .contains("a.csv\",\"line\":3,\"reason\":\"expected 2", "\"text\":\"x,y,z\"")
                .hasLineCount(1);
        assertThatThrownBy(() -> read(text, ReadOptions.skipBadRows(), ReadOptions.badRowsPath(dir + "/a.csv"))
                        .check())
                .hasMessageContaining("never its own input");
    }

    @Test
    void findsATitleAboveTextOrYears() throws IOException {
        assertThat(read("Staff,,\nname,city,team\nann,Oslo,x\nbo,Rome,y\n")
                        .schema()
                        .names())
                .containsExactly("name", "city", "team");
        assertThat(read("Sales\nland,2019,2020\nUS,1,2\nDE,3,4\n").schema().names())
                .containsExactly("land", "2019", "2020");
    }

    @Test
    void ofTwoDelimitersThatFitTheOneThatGivesValuesWins() throws IOException {
        assertThat(rows(read("Zeit, s;Weg, m\n0,5;1,25\n"))).containsExactly("{Zeit, s=0.5, Weg, m=1.25}");
    }

    @Test
    void secondHeaderIsKeptAndPointedOut() throws IOException {
        assertThat(read("t,m\ns,kg\n1,2\n3,4\n").count()).isEqualTo(3);
        assertThat(warnings).singleElement().asString().contains("skipRows");
    }

    @Test
    void refusesARecordPastTheLimitByName() {
        assertThatThrownBy(() -> read("a\n" + "x".repeat(500) + "\n", Setting.of("maxRecordBytes", "100"))
                        .check())
                .hasMessageContaining("line 2")
                .hasMessageContaining("maxRecordBytes");
    }
}
