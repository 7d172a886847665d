package io.sluice.support.bytes;

import java.util.ArrayDeque;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * Recycles large scratch arrays, which spares zeroing them and copying them at each collection. Thread-safe. An array
 * that is never given back is simply collected.
 */
public final class BufferPool {
    private static final int SMALLEST_POOLED = 4096;

    /** The length that has gone unused longest comes first. */
    private final Map<Integer, ArrayDeque<byte[]>> freeByLength =
            new LinkedHashMap<>(16, 0.75f, /* accessOrder= */ true);

    private final long capacity;
    private long held;

    /** Creates a pool that keeps at most {@code capacity} idle bytes. */
    public BufferPool(long capacity) {
        this.capacity = capacity;
    }

    /** An array of at least this length, with any contents. */
    public byte[] take(int length) {
        if (length < SMALLEST_POOLED || length > capacity) {
            return new byte[length];
        }
        int rounded = roundUp(length);
        synchronized (this) {
            ArrayDeque<byte[]> free = freeByLength.get(rounded);
            if (free != null && !free.isEmpty()) {
                held -= rounded;
                return free.removeLast();
            }
        }
        return new byte[rounded];
    }

    /** Takes back an array that the caller no longer uses. */
    public synchronized void give(byte[] buffer) {
        int length = buffer.length;
        if (length < SMALLEST_POOLED || length > capacity || length != roundUp(length)) {
            return;
        }
        freeByLength.computeIfAbsent(length, unused -> new ArrayDeque<>()).addLast(buffer);
        held += length;
        for (Iterator<ArrayDeque<byte[]>> stale = freeByLength.values().iterator(); held > capacity; ) {
            ArrayDeque<byte[]> free = stale.next();
            while (held > capacity && !free.isEmpty()) {
                held -= free.removeFirst().length;
            }
        }
    }

    /** Eight sizes to each doubling waste at most an eighth. */
    private static int roundUp(int length) {
        int step = Integer.highestOneBit(length) >>> 3;
        return (length + step - 1) & -step;
    }
}
