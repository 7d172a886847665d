package io.sluice.cli.internal;

import static java.util.Objects.requireNonNull;

import io.sluice.support.bytes.Amounts;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.HashSet;
import java.util.Set;
import java.util.TreeSet;

/** Counts distinct values exactly up to a point, and from there estimates from how small the smallest hashes are. */
final class DistinctCount {
    /** The estimate's standard error is one over the root of this: 1.6%. */
    private static final int KEPT = 4096;

    private final Set<Long> members = new HashSet<>();
    private final TreeSet<Long> ordered = new TreeSet<>();
    private long threshold = Long.MAX_VALUE;

    void add(long hash) {
        long positive = hash >>> 1;
        if (positive < threshold && members.add(positive)) {
            ordered.add(positive);
            if (ordered.size() > KEPT) {
                threshold = requireNonNull(ordered.pollLast());
                members.remove(threshold);
            }
        }
    }

    long estimate() {
        return threshold == Long.MAX_VALUE ? members.size() : Math.round(KEPT * (0x1p63 / threshold));
    }

    @Override
    public String toString() {
        return threshold == Long.MAX_VALUE
                ? Amounts.count(estimate())
                : "~"
                        + Amounts.count(new BigDecimal(estimate())
                                .round(new MathContext(2))
                                .longValue());
    }
}
