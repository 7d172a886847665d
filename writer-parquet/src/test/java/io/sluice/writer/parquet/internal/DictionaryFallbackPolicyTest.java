package io.sluice.writer.parquet.internal;

import static org.assertj.core.api.Assertions.assertThat;

import io.sluice.support.bytes.ByteSink;
import org.junit.jupiter.api.Test;

class DictionaryFallbackPolicyTest {
    @Test
    void givesUpPastOneMebibyteHoweverManyRepeats() {
        assertThat(DictionaryFallbackPolicy.givesUp(1 << 20, 100_000, 10)).isFalse();
        assertThat(DictionaryFallbackPolicy.givesUp((1 << 20) + 1, 100_000, 10)).isTrue();
    }

    @Test
    void givesUpAfterATrialWithAlmostNoRepeat() {
        assertThat(DictionaryFallbackPolicy.givesUp(100, 8191, 8191)).isFalse();
        assertThat(DictionaryFallbackPolicy.givesUp(100, 8192, 7680)).isFalse();
        assertThat(DictionaryFallbackPolicy.givesUp(100, 8192, 7681)).isTrue();
    }

    @Test
    void paysOnlyIfEntriesAndIndexesAreSmallerThanTheValues() {
        assertThat(DictionaryFallbackPolicy.pays(4 * 140, 140, 200, 800)).isTrue();
        assertThat(DictionaryFallbackPolicy.pays(4 * 150, 150, 200, 800)).isFalse();
    }

    @Test
    void aCodecDoesBetterOnOnePageOfMostlyDistinctNumbers() {
        assertThat(DictionaryFallbackPolicy.mostEntriesOfOnlyPage(10_000, true)).isEqualTo(4000);
        assertThat(DictionaryFallbackPolicy.mostEntriesOfOnlyPage(300, true)).isEqualTo(256);
        assertThat(DictionaryFallbackPolicy.mostEntriesOfOnlyPage(10_000, false))
                .isGreaterThan(10_000);
    }

    @Test
    void aPageThatFallsBackLeavesTheEntriesOfEarlierPages() {
        NumberDictionary dictionary = new NumberDictionary(Integer.BYTES);
        ByteSink repeats = new ByteSink(0);
        ByteSink distinct = new ByteSink(0);
        for (int i = 0; i < 10_000; i++) {
            repeats.putInt(i % 3);
            distinct.putInt(i);
        }
        byte[] plain = distinct.toArray();

        assertThat(dictionary.replaceByIndexes(repeats, 10_000, Integer.MAX_VALUE))
                .isTrue();
        assertThat(dictionary.replaceByIndexes(distinct, 10_000, Integer.MAX_VALUE))
                .isFalse();
        assertThat(distinct.toArray()).isEqualTo(plain);
        assertThat(dictionary.drain().entries()).isEqualTo(3);
    }
}
