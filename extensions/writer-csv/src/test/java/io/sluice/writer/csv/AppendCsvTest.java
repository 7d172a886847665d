package io.sluice.writer.csv;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sluice.FileOptions;
import io.sluice.Setting;
import io.sluice.Sluice;
import java.io.File;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AppendCsvTest extends CsvFixture {
    private static final Setting SEMICOLON = CsvWriteOptions.delimiter(';');

    private String folderWith(String text) throws IOException {
        Files.writeString(Files.createDirectories(dir.resolve("out.csv")).resolve("old.csv"), text.replace('/', '\n'));
        return dir + "/out.csv/";
    }

    @ParameterizedTest
    @ValueSource(strings = {"n;x/1;2.5/", "n|x/1|2.5/"})
    void anotherDelimiterIsNamed(String old) throws IOException {
        String folder = folderWith(old);

        assertThatThrownBy(() -> table("n: int64, x: float64", 3, 0.5).write(folder, FileOptions.append()))
                .hasMessageContainingAll("cannot append", "give their --delimiter");
    }

    @ParameterizedTest
    @ValueSource(strings = {"n;x/1;21,5/", "n;x/1;1.234,5/", "n;x/1;126.329/", "n;x/1;126,329/", "n;x/1.234.567;2/"})
    void pointsAreNotPutBesideDecimalCommas(String old) throws IOException {
        String folder = folderWith(old);

        assertThatThrownBy(() -> table("n: int64, x: float64", 3, 1.234).write(folder, FileOptions.append(), SEMICOLON))
                .hasMessageContainingAll("cannot append", "decimal commas");
        assertThat(new File(folder).list()).containsExactly("old.csv");
    }

    @Test
    void pointsBetweenSemicolonsAreSpelledSoThatTheyAreNoThousands() throws IOException {
        String folder = folderWith("n;x;d/1;2.5;1.25/");
        for (double value : List.of(1.234, -126.329, 0.125, 1234.567, 1.5e-7)) {
            table("n: int64, x: float64, d: decimal(9, 3)", 2, value, new BigDecimal("12.500"))
                    .write(folder, FileOptions.append(), SEMICOLON, FileOptions.validateRoundTrip());
        }

        assertThat(Sluice.read(folder).stream().map(row -> row.getDouble("x")))
                .containsExactly(2.5, 1.234, -126.329, 0.125, 1234.567, 1.5e-7);
        assertThat(Path.of(folder, "part-00000.csv")).hasContent("n;x;d\n2;1.2340;12.5000");
    }
}
