package io.sluice.support.array;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class ElementBytesTest {
    @Test
    void repeatsAFillValueToTheEnd() {
        byte[] target = new byte[6];
        ElementBytes.fill(target, new byte[0]);
        assertThat(target).containsOnly(0);

        ElementBytes.fill(target, new byte[] {1, 2});
        assertThat(target).containsExactly(1, 2, 1, 2, 1, 2);
    }

    @Test
    void swapsOnlyTheCountedValues() {
        byte[] values = {1, 2, 3, 4, 5, 6, 7};
        ElementBytes.swap(values, 2, 2);
        assertThat(values).containsExactly(2, 1, 4, 3, 5, 6, 7);
    }
}
