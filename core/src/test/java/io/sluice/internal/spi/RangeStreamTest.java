package io.sluice.internal.spi;

import static org.assertj.core.api.Assertions.assertThat;

import io.sluice.data.Block;
import io.sluice.data.Schema;
import io.sluice.spi.BlockStream;
import io.sluice.spi.ReadContext;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class RangeStreamTest {
    @Test
    void largeRowsAreSplitIntoPiecesThatCoverTheRangeOnce() throws IOException {
        List<Long> rows = new ArrayList<>();
        BlockStream whole = BlockStream.ofRows(5, 105, 1 << 20, (first, count) -> {
            LongStream.range(first, first + count).forEach(rows::add);
            return new Block(Schema.of(), count, List.of());
        });
        List<BlockStream> pieces = new ArrayList<>();
        for (BlockStream piece = whole.trySplit(); piece != null; piece = whole.trySplit()) {
            pieces.add(piece);
        }
        pieces.add(whole);

        ReadContext context = ReadContext.standalone();
        for (BlockStream piece : pieces) {
            for (Block block = piece.next(context); block != null; block = piece.next(context)) {
                assertThat(block.rowCount()).isLessThan(50);
            }
        }
        assertThat(pieces).hasSizeGreaterThan(2);
        assertThat(rows).isEqualTo(LongStream.range(5, 105).boxed().toList());
    }
}
