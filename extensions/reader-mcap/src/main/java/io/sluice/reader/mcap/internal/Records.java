package io.sluice.reader.mcap.internal;

import static java.util.Objects.requireNonNull;

import io.sluice.DataException;
import io.sluice.data.Bits;
import io.sluice.data.Column;
import io.sluice.data.ColumnBuilder;
import io.sluice.data.Type;
import io.sluice.reader.mcap.internal.sync.Labels;
import io.sluice.reader.mcap.internal.sync.Nested;
import io.sluice.reader.mcap.internal.sync.ParallelArrays;
import io.sluice.spi.Messages;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntConsumer;
import java.util.function.IntToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** Makes the columns of some records: all of an episode's, or a slice of a table. */
final class Records {
    private static final double NANOS_PER_SECOND = 1e9;
    private static final double NANOS_PER_MILLI = 1e6;

    /** Each record's time. */
    final long[] times;

    private final RecordingSchema layout;

    /** The messages of the sources that are not aligned, and each record's row among them, or -1. */
    private final Map<String, Series> own;

    private final Map<String, int[]> rowsByTopic = new HashMap<>();

    /** The messages that aligned sources take their values from. */
    private final Map<String, Series> near;

    /** The ticks count only with a rate. Otherwise the records follow from their own messages. */
    Records(RecordingSchema layout, long[] ticks, Map<String, Series> own, Map<String, Series> near) {
        this.layout = layout;
        this.own = own;
        this.near = near;
        Leaf clock = layout.clock;
        if (clock != null) {
            Series messages = requireNonNull(own.get(clock.topic()));
            int[] rows = messages.of(clock).present();
            rowsByTopic.put(clock.topic(), rows);
            times = IntStream.of(rows).mapToLong(row -> messages.times()[row]).toArray();
        } else {
            times = layout.hasClock() ? ticks : recordEachMessage();
        }
    }

    /** A record for each distinct time, and one more whenever a topic repeats at that time. */
    private long[] recordEachMessage() {
        Map<String, List<Leaf>> byTopic = (layout.settings.isTable()
                        ? layout.sources()
                        : layout.fields.values().stream())
                .collect(Collectors.groupingBy(Leaf::topic));
        List<Merged> topics = new ArrayList<>();
        byTopic.forEach((topic, leaves) -> topics.add(new Merged(topic, requireNonNull(own.get(topic)), leaves)));
        LongStream.Builder records = LongStream.builder();
        while (true) {
            long time = Long.MAX_VALUE;
            boolean isAnyLeft = false;
            for (Merged topic : topics) {
                isAnyLeft |= topic.hasNext();
                time = topic.hasNext() ? Math.min(time, topic.time()) : time;
            }
            if (!isAnyLeft) {
                topics.forEach(
                        topic -> rowsByTopic.put(topic.name, topic.taken.build().toArray()));
                return records.build().toArray();
            }
            records.add(time);
            for (Merged topic : topics) {
                topic.taken.add(topic.hasNext() && topic.time() == time ? topic.rows[topic.next++] : -1);
            }
        }
    }

    /** A topic's messages, without those that have none of the joints that alone are wanted of it. */
    private static final class Merged {
        final String name;
        final long[] times;
        final int[] rows;
        final IntStream.Builder taken = IntStream.builder();
        int next;

        Merged(String name, Series messages, List<Leaf> leaves) {
            this.name = name;
            times = messages.times();
            rows = leaves.stream().allMatch(Leaf::isNamed)
                    ? leaves.stream()
                            .flatMapToInt(leaf -> IntStream.of(messages.of(leaf).present()))
                            .sorted()
                            .distinct()
                            .toArray()
                    : IntStream.range(0, times.length).toArray();
        }

        boolean hasNext() {
            return next < rows.length;
        }

        long time() {
            return times[rows[next]];
        }
    }

    Series messagesOf(Leaf leaf) {
        return requireNonNull((layout.isAligned(leaf) ? near : own).get(leaf.topic()));
    }

    /** For each record, the row of {@link #messagesOf} that is taken as it is, or -1. */
    int[] rowsOf(Leaf leaf) {
        if (!layout.isAligned(leaf)) {
            return requireNonNull(rowsByTopic.get(leaf.topic()));
        }
        Series series = messagesOf(leaf).of(leaf);
        int[] present = series.present();
        long[] presentTimes =
                IntStream.of(present).mapToLong(row -> series.times()[row]).toArray();
        return IntStream.of(new Alignment(times, layout.settings)
                        .rowsOf(new Series(presentTimes, Column.nulls(Type.NULL, present.length))))
                .map(row -> row < 0 ? -1 : present[row])
                .toArray();
    }

    /** All that follow {@code frame_index}. */
    List<Column> columns() {
        List<Column> record =
                new ArrayList<>(List.of(floats(i -> (double) times[i] / NANOS_PER_SECOND), integers(times)));
        layout.fields.values().forEach(leaf -> addField(leaf, record));
        return record;
    }

    static Column integers(long[] values) {
        ColumnBuilder column = ColumnBuilder.of(Type.INT64);
        Arrays.stream(values).forEach(column::addLong);
        return column.build();
    }

    private Column floats(IntToDoubleFunction ofRecord) {
        ColumnBuilder column = ColumnBuilder.of(Type.FLOAT64);
        IntStream.range(0, times.length).mapToDouble(ofRecord).forEach(column::addDouble);
        return column.build();
    }

    private void addField(Leaf leaf, List<Column> record) {
        Series messages = messagesFor(leaf);
        if (!layout.isAligned(leaf)) {
            record.add(finish(leaf, messages.at(leaf.path()).take(rowsOf(leaf))));
            return;
        }
        Alignment.Values values = new Alignment(times, layout.settings)
                .valuesOf(
                        messages.having(leaf.path()),
                        leaf,
                        !layout.contextOf(leaf).isEmpty());
        Column column = finish(leaf, values.column());
        record.add(column);
        if (layout.settings.includesSkew()) {
            Bits hasValue = Bits.of(times.length, i -> !column.isNull(i));
            record.add(
                    floats(i -> (double) values.times()[i] / NANOS_PER_SECOND).withValidity(hasValue));
            record.add(floats(i -> (double) (values.times()[i] - times[i]) / NANOS_PER_MILLI)
                    .withValidity(hasValue));
        }
    }

    private Column finish(Leaf leaf, Column values) {
        return leaf.picks().select(values).cast(layout.typeOf(leaf));
    }

    /** The messages, cut down to a field and what blending it needs. Lists that lack their names are in one order. */
    private Series messagesFor(Leaf leaf) {
        Series all = messagesOf(leaf);
        Column messages = layout.cutTo(leaf, all.values());
        RecordingSchema.Names names = layout.names.get(leaf);
        if (names == null) {
            return new Series(all.times(), messages);
        }
        Column label = names.label().in(all.values());
        IntConsumer refuse = row -> {
            throw new DataException(layout.settings.timeName() + " " + all.times()[row] + ": "
                    + Messages.quote(leaf.name()) + " is of "
                    + Messages.printable(Labels.textsOf(label, row) + ", but was of " + names.first())
                    + ", as when two publishers share a topic; add "
                    + Messages.quote(names.label().name())
                    + " to fields to tell them apart"
                    + (leaf.type().kind().isList() ? ", or pick an element by its name, as list[name]" : ""));
        };
        messages = Nested.replace(
                messages, leaf.path(), values -> ParallelArrays.inOrder(values, label, names.first(), refuse));
        if (!leaf.path().equals(names.label().path())) {
            messages = Nested.replace(
                    messages,
                    names.label().path(),
                    texts -> ParallelArrays.inOrder(texts, label, names.first(), row -> {}));
        }
        return new Series(all.times(), messages);
    }
}
