package io.sluice.writer.parquet.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class ZstdWindowPolicyTest {
    private final ZstdWindowPolicy policy = new ZstdWindowPolicy();

    @Test
    void everyEighthPageOfNoiseIsSearchedInFull() {
        List<Integer> inFull = new ArrayList<>();
        for (int page = 0; page < 20; page++) {
            if (!policy.expectsNoise()) {
                inFull.add(page);
            }
            policy.saw(800, 701);
        }
        assertThat(inFull).containsExactly(0, 8, 16);
    }

    @Test
    void aPageThatShrinksEndsTheTrust() {
        policy.saw(800, 800);
        policy.saw(800, 700);

        assertThat(policy.expectsNoise()).isFalse();
    }
}
