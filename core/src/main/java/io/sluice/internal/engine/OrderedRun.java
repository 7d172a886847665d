package io.sluice.internal.engine;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Throwables;
import io.sluice.StorageException;
import io.sluice.data.Block;
import io.sluice.spi.BlockStream;
import io.sluice.spi.Workers;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Reads a stream on many threads and hands its blocks out in order.
 *
 * <p>The stream is split as far as it goes, and each piece becomes a lane. A few lanes are open at once, each at most
 * one batch ahead of the caller, which bounds memory. Lanes of many batches, such as large row groups, would only hold
 * their buffers while they wait, so those are opened one at a time and share the threads by column.
 */
public final class OrderedRun implements Blocks, AutoCloseable {
    private static final long BATCH_BYTES = 4 << 20;
    private static final int BATCH_BLOCKS = 32;

    private final WorkerPool pool;
    private final int batchSize;
    private final boolean skipsBadRows;
    private final Consumer<Batch> listener;
    private final ArrayDeque<Lane> window = new ArrayDeque<>();
    private final ArrayDeque<Block> ready = new ArrayDeque<>();
    private @Nullable RuntimeException failure;
    private boolean ended;
    private int lanes = 1;

    /** The streams that are being split, innermost first. Also the lock for splitting. */
    private final ArrayDeque<BlockStream> splitting = new ArrayDeque<>();

    private final Queue<Lane> withoutStream = new ConcurrentLinkedQueue<>();
    private boolean splittingFailed;

    /** Takes over the stream, and the closing of the pool. The listener hears each batch on the calling thread. */
    public OrderedRun(
            BlockStream stream, WorkerPool pool, int batchSize, boolean skipsBadRows, Consumer<Batch> listener) {
        this.pool = pool;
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
            takeBatch();
        }
        return ready.removeFirst();
    }

    private void takeBatch() {
        while (window.size() < lanes) {
            Lane lane = new Lane();
            window.addLast(lane);
            withoutStream.add(lane);
            lane.advance();
        }
        Lane head = window.getFirst();
        Batch batch = requireNonNull(head.pending).join();
        failure = batch.failure;
        head.heavyBatches += batch.bytes >= BATCH_BYTES ? 1 : 0;
        if (head.heavyBatches > 1) {
            lanes = 1;
        } else if (batch.isLast) {
            lanes = Math.min(
                    2 * pool.count() - 1, batch.blocks.isEmpty() && head.heavyBatches == 0 ? lanes : 2 * lanes + 1);
        }
        if (failure == null && batch.isLast) {
            ended = head.stream == null;
            closeStream(window.removeFirst().stream);
        } else if (failure == null) {
            head.advance();
        }
        listener.accept(batch);
        for (Block block : batch.blocks) {
            for (int from = 0; from < block.rowCount(); from += batchSize) {
                ready.addLast(block.slice(from, Math.min(block.rowCount(), from + batchSize)));
            }
        }
    }

    /** Gives streams to the waiting lanes in order, up to this one, whichever of them started first. */
    private void assignThrough(Lane lane) {
        synchronized (splitting) {
            while (!lane.isAssigned) {
                Lane first = withoutStream.remove();
                first.isAssigned = true;
                first.stream = nextPiece();
            }
        }
    }

    private @Nullable BlockStream nextPiece() {
        if (splitting.isEmpty() || splittingFailed) {
            return null;
        }
        try {
            for (BlockStream piece = splitting.getFirst().trySplit(); piece != null; piece = piece.trySplit()) {
                splitting.push(piece);
            }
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
        private int heavyBatches;

        void advance() {
            pending = pool.submit(this::read);
        }

        private Batch read() {
            if (stream == null) {
                assignThrough(this);
            }
            BlockStream piece = stream;
            Batch batch = new Batch(pool, batchSize, skipsBadRows);
            try {
                while (!batch.isLast
                        && batch.bytes < BATCH_BYTES
                        && batch.blocks.size() < BATCH_BLOCKS
                        && !pool.isClosed()) {
                    Block block = piece == null ? null : piece.next(batch);
                    if (block == null) {
                        batch.isLast = true;
                    } else {
                        batch.blocks.add(block);
                        batch.bytes += block.byteSize();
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
