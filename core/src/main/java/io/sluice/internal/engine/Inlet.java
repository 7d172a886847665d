package io.sluice.internal.engine;

import io.sluice.spi.Operator;
import io.sluice.spi.Workers;
import java.util.Iterator;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * Where a flow starts: an operator that is fed nothing, and so emits all its items as it finishes.
 *
 * @param workers the threads for the work on its items, asked for once there is an item
 */
public record Inlet<T>(Iterator<T> items, Supplier<Workers> workers, Runnable release) implements Operator<Void, T> {
    @Override
    public void apply(Void item, Consumer<T> output) {
        throw new IllegalStateException("nothing feeds an inlet");
    }

    @Override
    public Iterator<T> finish() {
        return items;
    }

    @Override
    public void close() {
        release.run();
    }
}
