package io.sluice.spi;

import io.sluice.internal.engine.WorkerPool;
import io.sluice.internal.spi.MemoryBudget;
import java.util.function.IntConsumer;
import java.util.function.Supplier;

/** The threads of one run. A thread that waits for a task runs it itself if nobody has started it. */
public interface Workers {
    /** Work that has been handed over. */
    interface Task<T> {
        /** Its result, or what it threw. */
        T join();
    }

    /** Workers that do everything on the calling thread. */
    static Workers inline() {
        return new WorkerPool(1);
    }

    /** How many threads there are, the caller's included. */
    int count();

    /**
     * The bytes that work in flight should stay within, which the runs of a JVM share. It may decide how data is held,
     * but never a value or where a block ends.
     */
    default long memoryBudget() {
        return MemoryBudget.shared().capacity();
    }

    /** Queues work. If the run ends before it has started, it is dropped. */
    <T> Task<T> submit(Supplier<T> work);

    /**
     * Submits work that waits for no other task, such as the coding of one page. Threads take it when they have nothing
     * more urgent, even while they wait inside another task.
     */
    default <T> Task<T> submitBackground(Supplier<T> work) {
        return submit(work);
    }

    /** Submits work that mostly waits for a disk or a network. It may get a thread beyond the {@link #count()}. */
    default <T> Task<T> submitIo(Supplier<T> work) {
        return submit(work);
    }

    /** Runs an action for 0 to {@code count - 1}, with help from idle threads. Of several failures, the lowest index's is thrown. */
    void forEach(int count, IntConsumer action);
}
