package io.sluice.reader.mcap.internal;

import io.sluice.data.Column;
import io.sluice.reader.mcap.McapOptions;
import io.sluice.reader.mcap.internal.sync.Interpolation;
import io.sluice.reader.mcap.internal.sync.Labels;
import io.sluice.reader.mcap.internal.sync.Nested;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;

/** Gives a source a value at each time of the clock. */
final class Alignment {
    /**
     * A value for each time.
     *
     * @param times when each was logged, or the clock's time for a blend
     */
    @SuppressWarnings("ArrayRecordComponent") // They are never compared.
    record Values(Column column, long[] times) {}

    private final long[] clock;
    private final McapSettings settings;

    Alignment(long[] clock, McapSettings settings) {
        this.clock = clock;
        this.settings = settings;
    }

    /** For each time, the row that is held or nearest, or -1. */
    int[] rowsOf(Series series) {
        return fresh(
                series, settings.method() == McapOptions.SyncMethod.HOLD ? series.held(clock) : series.nearest(clock));
    }

    private int[] fresh(Series series, int[] rows) {
        return IntStream.range(0, rows.length)
                .map(i -> isFresh(series, rows[i], i) ? rows[i] : -1)
                .toArray();
    }

    private boolean isFresh(Series series, int row, int record) {
        return row >= 0 && Math.abs(series.times()[row] - clock[record]) <= settings.longestSkew();
    }

    private static long[] timesOf(Series series, int[] rows) {
        return IntStream.of(rows)
                .mapToLong(row -> row < 0 ? 0 : series.times()[row])
                .toArray();
    }

    /**
     * The values at a field's path.
     *
     * @param messages those that have a value there, with the rest of {@link Interpolation#contextOf} if it is blended
     */
    Values valuesOf(Series messages, Leaf field, boolean blends) {
        List<String> path = field.path();
        if (settings.method() != McapOptions.SyncMethod.INTERPOLATE || messages.times().length == 0) {
            return picked(messages, path, rowsOf(messages));
        }
        // Every field starts from the same message, so that names stay with their numbers.
        int[] earlier =
                Arrays.stream(messages.held(clock)).map(row -> Math.max(row, 0)).toArray();
        if (!blends) {
            return picked(messages, path, fresh(messages, earlier));
        }
        long[] times = messages.times();
        int[] successors = Labels.successors(messages.values());
        int[] later = IntStream.of(earlier).map(row -> successors[row]).toArray();
        double[] shares = new double[clock.length];
        Arrays.setAll(
                shares,
                i -> later[i] < 0 || clock[i] <= times[earlier[i]]
                        ? 0
                        : (double) (clock[i] - times[earlier[i]]) / (double) (times[later[i]] - times[earlier[i]]));
        BitSet blended = new BitSet();
        Column values = Interpolation.between(
                messages.take(earlier),
                messages.take(later),
                shares,
                blended,
                field.picks().lastPlace());
        long[] sourceTimes = timesOf(messages, earlier);
        blended.stream().forEach(i -> sourceTimes[i] = clock[i]);
        int[] kept = IntStream.range(0, clock.length)
                .map(i ->
                        isFresh(messages, earlier[i], i) || (blended.get(i) && isFresh(messages, later[i], i)) ? i : -1)
                .toArray();
        return new Values(new Series(clock, Nested.at(values, path)).take(kept), sourceTimes);
    }

    private static Values picked(Series messages, List<String> path, int[] rows) {
        return new Values(messages.at(path).take(rows), timesOf(messages, rows));
    }
}
