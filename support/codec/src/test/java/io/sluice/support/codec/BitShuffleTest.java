package io.sluice.support.codec;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.BitSet;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BitShuffleTest {
    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 4, 8})
    void undoesAShuffleMadeBitByBit(int width) {
        Random random = new Random(width);
        for (int count = 0; count <= 200; count += 8) {
            byte[] plain = new byte[count * width + width - 1];
            random.nextBytes(plain);
            byte[] target = new byte[5 + plain.length];

            BitShuffle.undo(shuffle(plain, count, width), plain.length, width, target, 5);

            assertThat(Arrays.copyOfRange(target, 5, target.length)).isEqualTo(plain);
        }
    }

    private static byte[] shuffle(byte[] plain, int count, int width) {
        BitSet bits = BitSet.valueOf(plain);
        BitSet planes = BitSet.valueOf(plain);
        for (int element = 0; element < count; element++) {
            for (int bit = 0; bit < Byte.SIZE * width; bit++) {
                planes.set(bit * count + element, bits.get(element * Byte.SIZE * width + bit));
            }
        }
        return Arrays.copyOf(planes.toByteArray(), plain.length);
    }
}
