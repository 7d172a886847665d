package io.sluice.internal.training;

import com.google.common.collect.AbstractIterator;
import io.sluice.spi.Workers;
import java.util.ArrayDeque;
import java.util.Iterator;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** The results of some work on each item, in order, with the next few under way on other threads. */
final class Ahead<I, O> extends AbstractIterator<O> {
    private record Started<O>(Workers.Task<O> task, long bytes) {}

    private final Iterator<I> items;
    private final ToLongFunction<I> bytesOf;
    private final Function<I, O> work;
    private final Workers workers;
    private final ArrayDeque<Started<O>> started = new ArrayDeque<>();
    private long startedBytes;

    Ahead(Iterator<I> items, ToLongFunction<I> bytesOf, Function<I, O> work, Workers workers) {
        this.items = items;
        this.bytesOf = bytesOf;
        this.work = work;
        this.workers = workers;
    }

    @Override
    protected @Nullable O computeNext() {
        while (hasRoom() && items.hasNext()) {
            I item = items.next();
            long bytes = bytesOf.applyAsLong(item);
            started.addLast(new Started<>(workers.submit(() -> work.apply(item)), bytes));
            startedBytes += bytes;
        }
        if (started.isEmpty()) {
            return endOfData();
        }
        Started<O> first = started.removeFirst();
        startedBytes -= first.bytes();
        return first.task().join();
    }

    private boolean hasRoom() {
        return started.isEmpty()
                || (started.size() < 2 * workers.count() - 1 && startedBytes < workers.memoryBudget() / 8);
    }
}
