package io.sluice.internal.engine;

import io.sluice.Cursor;
import io.sluice.data.Block;
import io.sluice.data.Row;
import java.util.Spliterator;
import java.util.Spliterators;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.jspecify.annotations.Nullable;

/** The rows of a cursor's blocks. */
public final class RowCursor implements Cursor<Row> {
    private final Cursor<Block> blocks;
    private @Nullable Block block;
    private int row;

    public RowCursor(Cursor<Block> blocks) {
        this.blocks = blocks;
    }

    /** The rows as a stream that closes the blocks. */
    public static Stream<Row> stream(Cursor<Block> blocks) {
        Cursor<Row> rows = new RowCursor(blocks);
        return StreamSupport.stream(
                        Spliterators.spliteratorUnknownSize(rows, Spliterator.ORDERED | Spliterator.NONNULL), false)
                .onClose(rows::close);
    }

    @Override
    public boolean hasNext() {
        return (block != null && row < block.rowCount()) || blocks.hasNext();
    }

    @Override
    public Row next() {
        if (block == null || row == block.rowCount()) {
            block = blocks.next();
            row = 0;
        }
        return block.row(row++);
    }

    @Override
    public void close() {
        block = null;
        blocks.close();
    }
}
