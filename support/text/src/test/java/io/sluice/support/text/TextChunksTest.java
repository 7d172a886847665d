package io.sluice.support.text;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sluice.spi.BlockStream;
import io.sluice.spi.FilePart;
import io.sluice.spi.Input;
import io.sluice.spi.Limits;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TextChunksTest {
    private static final String TEXT =
            IntStream.range(1, 40_000).mapToObj(line -> line + "\n").collect(joining());

    private static final class Lines implements RecordEnds {
        @Override
        public int last(byte[] data, int from, int to) {
            return IntStream.iterate(to, end -> end > from, end -> end - 1)
                    .filter(end -> data[end - 1] == '\n')
                    .findFirst()
                    .orElse(-1);
        }

        @Override
        public int first(byte[] data, int from, int to, int notBefore) {
            return IntStream.rangeClosed(notBefore, to)
                    .filter(end -> data[end - 1] == '\n')
                    .findFirst()
                    .orElse(-1);
        }

        @Override
        public int proven(byte[] data, int from, int to) {
            return last(data, from, to);
        }
    }

    private static List<TextChunk> chunksOf(String text, long start, long end, Limits limits) throws IOException {
        Input file = new BytesInput(text.getBytes(UTF_8));
        List<TextChunk> chunks = new ArrayList<>();
        TextChunks.Records records =
                new TextChunks.Records(TextFile.open(file, null), 0, new Lines(), 64 << 10, limits);
        try (TextChunks stream = new TextChunks(records, new FilePart(file, start, end), chunk -> {
            chunks.add(chunk);
            return BlockStream.of(List.of());
        })) {
            for (BlockStream piece = stream.trySplit(); piece != null; piece = stream.trySplit()) {
                assertThat(piece.memoryBytes()).isPositive();
            }
        }
        return chunks;
    }

    private static String textOf(TextChunk chunk) {
        return new String(chunk.data(), chunk.start(), chunk.end() - chunk.start(), UTF_8);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 65_535, 65_536, 65_537, 200_000})
    void twoPartsGiveEachRecordOnceWhereverTheyMeet(int cut) throws IOException {
        List<TextChunk> chunks = chunksOf(TEXT, 0, cut, Limits.DEFAULT);
        chunks.addAll(chunksOf(TEXT, cut, TEXT.length(), Limits.DEFAULT));

        assertThat(chunks.stream().map(TextChunksTest::textOf).collect(joining()))
                .isEqualTo(TEXT);
        for (TextChunk chunk : chunks) {
            assertThat(textOf(chunk))
                    .satisfiesAnyOf(
                            text -> assertThat(text).isEmpty(),
                            text -> assertThat(text)
                                    .startsWith(chunk.lineAt(chunk.start()) + "\n")
                                    .endsWith("\n"));
        }
    }

    @Test
    void aRecordLongerThanAChunkStaysWhole() throws IOException {
        String text = "a\n" + "b".repeat(500_000) + "\nc";

        assertThat(chunksOf(text, 0, text.length(), Limits.DEFAULT))
                .map(TextChunksTest::textOf)
                .anyMatch(chunk -> chunk.contains("b".repeat(500_000) + "\n"));
    }

    @Test
    void aRecordPastTheLimitIsRefusedByItsLine() {
        String text = "a\n" + "b".repeat(500_000) + "\n";

        assertThatThrownBy(() -> chunksOf(text, 0, text.length(), new Limits(200_000, 1, 1, 1)))
                .hasMessageContainingAll("line 2", "maxRecordBytes");
    }
}
