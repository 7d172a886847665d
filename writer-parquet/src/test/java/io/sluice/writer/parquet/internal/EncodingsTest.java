package io.sluice.writer.parquet.internal;

import static org.assertj.core.api.Assertions.assertThat;

import io.sluice.data.Column;
import io.sluice.data.Type;
import io.sluice.support.bytes.ByteSink;
import io.sluice.support.bytes.LittleEndian;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.parquet.bytes.ByteBufferInputStream;
import org.apache.parquet.column.values.plain.BooleanPlainValuesReader;
import org.apache.parquet.column.values.rle.RunLengthBitPackingHybridDecoder;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Each encoder against parquet-column's decoder. */
class EncodingsTest {
    private final Random random = new Random(1);

    /** Runs of 1 to 80 equal values, the longer of them rare. */
    private int[] runs(int bound) {
        return IntStream.range(0, 500)
                .flatMap(run -> {
                    int value = random.nextInt(bound);
                    return IntStream.range(0, run % 20 == 0 ? 1 + random.nextInt(80) : 1)
                            .map(unused -> value);
                })
                .toArray();
    }

    private static int[] decode(ByteSink page, int from, int width, int count) throws IOException {
        RunLengthBitPackingHybridDecoder decoder = new RunLengthBitPackingHybridDecoder(
                width, new ByteArrayInputStream(page.array(), from, page.size() - from));
        int[] values = new int[count];
        for (int i = 0; i < count; i++) {
            values[i] = decoder.readInt();
        }
        return values;
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 200, 257, 1 << 14, (1 << 14) + 1, 1 << 20})
    void dictionaryIndexes(int entries) throws IOException {
        int[] indexes = runs(entries);
        ByteSink page = new ByteSink(0);
        RleBitPackingHybridEncoder.putIndexes(indexes, indexes.length, entries, page);

        assertThat(decode(page, 1, page.array()[0], indexes.length)).isEqualTo(indexes);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 5, 300})
    void levels(int highest) throws IOException {
        int[] levels = runs(highest + 1);
        LevelRuns encoder = new LevelRuns(highest);
        Arrays.stream(levels).forEach(level -> encoder.add(level, 1));
        ByteSink page = new ByteSink(0);
        encoder.drainTo(page);

        assertThat(LittleEndian.getInt(page.array(), 0)).isEqualTo(page.size() - Integer.BYTES);
        assertThat(decode(page, Integer.BYTES, encoder.width(), levels.length)).isEqualTo(levels);
    }

    @Test
    void levelsOfTensors() throws IOException {
        LevelRuns encoder = new LevelRuns(2);
        encoder.add(0, 3);
        encoder.add(0, new LevelPattern(new int[] {2, 3}, 0, encoder.width()), 600);
        ByteSink page = new ByteSink(0);
        encoder.drainTo(page);

        assertThat(decode(page, Integer.BYTES, 2, 603))
                .isEqualTo(IntStream.range(-3, 600)
                        .map(at -> at < 0 || at % 6 == 0 ? 0 : at % 3 == 0 ? 1 : 2)
                        .toArray());
    }

    @Test
    void pixelsAreTheirOwnIndexes() throws IOException {
        byte[] pixels = new byte[70_003];
        random.nextBytes(pixels);
        PixelEncoder encoder = new PixelEncoder(Type.UINT8);
        encoder.add(Column.wrap(Type.UINT8, pixels.length, pixels), 0, pixels.length);

        assertThat(decode(encoder.endPage().bytes(), 1, Byte.SIZE, pixels.length))
                .isEqualTo(IntStream.range(0, pixels.length)
                        .map(at -> pixels[at] & 0xFF)
                        .toArray());
    }

    @Test
    void plainBooleans() throws IOException {
        List<Boolean> flags = Stream.generate(random::nextBoolean).limit(203).toList();
        BooleanEncoder encoder = new BooleanEncoder();
        encoder.add(Column.of(Type.BOOLEAN, flags), 0, 67);
        encoder.add(Column.of(Type.BOOLEAN, flags), 67, flags.size());
        BooleanPlainValuesReader decoder = new BooleanPlainValuesReader();
        decoder.initFromPage(
                flags.size(),
                ByteBufferInputStream.wrap(
                        ByteBuffer.wrap(encoder.endPage().bytes().toArray())));

        assertThat(Stream.generate(decoder::readBoolean).limit(flags.size())).isEqualTo(flags);
    }
}
