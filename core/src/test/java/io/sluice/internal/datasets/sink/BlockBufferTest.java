package io.sluice.internal.datasets.sink;

import static org.assertj.core.api.Assertions.assertThat;

import io.sluice.Cursor;
import io.sluice.Pipeline;
import io.sluice.Sluice;
import io.sluice.data.Block;
import io.sluice.data.Column;
import io.sluice.data.DictionaryColumn;
import io.sluice.data.Field;
import io.sluice.data.JsonLines;
import io.sluice.data.Schema;
import io.sluice.data.Type;
import io.sluice.internal.spill.BlockBuffer;
import io.sluice.spi.Workers;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class BlockBufferTest {
    private record Point(float x, Boolean flag) {}

    private record Nested(Long id, String text, List<Point> points, Map<String, Integer> counts) {}

    private static Block sample(int rows) {
        Pipeline pipeline = Sluice.fromRows(LongStream.range(0, rows + 3)
                .mapToObj(n -> n % 5 == 0
                        ? new Nested(null, null, null, null)
                        : new Nested(
                                n,
                                "größe " + n,
                                List.of(new Point(n, n % 2 == 0), new Point(0, null)),
                                Map.of("k", (int) n)))
                .toList());
        try (Cursor<Block> blocks = pipeline.blocks()) {
            List<Column> columns =
                    new ArrayList<>(blocks.next().slice(3, rows + 3).columns());
            columns.add(Column.repeat(Type.STRING, "coded", rows));
            columns.add(Column.nulls(Type.NULL, rows));
            columns.add(Column.repeat(Type.parse("int32[2]"), List.of(1, 2), rows));
            Schema schema = Schema.of(IntStream.range(0, columns.size())
                    .mapToObj(i -> Field.of("c" + i, columns.get(i).type()))
                    .toList());
            return new Block(schema, rows, columns);
        }
    }

    private static void assertSame(Block found, Block expected) {
        assertThat(JsonLines.encode(found)).isEqualTo(JsonLines.encode(expected));
        assertThat(found.byteSize()).isEqualTo(expected.byteSize());
        assertThat(((DictionaryColumn) found.column(4)).dictionary())
                .isSameAs(((DictionaryColumn) expected.column(4)).dictionary());
    }

    @Test
    void blocksWithinTheLimitStayInMemory() throws IOException {
        try (BlockBuffer buffer = new BlockBuffer(10)) {
            Block block = sample(1);

            assertThat(buffer.put(block, 10).take()).isSameAs(block);
            assertThat(buffer.put(block, 10).take()).isSameAs(block);
        }
    }

    @Test
    void blocksBeyondItComeBackAlikeInAnyOrderAndAcrossGaps() throws IOException {
        List<Block> blocks = List.of(sample(70), sample(9), sample(130), sample(200));
        try (BlockBuffer buffer = new BlockBuffer(10)) {
            BlockBuffer.Ticket inMemory = buffer.put(blocks.get(0), 10);
            BlockBuffer.Ticket first = buffer.put(blocks.get(1), 10);
            BlockBuffer.Ticket second = buffer.put(blocks.get(2), 10);
            assertSame(first.take(), blocks.get(1));
            Block acrossTheGap = buffer.put(blocks.get(3), 10).take();

            assertThat(acrossTheGap).isNotSameAs(blocks.get(3));
            assertSame(acrossTheGap, blocks.get(3));
            assertSame(second.take(), blocks.get(2));
            assertThat(inMemory.take()).isSameAs(blocks.get(0));
        }
    }

    @Test
    void aDigestOfRowsDoesNotDependOnHowTheyAreCut() {
        Block block = sample(2000);
        RowDigest whole = new RowDigest(block.schema(), Workers.inline());
        RowDigest cut = new RowDigest(block.schema(), Workers.inline());

        whole.add(block);
        cut.add(block.slice(0, 77));
        assertThat(cut.firstDifference(whole)).hasValue(0);
        cut.add(block.slice(77, 2000));
        assertThat(cut).hasToString(whole.toString());
    }
}
