package io.sluice.internal.engine;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Throwables;
import com.google.common.collect.Lists;
import com.google.common.util.concurrent.Uninterruptibles;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.sluice.internal.spi.MemoryBudget;
import io.sluice.spi.Workers;
import io.sluice.support.bytes.NotInlined;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.CancellationException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The caller's thread and {@code count - 1} more, started when there is work for them. No thread is ever interrupted,
 * since that closes a file channel under everyone who shares it.
 */
public final class WorkerPool implements Workers, AutoCloseable {
    /** An abandoned cursor must not keep its threads. */
    private static final long IDLE_MILLIS = 2_000;

    /** Room for the deepest nesting that the options allow. */
    private static final long STACK_BYTES = 16 << 20;

    private final int count;
    private final MemoryBudget budget;
    private final ArrayDeque<Job<?>> queue = new ArrayDeque<>();
    private final ArrayDeque<Job<?>> background = new ArrayDeque<>();
    private final List<Thread> threads = new ArrayList<>();
    private final Set<Thread> busy = new HashSet<>();
    private @Nullable Thread ioThread;
    private int idle;
    private volatile boolean closed;

    public WorkerPool(int count) {
        this(count, MemoryBudget.shared());
    }

    WorkerPool(int count, MemoryBudget budget) {
        this.count = count;
        this.budget = budget;
    }

    MemoryBudget budget() {
        return budget;
    }

    @Override
    public long memoryBudget() {
        return budget.capacity();
    }

    @Override
    public int count() {
        return count;
    }

    boolean isClosed() {
        return closed;
    }

    @Override
    public <T> Job<T> submit(Supplier<T> work) {
        return enqueue(queue, work);
    }

    @Override
    public <T> Job<T> submitBackground(Supplier<T> work) {
        return enqueue(background, work);
    }

    private synchronized <T> Job<T> enqueue(ArrayDeque<Job<?>> line, Supplier<T> work) {
        Job<T> job = new Job<>(work);
        line.addLast(job);
        if (queue.size() + background.size() > idle && threads.size() < count - 1 && !closed) {
            threads.add(start(this::serve, "sluice-worker"));
        }
        notifyAll();
        return job;
    }

    @Override
    public synchronized <T> Job<T> submitIo(Supplier<T> work) {
        if (count == 1 || closed || (ioThread != null && ioThread.isAlive())) {
            return submit(work);
        }
        Job<T> job = new Job<>(work);
        ioThread = start(job::run, "sluice-io");
        return job;
    }

    private static Thread start(Runnable body, String name) {
        Thread thread = new Thread(null, body, name, STACK_BYTES);
        thread.setDaemon(true);
        thread.start();
        return thread;
    }

    private void serve() {
        for (Job<?> job = awaitJob(); job != null; job = awaitJob()) {
            job.run();
        }
    }

    private synchronized @Nullable Job<?> awaitJob() {
        long deadline = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(IDLE_MILLIS);
        while (queue.isEmpty() && background.isEmpty() && !closed && System.nanoTime() - deadline < 0) {
            idle++;
            pause();
            idle--;
        }
        if (closed || (queue.isEmpty() && background.isEmpty())) {
            threads.remove(Thread.currentThread());
            return null;
        }
        return queue.isEmpty() ? background.removeFirst() : queue.removeFirst();
    }

    /** Waits for any change, and tells whether the thread was interrupted. */
    @CanIgnoreReturnValue
    private synchronized boolean pause() {
        try {
            TimeUnit.MILLISECONDS.timedWait(this, IDLE_MILLIS);
            return false;
        } catch (InterruptedException e) {
            return true;
        }
    }

    @Override
    public void forEach(int size, IntConsumer action) {
        AtomicInteger next = new AtomicInteger();
        SortedMap<Integer, Throwable> failures = Collections.synchronizedSortedMap(new TreeMap<>());
        Supplier<Boolean> share = () -> {
            for (int index = next.getAndIncrement(); index < size; index = next.getAndIncrement()) {
                try {
                    action.accept(index);
                } catch (RuntimeException | Error e) {
                    failures.put(index, e);
                    next.set(size);
                }
            }
            return true;
        };
        List<Task<Boolean>> shares = new ArrayList<>();
        for (int i = 0; i < Math.min(size, count); i++) {
            shares.add(submit(share));
        }
        // Last first: the one that no other thread has reached is the caller's own share.
        Lists.reverse(shares).forEach(Task::join);
        if (!failures.isEmpty()) {
            Throwables.throwIfUnchecked(requireNonNull(failures.get(failures.firstKey())));
        }
    }

    /** Drops the tasks that have not started, and waits for those that have. */
    @Override
    public void close() {
        List<Thread> running;
        synchronized (this) {
            closed = true;
            running = new ArrayList<>(threads);
            if (ioThread != null) {
                running.add(ioThread);
            }
            notifyAll();
        }
        running.forEach(Uninterruptibles::joinUninterruptibly);
    }

    /** One task. */
    public final class Job<T> implements Task<T> {
        /** Dropped once it has run, so that a result which waits does not hold its input. */
        private @Nullable Supplier<T> work;

        private @Nullable T result;
        private @Nullable Throwable failure;
        private boolean done;

        private Job(Supplier<T> work) {
            this.work = work;
        }

        private void run() {
            boolean outermost = markBusy();
            try {
                result = NotInlined.call(requireNonNull(work)::get);
            } catch (RuntimeException | Error e) {
                failure = e;
            }
            synchronized (WorkerPool.this) {
                work = null;
                done = true;
                if (outermost) {
                    busy.remove(Thread.currentThread());
                }
                WorkerPool.this.notifyAll();
            }
        }

        private boolean markBusy() {
            synchronized (WorkerPool.this) {
                return busy.add(Thread.currentThread());
            }
        }

        @Override
        public T join() {
            for (Job<?> job = nextToRun(); job != null; job = nextToRun()) {
                job.run();
            }
            if (failure != null) {
                Throwables.throwIfUnchecked(failure);
            }
            return requireNonNull(result);
        }

        /** This job if it is unclaimed, or another to help with meanwhile, or null once this one is done. */
        private @Nullable Job<?> nextToRun() {
            synchronized (WorkerPool.this) {
                // A thread inside a task takes only background work, since any other might wait for the one beneath it.
                boolean mayHelp = !busy.contains(Thread.currentThread());
                while (!done) {
                    if (queue.removeLastOccurrence(this) || background.removeFirstOccurrence(this)) {
                        return this;
                    }
                    if (mayHelp && !queue.isEmpty()) {
                        return queue.removeFirst();
                    }
                    if (!background.isEmpty()) {
                        return background.removeFirst();
                    }
                    if (pause()) {
                        Thread.currentThread().interrupt();
                        throw new CancellationException("the run was interrupted");
                    }
                }
                return null;
            }
        }
    }
}
