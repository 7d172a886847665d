package io.sluice.internal.engine;

import static org.assertj.core.api.Assertions.assertThat;

import io.sluice.internal.spi.MemoryBudget;
import org.junit.jupiter.api.Test;

class FlowRunTest {
    @Test
    void largerItemsMeanFewerTasksButNeverNone() {
        try (WorkerPool pool = new WorkerPool(16, new MemoryBudget(1000))) {
            assertThat(FlowRun.tasksFor(pool, 0)).isEqualTo(16);
            assertThat(FlowRun.tasksFor(pool, 100)).isEqualTo(5);
            assertThat(FlowRun.tasksFor(pool, 5000)).isEqualTo(1);
        }
    }
}
