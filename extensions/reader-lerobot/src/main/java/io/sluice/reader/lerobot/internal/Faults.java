package io.sluice.reader.lerobot.internal;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The faults of one dataset. Those of one kind in episodes that follow each other make one line. */
final class Faults {
    /** A shorter run is listed in full, unless its texts are the same. */
    private static final int SHORTEST_FOLDED = 4;

    private final Set<String> ofDataset = new LinkedHashSet<>();
    private final List<Run> runs = new ArrayList<>();
    private final Map<String, Run> lastByKind = new HashMap<>();

    private static final class Run {
        final long first;
        final List<String> texts = new ArrayList<>();
        long last;
        boolean isUniform = true;

        Run(long first) {
            this.first = first;
        }

        Stream<Map.Entry<Long, String>> lines() {
            if (isUniform || last - first + 1 >= SHORTEST_FOLDED) {
                return Stream.of(Map.entry(
                        first, episodes(first, last) + (isUniform ? "" : ", as in " + first) + ": " + texts.get(0)));
            }
            return IntStream.range(0, texts.size())
                    .mapToObj(i -> Map.entry(first + i, episodes(first + i, first + i) + ": " + texts.get(i)));
        }
    }

    static String episodes(long first, long last) {
        return first == last ? "episode " + first : "episodes " + first + "-" + last;
    }

    /** Ends a text about the first of some frames. */
    static String andMore(long count) {
        return count > 1 ? " and " + (count - 1) + " more" : "";
    }

    /** With no more digits than a float32 has. */
    static String number(double value) {
        return Double.isFinite(value)
                ? new BigDecimal(value)
                        .round(MathContext.DECIMAL32)
                        .stripTrailingZeros()
                        .toPlainString()
                : String.valueOf(value);
    }

    void add(String text) {
        ofDataset.add(text);
    }

    void add(long episode, String text) {
        add(episode, text, text);
    }

    /** @param kind what faults share that differ only in their numbers; an episode has one of each */
    void add(long episode, String kind, String text) {
        Run run = lastByKind.get(kind);
        if (run != null && run.last == episode) {
            return;
        }
        if (run == null || run.last + 1 != episode) {
            run = new Run(episode);
            runs.add(run);
            lastByKind.put(kind, run);
        }
        run.last = episode;
        if (run.texts.size() < SHORTEST_FOLDED) {
            run.texts.add(text);
        }
        run.isUniform &= text.equals(run.texts.get(0));
    }

    /** Those of the whole, and then by episode. */
    List<String> lines() {
        return Stream.concat(
                        ofDataset.stream(),
                        runs.stream()
                                .flatMap(Run::lines)
                                .sorted(Map.Entry.comparingByKey())
                                .map(Map.Entry::getValue))
                .toList();
    }
}
