package io.sluice;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A caller's streams, arrays and channels as inputs and outputs. */
class StreamsTest {
    private static final byte[] TABLE = "n,s\n1,a\nx,b\n".getBytes(UTF_8);

    @TempDir
    Path dir;

    private static List<Object> firsts(Pipeline rows) {
        return rows.stream().map(row -> row.get("n")).toList();
    }

    @Test
    void eachKindIsReadAgainAndLeftOpen() throws IOException {
        AtomicBoolean isClosed = new AtomicBoolean();
        InputStream stream = new ByteArrayInputStream(TABLE) {
            @Override
            public void close() {
                isClosed.set(true);
            }
        };
        try (SeekableByteChannel channel = Files.newByteChannel(Files.write(dir.resolve("in"), TABLE))) {
            Pipeline all = Sluice.readCsv(List.of(stream, TABLE, channel));

            assertThat(firsts(all))
                    .containsExactly("1", "x", "1", "x", "1", "x")
                    .isEqualTo(firsts(all));
            assertThat(channel.isOpen()).isTrue();
            assertThat(isClosed).isFalse();
        }
    }

    @Test
    void aStreamThatFailedNeverPassesForComplete() {
        InputStream broken = new InputStream() {
            private boolean hasFailed;

            @Override
            public int read(byte[] target, int at, int length) throws IOException {
                return read();
            }

            @Override
            public int read() throws IOException {
                if (hasFailed) {
                    return -1;
                }
                hasFailed = true;
                throw new IOException("connection reset");
            }
        };
        Pipeline rows = Sluice.readCsv(new SequenceInputStream(new ByteArrayInputStream(TABLE), broken));

        for (int run = 0; run < 2; run++) {
            assertThatThrownBy(rows::count).hasMessageContainingAll("(stream)", "connection reset");
        }
    }

    @Test
    void aStreamGetsTheBytesOfAFileOnceThoughTheFirstGuessIsWrong() throws IOException {
        ByteArrayOutputStream plain = new ByteArrayOutputStream();
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        Sluice.readCsv(TABLE).writeCsv(plain);
        WriteResult result = Sluice.readCsv(TABLE).writeCsv(packed, FileOptions.compression(FileOptions.Codec.GZIP));
        Sluice.readCsv(TABLE).writeCsv(dir.resolve("out.csv.gz"));

        assertThat(plain.toByteArray()).isEqualTo(TABLE);
        assertThat(dir.resolve("out.csv.gz")).hasBinaryContent(packed.toByteArray());
        assertThat(result.bytes()).isEqualTo(packed.size());
        assertThat(firsts(Sluice.readCsv(packed.toByteArray()))).containsExactly("1", "x");
    }

    @Test
    void whatNeedsMoreThanOneFileIsRefusedBeforeAnyByte() {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        for (Setting setting : List.of(
                FileOptions.sidecar(true),
                FileOptions.shardSize(1),
                FileOptions.append(),
                FileOptions.validateRoundTrip(),
                WriteOptions.folder())) {
            assertThatThrownBy(() -> Sluice.readCsv(TABLE).writeCsv(out, setting))
                    .isInstanceOf(OptionException.class);
        }
        assertThat(out.size()).isZero();
    }

    @Test
    void aPathIsAFolderIfASettingSaysSo() {
        Sluice.readCsv(TABLE).writeCsv(dir.resolve("a"), WriteOptions.folder());
        Sluice.readCsv(TABLE).writeCsv(dir.resolve("b"), FileOptions.shardSize(1));
        Sluice.readCsv(TABLE).writeCsv(dir.resolve("c"));

        assertThat(dir.resolve("a/part-00000.csv")).isRegularFile();
        assertThat(dir.resolve("b/part-00001.csv")).isRegularFile();
        assertThat(dir.resolve("c")).isRegularFile();
    }
}
