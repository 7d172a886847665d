package io.sluice.reader.mcap.internal;

import static java.util.Objects.requireNonNull;

import io.sluice.DataException;
import io.sluice.data.Bits;
import io.sluice.data.Block;
import io.sluice.data.Column;
import io.sluice.data.ColumnBuilder;
import io.sluice.data.ListColumn;
import io.sluice.data.Schema;
import io.sluice.data.StructColumn;
import io.sluice.data.Type;
import io.sluice.data.Video;
import io.sluice.reader.mcap.internal.file.Message;
import io.sluice.reader.mcap.internal.sync.Labels;
import io.sluice.reader.mcap.internal.sync.Nested;
import io.sluice.reader.mcap.internal.sync.ParallelArrays;
import io.sluice.reader.mcap.internal.sync.Rate;
import io.sluice.spi.Messages;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import java.util.function.IntToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** Makes the row of one episode. */
final class Episode {
    private static final double NANOS_PER_SECOND = 1e9;
    private static final double NANOS_PER_MILLI = 1e6;

    private final RecordingSchema layout;
    private final McapSettings settings;
    private final Map<String, Series> byTopic = new HashMap<>();

    /** Each record's time. */
    private final long[] times;

    /** For the topics that are not aligned, each record's message, or -1. */
    private final Map<String, int[]> rowsByTopic = new HashMap<>();

    Episode(RecordingSchema layout, List<Message> messages, Consumer<String> warnings) {
        this.layout = layout;
        settings = layout.settings;
        Map<String, List<Message>> parted = messages.stream()
                .collect(Collectors.groupingBy(message -> message.channel().topic()));
        layout.codecs.forEach((topic, codec) -> {
            List<Message> own = parted.getOrDefault(topic, List.of());
            Consumer<String> named = warning -> warnings.accept("topic " + Messages.quote(topic) + ": " + warning);
            byTopic.put(
                    topic,
                    new Series(
                            own.stream().mapToLong(Message::time).toArray(),
                            codec.decode(own, layout.pathsIn(topic), named)));
        });
        Leaf clock = layout.clock;
        if (clock == null) {
            times = recordEachMessage(messages);
        } else {
            rowsByTopic.put(clock.topic(), seriesOf(clock).present());
            times = seriesOf(clock).having(List.of()).times();
        }
    }

    private Series messagesOf(Leaf leaf) {
        return requireNonNull(byTopic.get(leaf.topic()));
    }

    private Series seriesOf(Leaf leaf) {
        return messagesOf(leaf).at(leaf.path());
    }

    /** A record for each distinct time, and one more whenever a topic repeats at that time. */
    private long[] recordEachMessage(List<Message> messages) {
        Map<String, IntStream.Builder> recordsByTopic = new HashMap<>();
        layout.fields.values().forEach(leaf -> recordsByTopic.put(leaf.topic(), IntStream.builder()));
        Map<String, Integer> lastRecord = new HashMap<>();
        long[] recordTimes = new long[messages.size()];
        int count = 0;
        int firstAtTime = 0;
        for (Message message : messages) {
            IntStream.Builder records = recordsByTopic.get(message.channel().topic());
            if (records != null) {
                firstAtTime = count > 0 && recordTimes[count - 1] == message.time() ? firstAtTime : count;
                int record = Math.max(
                        firstAtTime, lastRecord.getOrDefault(message.channel().topic(), -1) + 1);
                lastRecord.put(message.channel().topic(), record);
                records.add(record);
                recordTimes[record] = message.time();
                count = Math.max(count, record + 1);
            }
        }
        for (Map.Entry<String, IntStream.Builder> topic : recordsByTopic.entrySet()) {
            int[] records = topic.getValue().build().toArray();
            int[] rows = new int[count];
            Arrays.fill(rows, -1);
            IntStream.range(0, records.length).forEach(row -> rows[records[row]] = row);
            rowsByTopic.put(topic.getKey(), rows);
        }
        return Arrays.copyOf(recordTimes, count);
    }

    Block toBlock(long index) {
        Schema schema = layout.schema();
        List<Column> record = new ArrayList<>(List.of(
                integers(LongStream.range(0, times.length).toArray()),
                floats(i -> (double) times[i] / NANOS_PER_SECOND),
                integers(times)));
        layout.fields.values().forEach(leaf -> addField(leaf, record));
        Type records = schema.field("records").type();
        List<Column> row = new ArrayList<>(List.of(
                integers(new long[] {index}),
                ListColumn.of(
                        records,
                        1,
                        null,
                        new int[] {0, times.length},
                        new StructColumn(records.element().type(), times.length, null, record))));
        Optional<Double> fps = layout.hasFps() ? fpsOf(times, "the records") : Optional.empty();
        if (!layout.videos.isEmpty()) {
            List<Column> videos = layout.videos.values().stream()
                    .map(leaf -> Column.of(Video.TYPE, List.of(video(leaf))))
                    .toList();
            row.add(new StructColumn(schema.field("videos").type(), 1, null, videos));
        }
        if (layout.hasFps()) {
            row.add(Column.repeat(Type.FLOAT64, fps.orElse(null), 1));
        }
        return new Block(schema, 1, row);
    }

    private static Column integers(long[] values) {
        ColumnBuilder column = ColumnBuilder.of(Type.INT64);
        Arrays.stream(values).forEach(column::addLong);
        return column.build();
    }

    private Column floats(IntToDoubleFunction ofRecord) {
        ColumnBuilder column = ColumnBuilder.of(Type.FLOAT64);
        IntStream.range(0, times.length).mapToDouble(ofRecord).forEach(column::addDouble);
        return column.build();
    }

    /** A stated rate must be true, since what reads the episode takes frame n to be at n / fps. */
    private Optional<Double> fpsOf(long[] frameTimes, String what) {
        Optional<Rate> rate = Rate.of(frameTimes);
        Double stated = settings.fps();
        if (stated != null && rate.isPresent() && !rate.get().agreesWith(stated)) {
            throw new DataException(String.format(
                    Locale.ROOT,
                    "fps is %s, but %s from log time %d on come %.4g times a second; fps does not resample, so leave it out, or name a source of that rate in syncPrimary",
                    stated,
                    what,
                    frameTimes[0],
                    rate.get().perSecond()));
        }
        return Optional.ofNullable(stated).or(() -> rate.map(Rate::perSecond));
    }

    private void addField(Leaf leaf, List<Column> record) {
        Series messages = messagesFor(leaf);
        if (!layout.isAligned(leaf)) {
            record.add(messages.at(leaf.path())
                    .take(requireNonNull(rowsByTopic.get(leaf.topic())))
                    .cast(layout.typeOf(leaf)));
            return;
        }
        Alignment.Values values = new Alignment(times, settings)
                .valuesOf(
                        messages.having(leaf.path()),
                        leaf.path(),
                        !layout.contextOf(leaf).isEmpty());
        record.add(values.column().cast(layout.typeOf(leaf)));
        if (settings.includesSkew()) {
            Bits hasValue = Bits.of(times.length, i -> !values.column().isNull(i));
            record.add(
                    floats(i -> (double) values.times()[i] / NANOS_PER_SECOND).withValidity(hasValue));
            record.add(floats(i -> (double) (values.times()[i] - times[i]) / NANOS_PER_MILLI)
                    .withValidity(hasValue));
        }
    }

    /** The messages, cut down to a field and what blending it needs. Lists that lack their names are in one order. */
    private Series messagesFor(Leaf leaf) {
        Series all = messagesOf(leaf);
        List<List<String>> context = layout.contextOf(leaf);
        Column messages = Nested.prune(all.values(), context.isEmpty() ? List.of(leaf.path()) : context);
        RecordingSchema.Names names = layout.names.get(leaf);
        if (names == null) {
            return new Series(all.times(), messages);
        }
        Column label = names.label().in(all.values());
        IntConsumer refuse = row -> {
            throw new DataException("log time " + all.times()[row] + ": " + Messages.quote(leaf.name()) + " is of "
                    + Messages.printable(Labels.textsOf(label, row) + ", but was of " + names.first())
                    + ", as when two publishers share a topic; add "
                    + Messages.quote(names.label().name())
                    + " to fields to tell them apart");
        };
        messages = Nested.replace(
                messages, leaf.path(), values -> ParallelArrays.inOrder(values, label, names.first(), refuse));
        messages = Nested.replace(
                messages, names.label().path(), own -> ParallelArrays.inOrder(own, label, names.first(), row -> {}));
        return new Series(all.times(), messages);
    }

    private Video video(Leaf leaf) {
        return new EpisodeVideo(layout, times, messagesOf(leaf), this::fpsOf).of(leaf);
    }
}
