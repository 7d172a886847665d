package io.sluice.reader.hdf5.internal.file;

import com.google.common.math.LongMath;
import io.sluice.spi.Limits;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;

/** A region of any form, as runs of elements. */
final class Runs implements Region {
    private static final int RUN_BYTES = 48;

    private record Run(long offset, long length) {}

    private final long[] offsets;
    /** The index of each run's first element, and then the count. */
    private final long[] firsts;

    /** Blocks mix in the dataset's order. Points keep their own. */
    Runs(List<Hyperslab> parts, boolean keepsOrder, Limits limits) {
        limits.checkCell(
                parts.stream()
                        .filter(part -> part.count() > 0)
                        .mapToLong(part -> LongMath.saturatedMultiply(part.count() / part.runAt(0), RUN_BYTES))
                        .reduce(0, LongMath::saturatedAdd),
                "a selection");
        List<Run> runs = new ArrayList<>();
        for (Hyperslab part : parts) {
            for (long index = 0; index < part.count(); index += part.runAt(index)) {
                runs.add(new Run(part.offsetOf(index), part.runAt(index)));
            }
        }
        if (!keepsOrder) {
            runs.sort(Comparator.comparingLong(Run::offset));
        }
        offsets = runs.stream().mapToLong(Run::offset).toArray();
        firsts = new long[runs.size() + 1];
        for (int i = 0; i < offsets.length; i++) {
            if (!keepsOrder
                    && i > 0
                    && offsets[i] < offsets[i - 1] + runs.get(i - 1).length()) {
                throw Damage.of("the blocks of a selection overlap");
            }
            firsts[i + 1] = Math.addExact(firsts[i], runs.get(i).length());
        }
    }

    @Override
    public long count() {
        return firsts[offsets.length];
    }

    @Override
    public long offsetOf(long index) {
        int run = runOf(index);
        return offsets[run] + index - firsts[run];
    }

    @Override
    public long runAt(long index) {
        return firsts[runOf(index) + 1] - index;
    }

    private int runOf(long index) {
        int found = Arrays.binarySearch(firsts, index);
        return found >= 0 ? found : -found - 2;
    }
}
