package io.sluice.reader.mcap.internal;

import com.google.common.collect.AbstractIterator;
import io.sluice.DataException;
import io.sluice.spi.Messages;
import java.util.Arrays;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Refuses the stamps of an episode if sorting by them would give nonsense. It passes them on in the order of the log. */
final class StampCheck extends AbstractIterator<Timed> {
    /** Further out of order than this, in nanoseconds, stamps are not late but of another run or clock. */
    private static final long SLACK = 1_000_000_000;

    private final Iterator<Timed> messages;
    private final Map<String, Topic> topics = new LinkedHashMap<>();

    private static final class Topic {
        final Timed first;
        long least;
        long greatest;
        long lastLogged;
        boolean varies;

        Topic(Timed first) {
            this.first = first;
            least = first.time();
            greatest = first.time();
        }
    }

    StampCheck(Iterator<Timed> messages) {
        this.messages = messages;
    }

    @Override
    protected @Nullable Timed computeNext() {
        if (!messages.hasNext()) {
            finish();
            return endOfData();
        }
        Timed next = messages.next();
        add(next);
        return next;
    }

    private void add(Timed next) {
        Topic topic = topics.computeIfAbsent(next.topic(), unused -> new Topic(next));
        // Only a simulator's clock is ever at zero, and only as it starts.
        if (next.time() == 0 ? topic.greatest > 0 : topic.greatest == 0 && next.time() > SLACK) {
            throw unset(next.time() == 0 ? next : topic.first);
        }
        if (next.time() < topic.greatest - SLACK) {
            throw new DataException(next.message().place() + ": its stamp goes back from " + topic.greatest + " to "
                    + next.time() + ", as when a clock is reset; set episodeSplitting to part the runs, or clock=log");
        }
        topic.least = Math.min(topic.least, next.time());
        topic.greatest = Math.max(topic.greatest, next.time());
        topic.lastLogged = next.message().time();
        topic.varies = topic.varies
                || !Arrays.equals(next.message().data(), topic.first.message().data());
    }

    private static DataException unset(Timed message) {
        return Stamps.refuse(message.message(), "its stamp is zero, so its publisher did not set it");
    }

    private void finish() {
        for (Topic topic : topics.values()) {
            if (topic.greatest == 0 && (topic.varies || topics.values().stream().anyMatch(any -> any.least > SLACK))) {
                throw unset(topic.first);
            }
            if (topic.varies
                    && topic.least == topic.greatest
                    && topic.lastLogged - topic.first.message().time() > SLACK) {
                throw Stamps.refuse(topic.first.message(), "its stamp " + topic.least + " never changes");
            }
            topics.values().forEach(other -> checkOneClock(topic, other));
        }
    }

    private static void checkOneClock(Topic early, Topic late) {
        long bothFrom =
                Math.max(early.first.message().time(), late.first.message().time());
        if (bothFrom < Math.min(early.lastLogged, late.lastLogged)
                && early.least < early.greatest
                && early.greatest < late.least - SLACK) {
            throw new DataException("the topics " + Messages.quote(early.first.topic()) + " and "
                    + Messages.quote(late.first.topic()) + " were logged together, but the stamps of one end at "
                    + early.greatest + " and those of the other start at " + late.least
                    + ", so they are of different clocks; leave one out, or set clock=log");
        }
    }
}
