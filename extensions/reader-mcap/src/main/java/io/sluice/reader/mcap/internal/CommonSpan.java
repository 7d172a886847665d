package io.sluice.reader.mcap.internal;

import com.google.common.collect.Iterables;
import io.sluice.DataException;
import io.sluice.data.Type;
import io.sluice.spi.Messages;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;

/** The part of an episode in which every selected topic, and every joint that is picked by name, has data. */
final class CommonSpan {
    private static final int MOST_NAMED = 12;

    private record Extent(String name, long first, long last) {}

    private final List<Extent> extents = new ArrayList<>();
    private final List<String> silent = new ArrayList<>();
    private Extent startsLast = new Extent("", Long.MIN_VALUE, 0);
    private Extent endsFirst = new Extent("", 0, Long.MAX_VALUE);

    /** Each named source, and for the others their topics, of which every message counts. */
    static List<Leaf> sourcesOf(RecordingSchema layout) {
        return layout.sources()
                .map(leaf -> leaf.isNamed() ? leaf : new Leaf(leaf.topic(), List.of(), Type.NULL))
                .distinct()
                .toList();
    }

    /** Of the times, only the first and the last count. */
    void add(Leaf source, long[] times) {
        String name = Messages.quote(source.name());
        if (times.length == 0) {
            silent.add(name);
            return;
        }
        Extent extent = new Extent(name, times[0], times[times.length - 1]);
        extents.add(extent);
        startsLast = extent.first > startsLast.first ? extent : startsLast;
        endsFirst = extent.last < endsFirst.last ? extent : endsFirst;
    }

    boolean isEmpty() {
        return extents.isEmpty() || !silent.isEmpty() || start() > end();
    }

    long start() {
        return startsLast.first;
    }

    long end() {
        return endsFirst.last;
    }

    /** Says what lies outside. Without any span, an episode among several is empty, and a lone one is an error. */
    void report(long episode, McapSettings settings, Consumer<String> warnings) {
        if (extents.isEmpty()) {
            return;
        }
        if (isEmpty()) {
            String cause = silent.isEmpty()
                    ? endsFirst.name + " ends " + seconds(start() - end()) + " before " + startsLast.name + " starts"
                    : "there is no data on " + String.join(", ", silent);
            if (!settings.splits()) {
                throw new DataException("rate needs a span in which every selected topic has data, but " + cause
                        + "; name fewer in fields, or set syncPrimary instead of rate");
            }
            warnings.accept("episode " + episode + " has no frames at this rate, since " + cause);
            return;
        }
        if (extents.size() > MOST_NAMED) {
            // The longest lose the most.
            extents.sort(Comparator.comparingLong(extent -> extent.first - extent.last));
        }
        List<String> outside = new ArrayList<>();
        for (Extent extent : extents) {
            List<String> ends = new ArrayList<>();
            if (extent.first < start()) {
                ends.add("the first " + seconds(start() - extent.first));
            }
            if (extent.last > end()) {
                ends.add("the last " + seconds(extent.last - end()));
            }
            if (!ends.isEmpty()) {
                outside.add(String.join(" and ", ends) + " of " + extent.name);
            }
        }
        if (!outside.isEmpty()) {
            warnings.accept("episode " + episode + " is resampled over the " + seconds(end() - start())
                    + " in which every topic has data, from the start of " + startsLast.name + " to the end of "
                    + endsFirst.name + "; outside lie " + String.join(", ", Iterables.limit(outside, MOST_NAMED))
                    + (outside.size() > MOST_NAMED
                            ? ", and no more of each of " + (outside.size() - MOST_NAMED) + " others"
                            : ""));
        }
    }

    private static String seconds(long nanos) {
        return BigDecimal.valueOf(nanos, 9).stripTrailingZeros().toPlainString() + " s";
    }
}
