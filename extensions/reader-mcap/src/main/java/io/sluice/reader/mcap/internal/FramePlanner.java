package io.sluice.reader.mcap.internal;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Iterators;
import com.google.common.collect.PeekingIterator;
import io.sluice.DataException;
import io.sluice.data.Type;
import io.sluice.reader.mcap.internal.TopicBuffer.Entry;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * Cuts one episode into slices of frames, each with just the messages that its values depend on. Aligning a slice then
 * gives what aligning the whole episode would.
 *
 * <p>Messages pass in windows. A source's next message is looked for in those ahead, and beyond them by a read of its
 * topic alone, so what is held does not grow with the distance.
 */
final class FramePlanner implements TopicBuffer.Supply {
    static final int WINDOW_BYTES = 4 << 20;
    static final int MOST_WINDOWS = 8;
    private static final int MOST_TICKS = 4096;

    /** The room that a slice may take once it is decoded. */
    private static final int DECODED_WINDOWS = 4;

    /** The last time of each window beyond the horizon. */
    private final ArrayDeque<Long> windows = new ArrayDeque<>();

    private final RecordingSchema layout;
    private final Timeline timeline;
    private final PeekingIterator<Timed> messages;
    private final Map<String, TopicBuffer> buffers = new LinkedHashMap<>();
    private final List<SourceCursor> aligned = new ArrayList<>();
    private final Map<SourceCursor, @Nullable Entry> firstOfSpan = new LinkedHashMap<>();
    private final List<PacketRuns> streams = new ArrayList<>();
    private final @Nullable SourceCursor clock;
    private final long mostBytes;

    /** What a message counts for in a window. Without a clock it is a row, with a null for every other topic's fields. */
    private final long leastWeight;

    private @Nullable Ticks ticks;
    private long tick;
    private long horizon = Long.MIN_VALUE;

    /** Frames up to the horizon, of which some are taken, and the clock's message for each. */
    private long[] times = {};

    private List<Entry> ofClock = List.of();
    private int taken;

    /** Numbers each topic's messages on from those of the episode before. */
    FramePlanner(RecordingSchema layout, Timeline timeline, Iterator<Timed> episode, @Nullable FramePlanner before) {
        this.layout = layout;
        this.timeline = timeline;
        messages = Iterators.peekingIterator(episode);
        mostBytes = layout.settings.mostEpisodeBytes();
        leastWeight = layout.hasClock()
                ? 0
                : layout.sources()
                                .mapToLong(source -> nullBytesOf(source.type()))
                                .sum()
                        / DECODED_WINDOWS;
        for (String topic : layout.codecs.keySet()) {
            long count = before == null ? 0 : before.bufferOf(topic).count();
            buffers.put(topic, new TopicBuffer(layout, topic, count, this));
        }
        // Sources that every message has need the same messages, so one cursor serves them all.
        Set<String> served = new HashSet<>();
        layout.sources()
                .filter(layout::isAligned)
                .filter(source -> bufferOf(source.topic()).slotOf(source) >= 0 || served.add(source.topic()))
                .forEach(source -> aligned.add(cursorOf(source)));
        layout.alignedStreams.forEach(
                (video, codec) -> streams.add(new PacketRuns(video, codec, bufferOf(video.topic()), layout.settings)));
        clock = layout.clock == null ? null : cursorOf(layout.clock);
        Double rate = layout.settings.rate();
        if (rate != null) {
            List<SourceCursor> span = CommonSpan.sourcesOf(layout).stream()
                    .map(source -> source.isNamed()
                            ? cursorOf(source)
                            : new SourceCursor(source, bufferOf(source.topic()), -1))
                    .toList();
            span.forEach(cursor -> firstOfSpan.put(cursor, cursor.next(Long.MIN_VALUE)));
            if (!firstOfSpan.containsValue(null)) {
                firstOfSpan.values().stream()
                        .mapToLong(first -> requireNonNull(first).time())
                        .max()
                        .ifPresent(start -> ticks = new Ticks(start, rate));
            }
        }
    }

    private static long nullBytesOf(Type type) {
        return switch (type.kind()) {
            case STRUCT ->
                type.fields().stream()
                        .mapToLong(field -> nullBytesOf(field.type()))
                        .sum();
            case FIXED_LIST ->
                Math.min(
                        WINDOW_BYTES, type.length() * nullBytesOf(type.element().type()));
            default -> Math.max(Integer.BYTES, type.byteWidth());
        };
    }

    private TopicBuffer bufferOf(String topic) {
        return requireNonNull(buffers.get(topic));
    }

    private SourceCursor cursorOf(Leaf source) {
        TopicBuffer buffer = bufferOf(source.topic());
        return new SourceCursor(source, buffer, buffer.slotOf(source));
    }

    @Override
    public boolean loadAhead() {
        if (!messages.hasNext() || windows.size() == MOST_WINDOWS) {
            return false;
        }
        long bytes = 0;
        long weight = 0;
        long last = 0;
        // Messages of one time stay together.
        while (messages.hasNext()
                && (weight < layout.settings.windowBytes()
                        || requireNonNull(messages.peek()).time() == last)) {
            Timed next = requireNonNull(messages.next());
            bufferOf(next.topic()).add(next);
            last = next.time();
            bytes += next.bytes();
            weight += Math.max(leastWeight, next.bytes());
            if (bytes > Math.max(mostBytes, 2L * WINDOW_BYTES)) {
                throw new DataException("over " + bytes + " bytes of messages have the one "
                        + layout.settings.timeName() + " " + last + "; try the other clock, or raise -Xmx");
            }
        }
        windows.add(messages.hasNext() ? requireNonNull(messages.peek()).time() - 1 : Long.MAX_VALUE);
        return true;
    }

    @Override
    public Iterator<Timed> beyond(String topic) {
        return messages.hasNext()
                ? timeline.scout(topic, requireNonNull(messages.peek()).time())
                : Collections.emptyIterator();
    }

    /** The next frames, or null after the last. */
    @Nullable
    FrameSlice next() {
        while (taken == times.length) {
            taken = 0;
            times = nextTicks();
            if (times.length == 0) {
                if (!nextWindow()) {
                    return null;
                }
                if (!layout.hasClock()) {
                    Map<String, List<Entry>> own = new HashMap<>();
                    buffers.forEach((topic, buffer) -> own.put(topic, List.copyOf(buffer.through(horizon))));
                    return new FrameSlice(timeline.index(), times, own, Map.of(), Map.of());
                }
                ofClock = clock == null ? List.of() : clock.through(horizon);
                times = ofClock.stream().mapToLong(Entry::time).toArray();
            }
            buffers.values().forEach(buffer -> buffer.probeAround(times));
        }
        return nextSlice();
    }

    private boolean nextWindow() {
        aligned.forEach(cursor -> cursor.pass(horizon));
        streams.forEach(stream -> stream.pass(horizon));
        firstOfSpan.keySet().forEach(cursor -> cursor.pass(horizon));
        buffers.values().forEach(buffer -> buffer.through(horizon).clear());
        if (windows.isEmpty() && !loadAhead()) {
            return false;
        }
        horizon = windows.remove();
        return true;
    }

    private long[] nextTicks() {
        LongStream.Builder found = LongStream.builder();
        for (int count = 0; ticks != null && count < MOST_TICKS; count++, tick++) {
            long time = ticks.at(tick);
            if (time > horizon) {
                break;
            }
            if (firstOfSpan.keySet().stream().anyMatch(cursor -> cursor.next(time - 1) == null)) {
                ticks = null;
            } else {
                found.add(time);
            }
        }
        return found.build().toArray();
    }

    private FrameSlice nextSlice() {
        Map<String, TreeMap<Long, Entry>> needed = new HashMap<>();
        Map<Leaf, List<@Nullable List<Entry>>> runs = new HashMap<>();
        int from = taken;
        // A picture counts for each frame that repeats it.
        for (long bytes = 0; taken < times.length && bytes < 2L * layout.settings.windowBytes(); taken++) {
            Map<String, Long> sizes = new HashMap<>();
            for (SourceCursor cursor : aligned) {
                String topic = cursor.source.topic();
                TreeMap<Long, Entry> own = needed.computeIfAbsent(topic, unused -> new TreeMap<>());
                cursor.around(times[taken], layout.settings.method(), entry -> {
                    own.put(entry.number, entry);
                    sizes.merge(topic, entry.timed.bytes(), Math::max);
                });
            }
            for (PacketRuns stream : streams) {
                runs.computeIfAbsent(stream.video, unused -> new ArrayList<>()).add(stream.at(times[taken]));
            }
            for (long size : sizes.values()) {
                bytes += size;
            }
        }
        Map<String, List<Entry>> near = new HashMap<>();
        needed.forEach((topic, entries) -> near.put(topic, List.copyOf(entries.values())));
        Map<String, List<Entry>> own =
                clock == null ? Map.of() : Map.of(clock.source.topic(), ofClock.subList(from, taken));
        return new FrameSlice(timeline.index(), Arrays.copyOfRange(times, from, taken), own, near, runs);
    }

    /** Says what a rate left out, after the last slice. */
    void finish(Consumer<String> warnings) {
        CommonSpan span = new CommonSpan();
        firstOfSpan.forEach((cursor, first) -> {
            Entry last = cursor.held(Long.MAX_VALUE);
            span.add(
                    cursor.source,
                    first == null || last == null ? new long[0] : new long[] {first.time(), last.time()});
        });
        span.report(timeline.index(), layout.settings, warnings);
    }
}
