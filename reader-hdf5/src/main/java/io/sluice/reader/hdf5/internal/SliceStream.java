package io.sluice.reader.hdf5.internal;

import com.google.common.math.LongMath;
import io.sluice.data.Block;
import io.sluice.spi.BlockStream;
import io.sluice.spi.ReadContext;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads slices one after another. */
final class SliceStream implements BlockStream {
    private final ArrayDeque<Slice> rest;
    private final List<String> warnings;

    /** Whole chunks can hold more rows than are wanted at once. */
    private @Nullable Block ahead;

    SliceStream(List<Slice> slices, List<String> warnings) {
        rest = new ArrayDeque<>(slices);
        this.warnings = new ArrayList<>(warnings);
    }

    @Override
    public @Nullable Block next(ReadContext context) {
        warnings.forEach(context::warn);
        warnings.clear();
        Block block = ahead == null ? read(context) : ahead;
        if (block == null) {
            return null;
        }
        int taken = Math.min(block.rowCount(), context.rowsWanted());
        ahead = taken == block.rowCount() ? null : block.slice(taken, block.rowCount());
        return block.slice(0, taken);
    }

    /** The largest block, and the chunks that it is copied from. */
    @Override
    public long memoryBytes() {
        return LongMath.saturatedMultiply(
                2,
                rest.stream()
                        .mapToLong(slice -> slice.head(Long.MAX_VALUE).bytes())
                        .max()
                        .orElse(0));
    }

    private @Nullable Block read(ReadContext context) {
        Slice slice = rest.pollFirst();
        if (slice == null) {
            return null;
        }
        Block block = slice.episode()
                .read(slice.from(), slice.head(context.rowsWanted()).to(), context.workers());
        Slice unread = slice.after(slice.from() + block.rowCount());
        if (!unread.isEmpty()) {
            rest.addFirst(unread);
        }
        return block;
    }
}
