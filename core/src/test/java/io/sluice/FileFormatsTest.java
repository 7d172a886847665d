package io.sluice;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sluice.data.Field;
import io.sluice.data.Type;
import io.sluice.spi.BlockStream;
import io.sluice.spi.Input;
import io.sluice.spi.ReadContext;
import io.sluice.spi.ReadRequest;
import io.sluice.spi.RowFormat;
import io.sluice.spi.Source;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.LongStream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What core adds to the formats of files. */
class FileFormatsTest {
    /** Eight bytes give the count of the numbers that follow. */
    private static final RowFormat LONGS = file -> RowFormat.Rows.packed(
            Field.of("n", Type.INT64),
            ByteBuffer.wrap(file.head(8)).order(ByteOrder.LITTLE_ENDIAN).getLong(),
            8,
            8);

    @TempDir
    Path dir;

    private static byte[] longs(int count) {
        ByteBuffer bytes = ByteBuffer.allocate(8 + 8 * count)
                .order(ByteOrder.LITTLE_ENDIAN)
                .putLong(count);
        LongStream.range(0, count).forEach(bytes::putLong);
        return bytes.array();
    }

    @Test
    void numberedRowsAreSplitAcrossCoresAndShards() throws IOException {
        Path file = Files.write(dir.resolve("a"), longs(600_000));
        Source source = Source.ofRows(Sources.request(file, ReadOptions.numShards(3)), LONGS);

        try (BlockStream whole = source.read(source.localPlan().get(0));
                BlockStream part = whole.trySplit()) {
            assertThat(Sources.pieces(part)).map(BlockStream::memoryBytes).containsExactly(2L << 20, 2L << 20);
        }
        try (BlockStream last = source.read(source.plan().get(2))) {
            assertThat(last.next(ReadContext.standalone()).row(0).getLong("n")).isEqualTo(400_000);
        }
        assertThat(Sluice.fromSource(source).workers(3).check()).isEqualTo(600_000);
    }

    @Test
    void numberedRowsAreUnpackedFirst() throws IOException {
        Path file = dir.resolve("a.gz");
        try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(file))) {
            out.write(longs(3));
        }

        assertThat(LinesReader.numbers(Sluice.fromSource(Source.ofRows(Sources.request(file), LONGS))))
                .containsExactly(0L, 1L, 2L);
    }

    @Test
    void aCutFileOfNumberedRowsIsNamed() throws IOException {
        Path file = Files.write(dir.resolve("cut"), Arrays.copyOf(longs(3), 20));

        assertThatThrownBy(Sluice.fromSource(Source.ofRows(Sources.request(file), LONGS))::count)
                .hasMessageContaining(file.toString());
    }

    @Test
    void splittingOpensLargeFilesButNoSmallOnes() throws IOException {
        LinesReader.write(dir.resolve("a.lines"), 0, 2);
        LinesReader.write(dir.resolve("b.lines"), 0, 200_000);
        Source source = new LinesReader().open(Sources.request(dir));
        BlockStream stream = source.read(source.localPlan().get(0));
        LinesReader.forget();

        List<BlockStream> pieces = Sources.pieces(stream);
        assertThat(LinesReader.TOUCHED).containsExactly("b.lines");

        assertThat(pieces.get(0).next(ReadContext.standalone()).rowCount()).isEqualTo(2);
        for (BlockStream piece : pieces) {
            piece.close();
        }
        assertThat(LinesReader.OPEN_STREAMS).hasValue(0);
    }

    private Source groups() {
        ReadRequest request = Sources.request(dir, ReadOptions.numShards(2));
        List<Input> files = request.files();
        return Source.ofFileGroups(
                request, List.of(files.subList(0, 2), files.subList(2, 3)), new LinesReader.Format());
    }

    @Test
    void theFirstFileStandsForItsGroup() throws IOException {
        for (int i = 0; i < 3; i++) {
            LinesReader.write(dir.resolve(i + ".lines"), i, i + 1);
        }
        Optional<String> before = groups().fingerprint();

        assertThat(LinesReader.numbers(Sluice.fromSource(groups()))).containsExactly(0L, 2L);
        assertThat(groups().plan()).map(shard -> shard.parts().size()).containsExactly(2, 1);
        LinesReader.write(dir.resolve("1.lines"), 0, 5);
        assertThat(groups().fingerprint()).isNotEqualTo(before);
    }
}
