package io.sluice.writer.parquet.internal;

import io.sluice.spi.Workers;
import java.util.concurrent.Semaphore;
import java.util.function.Supplier;

/**
 * Hands the compression of a write's pages to other threads, so that one heavy column uses every core. When they have
 * enough to do, a page is compressed by the thread that made it. Thread-safe.
 */
final class PageScheduler {
    /** One in hand, and two to last while the thread that makes pages compresses one itself. */
    private static final int PAGES_PER_THREAD = 3;

    /** A usual page, and the room to compress it into. */
    private static final long PAGE_BYTES = 3 << 20;

    private final Workers workers;
    private final Semaphore places;

    PageScheduler(Workers workers) {
        this.workers = workers;
        places = new Semaphore(mostPages(workers.count(), workers.memoryBudget()));
    }

    static int mostPages(int threads, long memoryBudget) {
        return (int) Math.min(PAGES_PER_THREAD * (threads - 1L), memoryBudget / 2 / PAGE_BYTES);
    }

    static <T> Workers.Task<T> now(Supplier<T> compression) {
        T done = compression.get();
        return () -> done;
    }

    <T> Workers.Task<T> start(Supplier<T> compression) {
        if (!places.tryAcquire()) {
            return now(compression);
        }
        return workers.submitBackground(() -> {
            try {
                return compression.get();
            } finally {
                places.release();
            }
        });
    }
}
