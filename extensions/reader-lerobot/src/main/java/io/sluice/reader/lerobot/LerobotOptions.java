package io.sluice.reader.lerobot;

import com.google.common.base.Splitter;
import com.google.common.primitives.Longs;
import io.sluice.Option;
import io.sluice.ReadOptions;
import io.sluice.Setting;
import java.util.List;
import java.util.stream.LongStream;

/** The options of {@code Sluice.readLerobot}, beyond those of {@link ReadOptions}. */
public final class LerobotOptions {
    public static final Option<Boolean> SKIP_MALFORMED_ROWS = Option.flag(
            "skipMalformedRows", "Drops episodes whose frame count is not their length, and counts them in a warning.");
    public static final Option<List<Long>> EPISODES = Option.of(
                    "episodes",
                    "N,N-M",
                    "Reads only these episodes, in the dataset's order.",
                    LerobotOptions::parseIndexes)
            .requiring(indexes -> !indexes.isEmpty(), "one or more episode indexes");

    public static final Option<Boolean> TABLE =
            Option.flag("table", "Makes a row of each frame instead of each episode.");

    private static final int LONGEST_RANGE = 10_000_000;

    private LerobotOptions() {}

    public static Setting table() {
        return TABLE.is(true);
    }

    public static Setting skipMalformedRows() {
        return SKIP_MALFORMED_ROWS.is(true);
    }

    public static Setting episodes(long... indexes) {
        return EPISODES.is(List.copyOf(Longs.asList(indexes)));
    }

    private static List<Long> parseIndexes(String text) {
        try {
            return Splitter.on(',').trimResults().splitToList(text).stream()
                    .flatMap(item -> indexesIn(item).boxed())
                    .toList();
        } catch (NumberFormatException e) {
            throw new IllegalArgumentException("expected episode indexes such as 0,4,7-9", e);
        }
    }

    private static LongStream indexesIn(String item) {
        List<String> ends = Splitter.on('-').limit(2).trimResults().splitToList(item);
        long first = Long.parseLong(ends.get(0));
        long last = Long.parseLong(ends.get(ends.size() - 1));
        if (last < first || last - first >= LONGEST_RANGE) {
            throw new IllegalArgumentException("expected a range that rises, by less than " + LONGEST_RANGE);
        }
        return LongStream.rangeClosed(first, last);
    }
}
