package io.sluice.reader.csv;

import static io.sluice.ReadOptions.numShards;
import static io.sluice.ReadOptions.targetShardBytes;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import io.sluice.ReadOptions;
import io.sluice.Setting;
import io.sluice.spi.BlockStream;
import io.sluice.spi.ReadContext;
import io.sluice.spi.Shard;
import io.sluice.spi.Source;
import io.sluice.testkit.Shipping;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Files come from FastCSV's writer, with cells that look like records. */
class SplitTest extends CsvFixture {
    private static final List<String> PIECES =
            List.of("\"", "\"\"", ",", "\n", "\r\n", "\n7,x,y\n", "\",\"", "\n\"", "é", "word", " ");

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12})
    void anyShardsGiveTheRowsThatWereWritten(int seed) throws Exception {
        Random random = new Random(seed);
        boolean isLarge = seed % 4 == 0;
        List<List<String>> written = new ArrayList<>();
        StringWriter text = new StringWriter();
        try (CsvWriter writer = CsvWriter.builder()
                .lineDelimiter(List.of(LineDelimiter.LF, LineDelimiter.CRLF, LineDelimiter.CR)
                        .get(seed % 3))
                .build(text)) {
            writer.writeRecord("id", "a", "b");
            for (int row = 0; row < (isLarge ? 8_000 : 60); row++) {
                // One cell is longer than any window, with no quote inside to tell that it is quoted.
                String second = isLarge && row == 4_000 ? "1,not,rows\n".repeat(20_000) : cell(random);
                written.add(List.of("r" + row, cell(random), second));
                writer.writeRecord(written.get(row));
            }
        }

        assertThat(read(text.toString()).workers(3).materialize().stream()
                        .map(row -> List.copyOf(row.toMap().values()))
                        .toList())
                .isEqualTo(written);
        int shards = 2 + random.nextInt(isLarge ? 20 : 300);
        assertThat(read(text.toString(), numShards(shards)).listShards()).hasSize(shards);
        for (Setting plan : List.of(numShards(shards), targetShardBytes(isLarge ? 30_011 : 1 + random.nextInt(40)))) {
            assertThat(readEachAlone(read(text.toString(), plan).source())).isEqualTo(written);
        }
    }

    @Test
    void aShardWithoutQuotesLooksBackOnlyAsFarAsARecordCouldReach() throws Exception {
        String rows = "12345,678\n".repeat(50_000);
        Source source = read("a,b\n" + rows, numShards(4), ReadOptions.MAX_RECORD_BYTES.is(100L))
                .source();
        Shard last = source.plan().get(3);
        List<List<Object>> all = readEachAlone(source);
        // Were this quote seen, it would swallow the rest of the file.
        Path path = Path.of(last.parts().get(0).file().location());
        FileTime listed = Files.getLastModifiedTime(path);
        try (FileChannel file = FileChannel.open(path, StandardOpenOption.WRITE)) {
            file.write(ByteBuffer.wrap(new byte[] {'"'}), 4 + 10 * 10_000);
        }
        Files.setLastModifiedTime(path, listed);

        assertThat(all).hasSize(50_000);
        try (BlockStream stream = source.read(last)) {
            assertThat(stream.next(ReadContext.standalone()).row(0).getLong("a"))
                    .isEqualTo(12345);
        }
    }

    @Test
    void shardReadAloneNamesTheLineInTheFile() throws Exception {
        Source source = read(
                        "a,b\n" + "1,\"x\ny\"\n".repeat(20_000) + "1,2,3\n", numShards(5), ReadOptions.skipBadRows())
                .source();

        assertThatThrownBy(() -> readEachAlone(source)).hasMessageContaining("line 40002");
    }

    private static String cell(Random random) {
        return random.ints(random.nextInt(5), 0, PIECES.size())
                        .mapToObj(PIECES::get)
                        .collect(joining())
                + (random.nextBoolean() ? "z" : "z\"");
    }

    private static List<List<Object>> readEachAlone(Source source) throws IOException {
        return Shipping.readShardsAlone(source).stream()
                .map(row -> List.copyOf(row.toMap().values()))
                .toList();
    }
}
