package io.sluice.reader.csv.internal;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.sluice.spi.Messages;
import io.sluice.support.bytes.Words;
import io.sluice.support.text.TextChunk;
import io.sluice.support.text.TextFile;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Works out a file's dialect and header from its first bytes. */
final class Sniffer {
    private static final int FIRST_LOOK = 64 << 10;
    private static final Pattern SEPARATOR_LINE =
            Pattern.compile("\"?sep=([\\t -~])\"?[,;\\t]*(\\r\\n|\\n|\\r)", Pattern.CASE_INSENSITIVE);

    /**
     * What was found.
     *
     * @param offset where the preview starts in the file
     */
    record Finding(Preview preview, long offset, List<String> warnings) {}

    private final TextFile file;
    private final CsvSettings settings;

    Sniffer(TextFile file, CsvSettings settings) {
        this.file = file;
        this.settings = settings;
    }

    Finding sniff() throws IOException {
        for (int length = FIRST_LOOK;
                ;
                length = (int) Math.min(8L * length, settings.limits().recordBytes() + 1L)) {
            byte[] head = file.read(file.start(), length);
            boolean isWhole = head.length < length;
            Finding finding = sniff(head, isWhole);
            if (isWhole || finding.preview().header().isPresent()) {
                return finding;
            }
            settings.limits().checkRecord(length);
        }
    }

    private Finding sniff(byte[] head, boolean isWhole) {
        Matcher separatorLine = SEPARATOR_LINE.matcher(new String(head, 0, Math.min(head.length, 1024), ISO_8859_1));
        boolean isDeclared = separatorLine.lookingAt();
        int lineEnd = lineEndOf(head);
        int skipped = Math.max(skipLines(head, lineEnd), isDeclared ? separatorLine.end() : 0);
        TextChunk text = TextChunk.of(head, skipped, head.length);
        String candidates = settings.delimiter() != null
                ? settings.delimiter().toString()
                : isDeclared ? separatorLine.group(1) : candidates();
        boolean looksForTitle = settings.hasHeader() && settings.skipRows() == null;
        byte quote = settings.quote() == 0 ? -1 : (byte) settings.quote();
        Preview best = null;
        List<Double> fits = new ArrayList<>();
        for (int i = 0; i < candidates.length(); i++) {
            char delimiter = candidates.charAt(i);
            if (best != null && (delimiter == quote || Words.indexOf(head, skipped, head.length, delimiter) < 0)) {
                continue;
            }
            Preview preview =
                    new Preview(text, isWhole, new Dialect((byte) delimiter, quote, lineEnd, false), looksForTitle);
            if (preview.hasSpaceAfterDelimiters()) {
                preview =
                        new Preview(text, isWhole, new Dialect((byte) delimiter, quote, lineEnd, true), looksForTitle);
            }
            fits.add(preview.fit());
            best = best == null || isBetter(preview, best) ? preview : best;
        }
        List<String> warnings = warningsOf(requireNonNull(best));
        if (best.fit() > 0 && Collections.frequency(fits, best.fit()) > 1) {
            warnings.add("more than one delimiter fits, and "
                    + Messages.quote(Character.toString(best.dialect.delimiter())) + " was taken; delimiter chooses");
        }
        return new Finding(best, (long) file.start() + skipped, warnings);
    }

    /** The first is the one for a file of a single column. */
    private String candidates() {
        return file.input().location().toLowerCase(Locale.ROOT).matches(".*\\.(tsv|tab)(\\.\\w+)?") ? "\t,;|" : ",\t;|";
    }

    /** Of two that fit equally, the one that gives more values wins, and then the comma loses, since prose has it too. */
    private static boolean isBetter(Preview other, Preview best) {
        if (other.fit() != best.fit() || other.fit() < 0) {
            return other.fit() > best.fit();
        }
        if (other.valueShare() != best.valueShare()) {
            return other.valueShare() > best.valueShare();
        }
        int widthOverBest = other.header().orElseThrow().width()
                - best.header().orElseThrow().width();
        return best.dialect.delimiter() == ',' && widthOverBest >= 0;
    }

    private List<String> warningsOf(Preview preview) {
        List<String> warnings = new ArrayList<>();
        if (preview.hasTitle()) {
            warnings.add("took the lines above the header for a title and left them out; skipRows=0 keeps them");
        }
        if (settings.hasHeader() && preview.hasSecondHeader()) {
            warnings.add(
                    "the first row has no values, and was read as data; if it is a second header or holds units, set skipRows");
        }
        if (preview.dialect.skipsSpaces()) {
            warnings.add("a space follows each delimiter, so spaces at the start of a cell were left out");
        }
        if (settings.hasHeader()
                && preview.header()
                        .filter(line -> line.values() == line.width())
                        .isPresent()) {
            warnings.add("the header holds only values; if it is the first row of data, set header=false");
        }
        return warnings;
    }

    /** Judged by the first line end outside quotes. */
    private int lineEndOf(byte[] head) {
        boolean quoted = false;
        for (int at = 0; at < head.length && (quoted || head[at] != '\n'); at++) {
            quoted ^= head[at] == settings.quote();
            if (!quoted
                    && head[at] == '\r'
                    && (at + 1 == head.length || (head[at + 1] != '\n' && head[at + 1] != '\r'))) {
                return '\r';
            }
        }
        boolean hasOnlyReturns =
                Words.indexOf(head, 0, head.length, '\n') < 0 && Words.indexOf(head, 0, head.length, '\r') >= 0;
        return hasOnlyReturns ? '\r' : '\n';
    }

    private int skipLines(byte[] head, int lineEnd) {
        int at = 0;
        for (long left = requireNonNullElse(settings.skipRows(), 0L); left > 0 && at < head.length; left--) {
            int end = Words.indexOf(head, at, head.length, lineEnd);
            at = end < 0 ? head.length : end + 1;
        }
        return at;
    }
}
