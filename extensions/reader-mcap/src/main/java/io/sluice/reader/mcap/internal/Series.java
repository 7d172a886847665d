package io.sluice.reader.mcap.internal;

import static java.util.Objects.requireNonNull;

import io.sluice.data.Column;
import io.sluice.reader.mcap.internal.sync.Nested;
import io.sluice.spi.Messages;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/**
 * The values of one source in an episode.
 *
 * @param times each value's time on the clock, in order
 */
@SuppressWarnings("ArrayRecordComponent") // Series are never compared.
record Series(long[] times, Column values) {
    /** What is wanted of some messages of one topic. */
    static Series decode(RecordingSchema layout, String topic, List<Timed> messages, Consumer<String> warnings) {
        return new Series(
                messages.stream().mapToLong(Timed::time).toArray(),
                requireNonNull(layout.codecs.get(topic))
                        .decode(
                                messages.stream().map(Timed::message).toList(),
                                layout.pathsIn(topic),
                                warning -> warnings.accept("topic " + Messages.quote(topic) + ": " + warning)));
    }

    /** The values at a source's path, which are null in the messages that lack its joint. */
    Series of(Leaf source) {
        return new Series(times, source.in(source.narrow(values)));
    }

    /** The rows that have a value. */
    int[] present() {
        return IntStream.range(0, times.length)
                .filter(row -> !values.isNull(row))
                .toArray();
    }

    Series at(List<String> path) {
        return new Series(times, Nested.at(values, path));
    }

    /** The rows that have a value at a path. */
    Series having(List<String> path) {
        int[] rows = at(path).present();
        return rows.length == times.length
                ? this
                : new Series(IntStream.of(rows).mapToLong(row -> times[row]).toArray(), values.take(rows));
    }

    /** The given rows, without a copy if they follow each other. An index of -1 gives a null. */
    Column take(int[] rows) {
        boolean isRun = rows.length > 0
                && rows[0] >= 0
                && IntStream.range(0, rows.length).allMatch(i -> rows[i] == rows[0] + i);
        return isRun ? values.slice(rows[0], rows[0] + rows.length) : values.take(rows);
    }

    /** For each time, the last row at or before it, or -1. */
    int[] held(long[] clock) {
        int[] rows = new int[clock.length];
        int next = 0;
        for (int i = 0; i < clock.length; i++) {
            while (next < times.length && times[next] <= clock[i]) {
                next++;
            }
            rows[i] = next - 1;
        }
        return rows;
    }

    int[] nearest(long[] clock) {
        int[] rows = held(clock);
        for (int i = 0; i < rows.length; i++) {
            int later = rows[i] + 1;
            if (later < times.length && (rows[i] < 0 || times[later] - clock[i] < clock[i] - times[rows[i]])) {
                rows[i] = later;
            }
        }
        return rows;
    }
}
