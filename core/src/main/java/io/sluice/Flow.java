package io.sluice;

import io.sluice.internal.facade.LazyFlow;
import io.sluice.spi.Operator;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * Operators on the blocks of pipelines, for work whose results are not a table. Flows are immutable and lazy, and give
 * the same order on any number of threads. One that feeds several others runs once when they are merged.
 *
 * <pre>{@code
 * Operator<Block, byte[]> encode = (block, output) -> output.accept(JsonLines.encode(block));
 * try (Cursor<byte[]> lines = Sluice.read("trips/").flow().then(() -> encode).iterator()) {
 *     lines.forEachRemaining(socket::send);
 * }
 * }</pre>
 *
 * <p>Only Sluice implements this interface.
 */
public interface Flow<T> extends Iterable<T> {
    /** Items that are in memory. */
    static <T> Flow<T> of(List<T> items) {
        return LazyFlow.of(items);
    }

    /** The items of all these flows. Their sources are read one after another, each on its own pipeline's threads. */
    static <T> Flow<T> merge(List<Flow<T>> flows) {
        return LazyFlow.merge(flows);
    }

    /** What an operator emits for these items. The supplier is called once for each run. */
    <R> Flow<R> then(Supplier<? extends Operator<? super T, R>> operator);

    /** Runs the flow. Close the cursor if you leave before its end. */
    @Override
    Cursor<T> iterator();

    /** Runs the flow, and releases its files even if the action fails. */
    @Override
    default void forEach(Consumer<? super T> action) {
        try (Cursor<T> items = iterator()) {
            items.forEachRemaining(action);
        }
    }
}
