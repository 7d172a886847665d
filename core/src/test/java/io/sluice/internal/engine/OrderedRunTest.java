package io.sluice.internal.engine;

import static org.assertj.core.api.Assertions.assertThat;

import io.sluice.data.Block;
import io.sluice.data.DictionaryColumn;
import io.sluice.data.Field;
import io.sluice.data.FlatBytesColumn;
import io.sluice.data.Schema;
import io.sluice.data.Type;
import io.sluice.internal.spi.MemoryBudget;
import io.sluice.spi.BlockStream;
import io.sluice.spi.ReadContext;
import io.sluice.spi.SplitStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

class OrderedRunTest {
    private static final int PIECES = 300;

    private final AtomicInteger open = new AtomicInteger();
    private final AtomicInteger mostOpen = new AtomicInteger();

    /** The nth piece has n rows. */
    private BlockStream piecesOf(long bytes) {
        return new SplitStream() {
            private int made;

            @Override
            public @Nullable BlockStream trySplit() {
                return made == PIECES ? null : piece(++made, bytes);
            }
        };
    }

    private BlockStream piece(int rows, long bytes) {
        mostOpen.accumulateAndGet(open.incrementAndGet(), Math::max);
        BlockStream blocks = BlockStream.of(List.of(new Block(Schema.of(), rows, List.of())));
        return new BlockStream() {
            @Override
            public @Nullable Block next(ReadContext context) throws IOException {
                return blocks.next(context);
            }

            @Override
            public long memoryBytes() {
                return bytes;
            }

            @Override
            public void close() {
                open.decrementAndGet();
            }
        };
    }

    private static List<Block> read(BlockStream stream, MemoryBudget budget) {
        List<Block> blocks = new ArrayList<>();
        try (OrderedRun run = new OrderedRun(stream, new WorkerPool(16, budget), 1 << 16, false, batch -> {})) {
            for (Block block = run.next(); block != null; block = run.next()) {
                blocks.add(block);
            }
        }
        return blocks;
    }

    private void expectAllPieces(long bytes, MemoryBudget budget) {
        assertThat(read(piecesOf(bytes), budget).stream().map(Block::rowCount))
                .containsExactlyElementsOf(
                        IntStream.rangeClosed(1, PIECES).boxed().toList());
    }

    @Test
    void noMoreThanOnePieceIsSplitOffPastTheBudget() {
        expectAllPieces(30, new MemoryBudget(100));
        assertThat(mostOpen.get()).isLessThanOrEqualTo(4);
    }

    @Test
    void piecesLargerThanTheBudgetGoOneAtATime() {
        MemoryBudget budget = new MemoryBudget(100);
        expectAllPieces(1000, budget);
        assertThat(mostOpen.get()).isEqualTo(1);
        assertThat(budget.isOverdrawn()).isFalse();
    }

    @Test
    void aRunGoesOnWhileAnotherHasAllTheBudget() {
        MemoryBudget budget = new MemoryBudget(100);
        try (MemoryBudget.Account other = budget.open()) {
            other.charge(101);
            expectAllPieces(1, budget);
        }
        assertThat(mostOpen.get()).isEqualTo(1);
    }

    @Test
    void aBlockIsCutByItsBytesWithDictionariesExpanded() {
        FlatBytesColumn entry = new FlatBytesColumn(Type.BINARY, 1, null, new int[] {0, 100_000}, new byte[100_000]);
        Block block = Block.of(
                Schema.of(Field.of("doc", Type.BINARY)), new DictionaryColumn(1000, null, new int[1000], entry));
        assertThat(read(BlockStream.of(List.of(block)), new MemoryBudget(100)).stream()
                        .map(Block::rowCount))
                .hasSize(8)
                .containsOnly(125);
    }
}
