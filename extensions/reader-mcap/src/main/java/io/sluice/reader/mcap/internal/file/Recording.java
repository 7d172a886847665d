package io.sluice.reader.mcap.internal.file;

import com.google.common.collect.Maps;
import io.sluice.DataException;
import io.sluice.spi.Limits;
import io.sluice.spi.RandomAccess;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/**
 * Where the messages of one file, or of the files of a split bag, are. It holds no open file.
 *
 * <p>See <a href="https://mcap.dev/spec#file-structure">MCAP, File Structure</a>.
 */
public final class Recording {
    /** The least and the greatest log time of a file. */
    public record Times(long first, long last) {}

    private final List<FileIndex> indexes;
    private final List<String> warnings;
    private final Limits limits;

    private Recording(List<FileIndex> indexes, List<String> warnings, Limits limits) {
        this.indexes = indexes;
        this.warnings = warnings;
        this.limits = limits;
    }

    public static boolean isSignedIn(byte[] head) {
        return Arrays.equals(Arrays.copyOf(head, Summary.MAGIC.length), Summary.MAGIC);
    }

    /**
     * Reads each file's index, or makes one.
     *
     * @param isEnough tells whether the start of a single file without an index will do
     */
    public static Recording read(Splits files, Limits limits, boolean allowsTruncated, Predicate<Recording> isEnough)
            throws IOException {
        List<FileIndex> indexes = new ArrayList<>();
        List<String> warnings = new ArrayList<>();
        for (int split = 0; split < files.count(); split++) {
            String prefix = files.prefixOf(split);
            try {
                indexes.add(FileIndex.read(
                        files.get(split),
                        limits,
                        allowsTruncated,
                        start ->
                                files.count() == 1 && isEnough.test(new Recording(List.of(start), List.of(), limits))));
            } catch (DataException e) {
                throw split == 0 ? e : e.at(prefix.substring(0, prefix.length() - ": ".length()));
            }
            indexes.get(split).warnings().forEach(warning -> warnings.add(prefix + warning));
            files.release(split);
        }
        return new Recording(indexes, warnings, limits);
    }

    public List<Channel> channels() {
        return indexes.stream()
                .flatMap(index -> index.channels().values().stream())
                .distinct()
                .toList();
    }

    /** Those of each file that has messages, in order. */
    public List<Times> times() {
        return indexes.stream().flatMap(index -> index.times().stream()).toList();
    }

    public List<String> warnings() {
        return warnings;
    }

    /**
     * The messages of some topics, by log time, file and place in the file. It throws {@link UncheckedIOException}.
     *
     * @param readsAll whether they will all be taken, so that the storage may fetch ahead
     */
    public Iterator<Message> messages(Splits files, Set<String> topics, boolean readsAll) {
        List<Merge.Run> runs = new ArrayList<>();
        for (int split = 0; split < indexes.size(); split++) {
            SpanReader reader = new SpanReader(files, split, topics, readsAll);
            reader.needed.forEach(span -> runs.add(new Merge.Run(span.start(), () -> reader.messagesIn(span))));
        }
        runs.sort(Comparator.comparingLong(Merge.Run::start));
        return new Merge(runs);
    }

    /** Reads the spans of one file, which is open only from the first to the last. */
    private final class SpanReader {
        private final Splits files;
        private final int split;
        private final String prefix;
        private final Map<Integer, Channel> channels;
        private final Set<Integer> wanted;
        private final List<Span> needed;
        private final boolean readsAll;
        private int done;

        SpanReader(Splits files, int split, Set<String> topics, boolean readsAll) {
            this.files = files;
            this.split = split;
            this.readsAll = readsAll;
            prefix = files.prefixOf(split);
            channels = indexes.get(split).channels();
            wanted = Set.copyOf(Maps.filterValues(channels, channel -> topics.contains(channel.topic()))
                    .keySet());
            needed = indexes.get(split).spans().stream()
                    .filter(span -> !wanted.isEmpty() && span.mayHoldAny(wanted))
                    .sorted(Comparator.comparingLong(Span::start))
                    .toList();
        }

        private byte[] bytesOf(Span span) throws IOException {
            RandomAccess file = files.get(split);
            if (done == 0 && readsAll) {
                needed.forEach(each ->
                        file.willRead(List.of(new RandomAccess.Range(each.offset(), each.offset() + each.length()))));
            }
            byte[] bytes = file.read(span.offset(), limits.checkCell(span.length(), "a chunk"));
            if (++done == needed.size()) {
                files.release(split);
            }
            return bytes;
        }

        List<Message> messagesIn(Span span) {
            List<Message> messages = new ArrayList<>();
            Message.Origin origin = new Message.Origin(split, prefix, span.offset());
            Body.Visitor gather = (opcode, body) -> {
                if (opcode == Opcode.MESSAGE) {
                    add(body, span, origin, messages);
                }
            };
            try {
                new Body(bytesOf(span)).forEachRecord((opcode, body) -> {
                    // No checksum covers a chunk's own opcode.
                    if (span.isIndexed() && opcode != Opcode.CHUNK) {
                        throw Body.corrupt("the index has a chunk where the data has another record");
                    }
                    gather.visit(opcode, body);
                    if (opcode == Opcode.CHUNK) {
                        Chunks.recordsOf(body, limits).forEachRecord(gather);
                    }
                });
            } catch (DataException e) {
                throw e.at(origin.toString());
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
            messages.sort(Comparator.comparingLong(Message::time));
            return messages;
        }

        private void add(Body message, Span span, Message.Origin origin, List<Message> messages) {
            Channel channel = channels.get(message.u16());
            message.skip(Integer.BYTES);
            long time = message.u64();
            message.skip(Long.BYTES);
            if (channel == null || time < span.start()) {
                throw Body.corrupt("a message's channel or time is not what the index says");
            }
            if (wanted.contains(channel.id())) {
                messages.add(
                        new Message(channel, time, origin, CompressedMessages.open(channel, message.rest(), limits)));
            }
        }
    }
}
