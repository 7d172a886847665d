package io.sluice;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.ImmutableList;
import com.google.common.util.concurrent.Uninterruptibles;
import io.sluice.data.Block;
import io.sluice.spi.Operator;
import io.sluice.spi.ShardedPipeline;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class FlowTest {
    private static Pipeline blockPerRow(int rows, int workers) {
        Pipeline table = Sluice.fromRows(
                LongStream.range(0, rows).mapToObj(n -> Map.of("n", n)).toList());
        ShardedPipeline sharded = table.sharded(null);
        return sharded.on(sharded.shards().get(0), ReadOptions.batchSize(1)).workers(workers);
    }

    private static Flow<Long> numbers(int count, int workers) {
        Operator<Block, Long> first =
                (block, output) -> output.accept(block.row(0).getLong("n"));
        return blockPerRow(count, workers).flow().then(() -> first);
    }

    /** Emits a hash of all that it has seen, so that any change of order shows. */
    private static final class RunningHash implements Operator<Long, Long> {
        private final Thread caller = Thread.currentThread();
        private long hash;

        @Override
        public boolean isOrdered() {
            return true;
        }

        @Override
        public void apply(Long item, Consumer<Long> output) {
            assertThat(Thread.currentThread()).isSameAs(caller);
            hash = hash * 31 + item;
            if (hash % 5 != 0) {
                output.accept(hash);
            }
        }

        @Override
        public Iterator<Long> finish() {
            return List.of(hash, -hash).iterator();
        }
    }

    private static Flow<Long> randomGraph(long seed, int workers) {
        Random random = new Random(seed);
        List<Flow<Long>> flows =
                new ArrayList<>(List.of(numbers(30, workers), numbers(7, workers), Flow.of(List.of(5L))));
        Operator<Long, Long> spread = (item, output) ->
                LongStream.range(0, Math.floorMod(item, 3)).forEach(copy -> output.accept(item + copy));
        for (int i = 0; i < 8; i++) {
            Flow<Long> input = flows.get(random.nextInt(flows.size()));
            flows.add(
                    switch (random.nextInt(3)) {
                        case 0 -> input.then(RunningHash::new);
                        case 1 -> input.then(() -> spread);
                        default -> Flow.merge(List.of(input, flows.get(random.nextInt(flows.size()))));
                    });
        }
        return Flow.merge(flows.subList(7, flows.size())).then(RunningHash::new);
    }

    @Test
    void anyGraphGivesTheSameItemsOnAnyNumberOfThreads() {
        for (long seed = 0; seed < 40; seed++) {
            List<Long> alone = ImmutableList.copyOf(randomGraph(seed, 1));
            assertThat(alone).hasSizeGreaterThan(1);
            assertThat(ImmutableList.copyOf(randomGraph(seed, 4)))
                    .as("seed %d", seed)
                    .isEqualTo(alone);
        }
    }

    @Test
    void aFlowThatFeedsTwoOthersRunsOnce() {
        AtomicInteger calls = new AtomicInteger();
        Operator<Long, Long> counted = (item, output) -> {
            calls.incrementAndGet();
            output.accept(item);
        };
        Operator<Long, Long> negate = (item, output) -> output.accept(-item);
        Flow<Long> shared = Flow.of(List.of(1L, 2L)).then(() -> counted);

        assertThat(ImmutableList.copyOf(Flow.merge(List.of(shared, shared.then(() -> negate)))))
                .containsExactly(1L, -1L, 2L, -2L);
        assertThat(calls).hasValue(2);
    }

    @Test
    void workAfterAnOrderedOperatorRunsSideBySide() {
        CountDownLatch both = new CountDownLatch(2);
        Operator<Block, Block> inOrder = Operator.ordered((block, output) -> output.accept(block));
        Operator<Block, Boolean> meet = (block, output) -> {
            both.countDown();
            output.accept(Uninterruptibles.awaitUninterruptibly(both, 1, TimeUnit.MINUTES));
        };

        assertThat(ImmutableList.copyOf(
                        blockPerRow(3, 2).flow().then(() -> inOrder).then(() -> meet)))
                .containsExactly(true, true, true);
    }

    @Test
    void aFailureComesAfterTheItemsBeforeItAndClosesTheOperators() {
        AtomicInteger closed = new AtomicInteger();
        Operator<Long, Long> failing = new Operator<>() {
            @Override
            public void apply(Long item, Consumer<Long> output) {
                output.accept(6 / (3 - item));
            }

            @Override
            public void close() {
                closed.incrementAndGet();
            }
        };
        List<Long> seen = new ArrayList<>();

        assertThatThrownBy(() -> numbers(9, 3).then(() -> failing).forEach(seen::add))
                .isInstanceOf(ArithmeticException.class);

        assertThat(seen).containsExactly(2L, 3L, 6L);
        assertThat(closed).hasValue(1);
    }

    @Test
    void whatAnOperatorEmitsAtItsEndIsPulledAsItIsNeeded() {
        Operator<Long, Long> endless = new Operator<>() {
            @Override
            public void apply(Long item, Consumer<Long> output) {}

            @Override
            public Iterator<Long> finish() {
                return LongStream.iterate(7, n -> n + 1).iterator();
            }
        };
        try (Cursor<Long> items = numbers(2, 2).then(() -> endless).iterator()) {
            assertThat(List.of(items.next(), items.next())).containsExactly(7L, 8L);
        }
    }

    @Test
    void takeCallsACallbackOnNoBlockBeyondThoseItNeeds() {
        AtomicInteger calls = new AtomicInteger();

        blockPerRow(50, 4)
                .filter(row -> calls.incrementAndGet() > 0)
                .select("n")
                .take(3);

        assertThat(calls).hasValue(3);
    }
}
