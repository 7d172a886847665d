package io.sluice.writer.parquet.internal;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class ZstdWindowPolicyTest {
    /** For pages that are noise (n) or repeat (r), whether each gets the full search (F) or the near one (-). */
    private static String searches(String pages) {
        ZstdWindowPolicy policy = new ZstdWindowPolicy();
        StringBuilder searches = new StringBuilder();
        pages.chars().forEach(page -> {
            searches.append(policy.expectsNoise() ? '-' : 'F');
            policy.started(() -> ZstdWindowPolicy.isNoise(800, page == 'n' ? 701 : 700));
        });
        return searches.toString();
    }

    @Test
    void noiseGetsTheFullSearchOnlyNowAndThen() {
        assertThat(searches("n".repeat(18))).isEqualTo("F-------F-------F-");
    }

    @Test
    void pagesThatShrinkAlwaysGetIt() {
        assertThat(searches("r".repeat(18))).isEqualTo("F".repeat(18));
    }

    @Test
    void repeatsThatBeginLaterAreSearchedForSoonAfterTheyAreSeen() {
        assertThat(searches("nnn" + "r".repeat(10))).isEqualTo("F-------F-FFF");
    }
}
