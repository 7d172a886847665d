package io.sluice.reader.parquet;

import static io.sluice.reader.parquet.Fixtures.rows;
import static io.sluice.reader.parquet.Fixtures.stored;
import static io.sluice.reader.parquet.Fixtures.write;
import static org.assertj.core.api.Assertions.assertThat;

import io.sluice.ReadOptions;
import io.sluice.Sluice;
import io.sluice.expr.Expr;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import shaded.sluice.parquet.format.Statistics;

class WrongBoundsTest {
    @TempDir
    Path dir;

    @Test
    void aNanDoesNotHideTheRestOfAPageThatPolarsWrote() {
        assertThat(rows(Sluice.read(stored("polars_nan"), ReadOptions.filter(Expr.parse("x > 100")))))
                .containsExactly("{'x':1000.0}");
    }

    /** The chunk's bounds say that it holds only the lesser value, so believing them loses the row. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        Polars                                    | double x                | x > 1   | 1
        Polars                                    | int64 x (INTEGER(64,false)) | x > 1 | 1
        Polars                                    | binary x (DECIMAL(9,0)) | x > 49  | 1
        Polars                                    | int64 x                 | x > 1   | 0
        fastparquet-python version 2024.2.0       | binary x (STRING)       | x > "1" | 1
        parquet-mr version 1.7.0 (build a)        | binary x (STRING)       | x > "1" | 1
        parquet-mr version 1.9.0 (build a)        | double x                | x > 1   | 1
        parquet-mr version 1.13.1 (build a)       | double x                | x > 1   | 0
        parquet-cpp version 1.5.1-SNAPSHOT        | binary x (DECIMAL(9,0)) | x > 49  | 1
        parquet-cpp-arrow version 5.0.0           | binary x (STRING)       | x > "1" | 1
        parquet-cpp-arrow version 17.0.0          | binary x (STRING)       | x > "1" | 0
        """)
    void boundsAreBelievedOnlyFromWritersThatGetThemRight(String writer, String field, String filter, long found)
            throws IOException {
        Path file = write(dir.resolve("a.parquet"), "required " + field + ";", 2, (group, row) -> {
            if (field.startsWith("binary")) {
                group.add(0, Integer.toString(row + 1));
            } else if (field.startsWith("double")) {
                group.add(0, row + 1.0);
            } else {
                group.add(0, row + 1L);
            }
        });
        Fixtures.editFooter(file, footer -> {
            Statistics bounds = footer.setCreated_by(writer)
                    .getRow_groups()
                    .get(0)
                    .getColumns()
                    .get(0)
                    .getMeta_data()
                    .getStatistics();
            bounds.setMax_value(bounds.getMin_value());
        });

        assertThat(Sluice.read(file, ReadOptions.filter(Expr.parse(filter.replace('"', '\''))))
                        .count())
                .isEqualTo(found);
    }

    @Test
    void reversedBoundsAreNotBelievedFromAnyWriter() throws IOException {
        Path file = write(dir.resolve("a.parquet"), "required int32 x;", 3, (group, row) -> group.add(0, row - 1));
        Fixtures.editFooter(file, footer -> {
            Statistics bounds = footer.getRow_groups()
                    .get(0)
                    .getColumns()
                    .get(0)
                    .getMeta_data()
                    .getStatistics();
            byte[] min = bounds.getMin_value();
            bounds.setMin_value(bounds.getMax_value()).setMax_value(min);
        });

        assertThat(Sluice.read(file, ReadOptions.filter(Expr.parse("x = 0"))).count())
                .isOne();
    }
}
