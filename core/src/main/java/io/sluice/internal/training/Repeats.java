package io.sluice.internal.training;

import io.sluice.internal.spill.Bucket;
import io.sluice.internal.spill.Buckets;
import io.sluice.internal.spill.Spill;
import io.sluice.spi.Workers;
import io.sluice.support.bytes.ByteSink;
import io.sluice.support.bytes.LittleEndian;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Tells which of more keys than fit in memory repeat an earlier one. The keys are numbered and dealt into buckets by their
 * hashes, so that equal ones meet. The numbers of the repeats are then dealt out by range, to come back in order.
 */
final class Repeats {
    /** The rows of one range, whose bits take 8 MB. */
    private static final int RANGE_BITS = 26;

    private static final byte[] NOTHING = new byte[0];

    private final Spill spill;
    private final Buckets buckets;
    private final Map<Long, Bucket> byRange = new HashMap<>();
    private final ByteSink record = new ByteSink(0);
    private final BitSet range = new BitSet();
    private long added;
    private long asked;

    Repeats(Spill spill) {
        this.spill = spill;
        buckets = new Buckets(spill);
    }

    void add(long hash, byte[] key, int from, int length) {
        record.resize(0);
        record.putLong(added++);
        record.put(key, from, length);
        buckets.visit(hash, record.array(), 0, record.size());
    }

    /** Judges all that were added. */
    void find(Workers workers) {
        List<Bucket> filled = buckets.filled();
        long share = spill.budget() / 2 / workers.count();
        workers.forEach(filled.size(), index -> findIn(filled.get(index), buckets, share));
    }

    private void findIn(Bucket bucket, Buckets siblings, long memory) {
        Buckets rest = overflowOf(bucket, siblings, memory);
        for (Bucket part : rest.filled()) {
            findIn(part, rest, memory);
        }
    }

    /** Judges as many different keys as fit, and returns the others. */
    private Buckets overflowOf(Bucket bucket, Buckets siblings, long memory) {
        KeySet seen = new KeySet(siblings.canSubdivide() ? memory : Long.MAX_VALUE);
        Buckets rest = siblings.subdivision();
        bucket.drain((hash, bytes, from, length) -> {
            int start = from + Long.BYTES;
            boolean isFull = seen.isFull();
            if (isFull
                    ? seen.contains(hash, bytes, start, length - Long.BYTES)
                    : !seen.add(hash, bytes, start, length - Long.BYTES)) {
                mark(LittleEndian.getLong(bytes, from));
            } else if (isFull) {
                rest.visit(hash, bytes, from, length);
            }
        });
        return rest;
    }

    private synchronized void mark(long number) {
        byRange.computeIfAbsent(number >>> RANGE_BITS, unused -> new Bucket(spill, Buckets.bufferBytes(spill)))
                .add(number, NOTHING, 0, 0);
    }

    /** Whether the next key, in the order in which they were added, is a repeat. */
    boolean next() {
        int mask = (1 << RANGE_BITS) - 1;
        if ((asked & mask) == 0) {
            range.clear();
            Bucket marked = byRange.remove(asked >>> RANGE_BITS);
            if (marked != null) {
                marked.drain((number, bytes, from, length) -> range.set((int) number & mask));
            }
        }
        return range.get((int) asked++ & mask);
    }
}
