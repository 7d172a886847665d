package io.sluice.spi;

import io.sluice.data.Block;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * A stream that is nothing but a sequence of smaller ones, such as row groups, each of which can be decoded alone.
 *
 * <pre>{@code
 * return new SplitStream() {
 *     public BlockStream trySplit() { return groups.hasNext() ? new GroupStream(file, groups.next()) : null; }
 *     protected void release() throws IOException { file.close(); }
 * };
 * }</pre>
 */
public abstract class SplitStream implements BlockStream {
    private @Nullable BlockStream current;

    /** The next of the smaller streams, or null after the last. */
    @Override
    public abstract @Nullable BlockStream trySplit() throws IOException;

    /** Releases what the smaller streams share. */
    protected void release() throws IOException {}

    @Override
    public final @Nullable Block next(ReadContext context) throws IOException {
        while (true) {
            if (current == null) {
                current = trySplit();
                if (current == null) {
                    return null;
                }
            }
            Block block = current.next(context);
            if (block != null) {
                return block;
            }
            closeCurrent();
        }
    }

    private void closeCurrent() throws IOException {
        BlockStream open = current;
        current = null;
        if (open != null) {
            open.close();
        }
    }

    @Override
    public final void close() throws IOException {
        try {
            closeCurrent();
        } finally {
            release();
        }
    }
}
