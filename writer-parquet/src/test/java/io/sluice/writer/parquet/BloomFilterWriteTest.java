package io.sluice.writer.parquet;

import static io.sluice.writer.parquet.Outputs.pipelineOf;
import static io.sluice.writer.parquet.Outputs.query;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sluice.OptionException;
import io.sluice.Pipeline;
import io.sluice.Sluice;
import io.sluice.data.Block;
import io.sluice.data.Column;
import io.sluice.data.Field;
import io.sluice.data.Schema;
import io.sluice.data.Type;
import io.sluice.expr.Expr;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BloomFilterWriteTest {
    @TempDir
    Path dir;

    private static Pipeline column(String type, List<String> values) {
        Column column = Column.of(Type.STRING, values).cast(Type.parse(type));
        return pipelineOf(new Block(Schema.of(Field.of("x", column.type())), column.size(), List.of(column)));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        int8          | TINYINT   | -100                | -3                  | 100
        uint16        | USMALLINT | 1                   | 40000               | 65535
        uint32        | UINTEGER  | 1                   | 3000000000          | 4000000000
        int64         | BIGINT    | -5                  | 0                   | 5000000000
        float32       | FLOAT     | -1.5                | 0.25                | 2.5
        float64       | DOUBLE    | -1.5                | 0.1                 | 2.5
        string        | VARCHAR   | a                   | né                  | z
        """)
    void duckDbFindsWhatIsThereAndRulesOutWhatIsNot(String type, String sqlType, String low, String absent, String high)
            throws SQLException {
        Path file = dir.resolve("a.parquet");
        column(type, Arrays.asList(low, null, high)).writeParquet(file, ParquetWriteOptions.bloomFilter("x"));
        String probe = "select bloom_filter_excludes from parquet_bloom_probe(?, 'x', '%s'::" + sqlType + ")";

        assertThat(query(probe.formatted(low), file)).containsExactly("false");
        assertThat(query(probe.formatted(high), file)).containsExactly("false");
        assertThat(query(probe.formatted(absent), file)).containsExactly("true");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
        decimal(4,2)  | -1.25                                | -1.25
        decimal(30,2) | -1.25                                | -1.25
        float16       | -0.0                                 | 0
        uint64        | 18446744073709551615                 | 18446744073709551615
        date          | 1969-07-20                           | '1969-07-20'
        time[s]       | 01:02:03                             | '01:02:03'
        timestamp[s]  | 1969-07-20T20:17:00                  | '1969-07-20T20:17:00'
        uuid          | 123e4567-e89b-12d3-a456-426614174000 | '123e4567-e89b-12d3-a456-426614174000'
        """)
    void ourReaderFindsEachType(String type, String value, String literal) {
        Path file = dir.resolve("a.parquet");
        column(type, List.of(value)).writeParquet(file, ParquetWriteOptions.bloomFilter("x"));

        assertThat(Sluice.read(file).filter(Expr.parse("x = " + literal)).count())
                .isOne();
    }

    @Test
    void aFilterIsSizedByItsDistinctValues() throws SQLException {
        Path file = dir.resolve("a.parquet");
        column(
                        "int32",
                        IntStream.range(0, 100_000)
                                .mapToObj(row -> "" + row % 1000)
                                .toList())
                .writeParquet(file, ParquetWriteOptions.bloomFilter("x"));

        assertThat(query("select bloom_filter_length // 1024 from parquet_metadata(?)", file))
                .containsExactly("2");
    }

    @ParameterizedTest
    @CsvSource({"nmae,no column", "flag,bool", "list,in a list"})
    void aColumnThatCannotHaveOneIsRefused(String name, String cause) {
        Pipeline rows = Sluice.fromRows(List.of(Map.of("flag", true, "list", List.of(1))));

        assertThatThrownBy(() -> rows.writeParquet(dir.resolve("a.parquet"), ParquetWriteOptions.bloomFilter(name)))
                .isInstanceOf(OptionException.class)
                .hasMessageContainingAll(name, cause);
    }
}
