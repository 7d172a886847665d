package io.sluice.reader.hdf5;

import static org.assertj.core.api.Assertions.assertThat;

import io.sluice.Pipeline;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What MATLAB, netCDF, NumPy and others mean by what they write. */
class WritersTest {
    @TempDir
    Path dir;

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
        matlab-earliest     | ragged   | [[[[1.0],[2.0]]],[[]],[[[3.0]]]]
        matlab-earliest     | names    | [['größe'],[''],[null]]
        matlab-earliest     | nested   | [[[['a']]],[[['b'],['c']]]]
        matlab-earliest     | mixed    | [['\\'a\\''],['[[1.0]]']]
        matlab-earliest     | structs  | [[{'id':'x','v':[[1.0]]}]]
        matlab-earliest     | none     | []
        references-earliest | values   | [[[0,1,2,3],[4,5,6,7],[8,9,10,11]],null]
        references-earliest | groups   | ['/plain','/plain/grid']
        references-earliest | boxes    | [[[6,7],[10,11]]]
        references-latest   | boxes    | [[[6,7],[10,11]]]
        references-earliest | points   | [[0,5,10]]
        references-latest   | points   | [[0,5,10]]
        references-latest   | records  | [{'n':1,'to':'/plain/grid'}]
        references-latest   | itself   | ['/itself']
        times-latest        | ns       | ['2024-05-01T08:30:00.000000001',null]
        times-latest        | big      | ['1969-12-31T00:00:00']
        times-latest        | days     | ['2024-02-29']
        times-latest        | months   | ['1960-03-01']
        times-latest        | quarters | ['2024-05-01T08:45:00']
        times-latest        | spans    | ['PT1.500S']
        times-latest        | fine     | ['AQAAAAAAAAA=']
        netcdf              | level    | [[1,2],[3,4]]
        extremes-earliest   | short    | [-32768,1,32767]
        extremes-earliest   | long     | [0,1,18446744073709551615]
        """)
    void aDatasetHasTheValuesThatWereMeant(String file, String dataset, String values) {
        assertThat(Fixtures.lines(Fixtures.read(Fixtures.unpack(file, dir), "datasets=x=" + dataset)))
                .containsExactly("{'x':" + values + "}");
    }

    @ParameterizedTest
    @CsvSource({"bfloat16,float32", "big_bfloat16,float32", "e4m3,float32", "nbit,float32", "wide,float64"})
    void aFloatOfAnyLayoutKeepsItsValue(String dataset, String type) {
        Pipeline floats = Fixtures.read(Fixtures.unpack("floats-earliest", dir), "datasets=x=" + dataset);
        assertThat(floats.schema()).hasToString("x: list<" + type + ">");
        assertThat(Fixtures.lines(floats)).containsExactly("{'x':[1.5,-0.0,-96.0,0.00390625,'Infinity','NaN']}");
    }

    @Test
    void bookkeepingIsNoColumn() {
        assertThat(Fixtures.read(Fixtures.unpack("matlab-earliest", dir), "")
                        .schema()
                        .names())
                .containsExactly("mixed", "names", "nested", "none", "ragged", "structs");
        assertThat(Fixtures.lines(Fixtures.read(Fixtures.unpack("netcdf", dir), "table=true")))
                .containsExactly(
                        "{'level':[1,2],'inner/rain':0.5,'time':10}", "{'level':[3,4],'inner/rain':1.5,'time':20}");
    }

    @Test
    void aReferenceInAnAttributeIsAPath() {
        assertThat(Fixtures.lines(Fixtures.read(Fixtures.unpack("references-latest", dir), "datasets=none attrs=main")))
                .containsExactly("{'main':'/plain/grid'}");
    }
}
