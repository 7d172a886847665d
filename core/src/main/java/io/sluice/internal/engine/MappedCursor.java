package io.sluice.internal.engine;

import io.sluice.Cursor;
import io.sluice.data.Block;
import io.sluice.spi.Workers;
import java.util.ArrayDeque;
import java.util.NoSuchElementException;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Hands work on each block to the run's threads, and its results out in order. */
public final class MappedCursor<T> implements Cursor<T> {
    private final BlockCursor blocks;
    private final Function<Block, Supplier<T>> planner;
    private final ArrayDeque<Workers.Task<T>> pending = new ArrayDeque<>();
    private int window = 1;

    /** It waits its turn, so that the results of earlier blocks come first. */
    private @Nullable RuntimeException failure;

    public MappedCursor(BlockCursor blocks, Function<Block, Supplier<T>> planner) {
        this.blocks = blocks;
        this.planner = planner;
    }

    @Override
    public boolean hasNext() {
        try {
            while (pending.size() < window && blocks.hasNext()) {
                window = blocks.workers().count();
                pending.addLast(blocks.workers().submit(planner.apply(blocks.next())));
            }
        } catch (RuntimeException e) {
            failure = e;
            blocks.close();
        }
        RuntimeException due = pending.isEmpty() ? failure : null;
        if (due != null) {
            close();
            throw due;
        }
        return !pending.isEmpty();
    }

    @Override
    public T next() {
        if (!hasNext()) {
            throw new NoSuchElementException();
        }
        try {
            return pending.removeFirst().join();
        } catch (RuntimeException | Error e) {
            close();
            throw e;
        }
    }

    @Override
    public void close() {
        failure = null;
        pending.clear();
        blocks.close();
    }
}
