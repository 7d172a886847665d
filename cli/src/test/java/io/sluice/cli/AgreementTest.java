package io.sluice.cli;

import static io.sluice.cli.Run.output;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A few odd values hide among many ordinary ones, mostly where no sample looks. */
class AgreementTest {
    private static final List<String> CSV = List.of(
            "",
            "1",
            "0.5",
            "007",
            "true",
            "2026-01-01",
            "2026-01-01 10:00:00.123456789",
            "word",
            "9223372036854775808",
            "12E3",
            "01/02/2026",
            "13/02/2026",
            "NaN",
            "0.12345678901234567890123",
            "\"1,234.5\"");
    private static final List<String> JSON = List.of(
            "null",
            "1",
            "0.5",
            "true",
            "\"a\"",
            "[]",
            "[1]",
            "[0.5]",
            "{}",
            "{\"x\":1}",
            "{\"y\":[true],\"x\":2.5}",
            "9223372036854775808",
            "NaN");
    private static final int COLUMNS = 4;

    @TempDir
    Path dir;

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20})
    void convertCatAndSchemaAgreeWhateverWasSampled(int seed) throws IOException {
        Random random = new Random(seed);
        boolean isCsv = seed % 2 == 0;
        List<String> values = isCsv ? CSV : JSON;
        List<String> usual =
                random.ints(COLUMNS, 0, values.size()).mapToObj(values::get).toList();
        List<String> lines = new ArrayList<>(Collections.nCopies(12_000, line(usual, isCsv)));
        for (int column = 0; column < COLUMNS; column++) {
            List<String> odd = new ArrayList<>(usual);
            odd.set(column, values.get(random.nextInt(values.size())));
            lines.set(random.nextInt(lines.size()), line(odd, isCsv));
        }
        lines.add(0, isCsv ? "a,b,c,d,padding" : "");
        Path input = Files.write(dir.resolve(isCsv ? "a.csv" : "a.jsonl"), lines);
        Path parquet = dir.resolve("a.parquet");

        output("convert", input, "-o", parquet, "--workers", 1 + seed % 3);

        assertThat(output("schema", parquet)).isEqualTo(output("schema", input));
        assertThat(output("cat", parquet)).isEqualTo(output("cat", input)).hasLineCount(12_000);
    }

    @Test
    void lateValuesWriteTheSameBytesWithOneTwoAndSevenWorkers() throws IOException {
        String rows = IntStream.range(0, 300_000)
                .mapToObj(row -> row + ",\"a\nb\"," + (row == 123_456 ? "0.5" : row % 9))
                .collect(joining("\n"));
        Path input = Files.writeString(dir.resolve("a.csv"), "id,text,v\n" + rows);

        for (int workers : List.of(1, 2, 7)) {
            output("convert", input, "-o", dir.resolve(workers + ".parquet"), "--workers", workers);
            assertThat(Files.mismatch(dir.resolve("1.parquet"), dir.resolve(workers + ".parquet")))
                    .isEqualTo(-1);
        }
        assertThat(output("cat", dir.resolve("7.parquet"), "--where", "id = 123456", "--columns", "v"))
                .isEqualTo("{\"v\":0.5}\n");
    }

    private static String line(List<String> cells, boolean isCsv) {
        String padding = "p".repeat(100);
        if (isCsv) {
            return String.join(",", cells) + "," + padding;
        }
        return IntStream.range(0, COLUMNS)
                .filter(column -> !cells.get(column).equals("null"))
                .mapToObj(column -> "\"k" + column + "\":" + cells.get(column) + ",")
                .collect(joining("", "{", "\"padding\":\"" + padding + "\"}"));
    }
}
