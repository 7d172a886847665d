package io.sluice.internal.datasets.sink;

import static org.assertj.core.api.Assertions.assertThat;

import io.sluice.data.Block;
import io.sluice.data.Column;
import io.sluice.data.Field;
import io.sluice.data.Schema;
import io.sluice.data.Type;
import org.junit.jupiter.api.Test;

class RollingPolicyTest {
    private static final Block THOUSAND_LONGS =
            Block.of(Schema.of(Field.of("n", Type.INT64)), Column.wrap(Type.INT64, 1000, new byte[8000]));

    @Test
    void aShardIsFullAtItsRowsOrPastItsBytes() {
        RollingPolicy policy = new RollingPolicy(10, 100);

        assertThat(policy.isFull(9, 100)).isFalse();
        assertThat(policy.isFull(10, 0)).isTrue();
        assertThat(policy.isFull(1, 101)).isTrue();
    }

    @Test
    void noMoreRowsAreOfferedThanTheShardLacks() {
        assertThat(new RollingPolicy(10, Long.MAX_VALUE).rowsToOffer(THOUSAND_LONGS, 7, 0))
                .isEqualTo(3);
    }

    @Test
    void aBlockIsNotCutWhileTheEndIsFar() {
        assertThat(new RollingPolicy(Long.MAX_VALUE, 1 << 20).rowsToOffer(THOUSAND_LONGS, 0, 0))
                .isEqualTo(1000);
    }

    @Test
    void nearTheEndTheRowsSoFarTellHowManyTakeItJustPast() {
        RollingPolicy policy = new RollingPolicy(Long.MAX_VALUE, 1000);

        assertThat(policy.rowsToOffer(THOUSAND_LONGS, 10, 500)).isEqualTo(11);
        assertThat(policy.rowsToOffer(THOUSAND_LONGS, 20, 1000)).isEqualTo(1);
    }
}
