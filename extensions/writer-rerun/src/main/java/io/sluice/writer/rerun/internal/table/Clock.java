package io.sluice.writer.rerun.internal.table;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableMap;
import io.sluice.data.Bits;
import io.sluice.data.Block;
import io.sluice.data.Field;
import io.sluice.data.Schema;
import io.sluice.data.TimeType;
import io.sluice.data.Timeline;
import java.util.BitSet;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** Finds the timelines of a table: its time column if it has one, and the numbers of its frames or rows. */
final class Clock {
    private static final String EPISODE = "episode_index";
    private static final String FRAME = "frame_index";
    private static final Set<String> INDEXES =
            Set.of(EPISODE, FRAME, "index", "task_index", "is_first", "is_last", "is_terminal");
    private static final Map<String, String> BAG_TIMELINES =
            ImmutableMap.of("log_time_ns", "log_time", "stamp_ns", "stamp");

    /**
     * The times of a block's rows.
     *
     * @param timed the rows that have a time, or null if all do
     */
    record Reading(Times counts, @Nullable Bits timed, Times ofTimed) {
        /** Times for every row. */
        Times ofAll() {
            return timed == null ? ofTimed : counts;
        }
    }

    private final @Nullable TimeColumn time;
    private final @Nullable TimeColumn frames;
    private final Timeline count;
    private final boolean isBag;
    private final boolean isLogged;
    private final boolean hasEpisodes;
    private long next;
    private @Nullable Object episode;

    /** Each block is an episode if {@code isOfEpisodes}; otherwise the column {@code episode_index} tells them. */
    Clock(Schema schema, @Nullable String named, boolean isOfEpisodes) {
        Optional<Field> frame = integer(schema, FRAME);
        Optional<Field> logged = BAG_TIMELINES.keySet().stream()
                .flatMap(name -> integer(schema, name).stream())
                .findFirst();
        isBag = frame.isPresent() && logged.isPresent();
        hasEpisodes = isOfEpisodes || (frame.isPresent() && schema.indexOf(EPISODE) >= 0);
        time = isBag && named == null
                ? TimeColumn.ofLog(
                        logged.orElseThrow(),
                        requireNonNull(BAG_TIMELINES.get(logged.orElseThrow().name())))
                : TimeColumn.find(schema, named)
                        .map(field -> new TimeColumn(field, field.name()))
                        .orElse(null);
        isLogged = isBag && named == null;
        String counted = hasEpisodes ? FRAME : "row_index";
        count = new Timeline(
                time != null && time.field().name().equals(counted) ? counted + "_" : counted, TimeType.SEQUENCE);
        frames = frame.filter(field -> hasEpisodes)
                .map(field -> TimeColumn.counting(field, FRAME, TimeType.SEQUENCE))
                .orElse(null);
    }

    private static Optional<Field> integer(Schema schema, String name) {
        return schema.fields().stream()
                .filter(field ->
                        field.name().equals(name) && field.type().kind().isInteger())
                .findFirst();
    }

    /** Whether the rows are those of the reader of recordings. */
    boolean isBag() {
        return isBag;
    }

    /** Whether a column is wholly told by the first timeline, in the rows that have a time. */
    boolean tells(Field field) {
        return time != null && field.equals(time.field()) && time.isExact() && (!hasEpisodes || isLogged);
    }

    /** Whether a column only says when or where a row is, and so is not plotted. */
    boolean isIndex(Field field) {
        return (time != null && field.equals(time.field()))
                || (isLogged && field.name().equals("timestamp"))
                || (hasEpisodes && INDEXES.contains(field.name()));
    }

    Reading read(Block block, boolean isEpisode) {
        IntPredicate starts = isEpisode ? row -> row == 0 : startsIn(block)::get;
        long[] numbers = frames == null ? new long[block.rowCount()] : frames.timesOf(block.column(FRAME), starts);
        for (int row = 0; row < numbers.length; row++) {
            numbers[row] = frames == null || numbers[row] == TimeColumn.NONE ? next : numbers[row];
            next = numbers[row] + 1;
        }
        Times counts = Times.of(count, numbers);
        if (time == null || numbers.length == 0) {
            return new Reading(counts, null, counts);
        }
        long[] times = time.timesOf(block.column(time.field().name()), starts);
        Bits timed = Bits.of(times.length, row -> times[row] != TimeColumn.NONE);
        if (timed.count() == 0) {
            return new Reading(counts, timed, counts.slice(0, 0));
        }
        // A bag's rows are its topics merged, so their numbers mean little.
        Times all = isBag
                ? Times.of(time.timeline(), times)
                : Times.of(time.timeline(), times).and(counts);
        return timed.count() == times.length
                ? new Reading(counts, null, all)
                : new Reading(counts, timed, all.take(timed.setIndexes()));
    }

    private BitSet startsIn(Block block) {
        BitSet starts = new BitSet();
        for (int row = 0; hasEpisodes && row < block.rowCount(); row++) {
            Object own = block.column(EPISODE).get(row);
            starts.set(row, !Objects.equals(own, episode));
            episode = own;
        }
        return starts;
    }

    /** A place of its own for an episode without frames. */
    Times ofNoRow() {
        return Times.of(count, new long[] {next});
    }
}
