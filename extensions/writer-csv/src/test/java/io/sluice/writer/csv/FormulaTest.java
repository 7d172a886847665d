package io.sluice.writer.csv;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sluice.DataException;
import io.sluice.FileOptions;
import io.sluice.Pipeline;
import io.sluice.Sluice;
import io.sluice.TableWriter;
import io.sluice.data.Schema;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FormulaTest extends CsvFixture {
    @ParameterizedTest
    @ValueSource(strings = {"=SUM(A1:A9)", "+A1", "-2+3", "@x", "\tx", "\rx", "  =1", "\n=1", "-1e", "-.", "=\"a\",1"})
    void aFormulaIsKeptOrGuardedOnlyWhenAsked(String formula) {
        Pipeline table = table("n: int64, s: string", 1, "a", 2, null, 3, formula);

        assertThatThrownBy(() -> table.write(dir + "/out.csv/", FileOptions.shardSize(2)))
                .isInstanceOf(DataException.class)
                .hasMessageContainingAll("row 3, column 's'", "--formulas keep|guard");
        assertThat(dir).isEmptyDirectory();
        assertThat(textsOf(Sluice.read(write("keep.csv", table, CsvWriteOptions.keepFormulas()))))
                .isEqualTo(textsOf(table));
        assertThat(textsOf(Sluice.read(write("guard.tsv", table, CsvWriteOptions.guardFormulas())))
                        .get(3))
                .containsExactly("3", "'" + formula);
    }

    @ParameterizedTest
    @ValueSource(strings = {"-5", "+15550100", "-.5", "-1.5E-3", " -2 ", "-2,5", "a=b", "'=1"})
    void aPlainNumberIsNoFormula(String text) {
        Pipeline table = table("n: int64, s: string", -1, text);

        assertThat(textsOf(Sluice.read(write("out.csv", table)))).isEqualTo(textsOf(table));
        assertThat(textsOf(Sluice.read(write("out.csv", table, CsvWriteOptions.guardFormulas()))))
                .isEqualTo(textsOf(table));
    }

    @Test
    void aNameIsACellToo() throws IOException {
        Pipeline table = table("n: int64, s: int64", 1, 2).rename("s", "=s");

        assertThatThrownBy(() -> csv(table)).hasMessageContainingAll("the header, column 2", "--formulas keep|guard");
        assertThat(csv(table, CsvWriteOptions.guardFormulas())).isEqualTo("n,\"'=s\"\n1,2\n");
        assertThat(csv(table, CsvWriteOptions.noHeader())).isEqualTo("1,2\n");
    }

    @Test
    void aPushedFormulaIsRefusedAtOnceAndCostsNoOtherRow() throws IOException {
        Path file = dir.resolve("out.csv");
        try (TableWriter<Object> writer = Sluice.newWriter(file, Schema.of(fields("n: int64, s: string")))) {
            writer.add(Map.of("n", 1, "s", "a"));
            assertThatThrownBy(() -> writer.add(Map.of("n", 2, "s", "=A1")))
                    .isInstanceOf(DataException.class)
                    .hasMessageContainingAll("column 's'", "--formulas keep|guard");
            assertThatThrownBy(() -> table("n: int64, s: string", 3, "b", 4, "@x")
                            .blocks()
                            .forEachRemaining(writer::addBlock))
                    .hasMessageContaining("row 2 of the block, column 's'");
            writer.add(Map.of("n", 5));
            writer.commit();
        }
        assertThat(Files.readString(file)).isEqualTo("n,s\n1,a\n5,\n");
    }
}
