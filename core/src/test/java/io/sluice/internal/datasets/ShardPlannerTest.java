package io.sluice.internal.datasets;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sluice.spi.UnitRange;
import org.junit.jupiter.api.Test;

class ShardPlannerTest {
    @Test
    void unitsArePackedByBytesAndNoShardIsLeftWithoutOne() {
        assertThat(new ShardPlanner(30, 0, 10).planUnits(6, unit -> 10))
                .containsExactly(new UnitRange(0, 3, 30), new UnitRange(3, 6, 30));
        assertThat(new ShardPlanner(0, 3, 10).planUnits(3, unit -> unit == 2 ? 100 : 1))
                .containsExactly(new UnitRange(0, 1, 1), new UnitRange(1, 2, 1), new UnitRange(2, 3, 100));
        assertThatThrownBy(() -> new ShardPlanner(1, 0, 2).planUnits(6, unit -> 10))
                .hasMessageContaining("more than 2 shards");
    }
}
