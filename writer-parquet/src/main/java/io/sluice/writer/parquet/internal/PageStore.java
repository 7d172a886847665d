package io.sluice.writer.parquet.internal;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;

/** Holds one file's finished pages until their row group is written, outside the heap, where no collector copies them. */
final class PageStore {
    private static final int SLAB_BYTES = 256 << 10;

    private final Queue<ByteBuffer> spareSlabs;
    private List<ByteBuffer> slabs = new ArrayList<>();
    private ByteBuffer current = ByteBuffer.allocate(0);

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
        while (left > 0) {
            if (!current.hasRemaining()) {
                ByteBuffer spare = spareSlabs.poll();
                current = spare == null ? ByteBuffer.allocateDirect(SLAB_BYTES) : spare.clear();
                slabs.add(current);
            }
            int taken = Math.min(left, current.remaining());
            pieces.add(current.slice(current.position(), taken));
            current.position(current.position() + taken);
            left -= taken;
        }
        return pieces;
    }

    /** The memory that the row group's pages take so far. */
    synchronized long groupBytes() {
        return (long) slabs.size() * SLAB_BYTES;
    }

    /** Ends a row group. What it returns frees the group's pages. */
    synchronized Runnable endGroup() {
        List<ByteBuffer> used = slabs;
        slabs = new ArrayList<>();
        current = ByteBuffer.allocate(0);
        return () -> spareSlabs.addAll(used);
    }
}
