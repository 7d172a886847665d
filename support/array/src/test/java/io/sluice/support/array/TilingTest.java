package io.sluice.support.array;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sluice.spi.Limits;
import io.sluice.spi.Workers;
import java.util.function.IntConsumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TilingTest {
    private static final long[] SHAPE = {5, 4, 3};
    private static final int ROW_BYTES = 12;

    /** Runs tasks last first, since they may run in any order. */
    private static final Workers BACKWARDS = new Workers() {
        @Override
        public <T> Task<T> submit(Supplier<T> work) {
            return work::get;
        }

        @Override
        public int count() {
            return 2;
        }

        @Override
        public void forEach(int tasks, IntConsumer task) {
            IntStream.range(0, tasks).map(index -> tasks - 1 - index).forEach(task);
        }
    };

    /** A chunk of the array in which each element is its own index, with -1 past the edges. */
    private static byte[] chunkAt(Tiling tiling, long[] place) {
        byte[] chunk = new byte[tiling.chunkBytes()];
        for (int at = 0; at < chunk.length; at++) {
            long z = place[2] * tiling.chunkLength(2) + at % tiling.chunkLength(2);
            long y = place[1] * tiling.chunkLength(1) + at / tiling.chunkLength(2) % tiling.chunkLength(1);
            long x = place[0] * tiling.chunkLength(0) + at / tiling.chunkLength(2) / tiling.chunkLength(1);
            chunk[at] = (byte) (x < SHAPE[0] && y < SHAPE[1] && z < SHAPE[2] ? x * ROW_BYTES + y * SHAPE[2] + z : -1);
        }
        return chunk;
    }

    @ParameterizedTest
    @CsvSource({"1,1,1", "2,4,3", "2,3,2", "3,3,1", "7,5,4"})
    void theOverlapsOfItsChunksMakeUpAnyRangeOfRows(long rows, long height, long width) {
        Tiling tiling = new Tiling(SHAPE, new long[] {rows, height, width}, 1, Limits.DEFAULT);
        for (int from = 0; from < SHAPE[0]; from++) {
            for (int to = from + 1; to <= SHAPE[0]; to++) {
                assertThat(read(tiling, from, to))
                        .containsExactly(IntStream.range(from * ROW_BYTES, to * ROW_BYTES)
                                .toArray());
            }
        }
    }

    private static byte[] read(Tiling tiling, int from, int to) {
        byte[] target = new byte[(to - from) * ROW_BYTES];
        tiling.forEachChunk(
                from,
                to,
                1 << 20,
                BACKWARDS,
                place -> new Overlap(tiling, place, from, to).copy(chunkAt(tiling, place), target));
        return target;
    }

    @Test
    void onlyAWholeChunkOfWholeRowsIsOneRun() {
        Tiling tiling = new Tiling(SHAPE, new long[] {2, 4, 3}, 1, Limits.DEFAULT);
        Overlap whole = new Overlap(tiling, new long[] {1, 0, 0}, 1, 5);

        assertThat(whole.isWholeChunkInOneRun()).isTrue();
        assertThat(whole.targetStart()).isEqualTo(ROW_BYTES);
        assertThat(new Overlap(tiling, new long[] {2, 0, 0}, 1, 5).isWholeChunkInOneRun())
                .isFalse();
        assertThat(tiling.rowsIn(new long[] {2, 0, 0})).isEqualTo(1);
    }

    @Test
    void refusesAChunkPastTheLimit() {
        assertThatThrownBy(() -> new Tiling(SHAPE, new long[] {1L << 40, 1L << 40, 1}, 8, Limits.DEFAULT))
                .hasMessageContaining("maxCellBytes");
    }
}
