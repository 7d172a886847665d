package io.sluice.internal.storage;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Throwables;
import com.google.common.util.concurrent.ThreadFactoryBuilder;
import io.sluice.internal.spi.MemoryBudget;
import io.sluice.spi.RandomAccess;
import io.sluice.support.bytes.BufferPool;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Fetches announced ranges in the background, and lets go of each request's bytes once they have been read. What it
 * holds is charged to the {@link MemoryBudget}. While that is overdrawn, only what a reader waits for is fetched.
 */
final class ReadAhead {
    private static final int PIECE_BYTES = 2 << 20;

    /** Fetching a gap this small costs less than another request. */
    private static final int MERGED_GAP = 64 << 10;

    private static final int MOST_IN_FLIGHT = 12;
    private static final long MOST_HELD = 48 << 20;
    private static final BufferPool BUFFERS = new BufferPool(mostHeldOf(MemoryBudget.shared()));

    /** They mostly wait, so they are not the run's workers. Each ends soon after its last fetch. */
    private static final ExecutorService THREADS = new ThreadPoolExecutor(
            0,
            Integer.MAX_VALUE,
            1,
            TimeUnit.SECONDS,
            new SynchronousQueue<>(),
            new ThreadFactoryBuilder()
                    .setNameFormat("sluice-fetch-%d")
                    .setDaemon(true)
                    .build());

    private static final class RangeRequest {
        final long start;
        /** How far into its range it lies, since ranges that are announced together are read side by side. */
        final double progress;

        int length;
        long unread;
        boolean isReleased;

        @Nullable
        CompletableFuture<byte[]> bytes;

        RangeRequest(long start, int length, double progress) {
            this.start = start;
            this.length = length;
            this.progress = progress;
            unread = length;
        }
    }

    private final Fetcher fetcher;
    private final MemoryBudget budget;
    private final MemoryBudget.Account account;
    private final NavigableMap<Long, RangeRequest> pieces = new TreeMap<>();
    private final ArrayDeque<RangeRequest> waiting = new ArrayDeque<>();
    private long heldBytes;
    private int inFlight;

    ReadAhead(Fetcher fetcher, MemoryBudget budget) {
        this.fetcher = fetcher;
        this.budget = budget;
        account = budget.open();
    }

    /** One file leaves most of the budget for decoding. */
    private static long mostHeldOf(MemoryBudget budget) {
        return Math.min(MOST_HELD, budget.capacity() / 5 * 2);
    }

    synchronized RandomAccess.Promise announce(List<RandomAccess.Range> ranges, long fileSize) {
        List<RangeRequest> made = new ArrayList<>();
        for (RandomAccess.Range range : ranges.stream()
                .sorted(Comparator.comparingLong(RandomAccess.Range::start))
                .toList()) {
            long end = Math.min(range.end(), fileSize);
            for (long at = Math.max(0, range.start()); at < end; at += PIECE_BYTES) {
                add(
                        new RangeRequest(
                                at,
                                (int) Math.min(PIECE_BYTES, end - at),
                                (double) (at - range.start()) / (end - range.start())),
                        made);
            }
        }
        made.stream()
                .sorted(Comparator.comparingDouble(piece -> piece.progress))
                .forEach(waiting::addLast);
        startMore();
        return () -> release(made);
    }

    private void add(RangeRequest piece, List<RangeRequest> made) {
        Map.Entry<Long, RangeRequest> before = pieces.lowerEntry(piece.start + piece.length);
        long gap = before == null ? Long.MAX_VALUE : piece.start - before.getKey() - before.getValue().length;
        if (gap < 0) {
            return; // It overlaps what is announced already.
        }
        RangeRequest last = made.isEmpty() ? null : made.get(made.size() - 1);
        boolean isNear = last != null && before != null && before.getValue().equals(last) && gap <= MERGED_GAP;
        if (last != null && isNear && last.progress == 0 && last.length + gap + piece.length <= PIECE_BYTES) {
            last.length += (int) gap + piece.length;
            last.unread += piece.length;
        } else {
            pieces.put(piece.start, piece);
            made.add(piece);
        }
    }

    private void startMore() {
        while (!waiting.isEmpty()
                && inFlight < MOST_IN_FLIGHT
                && heldBytes < mostHeldOf(budget)
                && !budget.isOverdrawn()) {
            RangeRequest piece = waiting.removeFirst();
            if (!piece.isReleased && piece.bytes == null) {
                start(piece);
            }
        }
    }

    private void start(RangeRequest piece) {
        CompletableFuture<byte[]> bytes = new CompletableFuture<>();
        piece.bytes = bytes;
        heldBytes += piece.length;
        account.charge(piece.length);
        inFlight++;
        THREADS.execute(() -> {
            try {
                byte[] buffer = BUFFERS.take(piece.length);
                fetcher.fetch(piece.start, buffer, 0, piece.length);
                bytes.complete(buffer);
            } catch (IOException | RuntimeException | Error e) {
                bytes.completeExceptionally(e);
            }
            fetched();
        });
    }

    private synchronized void fetched() {
        inFlight--;
        startMore();
    }

    /** Copies the first bytes of a range if they were announced, and returns how many. */
    int read(long position, byte[] target, int offset, int length) throws IOException {
        RangeRequest piece;
        CompletableFuture<byte[]> pending;
        synchronized (this) {
            Map.Entry<Long, RangeRequest> found = pieces.floorEntry(position);
            if (found == null || position >= found.getKey() + found.getValue().length) {
                return 0;
            }
            piece = found.getValue();
            if (piece.bytes == null) {
                start(piece);
            }
            pending = requireNonNull(piece.bytes);
        }
        return copy(piece, await(pending), position, target, offset, length);
    }

    /** Under the lock, so that the buffer is not used again meanwhile. */
    private synchronized int copy(
            RangeRequest piece, byte[] bytes, long position, byte[] target, int offset, int length) {
        if (piece.isReleased) {
            return 0;
        }
        int count = (int) Math.min(length, piece.start + piece.length - position);
        System.arraycopy(bytes, (int) (position - piece.start), target, offset, count);
        piece.unread -= count;
        if (piece.unread <= 0) {
            release(List.of(piece));
        }
        return count;
    }

    private static byte[] await(CompletableFuture<byte[]> bytes) throws IOException {
        try {
            return bytes.join();
        } catch (CompletionException e) {
            Throwable cause = requireNonNull(e.getCause());
            Throwables.throwIfUnchecked(cause);
            throw (IOException) cause;
        }
    }

    private synchronized void release(List<RangeRequest> done) {
        for (RangeRequest piece : done) {
            CompletableFuture<byte[]> bytes = piece.bytes;
            piece.bytes = null;
            piece.isReleased = true;
            pieces.remove(piece.start, piece);
            if (bytes != null) {
                heldBytes -= piece.length;
                account.refund(piece.length);
                if (bytes.isDone() && !bytes.isCompletedExceptionally()) {
                    BUFFERS.give(bytes.join());
                }
            }
        }
        startMore();
    }

    synchronized void close() {
        waiting.clear();
        release(List.copyOf(pieces.values()));
        account.close();
    }
}
