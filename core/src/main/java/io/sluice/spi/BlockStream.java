package io.sluice.spi;

import io.sluice.data.Block;
import io.sluice.internal.spi.RangeStream;
import java.io.Closeable;
import java.io.IOException;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Blocks in order. One thread at a time calls a stream, but not always the same one. Core closes it.
 *
 * <pre>{@code
 * Iterator<Page> pages = ...;
 * BlockStream stream = context -> pages.hasNext() ? decode(pages.next()) : null;
 * }</pre>
 *
 * <p>To use more cores, start from {@link #ofRows} or extend {@link SplitStream}.
 */
public interface BlockStream extends Closeable {
    /** Reads any run of rows, on any thread. */
    interface RowReader {
        Block read(long firstRow, int rowCount) throws IOException;
    }

    /**
     * A stream of rows [from, to) of a format that can start at any row. It sizes the blocks and reads them in parallel.
     *
     * @param rowBytes roughly what one row takes in memory
     */
    static BlockStream ofRows(long from, long to, long rowBytes, RowReader reader) {
        return new RangeStream(from, to, rowBytes, reader);
    }

    /** A stream of blocks that are already in memory. */
    static BlockStream of(List<Block> blocks) {
        Iterator<Block> rest = blocks.iterator();
        return context -> rest.hasNext() ? rest.next() : null;
    }

    /** A stream, such as a lambda, with the {@link #memoryBytes()} that it does not state itself. */
    static BlockStream taking(long memoryBytes, BlockStream stream) {
        return new ForwardingStream(stream) {
            @Override
            protected BlockStream wrap(BlockStream piece) {
                return piece;
            }

            @Override
            public long memoryBytes() {
                return memoryBytes;
            }
        };
    }

    /** The next block, or null at the end. It should have at most {@link ReadContext#rowsWanted()} rows, and may have none. */
    @Nullable
    Block next(ReadContext context) throws IOException;

    /**
     * Hands the next rows over as a stream of their own, to be decoded on another thread, or returns null. This should
     * be quick, and is never called after {@link #next}. A stream is closed after all that were split from it.
     */
    default @Nullable BlockStream trySplit() throws IOException {
        return null;
    }

    /**
     * Roughly the most memory that reading this stream takes at once, or 0 if that is not known. It is asked of a stream
     * that splits no further, before {@link #next}, to decide how many are read side by side.
     */
    default long memoryBytes() {
        return 0;
    }

    @Override
    default void close() throws IOException {}
}
