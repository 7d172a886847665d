package io.sluice.reader.json;

import static io.sluice.ReadOptions.batchSize;
import static io.sluice.ReadOptions.columnsToRead;
import static io.sluice.ReadOptions.maxRows;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sluice.Cursor;
import io.sluice.DataException;
import io.sluice.Pipeline;
import io.sluice.ReadOptions;
import io.sluice.RunListener;
import io.sluice.Setting;
import io.sluice.Sluice;
import io.sluice.data.Block;
import io.sluice.data.Column;
import io.sluice.data.Row;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class JsonTest {
    @TempDir
    Path dir;

    private Pipeline read(String name, String text, Setting... settings) throws IOException {
        return Sluice.read(Files.writeString(dir.resolve(name), text.replace('\'', '"')), settings);
    }

    private static String rows(Pipeline pipeline) {
        return pipeline.materialize().stream()
                .map(Row::toString)
                .collect(joining(" "))
                .replace('"', '\'');
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " | ", quoteCharacter = '~', textBlock = """
        1 / 2.5 / NaN | float64 | 1.0 / 2.5 / NaN
        99999999999999.99 / 0.5 | decimal(38, 2) | 99999999999999.99 / 0.50
        -0 / 1 | float64 | -0.0 / 1.0
        1E2 | float64 | 100.0
        1 / 18446744073709551616 | decimal(38, 0) | 1 / 18446744073709551616
        9007199254740993 / 1.50 | string | 9007199254740993 / 1.50
        '2026-01-01' / '7' | string | 2026-01-01 / 7
        1.0 / 'a' / true | string | 1.0 / a / true
        null / [] / [null, 1] | list<int64> | null / [] / [null,1]
        {} / null | string | {} / null
        {} / {'b': 1} / {'a': [0.5]} | struct<b: int64, a: list<float64>> | {"b":null,"a":null} / {"b":1,"a":null} / {"b":null,"a":[0.5]}
        '\\u00e9' / [ 1.0 ] / { 'k' : 'a b' } / 2 | string | "é" / [1.0] / {"k":"a b"} / 2
        [1, [2]] | list<string> | ["1","[2]"]
        """)
    void findsTheTypeThatChangesNoValue(String values, String type, String expected) throws IOException {
        Pipeline pipeline = read("a.jsonl", "{'v':" + values.replace(" / ", "}\n{'v':") + "}");

        try (Cursor<Block> blocks = pipeline.blocks()) {
            Column column = blocks.next().column("v");
            assertThat(column.type()).hasToString(type);
            assertThat(IntStream.range(0, column.size()).mapToObj(column::text).collect(joining(" / ")))
                    .isEqualTo(expected);
        }
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " | ", quoteCharacter = '~', textBlock = """
        {'a': 1, 'a': null} | 'a' appears twice
        {'a': 'cut | the line ends
        {'a': 01} | leading zeros
        {'a': 1,} | trailing comma
        {'a': '\\ud800'} | half a surrogate pair
        {'a': 'C:\\dir'} | backslash as two
        {'a': None} | found 'None}'
        {'a': 1}, | end of the line
        [1] | --format json
        7 | an object for each row
        """)
    void namesTheLineOfABadRecordOrSkipsItWithoutATrace(String line, String message) throws IOException {
        String text = "{'b': 1}\r\n\n" + line + "\n{'b': 2}";

        assertThatThrownBy(() -> read("a.jsonl", text).check())
                .hasMessageContaining("a.jsonl: line 3: ")
                .hasMessageContaining(message);
        assertThat(rows(read("a.jsonl", text, ReadOptions.skipBadRows()).listener(new RunListener() {
                    @Override
                    public void warning(String warning) {
                        assertThat(warning).contains("skipped 1 bad record", "line 3");
                    }
                })))
                .isEqualTo("{'b':1} {'b':2}");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{'a': 1}\n{'a': 2}\n",
                "{'a': 1}\r{'a': 2}\r",
                "{'a': 1}{'a': 2}",
                "\n{\n  'a': 1\n}\n{\n  'a': 2\n}\n",
                "{'a':\r\n1}\r\n{'a':\r\n2}",
                "[{'a': 1}, {'a': 2}]",
                " [\n{'a': 1},\n{'a': 2}\n]\n"
            })
    void readsByTheBytesWhateverTheName(String text) throws IOException {
        for (String name : List.of("a.json", "a.jsonl", "a.txt")) {
            assertThat(rows(read(name, text))).isEqualTo("{'a':1} {'a':2}");
            assertThat(rows(read(name, text, ReadOptions.numShards(3)).listener(new RunListener() {})))
                    .isEqualTo("{'a':1} {'a':2}");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"a.json", "a.jsonl"})
    void aBrokenFirstLineCanBeSkipped(String name) throws IOException {
        assertThat(rows(read(name, "{'a':\n{'a': 2}\n", ReadOptions.skipBadRows())))
                .isEqualTo("{'a':2}");
    }

    @Test
    void statedFloatRoundsNoInteger() {
        assertThatThrownBy(() -> read("a.jsonl", "{'v': [16777217]}", Setting.of("dtypes", "v=list<float32>"))
                        .check())
                .hasMessageContainingAll("line 1", "16777217 would be rounded");
    }

    @Test
    void readsDocumentsOfEachForm() throws IOException {
        assertThat(rows(read("a.json", "\uFEFF [\n {'a': 1},\n {'b': '}]'}\n]\n")))
                .isEqualTo("{'a':1,'b':null} {'a':null,'b':'}]'}");
        assertThat(rows(read("a.json", "{\n 'a': [1]\n}"))).isEqualTo("{'a':[1]}");
        assertThat(rows(read("a.json", "{'a': 1}\n{'a': 2}\n"))).isEqualTo("{'a':1} {'a':2}");
        assertThat(rows(read("unnamed", "[{'a': 1}]"))).isEqualTo("{'a':1}");
        for (String empty : List.of("{ }", "[]", "")) {
            assertThat(read("a.json", empty).count()).isZero();
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "5",
                "[1]",
                "[",
                "[{'a': 1}",
                "[{'a': 1},",
                "[{'a': 1},]",
                "[{'a': 1} {'a': 2}]",
                "[{'a': 1}] x",
                "{'a': [1}"
            })
    void refusesABrokenDocument(String text) {
        assertThatThrownBy(() -> read("a.json", text, batchSize(1)).check())
                .isInstanceOf(DataException.class)
                .hasMessageContaining("a.json: line 1: expected");
    }

    @Test
    void arraysStreamSoACapStopsBeforeALateFault() throws IOException {
        String text = "[" + "{'a': 1},\n".repeat(300_000) + "{'a': ";

        assertThat(read("a.json", text, maxRows(3)).count()).isEqualTo(3);
        assertThatThrownBy(() -> read("a.json", text).count()).hasMessageContaining("line 300001");
    }

    @Test
    void statedTypesReachIntoStructsAndMakeMaps() throws IOException {
        String text = "{'m': {'x': 1, 'y': 2}, 'o': {'id': 1.10, 'at': '2026-01-01'}, 'p': [1, 2]}\n{'m': {}}";

        assertThat(rows(read(
                        "a.jsonl",
                        text,
                        Setting.of("dtypes", "m=map<string, int8>, o.id=string, o.at=timestamp[s], p=float32[2]"))))
                .isEqualTo(
                        "{'m':{'x':1,'y':2},'o':{'id':'1.10','at':'2026-01-01T00:00:00'},'p':[1.0,2.0]} {'m':{},'o':null,'p':null}");
        assertThatThrownBy(() -> read("a.jsonl", text, Setting.of("dtypes", "m=struct<x: int8>"))
                        .check())
                .hasMessageContaining("line 1, column 'm'")
                .hasMessageContaining("no field 'y'");
    }

    @Test
    void projectsPathsAndPrefersAnExactName() throws IOException {
        String text = "{'in': {'user': 'u', 'x': 1}, 'a.b': 1, 'a': {'b': 2}}";

        assertThat(rows(read("a.jsonl", text, columnsToRead("a.b", "in.user")))).isEqualTo("{'a.b':1,'in.user':'u'}");
        assertThatThrownBy(() -> read("a.jsonl", text, columnsToRead("in.usr")).check())
                .hasMessageContaining("did you mean 'in.user'");
    }

    @Test
    void refusesDeepNestingAndBadBytesByName() throws IOException {
        assertThatThrownBy(() -> read("a.jsonl", "{'a':" + "[".repeat(100_000)).check())
                .hasMessageContaining("maxDepth");
        Path latin = Files.write(dir.resolve("b.jsonl"), "{}\n{\"a\":\"é\"}".getBytes(ISO_8859_1));
        assertThatThrownBy(() -> Sluice.read(latin).check())
                .hasMessageContaining("line 2")
                .hasMessageContaining("-r encoding=");
        assertThat(rows(Sluice.read(latin, JsonOptions.encoding(ISO_8859_1)))).isEqualTo("{'a':null} {'a':'é'}");
    }
}
