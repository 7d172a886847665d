package io.sluice.episodes;

import io.sluice.Experimental;
import io.sluice.Option;
import java.util.List;

/** How a writer of episodes takes its rows, beside {@link io.sluice.RobotOptions}. */
@Experimental
public final class EpisodeOptions {
    public static final Option<String> EPISODE_COLUMN =
            Option.text("episodeColumn", "Takes each row for a frame, of the episode that this column names.");
    public static final Option<Boolean> EPISODE_ROWS =
            Option.flag("episodeRows", "Takes each row for an episode, whatever its columns suggest.");
    public static final Option<List<String>> DROP_FEATURES =
            Option.list("dropFeatures", "Leaves these features or cameras out.");
    public static final Option<Double> TRIM_IDLE = Option.of(
                    "trimIdle",
                    "NUMBER",
                    "Trims the frames at an episode's ends in which action and state change by no more than this.",
                    Double::valueOf)
            .requiring(threshold -> threshold >= 0, "a number of 0 or more");
    public static final Option<Long> TRIM_PADDING = Option.number(
                    "trimPadding", 0, Integer.MAX_VALUE - 1, "Keeps so many idle frames at each end.")
            .withDefault(0L);

    private EpisodeOptions() {}

    /** Every option here. */
    public static List<Option<?>> all() {
        return List.of(EPISODE_COLUMN, EPISODE_ROWS, DROP_FEATURES, TRIM_IDLE, TRIM_PADDING);
    }
}
