package io.sluice.internal.facade;

import io.sluice.Cursor;
import io.sluice.Flow;
import io.sluice.internal.engine.FlowNode;
import io.sluice.internal.engine.FlowRun;
import io.sluice.internal.engine.Inlet;
import io.sluice.spi.Operator;
import io.sluice.spi.Workers;
import java.util.List;
import java.util.function.Supplier;

/**
 * The one {@link Flow}.
 *
 * @param outputs the nodes whose items it has
 */
public record LazyFlow<T>(List<FlowNode> outputs) implements Flow<T> {
    public static <T> Flow<T> of(List<T> given) {
        List<T> items = List.copyOf(given);
        return from(() -> new Inlet<>(items.iterator(), Workers::inline, () -> {}));
    }

    static <T> Flow<T> from(Supplier<Inlet<T>> source) {
        return new LazyFlow<>(List.of(new FlowNode(List.of(), source)));
    }

    public static <T> Flow<T> merge(List<Flow<T>> flows) {
        return new LazyFlow<>(flows.stream()
                .flatMap(flow -> ((LazyFlow<T>) flow).outputs.stream())
                .toList());
    }

    @Override
    public <R> Flow<R> then(Supplier<? extends Operator<? super T, R>> operator) {
        return new LazyFlow<>(List.of(new FlowNode(outputs, operator)));
    }

    @Override
    public Cursor<T> iterator() {
        return new FlowRun<>(outputs);
    }
}
