package io.sluice.reader.mcap.internal.file;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.google.common.collect.Maps;
import io.sluice.DataException;
import io.sluice.spi.Limits;
import io.sluice.spi.Messages;
import io.sluice.spi.RandomAccess;
import io.sluice.spi.Workers;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/** Reads some topics from the spans of one file, which is open only from the first to the last. */
final class SpanReader {
    private static final int MOST_TOPICS_NAMED = 3;

    /** Blank pictures shrink a thousandfold, so past this a span's messages stay compressed until they are taken. */
    private static final int MOST_INFLATED_BYTES = 4 << 20;

    private final Splits files;
    private final int split;
    private final Map<Integer, Channel> channels;
    private final List<Span> spans;
    private final Set<Integer> wanted;
    private final boolean readsAll;
    private final Limits limits;

    /** The numbers of the spans that may have a wanted message, by their starts. */
    private final List<Integer> needed;

    private int started;
    private int done;

    private interface Step<T> {
        T run() throws IOException;
    }

    SpanReader(
            Splits files, int split, FileIndex index, Set<String> topics, long from, boolean readsAll, Limits limits) {
        this.files = files;
        this.split = split;
        this.readsAll = readsAll;
        this.limits = limits;
        channels = index.channels();
        spans = index.spans();
        wanted = Set.copyOf(Maps.filterValues(channels, channel -> topics.contains(channel.topic()))
                .keySet());
        needed = IntStream.range(0, spans.size())
                .filter(number -> !wanted.isEmpty() && spans.get(number).mayHoldAny(wanted))
                .filter(number -> spans.get(number).end() >= from)
                .boxed()
                .sorted(Comparator.comparingLong(number -> spans.get(number).start()))
                .toList();
    }

    List<Merge.Run> runs() {
        return needed.stream()
                .map(number -> new Merge.Run(
                        spans.get(number).start(), spans.get(number).length(), workers -> start(number, workers)))
                .toList();
    }

    /** Only the reading itself is on another thread. The file stays open until that is joined. */
    private Workers.Task<List<Message>> start(int number, Workers workers) {
        Span span = spans.get(number);
        Gathering gathering =
                new Gathering(span, new Message.Origin(split, files.prefixOf(split), span.offset(), number));
        RandomAccess file = gathering.placing(() -> files.borrow(split));
        if (started++ == 0 && readsAll) {
            needed.stream()
                    .map(spans::get)
                    .filter(each -> !each.reader().isScattered())
                    .forEach(each -> file.willRead(
                            List.of(new RandomAccess.Range(each.offset(), each.offset() + each.length()))));
        }
        Workers.Task<List<Message>> task = workers.submitBackground(() -> gathering.placing(() -> {
            span.reader().read(file, span, gathering);
            gathering.messages.sort(Comparator.comparingLong(Message::time));
            return gathering.messages;
        }));
        return () -> {
            List<Message> messages = task.join();
            files.giveBack(split);
            return gathering.placing(() -> {
                if (++done == needed.size()) {
                    files.release(split);
                }
                return messages;
            });
        };
    }

    private String topicsOf(Span span) {
        List<String> topics = channels.values().stream()
                .filter(channel ->
                        wanted.contains(channel.id()) && span.channels().contains(channel.id()))
                .map(channel -> Messages.quote(channel.topic()))
                .distinct()
                .toList();
        String named = topics.stream().limit(MOST_TOPICS_NAMED).collect(joining(", "));
        String rest = topics.size() > MOST_TOPICS_NAMED ? " and " + (topics.size() - MOST_TOPICS_NAMED) + " more" : "";
        return topics.isEmpty() ? "" : (topics.size() == 1 ? ", topic " : ", topics ") + named + rest;
    }

    private final class Gathering implements Span.Sink {
        final Message.Origin origin;
        final List<Message> messages = new ArrayList<>();
        private final Span span;
        private long inflatedBytes;

        Gathering(Span span, Message.Origin origin) {
            this.span = span;
            this.origin = origin;
        }

        /** Says in a failure which span it was. */
        <T> T placing(Step<T> step) {
            try {
                return step.run();
            } catch (DataException e) {
                throw e.at(origin + topicsOf(span));
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }

        @Override
        public Limits limits() {
            return limits;
        }

        @Override
        public boolean wants(int channel, long time) {
            if (!channels.containsKey(channel) || time < span.start()) {
                throw new DataException(
                        "a message's channel or time is not what the index says; the file is corrupt, so"
                                + " copy it again, or mend it with 'mcap recover' or 'rosbag reindex'");
            }
            return wanted.contains(channel);
        }

        @Override
        public void add(int id, long time, byte[] data) {
            Channel channel = requireNonNull(channels.get(id));
            byte[] plain = inflatedBytes < MOST_INFLATED_BYTES ? CompressedMessages.open(channel, data, limits) : data;
            inflatedBytes += plain.length - data.length;
            messages.add(new Message(channel, time, origin, plain));
        }
    }
}
