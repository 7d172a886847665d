package io.sluice.reader.csv;

import static io.sluice.ReadOptions.numShards;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.sluice.Sluice;
import io.sluice.testkit.Shipping;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;

/** What decides how a file reads may lie far from the rows that it decides, in another chunk or shard. */
class LateProofTest extends CsvFixture {
    private static final int MANY = 30_000;

    private final StringBuilder text = new StringBuilder();
    private final List<String> expected = new ArrayList<>();

    private void add(int times, String line, String row) {
        text.append((line + "\n").repeat(times));
        expected.addAll(Collections.nCopies(times, row));
    }

    private void assertEveryReadAgrees() throws Exception {
        assertThat(rows(read(text.toString()).workers(3)).equals(expected))
                .as("whole")
                .isTrue();
        List<String> sharded = Shipping.readShardsAlone(
                        read(text.toString(), numShards(7)).source())
                .stream()
                .map(row -> row.toMap().toString())
                .toList();
        assertThat(sharded.equals(expected)).as("in shards").isTrue();
        Path packed = dir.resolve("b.csv.gz");
        try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(packed))) {
            out.write(text.toString().getBytes(UTF_8));
        }
        assertThat(rows(Sluice.readCsv(packed).listener(this)).equals(expected))
                .as("packed")
                .isTrue();
    }

    @Test
    void backslashes() throws Exception {
        text.append("k,v\n");
        add(MANY, "1,\"a\\\\b,\"", "{k=1, v=a\\b,}");
        add(MANY, "2,plain", "{k=2, v=plain}");
        add(MANY, "3,\"\\\"x\\\",\n4,\\\"\"", "{k=3, v=\"x\",\n4,\"}");
        assertEveryReadAgrees();
    }

    @Test
    void strayQuotes() throws Exception {
        text.append("k\tv\n");
        add(MANY, "1\tplain", "{k=1, v=plain}");
        add(1, "2\t\"Hi\"", "{k=2, v=\"Hi\"}");
        add(MANY, "1\tplain", "{k=1, v=plain}");
        add(1, "3\t\"open", "{k=3, v=\"open}");
        add(MANY, "1\tplain", "{k=1, v=plain}");
        add(1, "4\tshut\"", "{k=4, v=shut\"}");
        assertEveryReadAgrees();
    }

    @Test
    void blankRowsArePaddingOnlyAtTheEnd() throws Exception {
        text.append("x,y\n");
        add(1, "1,2", "{x=1, y=2}");
        add(4 * MANY, ",", "{x=null, y=null}");
        add(1, "3,4", "{x=3, y=4}");
        text.append(",\n".repeat(4 * MANY));
        assertEveryReadAgrees();
    }

    @Test
    void emptyLinesOfOneColumn() throws Exception {
        text.append("v\r\n");
        for (int row = 0; row < MANY; row++) {
            add(row % 4, "\r", "{v=null}");
            add(1, row + "\r", "{v=" + row + "}");
        }
        assertEveryReadAgrees();
    }

    @Test
    void dateOrderAndDecimalSeparator() throws Exception {
        text.append("d;n\n");
        add(MANY, "01/02/2026;1.234", "{d=2026-02-01, n=1234.0}");
        add(1, "13/02/2026;0,5", "{d=2026-02-13, n=0.5}");
        add(MANY, "01/02/2026;1,234", "{d=2026-02-01, n=1.234}");
        assertEveryReadAgrees();
    }

    @Test
    void valueThatGoesAgainstAProofKeepsItsColumnText() throws Exception {
        text.append("d;n\n");
        add(MANY, "13/02/2026;0,5", "{d=13/02/2026, n=0,5}");
        add(1, "02/13/2026;0.5", "{d=02/13/2026, n=0.5}");
        assertEveryReadAgrees();
    }

    @Test
    void spacesAndComments() throws Exception {
        text.append("# t x\n");
        add(MANY, " 1.5   2 ", "{t=1.5, x=2}");
        text.append("# lost\n");
        add(MANY, "2.5 3", "{t=2.5, x=3}");
        assertEveryReadAgrees();
    }
}
