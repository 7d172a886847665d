package io.sluice.reader.csv.internal;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNullElse;

import io.sluice.DataException;
import io.sluice.support.bytes.Signatures;
import io.sluice.support.bytes.Utf8;
import io.sluice.support.bytes.Words;
import io.sluice.support.text.Charsets;
import io.sluice.support.text.TextChunk;
import io.sluice.support.text.TextFile;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Works out a file's dialect and header from its first bytes. */
final class Sniffer {
    static final String COMMENTS_LEFT_OUT =
            "lines that start with # were taken for comments; comments=false keeps them";

    private static final int FIRST_LOOK = 64 << 10;

    /** A header is judged by the rows below it, so a look goes this far for a few of them. */
    private static final int LOOK_FOR_ROWS = 4 << 20;

    private static final int FEWEST_LINES = 3;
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
            int lines = finding.preview().size();
            boolean isFarEnough =
                    length >= Math.min(LOOK_FOR_ROWS, settings.limits().recordBytes());
            if (isWhole || lines >= (isFarEnough ? 1 : FEWEST_LINES)) {
                check(finding, head);
                return finding;
            }
            settings.limits().checkRecord(length);
        }
    }

    private Finding sniff(byte[] head, boolean isWhole) {
        String start = new String(head, 0, Math.min(head.length, 1024), ISO_8859_1);
        if (settings.delimiter() == null && Signatures.startsLikeJson(start)) {
            throw new DataException(
                    "it holds JSON; read it with --format json, or set delimiter if it is delimited text");
        }
        Matcher separatorLine = SEPARATOR_LINE.matcher(start);
        boolean isDeclared = separatorLine.lookingAt();
        int lineEnd = lineEndOf(head);
        int skipped = Math.max(skipLines(head, lineEnd), isDeclared ? separatorLine.end() : 0);
        Delimiters delimiters = new Delimiters(TextChunk.of(head, skipped, head.length), isWhole, lineEnd, settings);
        Preview preview = settings.delimiter() != null
                ? delimiters.stated(settings.delimiter())
                : isDeclared
                        ? delimiters.stated(separatorLine.group(1).charAt(0))
                        : delimiters.detect(file.input().location());
        return new Finding(preview, (long) file.start() + skipped, warningsOf(preview));
    }

    /** Refuses what lies above the rows if it is not UTF-8, or has two readings. */
    private void check(Finding finding, byte[] head) {
        Preview preview = finding.preview();
        int skipped = (int) (finding.offset() - file.start());
        int badByte = Utf8.firstInvalid(head, skipped, skipped + preview.rowsStart());
        Optional<String> problem = badByte >= 0 ? Optional.of(Charsets.NOT_UTF_8) : preview.ambiguity();
        if (problem.isPresent()) {
            int place = badByte >= 0 ? badByte : skipped + preview.tableStart();
            throw new DataException(problem.get())
                    .at("line " + (1 + Words.count(head, 0, place, preview.dialect.lineEnd())));
        }
    }

    private List<String> warningsOf(Preview preview) {
        List<String> warnings = new ArrayList<>();
        if (preview.hasComments()) {
            warnings.add(COMMENTS_LEFT_OUT);
        }
        if (preview.hasTitle()) {
            warnings.add("took the lines above the header for a title and left them out; skipRows=0 keeps them");
        }
        if (preview.header().isPresent() && preview.hasSecondHeader()) {
            warnings.add(
                    "the first row has no values, and was read as data; if it is a second header or holds units, set skipRows");
        }
        if (preview.hasRowNames() && settings.rowNames() == null) {
            warnings.add(
                    "each row has one more cell than the header, so its first is a row name, in c0; rowNames=false refuses such rows");
        }
        if (preview.dialect.spacing() == Dialect.Spacing.AFTER_DELIMITER) {
            warnings.add("a space follows each delimiter, and was taken for a part of it");
        }
        if (settings.header() == null && preview.header().isEmpty() && preview.size() > 0) {
            warnings.add("the first row is data, so the columns are c0, c1, ...; header=true takes it for their names");
        }
        return warnings;
    }

    /** Judged by the first line end outside quotes. */
    private int lineEndOf(byte[] head) {
        boolean quoted = false;
        for (int at = 0; at < head.length && (quoted || head[at] != '\n'); at++) {
            quoted ^= head[at] == settings.quoteByte();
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
