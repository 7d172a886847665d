package io.sluice.internal.engine;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Throwables;
import io.sluice.StorageException;
import io.sluice.data.Block;
import io.sluice.internal.spi.MemoryBudget;
import io.sluice.spi.BlockStream;
import io.sluice.spi.Workers;
import io.sluice.support.bytes.NotInlined;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Reads a stream on many threads and hands its blocks out in order.
 *
 * <p>The stream is split as far as it goes, and each piece becomes a lane, which is at most one batch ahead of the
 * caller. The {@link LaneWindow} says how many are open. All but the first wait while the {@link MemoryBudget} is
 * overdrawn.
 */
public final class OrderedRun implements Blocks, AutoCloseable {
    private static final int BATCH_BLOCKS = 32;

    /** A block that is larger with its dictionaries expanded is handed out in parts. */
    private static final long LARGEST_BLOCK = 48 << 20;

    private static final long LARGEST_PART = 16 << 20;

    private final WorkerPool pool;
    private final LaneWindow policy;
    private final MemoryBudget budget;
    private final MemoryBudget.Account account;
    private final int batchSize;
    private final boolean skipsBadRows;
    private final Consumer<Batch> listener;
    private final ArrayDeque<Lane> window = new ArrayDeque<>();
    private final ArrayDeque<Block> ready = new ArrayDeque<>();
    private @Nullable RuntimeException failure;
    private boolean ended;

    /** The streams that are being split, innermost first. Also the lock for splitting. */
    private final ArrayDeque<BlockStream> splitting = new ArrayDeque<>();

    private final Queue<Lane> withoutStream = new ConcurrentLinkedQueue<>();
    private boolean splittingFailed;

    /** Takes over the stream, and the closing of the pool. The listener hears each batch on the calling thread. */
    public OrderedRun(
            BlockStream stream, WorkerPool pool, int batchSize, boolean skipsBadRows, Consumer<Batch> listener) {
        this.pool = pool;
        policy = new LaneWindow(pool.count());
        budget = pool.budget();
        account = budget.open();
        this.batchSize = batchSize;
        this.skipsBadRows = skipsBadRows;
        this.listener = listener;
        splitting.push(stream);
    }

    @Override
    public @Nullable Block next() {
        while (ready.isEmpty()) {
            if (failure != null) {
                throw failure;
            }
            if (ended) {
                return null;
            }
            NotInlined.run(this::takeBatch);
        }
        return ready.removeFirst();
    }

    private void takeBatch() {
        NotInlined.run(this::fillWindow);
        Lane head = window.getFirst();
        Batch batch = NotInlined.call(requireNonNull(head.pending)::join);
        if (head.isWaiting) {
            // It gave way just before it became the first.
            return;
        }
        failure = batch.failure;
        policy.took(batch.bytes, !batch.blocks.isEmpty(), batch.isLast);
        if (failure == null && batch.isLast) {
            ended = head.stream == null;
            closeStream(window.removeFirst().stream);
            account.refund(head.charge);
        } else if (failure == null) {
            head.advance();
        }
        listener.accept(batch);
        NotInlined.run(() -> addBlocksOf(batch));
    }

    private void addBlocksOf(Batch batch) {
        for (Block block : batch.blocks) {
            boolean isTooLarge = batch.bytes > LARGEST_BLOCK && block.byteSize() > LARGEST_BLOCK;
            for (int from = 0; from < block.rowCount(); from += batchSize) {
                Block rows = block.slice(from, Math.min(block.rowCount(), from + batchSize));
                if (isTooLarge) {
                    addInParts(rows);
                } else {
                    ready.addLast(rows);
                }
            }
        }
    }

    private void addInParts(Block block) {
        int rows = block.rowCount();
        if (rows == 1 || block.byteSize() <= LARGEST_PART) {
            ready.addLast(block);
        } else {
            addInParts(block.slice(0, rows / 2));
            addInParts(block.slice(rows / 2, rows));
        }
    }

    /** Wakes the lanes that may go on, and opens new ones. */
    private void fillWindow() {
        if (!window.isEmpty()) {
            window.getFirst().isFirst = true;
        }
        for (Lane lane : window) {
            if (lane.isWaiting && lane.mayStart()) {
                lane.advance();
            }
        }
        while (window.size() < policy.lanes()) {
            Lane lane = new Lane();
            lane.isFirst = window.isEmpty();
            window.addLast(lane);
            withoutStream.add(lane);
            lane.advance();
        }
    }

    /**
     * Gives streams to the lanes in order, up to this one, whichever of them started first. Splitting may itself read a
     * piece, so it stops where the budget does.
     */
    private void assignThrough(Lane lane) {
        synchronized (splitting) {
            while (!lane.isAssigned && withoutStream.element().mayStart()) {
                Lane first = withoutStream.remove();
                first.stream = nextPiece(first);
                account.charge(first.charge);
                first.isAdmitted = first.mayStart();
                first.isAssigned = true;
            }
        }
    }

    private @Nullable BlockStream nextPiece(Lane lane) {
        if (splitting.isEmpty() || splittingFailed) {
            return null;
        }
        try {
            for (BlockStream piece = splitting.getFirst().trySplit(); piece != null; piece = piece.trySplit()) {
                splitting.push(piece);
            }
            lane.charge = policy.chargeFor(splitting.getFirst().memoryBytes());
            return splitting.pop();
        } catch (IOException | RuntimeException | Error e) {
            // The failure takes its place in line, so that an earlier one is reported first.
            splittingFailed = true;
            return context -> {
                Throwables.throwIfInstanceOf(e, IOException.class);
                Throwables.throwIfUnchecked(e);
                throw new AssertionError(e);
            };
        }
    }

    private void closeStream(@Nullable BlockStream stream) {
        try {
            if (stream != null) {
                stream.close();
            }
        } catch (IOException e) {
            // Nothing was written to it, so nothing is lost.
        }
    }

    @Override
    public void close() {
        pool.close();
        account.close();
        ended = true;
        ready.clear();
        while (!window.isEmpty()) {
            closeStream(window.removeFirst().stream);
        }
        while (!splitting.isEmpty()) {
            closeStream(splitting.pop());
        }
    }

    /** One piece of the stream. Its stream is null if nothing was left for it. */
    private final class Lane {
        private volatile boolean isAssigned;
        private volatile @Nullable BlockStream stream;
        private Workers.@Nullable Task<Batch> pending;
        private volatile long charge;
        private volatile boolean isFirst;
        private volatile boolean isAdmitted;

        /** Whether its last task ended without reading, for lack of memory. */
        private volatile boolean isWaiting;

        boolean mayStart() {
            return isFirst || !budget.isOverdrawn();
        }

        void advance() {
            isWaiting = false;
            pending = pool.submit(this::read);
        }

        private Batch read() {
            if (!isAssigned) {
                assignThrough(this);
            }
            Batch batch = new Batch(pool, batchSize, skipsBadRows);
            if (!isAssigned || !(isAdmitted || mayStart())) {
                isWaiting = true;
                return batch;
            }
            BlockStream piece = stream;
            try {
                while (!batch.isLast
                        && batch.bytes < LaneWindow.BATCH_BYTES
                        && batch.blocks.size() < BATCH_BLOCKS
                        && !pool.isClosed()) {
                    Block block = piece == null ? null : piece.next(batch);
                    if (block == null) {
                        batch.isLast = true;
                    } else {
                        batch.blocks.add(block);
                        batch.bytes += Batch.mostBytesOf(block);
                    }
                }
            } catch (IOException e) {
                batch.failure = new StorageException("input", e);
            } catch (RuntimeException e) {
                batch.failure = e;
            }
            return batch;
        }
    }
}
