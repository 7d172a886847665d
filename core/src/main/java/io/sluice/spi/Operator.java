package io.sluice.spi;

import java.util.Collections;
import java.util.Iterator;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/**
 * One step of a run. It takes items, which are mostly blocks, and emits any number for each. Every run makes its own.
 *
 * <pre>{@code
 * final class RowTotal implements Operator<Block, Long> {
 *     private long rows;
 *
 *     public boolean isOrdered() { return true; }
 *     public void apply(Block block, Consumer<Long> output) { rows += block.rowCount(); }
 *     public Iterator<Long> finish() { return List.of(rows).iterator(); }
 * }
 * }</pre>
 */
public interface Operator<I, O> {
    /** An ordered operator that has nothing to finish. */
    static <I, O> Operator<I, O> ordered(BiConsumer<I, Consumer<O>> apply) {
        return new Operator<>() {
            @Override
            public void apply(I item, Consumer<O> output) {
                apply.accept(item, output);
            }

            @Override
            public boolean isOrdered() {
                return true;
            }
        };
    }

    /** Unless the operator is ordered, this is called on many threads at once. The output keeps the input's order. */
    void apply(I item, Consumer<O> output);

    /** What it emits after its last input. It is pulled an item at a time, on the thread that runs the pipeline. */
    default Iterator<O> finish() {
        return Collections.emptyIterator();
    }

    /** Whether it gets all items in order, on the thread that runs the pipeline. Only then may it keep state without locks. */
    default boolean isOrdered() {
        return false;
    }

    /** Releases what it holds when the run ends, fails or is left early. No call of {@link #apply} is running. */
    default void close() {}
}
