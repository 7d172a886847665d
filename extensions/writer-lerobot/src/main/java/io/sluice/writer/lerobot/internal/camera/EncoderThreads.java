package io.sluice.writer.lerobot.internal.camera;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Throwables;
import com.google.common.util.concurrent.MoreExecutors;
import com.google.common.util.concurrent.ThreadFactoryBuilder;
import com.google.common.util.concurrent.Uninterruptibles;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.sluice.spi.Workers;
import java.io.Closeable;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import java.util.function.Supplier;

/**
 * The threads that encode for all cameras of a write, as many as it has workers. They are not the workers themselves,
 * since those would stop reading whenever the thread that feeds the cameras has to wait and takes up an encoder's work.
 */
final class EncoderThreads implements Closeable {
    private static final int MOST_QUEUED_BYTES = 128 << 20;

    /** So that the count of tiny steps is bounded too. */
    private static final int LEAST_STEP_BYTES = 64 << 10;

    private final int count;
    private final ExecutorService executor;
    private final int capacity;
    private final Semaphore room;
    private final Map<String, Integer> camerasByRoot = new HashMap<>();

    EncoderThreads(Workers workers) {
        count = workers.count();
        executor = count == 1
                ? MoreExecutors.newDirectExecutorService()
                : Executors.newFixedThreadPool(
                        count,
                        new ThreadFactoryBuilder()
                                .setNameFormat("sluice-encoder-%d")
                                .setDaemon(true)
                                .build());
        capacity = (int) Math.max(LEAST_STEP_BYTES, Math.min(MOST_QUEUED_BYTES, workers.memoryBudget() / 2));
        room = new Semaphore(capacity);
    }

    void addCamera(String root) {
        camerasByRoot.merge(root, 1, Integer::sum);
    }

    /** The cores for each camera of a dataset, whose splits take turns. */
    int share(String root) {
        return Math.max(1, count / camerasByRoot.getOrDefault(root, 1));
    }

    /** Runs a step after another, unless that failed. This waits until there is room for the bytes that the step holds. */
    <T> CompletableFuture<T> after(CompletableFuture<?> before, long bytes, Supplier<T> step) throws IOException {
        int cost = (int) Math.min(capacity, Math.max(LEAST_STEP_BYTES, bytes));
        try {
            room.acquire(cost);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("the write was interrupted");
        }
        return before.thenApplyAsync(unused -> step.get(), executor)
                .whenComplete((result, failure) -> room.release(cost));
    }

    /** A step's result, or what it threw. */
    @CanIgnoreReturnValue
    static <T> T join(CompletableFuture<T> step) throws IOException {
        try {
            return step.join();
        } catch (CompletionException e) {
            Throwable cause = requireNonNull(e.getCause());
            if (cause instanceof UncheckedIOException unchecked) {
                throw unchecked.getCause();
            }
            Throwables.throwIfUnchecked(cause);
            throw e;
        }
    }

    /** Every camera has waited for its steps by now. */
    @Override
    public void close() {
        executor.shutdown();
        Uninterruptibles.awaitTerminationUninterruptibly(executor);
    }
}
