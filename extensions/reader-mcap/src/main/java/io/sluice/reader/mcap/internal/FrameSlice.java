package io.sluice.reader.mcap.internal;

import static java.util.Objects.requireNonNull;

import io.sluice.data.Column;
import io.sluice.reader.mcap.internal.TopicBuffer.Entry;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Consecutive frames of an episode, which any thread can decode.
 *
 * @param ticks their times, if there is a rate
 * @param own by topic, the messages that are frames themselves
 * @param near by topic, those that aligned values come from
 * @param runs for each stream of packets that is aligned, those of each frame
 */
@SuppressWarnings("ArrayRecordComponent") // Slices are never compared.
record FrameSlice(
        long episode,
        long[] ticks,
        Map<String, List<Entry>> own,
        Map<String, List<Entry>> near,
        Map<Leaf, List<@Nullable List<Entry>>> runs) {
    /**
     * The decoded frames.
     *
     * @param columns all that follow {@code frame_index}
     * @param packets for each video of a codec's packets, the messages in its column
     */
    record Decoded(
            long episode, long[] times, List<Column> columns, Map<String, List<Entry>> packets, Set<String> warnings) {}

    Decoded decode(RecordingSchema layout) {
        Set<String> warnings = new LinkedHashSet<>();
        Records records = new Records(layout, ticks, decode(layout, own, warnings), decode(layout, near, warnings));
        List<Column> columns = records.columns();
        Map<String, List<Entry>> packets = new LinkedHashMap<>();
        layout.videos.forEach((name, video) -> {
            if (runs.containsKey(video)) {
                columns.add(Pictures.joined(layout, video, runs.get(video)));
                return;
            }
            int[] rows = records.rowsOf(video);
            columns.add(Pictures.of(layout, video, records.messagesOf(video), rows));
            if (layout.packetVideos.contains(video)) {
                List<Entry> entries = requireNonNull((layout.isAligned(video) ? near : own).get(video.topic()));
                packets.put(
                        name,
                        IntStream.of(rows)
                                .filter(row -> row >= 0)
                                .mapToObj(entries::get)
                                .toList());
            }
        });
        return new Decoded(episode, records.times, columns, packets, warnings);
    }

    private static Map<String, Series> decode(
            RecordingSchema layout, Map<String, List<Entry>> byTopic, Set<String> warnings) {
        Map<String, Series> decoded = new HashMap<>();
        byTopic.forEach((topic, entries) -> decoded.put(
                topic,
                Series.decode(
                        layout,
                        topic,
                        entries.stream().map(entry -> entry.timed).toList(),
                        warnings::add)));
        return decoded;
    }
}
