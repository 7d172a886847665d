package io.sluice.reader.parquet.internal;

import static org.assertj.core.api.Assertions.assertThat;

import io.sluice.spi.Workers;
import java.util.function.IntConsumer;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

class LookaheadTest {
    private record Threads(int count, long memoryBudget) implements Workers {
        @Override
        public <T> Task<T> submit(Supplier<T> work) {
            throw new AssertionError();
        }

        @Override
        public void forEach(int count, IntConsumer action) {
            throw new AssertionError();
        }
    }

    private static Lookahead of(int threads, long budget, double share) {
        return Lookahead.of(new Threads(threads, budget), share, Long.MAX_VALUE);
    }

    @Test
    void aColumnGetsTwoPagesForEachThreadThatItsShareIsWorth() {
        assertThat(of(16, 1 << 30, 1).pages()).isEqualTo(32);
        assertThat(of(16, 1 << 30, 0.25).pages()).isEqualTo(8);
    }

    @Test
    void nothingIsReadAheadOnOneThreadOrAmongManyEqualColumns() {
        assertThat(of(1, 1 << 30, 1).pages()).isZero();
        assertThat(of(4, 1 << 30, 0.1).pages()).isZero();
    }

    @Test
    void theColumnsShareAQuarterOfTheBudgetUpToACap() {
        assertThat(of(4, 8000, 0.5).bytes()).isEqualTo(1000);
        assertThat(of(4, Long.MAX_VALUE, 1).bytes()).isEqualTo(Lookahead.MOST_BYTES);
    }
}
