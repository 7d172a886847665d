package io.sluice.internal.storage;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class BraceRangeTest {
    @Test
    void countsAsAShellDoes() {
        assertThat(BraceRange.expand("s-{08..10}.tar")).containsExactly("s-08.tar", "s-09.tar", "s-10.tar");
        assertThat(BraceRange.expand("{10..9}")).containsExactly("10", "9");
        assertThat(BraceRange.expand("{0..1}/{7..8}")).containsExactly("0/7", "0/8", "1/7", "1/8");
        assertThat(BraceRange.expand("{a..b}")).containsExactly("{a..b}");
    }
}
