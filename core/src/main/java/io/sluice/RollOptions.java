package io.sluice;

import java.time.Duration;
import java.util.List;

/**
 * When a {@link TableWriter} publishes the rows so far as a shard of a folder, and goes on. The first limit that is reached
 * counts.
 *
 * <pre>{@code
 * Sluice.newWriter("events/", Event.class, RollOptions.rollEvery(Duration.ofMinutes(5)));
 * }</pre>
 */
public final class RollOptions {
    public static final Option<Long> ROLL_ROWS =
            Option.number("rollRows", 1, Long.MAX_VALUE, "Publishes whenever so many rows wait.");

    public static final Option<Long> ROLL_BYTES = Option.number(
            "rollBytes",
            1,
            Long.MAX_VALUE,
            "Publishes whenever the rows that wait take so many bytes, before compression.");

    public static final Option<Long> ROLL_MILLIS = Option.number(
            "rollMillis", 1, Long.MAX_VALUE, "Publishes when a row has waited so long, whether or not more come.");

    private RollOptions() {}

    /** Every option here. */
    public static List<Option<?>> all() {
        return List.of(ROLL_ROWS, ROLL_BYTES, ROLL_MILLIS);
    }

    public static Setting rollRows(long rows) {
        return ROLL_ROWS.is(rows);
    }

    public static Setting rollBytes(long bytes) {
        return ROLL_BYTES.is(bytes);
    }

    public static Setting rollEvery(Duration time) {
        return ROLL_MILLIS.is(time.toMillis());
    }
}
