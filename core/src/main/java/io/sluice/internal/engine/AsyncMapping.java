package io.sluice.internal.engine;

import com.google.common.base.Throwables;
import com.google.common.collect.AbstractIterator;
import com.google.common.util.concurrent.ThreadFactoryBuilder;
import io.sluice.data.Block;
import io.sluice.data.Field;
import io.sluice.data.Row;
import io.sluice.internal.data.RowBlocks;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Calls a slow function for several rows at once, on threads of its own, and merges the results in the rows' order. */
final class AsyncMapping extends Callbacks.Building {
    /** For each call in flight, so many rows may be queued or done, so that one slow call does not idle the others. */
    private static final int ROWS_PER_CALL = 4;

    private record Started(Block block, List<Future<Object>> results) {}

    private final Function<Row, ?> function;
    private final long mostWaiting;
    private final ExecutorService threads;
    private final ArrayDeque<Started> started = new ArrayDeque<>();

    /** The first row whose call failed. No call starts for a later one. */
    private final AtomicLong firstFailed = new AtomicLong(Long.MAX_VALUE);

    private long submitted;
    private long merged;

    AsyncMapping(Function<Row, ?> function, int maxInFlight, List<Field> dtypes, boolean isShard) {
        super(dtypes, isShard);
        this.function = function;
        mostWaiting = (long) ROWS_PER_CALL * maxInFlight;
        ThreadPoolExecutor pool = new ThreadPoolExecutor(
                maxInFlight,
                maxInFlight,
                2,
                TimeUnit.SECONDS,
                new LinkedBlockingQueue<>(),
                new ThreadFactoryBuilder()
                        .setDaemon(true)
                        .setNameFormat("sluice-call-%d")
                        .build());
        // An abandoned cursor must not keep its threads.
        pool.allowCoreThreadTimeOut(true);
        threads = pool;
    }

    @Override
    public void apply(Block block, Consumer<Block> output) {
        List<Future<Object>> results = new ArrayList<>();
        for (int index = 0; index < block.rowCount(); index++) {
            Row row = block.row(index);
            long number = submitted++;
            results.add(threads.submit(() -> call(row, number)));
        }
        started.addLast(new Started(block, results));
        while (submitted - merged - started.getFirst().block().rowCount() >= mostWaiting) {
            output.accept(mergeFirst());
        }
    }

    private Object call(Row row, long number) throws InterruptedException, ExecutionException {
        if (number > firstFailed.get()) {
            throw new CancellationException();
        }
        try {
            Object result = function.apply(row);
            return RowBlocks.copyOf(
                    result instanceof CompletionStage<?> later
                            ? later.toCompletableFuture().get()
                            : result);
        } catch (ExecutionException | RuntimeException | Error e) {
            firstFailed.accumulateAndGet(number, Math::min);
            throw e;
        }
    }

    private Block mergeFirst() {
        Started first = started.removeFirst();
        first.results().forEach(result -> builder.add(await(result)));
        merged += first.block().rowCount();
        Block block = builder.merge(first.block()).withSource(first.block().source());
        checkDtypes(/* hasEnded= */ false);
        return block;
    }

    private static Object await(Future<Object> result) {
        try {
            return result.get();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CancellationException("the run was interrupted");
        } catch (ExecutionException e) {
            Throwable cause = e;
            while (cause instanceof ExecutionException && cause.getCause() != null) {
                cause = cause.getCause();
            }
            Throwables.throwIfUnchecked(cause);
            throw new CompletionException(cause);
        }
    }

    @Override
    public Iterator<Block> finish() {
        return new AbstractIterator<>() {
            @Override
            protected @Nullable Block computeNext() {
                if (started.isEmpty()) {
                    checkDtypes(/* hasEnded= */ true);
                    return endOfData();
                }
                return mergeFirst();
            }
        };
    }

    /** Interrupts the calls in flight, and waits for them. */
    @Override
    public void close() {
        threads.shutdownNow();
        try {
            while (!threads.awaitTermination(1, TimeUnit.SECONDS)) {
                threads.shutdownNow();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
