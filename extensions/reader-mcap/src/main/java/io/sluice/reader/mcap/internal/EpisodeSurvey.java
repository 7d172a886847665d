package io.sluice.reader.mcap.internal;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.AbstractIterator;
import com.google.common.collect.Iterators;
import com.google.common.collect.PeekingIterator;
import io.sluice.DataException;
import io.sluice.spi.Messages;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.PriorityQueue;
import org.jspecify.annotations.Nullable;

/** What a pass over an episode tells of its times: enough to sort it by them while holding only what is out of order. */
final class EpisodeSurvey {
    private static final int SEGMENT_BYTES = 1 << 20;

    /** Messages that follow each other in the log. */
    private static final class Segment {
        final long loggedFrom;

        /** The latest time up to its end, and the earliest from its start on, with its topic. */
        long latest = Long.MIN_VALUE;

        long earliest = Long.MAX_VALUE;
        String topic = "";

        Segment(long loggedFrom) {
            this.loggedFrom = loggedFrom;
        }

        void lower(long time, String ofTopic) {
            if (time < earliest) {
                earliest = time;
                topic = ofTopic;
            }
        }
    }

    private record Waiting(Timed timed, long number) {}

    private final List<Segment> segments = new ArrayList<>();
    private long lastLogged = Long.MIN_VALUE;

    /** Takes the messages in the order of the log. */
    EpisodeSurvey(Iterator<Timed> messages) {
        long latest = Long.MIN_VALUE;
        for (long bytes = 0; messages.hasNext(); ) {
            Timed next = messages.next();
            if (segments.isEmpty() || (bytes >= SEGMENT_BYTES && next.message().time() > lastLogged)) {
                segments.add(new Segment(next.message().time()));
                bytes = 0;
            }
            Segment segment = segments.get(segments.size() - 1);
            latest = Math.max(latest, next.time());
            segment.latest = latest;
            segment.lower(next.time(), next.topic());
            lastLogged = next.message().time();
            bytes += next.bytes();
        }
        for (int i = segments.size() - 1; i > 0; i--) {
            segments.get(i - 1).lower(segments.get(i).earliest, segments.get(i).topic);
        }
    }

    long lastLogged() {
        return lastLogged;
    }

    /** A log time before which no message has this time or a later one. */
    long loggedFrom(long time) {
        return segments.stream()
                .filter(segment -> segment.latest >= time)
                .mapToLong(segment -> segment.loggedFrom)
                .findFirst()
                .orElse(Long.MAX_VALUE);
    }

    /** Sorts any of the episode's messages, given in the order of the log. Those of one time keep that order. */
    Iterator<Timed> sorted(Iterator<Timed> logged, long mostBytes) {
        PeekingIterator<Timed> rest = Iterators.peekingIterator(logged);
        PriorityQueue<Waiting> waiting = new PriorityQueue<>(
                Comparator.comparingLong((Waiting each) -> each.timed.time()).thenComparingLong(Waiting::number));
        return new AbstractIterator<>() {
            private int at;
            private long count;
            private long bytes;

            @Override
            protected @Nullable Timed computeNext() {
                while (rest.hasNext()) {
                    long logTime = requireNonNull(rest.peek()).message().time();
                    while (at + 1 < segments.size() && segments.get(at + 1).loggedFrom <= logTime) {
                        at++;
                    }
                    if (!waiting.isEmpty() && waiting.element().timed.time() <= segments.get(at).earliest) {
                        break;
                    }
                    Timed next = requireNonNull(rest.next());
                    waiting.add(new Waiting(next, count++));
                    bytes += next.bytes();
                    if (bytes > mostBytes) {
                        throw tooLate(segments.get(at), next);
                    }
                }
                if (waiting.isEmpty()) {
                    return endOfData();
                }
                Timed first = waiting.remove().timed;
                bytes -= first.bytes();
                return first;
            }
        };
    }

    private static DataException tooLate(Segment segment, Timed reached) {
        return new DataException("the topic " + Messages.quote(segment.topic) + " has the stamp " + segment.earliest
                + " in a message that was logged after one with " + reached.time()
                + ", and what lies between does not fit in memory; raise -Xmx, " + Stamps.WAY_OUT);
    }
}
