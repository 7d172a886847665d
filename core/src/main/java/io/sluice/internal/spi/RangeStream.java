package io.sluice.internal.spi;

import io.sluice.data.Block;
import io.sluice.spi.BlockStream;
import io.sluice.spi.ReadContext;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** The stream behind {@link BlockStream#ofRows}. */
public final class RangeStream implements BlockStream {
    private static final long PIECE_BYTES = 2 << 20;

    private final long to;
    private final long rowBytes;
    private final long pieceRows;
    private final RowReader reader;
    private long next;

    public RangeStream(long from, long to, long rowBytes, RowReader reader) {
        this.to = to;
        this.rowBytes = rowBytes;
        this.reader = reader;
        next = from;
        pieceRows = Math.max(1, PIECE_BYTES / Math.max(1, rowBytes));
    }

    @Override
    public @Nullable BlockStream trySplit() {
        if (to - next <= pieceRows) {
            return null;
        }
        next += pieceRows;
        return new RangeStream(next - pieceRows, next, rowBytes, reader);
    }

    @Override
    public long memoryBytes() {
        return Math.min(to - next, pieceRows) * rowBytes;
    }

    @Override
    public @Nullable Block next(ReadContext context) throws IOException {
        if (next >= to) {
            return null;
        }
        int rows = (int) Math.min(Math.min(to - next, pieceRows), context.rowsWanted());
        next += rows;
        return reader.read(next - rows, rows);
    }
}
