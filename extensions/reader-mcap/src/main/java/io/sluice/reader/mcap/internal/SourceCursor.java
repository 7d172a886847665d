package io.sluice.reader.mcap.internal;

import io.sluice.reader.mcap.McapOptions.SyncMethod;
import io.sluice.reader.mcap.internal.TopicBuffer.Entry;
import java.util.Collections;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Finds the messages of one source around a time. The times that it is asked about never go back. */
final class SourceCursor {
    private static final List<String> ANY = List.of();

    final Leaf source;
    private final TopicBuffer buffer;
    private final int slot;
    private @Nullable Entry held;
    private long heldAt = Long.MIN_VALUE;

    /** The last answer for some subjects, which holds until its time is passed. */
    private final Map<List<String>, Entry> upcoming = new HashMap<>();

    /** Once a search has reached the episode's end: the last time of each subject, and of any. */
    private @Nullable Map<String, Long> lastTimes;

    private long lastTime;

    /** With a slot of -1, every message of the topic counts. */
    SourceCursor(Leaf source, TopicBuffer buffer, int slot) {
        this.source = source;
        this.buffer = buffer;
        this.slot = slot;
    }

    /** The last message at or before a time. */
    @Nullable
    Entry held(long time) {
        Entry later = buffer.lastIn(heldAt, time, slot);
        held = later == null ? held : later;
        heldAt = time;
        return held;
    }

    /** The first message after a time. */
    @Nullable
    Entry next(long time) {
        return next(time, ANY);
    }

    /** The first message after a time that is about any of the same things as an earlier one, if it blends. */
    private @Nullable Entry successor(Entry earlier, long time) {
        List<String> subjects = earlier.subjectsOf(slot);
        return subjects == null || subjects.isEmpty() ? null : next(time, subjects);
    }

    private @Nullable Entry next(long time, List<String> wanted) {
        Entry known = upcoming.get(wanted);
        if (known != null && known.time() > time) {
            return known;
        }
        if (hasEnded(time, wanted)) {
            return null;
        }
        Map<String, Long> seen = new HashMap<>();
        long last = Long.MIN_VALUE;
        for (Iterator<Entry> later = buffer.after(time, slot); later.hasNext(); ) {
            Entry entry = later.next();
            List<String> subjects = entry.subjectsOf(slot);
            if (subjects != null) {
                if (wanted.isEmpty() || !Collections.disjoint(wanted, subjects)) {
                    upcoming.put(wanted, entry);
                    return entry;
                }
                subjects.forEach(subject -> seen.put(subject, entry.time()));
                last = entry.time();
            }
        }
        lastTimes = seen;
        lastTime = last;
        return null;
    }

    private boolean hasEnded(long time, List<String> wanted) {
        Map<String, Long> last = lastTimes;
        return last != null
                && (wanted.isEmpty()
                        ? lastTime <= time
                        : wanted.stream().allMatch(subject -> last.getOrDefault(subject, time) <= time));
    }

    /** The messages that {@link Alignment} may take for a time. */
    void around(long time, SyncMethod method, Consumer<Entry> needed) {
        Entry earlier = held(time);
        Entry next = method == SyncMethod.HOLD ? null : next(time);
        Entry successor = earlier != null && next != null ? successor(earlier, time) : null;
        if (earlier != null) {
            needed.accept(earlier);
        }
        if (next != null) {
            needed.accept(next);
        }
        if (successor != null) {
            needed.accept(successor);
        }
    }

    /** The messages up to a time that have the source. */
    List<Entry> through(long time) {
        List<Entry> entries = buffer.through(time);
        buffer.probe(entries);
        return entries.stream().filter(entry -> entry.subjectsOf(slot) != null).toList();
    }

    /** Takes what it needs of the messages up to a time, before the buffer drops them. */
    void pass(long time) {
        held = held(time);
        upcoming.values().removeIf(entry -> entry.time() <= time);
    }
}
