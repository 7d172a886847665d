package io.sluice.reader.mcap.internal;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Comparators;
import com.google.common.collect.Lists;
import io.sluice.data.Block;
import io.sluice.data.Column;
import io.sluice.data.ListColumn;
import io.sluice.data.Schema;
import io.sluice.data.StructColumn;
import io.sluice.data.Type;
import io.sluice.data.Video;
import io.sluice.reader.mcap.internal.file.Message;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.LongStream;

/** Makes the row of one episode. */
final class Episode {
    private final RecordingSchema layout;
    private final McapSettings settings;
    private final long index;
    private final Map<String, Series> byTopic = new HashMap<>();
    private final List<String> reordered = new ArrayList<>();
    private final Records records;

    Episode(RecordingSchema layout, long index, List<Message> messages, Consumer<String> warnings) {
        this.layout = layout;
        this.index = index;
        settings = layout.settings;
        Map<String, List<Timed>> parted = Lists.newArrayList(layout.checked(messages.iterator())).stream()
                .collect(Collectors.groupingBy(Timed::topic));
        long recordBytes = Long.BYTES;
        for (String topic : layout.codecs.keySet()) {
            List<Timed> own = parted.getOrDefault(topic, List.of());
            Comparator<Timed> byTime = Comparator.comparingLong(Timed::time);
            if (!Comparators.isInOrder(own, byTime)) {
                own = own.stream().sorted(byTime).toList();
                reordered.add(topic);
            }
            Series series = Series.decode(layout, topic, own, warnings);
            byTopic.put(topic, series);
            recordBytes += series.values().byteSize() / Math.max(1, own.size());
        }
        Double rate = settings.rate();
        records =
                new Records(layout, rate == null ? new long[0] : ticks(rate, recordBytes, warnings), byTopic, byTopic);
    }

    private Series messagesOf(Leaf leaf) {
        return requireNonNull(byTopic.get(leaf.topic()));
    }

    private long[] ticks(double rate, long recordBytes, Consumer<String> warnings) {
        CommonSpan span = new CommonSpan();
        for (Leaf source : CommonSpan.sourcesOf(layout)) {
            Series all = messagesOf(source);
            span.add(source, (source.isNamed() ? all.of(source).having(List.of()) : all).times());
        }
        span.report(index, settings, warnings);
        if (span.isEmpty()) {
            return new long[0];
        }
        Ticks ticks = new Ticks(span.start(), rate);
        long count = ticks.countThrough(span.end());
        if (count > settings.mostEpisodeBytes() / recordBytes) {
            throw EpisodeSplitter.tooLarge(count - 1 + " records at this rate");
        }
        return LongStream.range(0, count).map(ticks::at).toArray();
    }

    Block toBlock() {
        Schema schema = layout.schema();
        int count = records.times.length;
        List<Column> record = records.columns();
        record.add(0, Records.integers(LongStream.range(0, count).toArray()));
        Type list = schema.field("records").type();
        List<Column> row = new ArrayList<>(List.of(
                Records.integers(new long[] {index}),
                ListColumn.of(
                        list,
                        1,
                        null,
                        new int[] {0, count},
                        new StructColumn(list.element().type(), count, null, record))));
        Optional<Double> fps = layout.hasFps() ? settings.fpsOf(records.times, "the records") : Optional.empty();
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

    private Video video(Leaf leaf) {
        if (reordered.contains(leaf.topic()) && Pictures.arePackets(layout, leaf, messagesOf(leaf))) {
            throw PacketOrder.reordered(leaf);
        }
        return new EpisodeVideo(layout, records.times, messagesOf(leaf), settings::fpsOf).of(leaf);
    }
}
