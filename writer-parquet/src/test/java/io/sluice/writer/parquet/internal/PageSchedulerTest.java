package io.sluice.writer.parquet.internal;

import static org.assertj.core.api.Assertions.assertThat;

import io.sluice.spi.Workers;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntConsumer;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

class PageSchedulerTest {
    /** Other threads that never get to anything. */
    private record Busy(int count, long memoryBudget) implements Workers {
        @Override
        public <T> Task<T> submit(Supplier<T> work) {
            return work::get;
        }

        @Override
        public void forEach(int count, IntConsumer action) {
            throw new AssertionError();
        }
    }

    @Test
    void pagesWaitForOtherThreadsUntilThoseHaveEnough() {
        PageScheduler scheduler = new PageScheduler(new Busy(2, 1 << 30));
        List<String> done = new ArrayList<>();

        Workers.Task<Boolean> first = scheduler.start(() -> done.add("a"));
        List.of("b", "c", "d").forEach(page -> scheduler.start(() -> done.add(page)));
        first.join();
        scheduler.start(() -> done.add("e"));

        assertThat(done).containsExactly("d", "a");
    }

    @Test
    void oneThreadOrASmallBudgetMeansFewerPages() {
        assertThat(PageScheduler.mostPages(1, 1 << 30)).isZero();
        assertThat(PageScheduler.mostPages(64, 60 << 20)).isEqualTo(10);
    }
}
