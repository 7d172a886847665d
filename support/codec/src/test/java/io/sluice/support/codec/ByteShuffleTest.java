package io.sluice.support.codec;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class ByteShuffleTest {
    @Test
    void unshufflesIntoPlaceAndKeepsLeftoverBytes() {
        byte[] target = new byte[8];
        ByteShuffle.undo(new byte[] {1, 3, 5, 2, 4, 6, 7, 99}, 7, 2, target, 1);
        assertThat(target).containsExactly(0, 1, 2, 3, 4, 5, 6, 7);
    }
}
