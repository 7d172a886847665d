package io.sluice.reader.csv.internal;

import io.sluice.support.text.RecordEnds;
import io.sluice.support.text.TextChunk;
import io.sluice.support.text.TextFile;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.Optional;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/**
 * How one file treats quotes, and so where its records end.
 *
 * <p>Most text reads the same in every style, and the first that does not may come late. Only then is the file searched,
 * from its start to the first records that show the style, so that every chunk and shard comes to the same verdict.
 */
final class Quoting implements RecordEnds {
    private static final int WINDOW = 128 << 10;

    private final TextFile file;
    private final long start;
    private final QuoteStyles styles;
    private final int longestRecord;
    private @Nullable Boolean areLiteral;
    private @Nullable Boolean areBackslashed;

    /** @param start the offset of the header, or else of the first row */
    Quoting(TextFile file, long start, Dialect standard, CsvSettings settings) {
        this.file = file;
        this.start = start;
        styles = new QuoteStyles(standard, settings);
        longestRecord = settings.limits().recordBytes();
    }

    /** A dialect that reads some whole records as the file's writer meant. */
    Dialect dialectOf(byte[] data, int from, int to) {
        return styles.hasQuote(data, from, to)
                ? styles.choose(data, from, to, this::areLiteral, this::areBackslashed)
                : styles.literal;
    }

    private synchronized boolean areLiteral() {
        if (areLiteral == null) {
            areLiteral = search(styles::areLiteral);
        }
        return areLiteral;
    }

    private synchronized boolean areBackslashed() {
        if (areBackslashed == null) {
            areBackslashed = search(styles::areBackslashed);
        }
        return areBackslashed;
    }

    private boolean search(BiFunction<TextChunk, Boolean, Optional<Boolean>> judge) {
        try (InputStream in = file.openAt(start)) {
            byte[] window = new byte[WINDOW];
            int filled = 0;
            while (true) {
                filled += in.readNBytes(window, filled, window.length - filled);
                boolean isWhole = filled < window.length;
                Optional<Boolean> verdict = styles.hasQuote(window, 0, filled)
                        ? judge.apply(TextChunk.of(window, 0, filled), isWhole)
                        : Optional.empty();
                int end = Math.max(0, styles.standard.last(window, 0, filled));
                if (verdict.isPresent() || isWhole || filled - end > longestRecord) {
                    return verdict.orElse(false);
                }
                filled -= end;
                window = Arrays.copyOfRange(window, end, end + filled + Math.max(WINDOW, filled));
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public int last(byte[] data, int from, int to) {
        // A proof near the end spares a search of all the rest.
        int proven = to - from > Dialect.TAIL ? proven(data, to - Dialect.TAIL, to) : -1;
        int known = Math.max(from, proven);
        return Math.max(proven, dialectOf(data, known, to).last(data, known, to));
    }

    @Override
    public int first(byte[] data, int from, int to, int notBefore) {
        return dialectOf(data, from, to).first(data, from, to, notBefore);
    }

    @Override
    public int proven(byte[] data, int from, int to) {
        return (styles.hasQuote(data, from, to) ? dialectOf(data, from, to) : styles.standard).proven(data, from, to);
    }

    @Override
    public boolean isPlain(byte[] data) {
        return !styles.hasQuote(data, 0, data.length);
    }

    @Override
    public int lineEnd() {
        return styles.standard.lineEnd();
    }
}
