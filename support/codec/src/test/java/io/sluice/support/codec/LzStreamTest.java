package io.sluice.support.codec;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sluice.support.bytes.ByteSink;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.Arrays;
import java.util.Random;
import net.jpountz.lz4.LZ4Factory;
import org.junit.jupiter.api.Test;
import org.xerial.snappy.Snappy;

class LzStreamTest {
    private static byte[] read(byte[] block, boolean isSnappy, int size) throws IOException {
        return new LzStream(() -> new ByteArrayInputStream(block), isSnappy, size).readAllBytes();
    }

    /** Noise, runs, and repeats from near and far. */
    private static byte[] mixed() {
        Random random = new Random(1);
        byte[] bytes = new byte[2_000_000];
        random.nextBytes(bytes);
        for (int at = 70_000; at < bytes.length - 2000; at += random.nextInt(2000)) {
            int distance = 1 + random.nextInt(1 << random.nextInt(17));
            for (int end = at + random.nextInt(1 << random.nextInt(11)); at < end; at++) {
                bytes[at] = bytes[at - distance];
            }
        }
        return bytes;
    }

    @Test
    void givesWhatTheLibrariesCompressed() throws IOException {
        byte[] plain = mixed();
        assertThat(read(Snappy.compress(plain), true, plain.length)).isEqualTo(plain);
        assertThat(read(LZ4Factory.safeInstance().fastCompressor().compress(plain), false, plain.length))
                .isEqualTo(plain);
    }

    @Test
    void givesTextThatIsNothingButShortElements() throws IOException {
        ByteSink text = new ByteSink(0);
        new Random(2).ints(400_000, 0, 3000).forEach(word -> text.putAscii(Integer.toString(word * word, 9) + " "));
        assertThat(read(Snappy.compress(text.toArray()), true, text.size())).isEqualTo(text.toArray());
    }

    @Test
    void followsASnappyCopyFromBeyondItsWindow() throws IOException {
        int literal = (1 << 20) - 64;
        ByteSink block = new ByteSink(0);
        block.put(new byte[] {(byte) 0x80, (byte) 0x80, 0x40, (byte) (63 << 2)});
        block.putInt(literal - 1);
        block.put(mixed(), 0, literal);
        block.put(63 << 2 | 3);
        block.putInt(literal - 5);
        assertThat(read(block.toArray(), true, 1 << 20)).isEqualTo(Snappy.uncompress(block.toArray()));
    }

    @Test
    void refusesABlockThatIsShortLongOrCopiesFromNowhere() throws IOException {
        byte[] block = Snappy.compress(new byte[1000]);
        for (byte[] bad : new byte[][] {
            Arrays.copyOf(block, block.length - 1), Arrays.copyOf(block, block.length + 1), {(byte) 0xE8, 7, 1, 1}
        }) {
            assertThatThrownBy(() -> read(bad, true, 1000)).isInstanceOf(IOException.class);
        }
    }
}
