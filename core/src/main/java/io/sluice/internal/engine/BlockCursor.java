package io.sluice.internal.engine;

import static java.util.Objects.requireNonNull;

import io.sluice.Cursor;
import io.sluice.data.Block;
import io.sluice.spi.Workers;
import java.util.NoSuchElementException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Starts a pass at the first call, and ends it at its last block, at a failure, or when closed. */
public final class BlockCursor implements Cursor<Block> {
    private final Supplier<Pass> start;
    private @Nullable Pass pass;
    private @Nullable Block ahead;
    private boolean closed;

    public BlockCursor(Supplier<Pass> start) {
        this.start = start;
    }

    @Override
    public boolean hasNext() {
        if (ahead != null || closed) {
            return ahead != null;
        }
        try {
            Pass running = pass == null ? start.get() : pass;
            pass = running;
            ahead = running.next();
            if (ahead == null) {
                running.finish();
            }
        } finally {
            if (ahead == null) {
                close();
            }
        }
        return ahead != null;
    }

    @Override
    public Block next() {
        if (!hasNext()) {
            throw new NoSuchElementException();
        }
        Block block = requireNonNull(ahead);
        ahead = null;
        return block;
    }

    /** The threads of the pass, once it has started. */
    public Workers workers() {
        return requireNonNull(pass).workers();
    }

    @Override
    public void close() {
        closed = true;
        ahead = null;
        if (pass != null) {
            pass.close();
        }
    }
}
