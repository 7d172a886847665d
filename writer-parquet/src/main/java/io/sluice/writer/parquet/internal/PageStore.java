package io.sluice.writer.parquet.internal;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;

/** Holds one file's finished pages until their row group is written, outside the heap, where no collector copies them. */
final class PageStore {
    private static final int SLAB_BYTES = 256 << 10;

    private final Queue<ByteBuffer> spareSlabs;

    /** The slabs of the open row group that hold the ends of several pages. */
    private List<ByteBuffer> sharedSlabs = new ArrayList<>();

    private ByteBuffer current = ByteBuffer.allocate(0);

    /** What the open row group has taken, less what the one before has freed meanwhile. */
    private long excessBytes;

    private boolean isWriting;

    /** Takes the slabs that all the files of a write share. */
    PageStore(Queue<ByteBuffer> spareSlabs) {
        this.spareSlabs = spareSlabs;
    }

    /** Copies bytes in, and returns the pieces that hold them. Thread-safe. */
    List<ByteBuffer> keep(ByteBuffer bytes) {
        // Fresh memory is slow to touch, so that is done outside the lock.
        for (int fresh = spareSlabs.isEmpty() ? bytes.remaining() / SLAB_BYTES : 0; fresh > 0; fresh--) {
            spareSlabs.add(ByteBuffer.allocateDirect(SLAB_BYTES));
        }
        List<ByteBuffer> pieces = reserve(bytes.remaining());
        int from = bytes.position();
        for (ByteBuffer piece : pieces) {
            piece.put(0, bytes, from, piece.remaining());
            from += piece.remaining();
        }
        return pieces;
    }

    private synchronized List<ByteBuffer> reserve(int size) {
        List<ByteBuffer> pieces = new ArrayList<>(2);
        int left = size;
        for (; left >= SLAB_BYTES; left -= SLAB_BYTES) {
            pieces.add(takeSlab());
        }
        while (left > 0) {
            if (!current.hasRemaining()) {
                current = takeSlab();
                sharedSlabs.add(current);
            }
            int taken = Math.min(left, current.remaining());
            pieces.add(current.slice(current.position(), taken));
            current.position(current.position() + taken);
            left -= taken;
        }
        return pieces;
    }

    private ByteBuffer takeSlab() {
        excessBytes += SLAB_BYTES;
        ByteBuffer spare = spareSlabs.poll();
        return spare == null ? ByteBuffer.allocateDirect(SLAB_BYTES) : spare.clear();
    }

    /** Frees the slabs that a written page had to itself, so that the next row group need not wait for all of its own. */
    synchronized void free(List<ByteBuffer> pieces) {
        for (ByteBuffer piece : pieces) {
            if (piece.capacity() == SLAB_BYTES) {
                spareSlabs.add(piece);
                excessBytes -= SLAB_BYTES;
            }
        }
        notifyAll();
    }

    /**
     * Waits until the pages take less than some bytes beyond what the last row group did. Returns false if only joining
     * that group's write can bring that about.
     */
    synchronized boolean awaitExcessBelow(long bytes) {
        try {
            while (excessBytes >= bytes && isWriting) {
                wait();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        return excessBytes < bytes;
    }

    /** Ends a row group. What it returns runs the group's write, and frees the rest of its slabs. */
    synchronized Runnable endGroup(Runnable write) {
        List<ByteBuffer> used = sharedSlabs;
        sharedSlabs = new ArrayList<>();
        current = ByteBuffer.allocate(0);
        excessBytes = 0;
        return () -> {
            setWriting(true);
            try {
                write.run();
                spareSlabs.addAll(used);
            } finally {
                setWriting(false);
            }
        };
    }

    private synchronized void setWriting(boolean now) {
        isWriting = now;
        notifyAll();
    }
}
