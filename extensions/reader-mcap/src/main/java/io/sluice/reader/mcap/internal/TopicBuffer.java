package io.sluice.reader.mcap.internal;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.AbstractIterator;
import io.sluice.data.Column;
import io.sluice.episodes.PacketCodec;
import io.sluice.reader.mcap.internal.sync.Labels;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The messages of one topic that a table is passing. One is decoded only if it must tell which sources it has. */
final class TopicBuffer {
    private static final int RUN = 32;
    private static final int SCOUT_BYTES = 256 << 10;
    private static final List<String> NO_SUBJECTS = List.of();

    /** Where later messages come from. */
    interface Supply {
        /** Adds messages to the buffers, unless they are full or the episode is at its end. */
        boolean loadAhead();

        /** A topic's messages after those that were loaded. */
        Iterator<Timed> beyond(String topic);
    }

    /** A message, with its place among those of its topic. */
    static final class Entry {
        final Timed timed;
        final long number;

        /** For each probed source, the joints or frames that it is about, or null if it has no value. */
        private @Nullable List<@Nullable List<String>> subjects;

        Entry(Timed timed, long number) {
            this.timed = timed;
            this.number = number;
        }

        long time() {
            return timed.time();
        }

        /** Null if it has no value for a source. */
        @Nullable
        List<String> subjectsOf(int slot) {
            return slot < 0 ? NO_SUBJECTS : requireNonNull(subjects).get(slot);
        }
    }

    /** With a codec, only a packet with a picture counts, and not one of parameters alone. */
    private record Probed(Leaf source, @Nullable PacketCodec codec) {}

    private final RecordingSchema layout;
    private final String topic;
    private final Supply supply;
    private final List<Probed> probed = new ArrayList<>();
    private final List<Entry> entries = new ArrayList<>();
    private long count;

    TopicBuffer(RecordingSchema layout, String topic, long count, Supply supply) {
        this.layout = layout;
        this.topic = topic;
        this.count = count;
        this.supply = supply;
    }

    /** Where entries tell of a source, or -1 if they need not. To be called before any is added. */
    int slotOf(Leaf source) {
        if (layout.isAlwaysPresent(source) && layout.contextOf(source).isEmpty()) {
            return -1;
        }
        return slotOf(new Probed(source, null));
    }

    int slotOfPictures(Leaf video, PacketCodec codec) {
        return slotOf(new Probed(video, codec));
    }

    private int slotOf(Probed source) {
        if (!probed.contains(source)) {
            probed.add(source);
        }
        return probed.indexOf(source);
    }

    /** The messages so far, in all episodes. */
    long count() {
        return count;
    }

    void add(Timed message) {
        entries.add(new Entry(message, count++));
    }

    /** A view of the entries up to a time. */
    List<Entry> through(long time) {
        return entries.subList(0, indexAfter(time));
    }

    private int indexAfter(long time) {
        int low = 0;
        for (int high = entries.size(); low < high; ) {
            int middle = (low + high) >>> 1;
            if (entries.get(middle).time() <= time) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }

    /** Probes the messages on both sides of some times at once, which as a rule are all that is needed. */
    void probeAround(long[] times) {
        List<Entry> near = new ArrayList<>();
        int next = 0;
        for (int i = 0; i < times.length && !probed.isEmpty(); i++) {
            int after = indexAfter(times[i]);
            for (next = Math.max(next, after - 1); next <= after && next < entries.size(); next++) {
                near.add(entries.get(next));
            }
        }
        probe(near);
    }

    void probe(List<Entry> some) {
        List<Entry> unknown = probed.isEmpty()
                ? List.of()
                : some.stream().filter(entry -> entry.subjects == null).toList();
        if (unknown.isEmpty()) {
            return;
        }
        Column decoded = requireNonNull(layout.codecs.get(topic))
                .decode(
                        unknown.stream().map(entry -> entry.timed.message()).toList(),
                        probed.stream()
                                .map(Probed::source)
                                .flatMap(layout::pathsOf)
                                .distinct()
                                .toList(),
                        unused -> {});
        unknown.forEach(entry -> entry.subjects = new ArrayList<>(probed.size()));
        for (Probed each : probed) {
            Leaf source = each.source;
            PacketCodec codec = each.codec;
            Column messages = layout.cutTo(source, decoded);
            Column values = source.in(messages);
            List<List<String>> subjects = layout.contextOf(source).isEmpty()
                    ? Collections.nCopies(unknown.size(), NO_SUBJECTS)
                    : Labels.subjectsOf(messages);
            IntPredicate isPresent = row ->
                    !values.isNull(row) && (codec == null || codec.pictureEnds(Images.frameOf(values, row)).length > 0);
            IntStream.range(0, unknown.size())
                    .forEach(row -> requireNonNull(unknown.get(row).subjects)
                            .add(isPresent.test(row) ? subjects.get(row) : null));
        }
    }

    private Entry probedAt(int index, int slot) {
        Entry entry = entries.get(index);
        if (slot >= 0 && entry.subjects == null) {
            probe(entries.subList(Math.max(0, index - RUN), Math.min(entries.size(), index + RUN)));
        }
        return entry;
    }

    /** The last entry in the times (from, to] that has a source. */
    @Nullable
    Entry lastIn(long from, long to, int slot) {
        for (int i = indexAfter(to) - 1; i >= 0 && entries.get(i).time() > from; i--) {
            if (probedAt(i, slot).subjectsOf(slot) != null) {
                return entries.get(i);
            }
        }
        return null;
    }

    /** The entries after a time, to the end of the episode. Those beyond the buffer are not kept. */
    Iterator<Entry> after(long time, int slot) {
        return new AbstractIterator<>() {
            private int index = indexAfter(time);
            private @Nullable Iterator<Timed> scout;
            private long number;
            private final ArrayDeque<Entry> scouted = new ArrayDeque<>(0);

            @Override
            protected @Nullable Entry computeNext() {
                while (scout == null && index == entries.size()) {
                    if (!supply.loadAhead()) {
                        scout = supply.beyond(topic);
                        number = count;
                    }
                }
                if (scout == null) {
                    return probedAt(index++, slot);
                }
                if (scouted.isEmpty()) {
                    // Twice as many each time, so that a sparse topic is read no further than is needed.
                    long most = 2 * number - count;
                    for (long bytes = 0; number <= most && bytes < SCOUT_BYTES && scout.hasNext(); ) {
                        scouted.add(new Entry(scout.next(), number++));
                        bytes += scouted.getLast().timed.bytes();
                    }
                    probe(List.copyOf(scouted));
                }
                return scouted.isEmpty() ? endOfData() : scouted.remove();
            }
        };
    }
}
