package io.sluice.reader.mcap.internal.file;

import io.sluice.DataException;
import io.sluice.spi.Limits;
import io.sluice.spi.RandomAccess;
import io.sluice.support.bytes.Signatures;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Where one file's messages are, and on which channels.
 *
 * @param counts the messages of each channel, if they are known without reading chunks
 * @param extras where the attachments and metadata of MCAP are
 */
record FileIndex(
        Container container,
        Map<Integer, Channel> channels,
        List<Span> spans,
        Optional<Map<Integer, Long>> counts,
        List<Extras.Place> extras,
        List<String> warnings) {
    /** Finds the spans of one file. */
    interface Indexer {
        /** The next span, or null after the last. */
        @Nullable
        Span next() throws IOException;

        /** Whether it has to look into the messages, for want of an index. */
        boolean scans();

        /** What it has found so far. */
        FileIndex indexOf(List<Span> spans);
    }

    FileIndex {
        channels = new TreeMap<>(channels);
        spans = List.copyOf(spans);
    }

    /**
     * Reads a file's index, or makes one.
     *
     * @param isEnough tells whether the start of a file without an index will do
     */
    static FileIndex read(RandomAccess file, Limits limits, boolean allowsTruncated, Predicate<FileIndex> isEnough)
            throws IOException {
        byte[] head = file.read(0, (int) Math.min(file.size(), 2 * Container.SIGNATURE_BYTES));
        Indexer indexer = switch (Container.signedIn(head).orElseThrow(() -> unsigned(head))) {
            case MCAP -> Scanner.of(file, limits, allowsTruncated);
            case ROS1 -> Ros1Indexer.of(file, limits, allowsTruncated);
            case SQLITE -> SqliteIndexer.of(file, limits, allowsTruncated);
        };
        List<Span> spans = new ArrayList<>();
        for (Span span = indexer.next(); span != null; span = indexer.next()) {
            spans.add(span);
            // Asking at every doubling keeps the cost in line with the file.
            if (indexer.scans() && Integer.bitCount(spans.size()) == 1 && isEnough.test(indexer.indexOf(spans))) {
                break;
            }
        }
        return indexer.indexOf(spans);
    }

    private static DataException unsigned(byte[] head) {
        return new DataException(Signatures.describe(head)
                .map(other -> "it looks like " + other)
                .orElse(
                        "it does not start as an MCAP file does, or a bag of ROS 1 or 2; name another format, or if it is"
                                + " compressed, end its name in .zstd or .gz"));
    }

    /** The error for a file that was not closed, or not copied whole. */
    static DataException cut(String sign) {
        return new DataException(sign + ", so it is cut or still being recorded; allowTruncated reads what is whole");
    }

    Optional<Recording.Times> times() {
        // A chunk without messages states 0 for both.
        return spans.stream()
                .filter(span -> span.end() > 0 || !span.channels().isEmpty())
                .map(span -> new Recording.Times(span.start(), span.end()))
                .reduce(Recording.Times::union);
    }
}
