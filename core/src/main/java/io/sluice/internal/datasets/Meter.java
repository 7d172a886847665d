package io.sluice.internal.datasets;

import io.sluice.Progress;
import io.sluice.data.Block;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongConsumer;

/** Counts what one pass has read. Thread-safe. */
public final class Meter {
    private final AtomicLong rows = new AtomicLong();
    private final AtomicLong bytes = new AtomicLong();
    private volatile long totalBytes = -1;

    /** Sets the total, which is unknown if any of its parts is. */
    public void expect(long[] sizes) {
        totalBytes = Arrays.stream(sizes).anyMatch(size -> size < 0)
                ? -1
                : Arrays.stream(sizes).sum();
    }

    public Block count(Block block) {
        rows.addAndGet(block.rowCount());
        return block;
    }

    /** Counts the reads of one file or shard, which add up to its size however much is skipped or read twice. */
    public LongConsumer upTo(long size) {
        AtomicLong left = new AtomicLong(Math.max(size, 0));
        return read -> bytes.addAndGet(Math.min(read, left.getAndUpdate(before -> Math.max(0, before - read))));
    }

    public Progress progress(Progress.Phase phase) {
        return new Progress(phase, rows.get(), bytes.get(), totalBytes);
    }
}
