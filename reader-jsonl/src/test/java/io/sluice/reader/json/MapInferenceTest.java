package io.sluice.reader.json;

import static io.sluice.ReadOptions.batchSize;
import static io.sluice.ReadOptions.columnsToRead;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sluice.Pipeline;
import io.sluice.ReadOptions;
import io.sluice.RunListener;
import io.sluice.Setting;
import io.sluice.Sluice;
import io.sluice.data.Kind;
import io.sluice.data.Type;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MapInferenceTest {
    @TempDir
    Path dir;

    private Pipeline read(String text, Setting... settings) throws IOException {
        return Sluice.read(Files.writeString(dir.resolve("a.jsonl"), text.replace('\'', '"')), settings)
                .listener(new RunListener() {});
    }

    private static String lines(int count, IntFunction<String> value) {
        return IntStream.range(0, count)
                .mapToObj(i -> "{'v':" + value.apply(i) + "}\n")
                .collect(joining());
    }

    private static String oneKeyEach(int count) {
        return lines(count, i -> "{'k" + i + "':" + i + "}");
    }

    private static String object(int keys) {
        return IntStream.range(0, keys).mapToObj(i -> "'k" + i + "':" + i).collect(joining(",", "{", "}"));
    }

    private static Type typeOf(Pipeline pipeline) {
        return pipeline.schema().fields().get(0).type();
    }

    private static List<String> rows(Pipeline pipeline) {
        return pipeline.materialize().stream()
                .map(row -> row.toString().replace('"', '\''))
                .toList();
    }

    @ParameterizedTest
    @ValueSource(ints = {7, 1_000, 100_000})
    void theThresholdIsTheSameWhateverTheBlocks(int rows) throws IOException {
        assertThat(typeOf(read(oneKeyEach(1_001), batchSize(rows))).kind()).isEqualTo(Kind.STRUCT);
        assertThat(typeOf(read(oneKeyEach(1_002), batchSize(rows)))).hasToString("map<string, int64>");
    }

    @Test
    void keysAddUpAcrossFiles() throws IOException {
        for (String file : List.of("a", "b")) {
            Files.writeString(
                    dir.resolve(file + ".jsonl"),
                    lines(600, i -> "{'" + file + i + "':1}").replace('\'', '"'));
        }
        assertThat(typeOf(Sluice.read(dir))).hasToString("map<string, int64>");
    }

    @Test
    void keepsNullsEmptyObjectsAndTheOrderOfKeys() throws IOException {
        String text = "{'v':{'z':1,'a':null,'':2}}\n{'v':{}}\n{'v':null}\n" + oneKeyEach(150_000);

        assertThat(rows(read(text))).isEqualTo(text.lines().toList());
    }

    @Test
    void findsKeysThatNoSampleHolds() throws IOException {
        String regular = lines(200_000, i -> "{'a':1}");
        String text = regular + oneKeyEach(1_100) + regular + regular + regular;

        assertThat(rows(read(text)).get(200_005)).isEqualTo("{'v':{'k5':5}}");
    }

    @Test
    void mixedValuesStayApartAsJson() throws IOException {
        Pipeline mixed = read("{'v':{'a':'1','b':1,'c':true}}\n" + oneKeyEach(2_000));

        assertThat(typeOf(mixed)).hasToString("map<string, string>");
        assertThat(rows(mixed).get(0)).isEqualTo("{'v':{'a':'\\'1\\'','b':'1','c':'true'}}");
        assertThat(rows(read(lines(2_000, i -> "{'k" + i + "':'x'}"))).get(0)).isEqualTo("{'v':{'k0':'x'}}");
    }

    @Test
    void anArrayAmongMapsMakesText() throws IOException {
        String text = oneKeyEach(100_000) + "{'v':[1]}\n" + oneKeyEach(200_000);

        assertThat(rows(read(text)).get(100_000)).isEqualTo("{'v':'[1]'}");
    }

    @ParameterizedTest
    @ValueSource(ints = {2, 100_000})
    void ordersTheFieldsOfValuesWhateverTheBlocks(int rows) throws IOException {
        String text = "{'v':{'p':{'z':1,'d':1}}}\n{'v':{'q':{'z':1,'c':1}}}\n{'v':{'p':{'z':1,'b':1}}}\n"
                + lines(1_500, i -> "{'k" + i + "':{'z':1}}");

        assertThat(typeOf(read(text, batchSize(rows))))
                .hasToString("map<string, struct<z: int64, b: int64, c: int64, d: int64>>");
    }

    @Test
    void findsMapsInMapsAndInTheListOfOneRecord() throws IOException {
        assertThat(typeOf(read(lines(3_000, i -> "{'u" + i + "':{'i" + i + "':0.5}}"))))
                .hasToString("map<string, map<string, float64>>");
        String list =
                IntStream.range(0, 50_000).mapToObj(i -> "{'k" + i + "':1}").collect(joining(",", "{'v':[", "]}"));
        assertThat(rows(read(list))).containsExactly(list);
    }

    @Test
    void wideRegularObjectsAndTheRecordStayStructs() throws IOException {
        assertThat(typeOf(read(lines(5, i -> i == 2 ? "{}" : object(3_000)))).fields())
                .hasSize(3_000);
        String sparse =
                IntStream.range(0, 1_500).mapToObj(i -> "{'k" + i + "':1}\n").collect(joining());
        assertThat(read(sparse).schema().fields()).hasSize(1_500);
    }

    @Test
    void anObjectTooWideForColumnsIsAMap() throws IOException {
        assertThat(typeOf(read(lines(1, i -> object(100_001))))).hasToString("map<string, int64>");
    }

    @Test
    void namingAFieldKeepsTheStruct() throws IOException {
        String text = oneKeyEach(1_500);

        assertThat(rows(read(text, columnsToRead("v.k1"))).subList(0, 2))
                .containsExactly("{'v.k1':null}", "{'v.k1':1}");
        Type stated = typeOf(read(text, Setting.of("dtypes", "v.k1=int8")));
        assertThat(stated.fields()).hasSize(1_500);
        assertThat(stated.fields().get(1).type()).hasToString("int8");
    }

    @Test
    void aRepeatedKeyIsAnErrorInAMapToo() {
        assertThatThrownBy(() ->
                        read(oneKeyEach(2_000) + "{'v':{'a':1,'\\u0061':2}}").check())
                .hasMessageContainingAll("line 2001", "'v.a' appears twice");
    }

    @Test
    void aSkippedRecordMakesNoMap() throws IOException {
        String text = "{'v':{'a':1}}\n{'v':" + object(2_000) + ",}\n{'v':{'a':2}}\n";

        assertThat(typeOf(read(text, ReadOptions.skipBadRows()))).hasToString("struct<a: int64>");
    }
}
