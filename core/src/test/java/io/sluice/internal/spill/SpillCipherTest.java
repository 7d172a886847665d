package io.sluice.internal.spill;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import org.junit.jupiter.api.Test;

class SpillCipherTest {
    @Test
    void noTwoChunksAndNoTwoRunsShareAKeyStream() {
        SpillCipher cipher = new SpillCipher();
        byte[] first = cipher.apply(0, new byte[3000]);

        assertThat(first).isNotEqualTo(new byte[3000]).isNotEqualTo(new SpillCipher().apply(0, new byte[3000]));
        assertThat(first).isNotEqualTo(cipher.apply(3000, new byte[3000]));
        assertThat(Arrays.copyOfRange(first, 1024, 2048)).isNotEqualTo(Arrays.copyOf(first, 1024));
        assertThat(cipher.apply(0, first)).containsOnly(0);
    }
}
