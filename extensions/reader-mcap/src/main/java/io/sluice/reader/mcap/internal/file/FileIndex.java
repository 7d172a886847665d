package io.sluice.reader.mcap.internal.file;

import io.sluice.DataException;
import io.sluice.spi.Limits;
import io.sluice.spi.RandomAccess;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;

/** Where one file's messages are, and on which channels. */
record FileIndex(Map<Integer, Channel> channels, List<Span> spans, List<String> warnings) {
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
        if (!Recording.isSignedIn(file.read(0, (int) Math.min(file.size(), Summary.MAGIC.length)))) {
            throw new DataException(
                    "it does not start as an MCAP file does; name another format, or if it is compressed, end its name in .zstd or .gz");
        }
        Optional<Summary> summary = Summary.read(file, limits);
        if (summary.isEmpty() && !allowsTruncated) {
            throw new DataException("it ends at byte " + file.size()
                    + " without its footer, so it is cut or still being recorded; allowTruncated reads what is whole");
        }
        boolean hasIndex = summary.isPresent() && !summary.get().chunksByOffset.isEmpty();
        Scanner scanner = new Scanner(file, summary, limits);
        List<Span> spans = new ArrayList<>();
        for (Span span = scanner.next(); span != null; span = scanner.next()) {
            spans.add(span);
            // Asking at every doubling keeps the cost in line with the file.
            if (!hasIndex
                    && Integer.bitCount(spans.size()) == 1
                    && isEnough.test(new FileIndex(scanner.channels(), spans, List.of()))) {
                break;
            }
        }
        List<String> warnings =
                summary.isPresent() ? List.of() : List.of("it ends without its footer; read the " + scanner.progress());
        return new FileIndex(scanner.channels(), spans, warnings);
    }

    Optional<Recording.Times> times() {
        // A chunk without messages states 0 for both.
        return spans.stream()
                .filter(span -> span.end() > 0 || !span.channels().isEmpty())
                .map(span -> new Recording.Times(span.start(), span.end()))
                .reduce((a, b) -> new Recording.Times(Math.min(a.first(), b.first()), Math.max(a.last(), b.last())));
    }
}
