package io.sluice.internal.engine;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.sluice.Cursor;
import io.sluice.data.Block;
import io.sluice.spi.Workers;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedList;
import java.util.List;
import java.util.ListIterator;
import java.util.NoSuchElementException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Runs a graph of operators: ordered ones on the caller's thread, and the others on the source's workers.
 *
 * <p>All unfinished work stands in one line, in the order that a single thread would do it, and each entry is replaced
 * in place by what it gives. So no order depends on timing. While the caller would wait for a worker, it takes ordered
 * work from further down the line, if nothing before that can still reach the same operator.
 */
@SuppressWarnings("JdkObsolete") // A linked list, since entries are replaced in its middle.
public final class FlowRun<T> implements Cursor<T> {
    /** An item and what is made of it, at the least. */
    private static final int COPIES_PER_TASK = 2;

    private sealed interface Entry {
        /** The lowest rank that it can still affect. */
        int rank();
    }

    /** An item that waits for an ordered stage, or for the caller. */
    private record Delivery(Stage stage, Object item) implements Entry {
        @Override
        public int rank() {
            return stage.rank;
        }
    }

    /** An item that a worker takes as far as it can go. */
    private record Task(int rank, Workers.Task<List<Entry>> deliveries) implements Entry {}

    /** It waits its turn, so that the results before it come first. Nothing after it runs. */
    private record Failure(RuntimeException cause) implements Entry {
        @Override
        public int rank() {
            return -1;
        }
    }

    private final LinkedList<Entry> line = new LinkedList<>();

    private final Stage end = Stage.end();
    private final ArrayDeque<Stage> unclosed;
    private final ArrayDeque<Stage> unfinished;
    private @Nullable Iterator<Object> finishing;
    private Workers workers = Workers.inline();
    private int tasks;
    private int mostTasks = 1;
    private boolean mayRunAhead = true;

    public FlowRun(List<FlowNode> outputs) {
        unclosed = new ArrayDeque<>(Stage.leadingTo(end, outputs));
        unfinished = unclosed.clone();
    }

    /** From now on, no operator sees an item before the caller needs what comes of it. */
    void runOnDemand() {
        mayRunAhead = false;
    }

    @Override
    public boolean hasNext() {
        try {
            while (line.isEmpty() ? !unfinished.isEmpty() : line.getFirst().rank() != end.rank) {
                workOnFirst();
            }
        } catch (RuntimeException | Error e) {
            close();
            throw e;
        }
        if (line.isEmpty()) {
            close();
        }
        return !line.isEmpty();
    }

    @Override
    @SuppressWarnings("unchecked") // Flow's signatures say what reaches the end.
    public T next() {
        if (!hasNext()) {
            throw new NoSuchElementException();
        }
        return (T) ((Delivery) line.removeFirst()).item();
    }

    private void workOnFirst() {
        Entry first = line.peekFirst();
        if (first instanceof Failure failure) {
            throw failure.cause();
        }
        if (first instanceof Task task) {
            runAhead();
            line.removeFirst();
            tasks--;
            line.addAll(0, task.deliveries().join());
        } else {
            runOrdered();
        }
    }

    /** Finds work for the other threads. The steps are counted, since some give none. */
    private void runAhead() {
        int steps = mayRunAhead ? 2 * mostTasks : 0;
        while (steps > 0 && tasks < mostTasks && runOrdered()) {
            steps--;
        }
    }

    /** Does the first ordered work that may be done now, and tells whether there was any. */
    @CanIgnoreReturnValue
    private boolean runOrdered() {
        int lowest = end.rank;
        for (ListIterator<Entry> place = line.listIterator(); place.hasNext(); ) {
            Entry entry = place.next();
            if (entry instanceof Delivery delivery && entry.rank() < lowest) {
                place.remove();
                Stage stage = delivery.stage();
                attempt(() -> stage.operator.apply(delivery.item(), item -> emit(stage, item, place::add)), place::add);
                return true;
            }
            lowest = Math.min(lowest, entry.rank());
        }
        Stage stage = unfinished.peekFirst();
        if (stage == null || stage.rank >= lowest) {
            return false;
        }
        attempt(() -> finishFurther(stage), line::add);
        return true;
    }

    private static void attempt(Runnable work, Consumer<Entry> place) {
        try {
            work.run();
        } catch (RuntimeException e) {
            place.accept(new Failure(e));
        }
    }

    private void finishFurther(Stage stage) {
        Iterator<Object> rest = finishing == null ? stage.operator.finish() : finishing;
        finishing = rest;
        if (!rest.hasNext()) {
            finishing = null;
            unfinished.removeFirst();
            return;
        }
        Object item = rest.next();
        if ((Object) stage.operator instanceof Inlet<?> inlet) {
            workers = inlet.workers().get();
            mostTasks = tasksFor(workers, item instanceof Block block ? Batch.mostBytesOf(block) : 0);
        }
        emit(stage, item, line::add);
    }

    /** A task for each thread, or fewer if their items would not fit in the memory budget. */
    static int tasksFor(Workers workers, long itemBytes) {
        long fitting = workers.memoryBudget() / Math.max(1, COPIES_PER_TASK * itemBytes);
        return (int) Math.max(1, Math.min(workers.count(), fitting));
    }

    private void emit(Stage from, Object item, Consumer<Entry> place) {
        for (Stage stage : from.consumers) {
            if (stage.isOrdered) {
                place.accept(new Delivery(stage, item));
                continue;
            }
            tasks++;
            place.accept(new Task(stage.rank, workers.submit(() -> {
                List<Entry> deliveries = new ArrayList<>();
                push(stage, item, deliveries);
                return deliveries;
            })));
        }
    }

    /** Takes an item as far as it can go on any thread. */
    private static void push(Stage stage, Object item, List<Entry> deliveries) {
        if (stage.isOrdered) {
            deliveries.add(new Delivery(stage, item));
        } else {
            stage.operator.apply(item, made -> stage.consumers.forEach(next -> push(next, made, deliveries)));
        }
    }

    /** Closes sources before what they feed, since that is what stops the workers. */
    @Override
    public void close() {
        line.clear();
        unfinished.clear();
        try {
            while (!unclosed.isEmpty()) {
                unclosed.removeFirst().operator.close();
            }
        } finally {
            if (!unclosed.isEmpty()) {
                close();
            }
        }
    }
}
