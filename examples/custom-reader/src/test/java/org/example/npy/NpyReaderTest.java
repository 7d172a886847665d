package org.example.npy;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import io.sluice.ReadOptions;
import io.sluice.Sluice;
import io.sluice.data.Row;
import io.sluice.spi.BlockStream;
import io.sluice.spi.ReadContext;
import io.sluice.spi.Source;
import io.sluice.testkit.ReaderContract;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class NpyReaderTest extends ReaderContract {
    @Override
    protected String reader() {
        return "npy";
    }

    /** The file is from {@code numpy.save("poses.npy", numpy.arange(120, dtype="f4").reshape(20, 2, 3) / 2)}. */
    @Override
    protected Path writeSample(Path folder) throws IOException {
        return Files.copy(Path.of("src/test/resources/poses.npy"), folder.resolve("poses.npy"));
    }

    @Test
    void readsARowForEachIndexOfTheFirstAxis(@TempDir Path folder) throws IOException {
        List<Row> rows =
                Sluice.read(writeSample(folder), NpyReader.COLUMN.is("pose")).materialize();

        assertThat(rows).hasSize(20);
        assertThat(rows.get(1)).hasToString("{\"pose\":[[3.0,3.5,4.0],[4.5,5.0,5.5]]}");
    }

    @Test
    void aLargeArrayIsSplitIntoPiecesForTheCores(@TempDir Path folder) throws IOException {
        String header = "\223NUMPY\1\0\106\0{'descr': '<f8', 'fortran_order': False, 'shape': (1000000,), }";
        byte[] start = (header + " ".repeat(79 - header.length()) + "\n").getBytes(ISO_8859_1);
        Path file = Files.write(folder.resolve("zeros.npy"), Arrays.copyOf(start, start.length + 8_000_000));
        Source source = Sluice.read(file, ReadOptions.numShards(1)).source();

        try (BlockStream shard = source.read(source.plan().get(0))) {
            assertThat(piecesOf(shard)).isGreaterThan(3);
        }
        assertThat(Sluice.read(file).workers(4).check()).isEqualTo(1_000_000);
    }

    /** Splits as the scheduler does, and counts the pieces that have rows. */
    private static int piecesOf(BlockStream stream) throws IOException {
        int pieces = 0;
        for (BlockStream next = stream.trySplit(); next != null; next = stream.trySplit()) {
            try (BlockStream piece = next) {
                pieces += piecesOf(piece);
            }
        }
        return pieces + (stream.next(ReadContext.standalone()) == null ? 0 : 1);
    }
}
