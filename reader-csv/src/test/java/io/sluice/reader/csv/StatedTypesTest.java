package io.sluice.reader.csv;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sluice.Pipeline;
import io.sluice.Setting;
import java.io.IOException;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StatedTypesTest extends CsvFixture {
    private Pipeline readAs(String type, String cell) throws IOException {
        return read("k,v\na,\nb,\"" + cell.replace("\"", "\"\"") + "\"\n", Setting.of("dtypes", "v=" + type));
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " | ", quoteCharacter = '~', textBlock = """
        list<float32> | [0.1, 0.2] | [0.1,0.2]
        list<float32> | [ 1.  -2.5e-01  nan] | [1.0,-0.25,"NaN"]
        list<float64> | [] | []
        float32[2] | (1, 2) | [1.0,2.0]
        list<int32> | {1,NULL} | [1,null]
        list<list<int8>> | [[1 2] [3]] | [[1,2],[3]]
        list<string> | ['a, ]', "it's", None, 'null', '\\xe9\\n'] | ["a, ]","it's",null,"null","é\\n"]
        list<string> | [New York] | ["New York"]
        map<string, int8> | {"a": 1, "b": null} | {"a":1,"b":null}
        struct<x: boolean, y: list<date>, z: int8> | {'y': ['2026-01-31'], 'x': True} | {"x":true,"y":["2026-01-31"],"z":null}
        float32 | 16777216 | 16777216.0
        float32 | 123456790.0 | 123456790.0
        float32 | 0.123456789 | 0.12345679
        """)
    void parsesACellAsItsStatedType(String type, String cell, String json) throws IOException {
        assertThat(readAs(type, cell).materialize().stream().map(Object::toString))
                .containsExactly("{\"k\":\"a\",\"v\":null}", "{\"k\":\"b\",\"v\":" + json + "}");
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " | ", quoteCharacter = '~', textBlock = """
        list<float32> | [0.1, x] | 'x' is not a value of float32
        list<float32> | [0.1 ... 0.9] | '[0.1 ... 0.9]' is not a value of list<float32>
        list<float32> | [1,,2] | '[1,,2]' is not
        list<float32> | 0.1 | '0.1' is not
        list<string> | ['a] | is not a value
        float32[2] | [1] | a list of 1
        struct<x: int8> | {"y": 1} | no field 'y'
        float16 | 2049 | 2049 would be rounded in float16
        float32 | 16777217 | 16777217 would be rounded in float32
        float32 | -16777217.0 | would be rounded
        list<float32> | [16777217] | would be rounded
        float64 | 9007199254740993 | would be rounded in float64
        """)
    void namesTheLineAndValueOfAMisfit(String type, String cell, String message) {
        assertThatThrownBy(() -> readAs(type, cell).check())
                .hasMessageContaining("a.csv: line 3, column 'v': ")
                .hasMessageContaining(message);
    }
}
