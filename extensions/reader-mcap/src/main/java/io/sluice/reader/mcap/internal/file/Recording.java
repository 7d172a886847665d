package io.sluice.reader.mcap.internal.file;

import com.google.common.collect.Iterators;
import io.sluice.DataException;
import io.sluice.spi.Limits;
import io.sluice.spi.Workers;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;

/**
 * Where the messages of one file, or of the files of a split bag, are. It holds no open file.
 */
public final class Recording {
    /** The least and the greatest log time of a file. */
    public record Times(long first, long last) {
        public Times union(Times other) {
            return new Times(Math.min(first, other.first), Math.max(last, other.last));
        }
    }

    private final List<FileIndex> indexes;
    private final List<Channel> channels;
    private final List<String> warnings;
    private final Limits limits;

    private Recording(List<FileIndex> indexes, List<String> warnings, Limits limits) {
        this.indexes = indexes;
        channels = indexes.stream()
                .flatMap(index -> index.channels().values().stream())
                .distinct()
                .toList();
        this.warnings = warnings;
        this.limits = limits;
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
        return channels;
    }

    /** Those of each file that has messages, in order. */
    public List<Times> times() {
        return indexes.stream().flatMap(index -> index.times().stream()).toList();
    }

    /** That of the first file. */
    public Container container() {
        return indexes.get(0).container();
    }

    /** The messages of each topic. They are read only if some file's index has no counts. */
    public Map<String, Long> counts(Splits files) {
        Map<String, Long> counts = new TreeMap<>();
        channels().forEach(channel -> counts.put(channel.topic(), 0L));
        if (indexes.stream().anyMatch(index -> index.counts().isEmpty())) {
            messages(files, Set.copyOf(counts.keySet()), true)
                    .forEachRemaining(message -> counts.merge(message.channel().topic(), 1L, Long::sum));
            return counts;
        }
        for (FileIndex index : indexes) {
            index.channels()
                    .forEach((id, channel) -> counts.merge(
                            channel.topic(), index.counts().orElseThrow().getOrDefault(id, 0L), Long::sum));
        }
        return counts;
    }

    public Extras extras(Splits files) throws IOException {
        Extras extras = new Extras(new ArrayList<>(), new ArrayList<>());
        for (int split = 0; split < indexes.size(); split++) {
            for (Extras.Place place : indexes.get(split).extras()) {
                extras.add(files.get(split), place, limits);
            }
            files.release(split);
        }
        return extras;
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
        return messages(files, topics, Long.MIN_VALUE, readsAll, Workers.inline());
    }

    /** As the other, but without the spans that end before some log time, and read ahead by idle workers. */
    public Iterator<Message> messages(Splits files, Set<String> topics, long from, boolean readsAll, Workers workers) {
        List<Merge.Run> runs = new ArrayList<>();
        for (int split = 0; split < indexes.size(); split++) {
            runs.addAll(new SpanReader(files, split, indexes.get(split), topics, from, readsAll, limits).runs());
        }
        runs.sort(Comparator.comparingLong(Merge.Run::start));
        return Iterators.transform(new Merge(runs, workers), message -> CompressedMessages.open(message, limits));
    }
}
