package io.sluice.reader.json.internal;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.sluice.DataException;
import io.sluice.spi.Input;
import io.sluice.support.bytes.Words;
import io.sluice.support.text.RecordEnds;
import io.sluice.support.text.TextFile;
import java.io.IOException;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * How records follow one another in a file, and so where they end.
 *
 * <p>See <a href="https://jsonlines.org/">JSON Lines</a>.
 */
enum Framing implements RecordEnds {
    /** One on each line. */
    LINES,
    /** The elements of one array. */
    ARRAY,
    /** Objects with only white space between them; most often just one. */
    SEQUENCE;

    /** What the reader's name and options lead it to expect. The bytes have the last word, unless lines were insisted on. */
    enum Expectation {
        ONLY_LINES,
        LINES,
        /** Lines, if the file plainly has them. */
        LINES_IF_SEEN,
        DOCUMENT
    }

    static final int LOOK = 4096;

    private static final Pattern ARRAY_OF_OBJECTS = Pattern.compile("\\s*+(\\{|]\\s*+\\z)");
    private static final Pattern NEXT_OBJECT = Pattern.compile("[\\r\\n]*+(\\{|\\s*+\\z)");

    /** How a file is framed, by its first byte that is not white space and the text after it. */
    static Framing of(int first, String rest, Expectation expectation) {
        if (expectation == Expectation.ONLY_LINES) {
            return LINES;
        }
        boolean expectsLines = expectation == Expectation.LINES;
        if (first == '[') {
            return expectsLines && !ARRAY_OF_OBJECTS.matcher(rest).lookingAt() ? LINES : ARRAY;
        }
        int lineEnd = rest.indexOf('\n');
        // A first line that is merely broken is followed by another object, and not by more of its own.
        boolean isFollowed = lineEnd < 0
                || NEXT_OBJECT.matcher(rest).region(lineEnd, rest.length()).lookingAt();
        if (expectsLines) {
            return first != '{' || isFollowed || closesBefore(rest, lineEnd) ? LINES : SEQUENCE;
        }
        boolean hasLines = first == '{' && lineEnd >= 0 && isFollowed;
        return expectation == Expectation.LINES_IF_SEEN && hasLines ? LINES : SEQUENCE;
    }

    /** Whether the object that opens just before some text closes before a place in it. */
    private static boolean closesBefore(String rest, int end) {
        byte[] line = ("{" + rest.substring(0, end)).getBytes(ISO_8859_1);
        return lastClosed(line, 0, line.length) >= 0;
    }

    /** What a file's first bytes look like, if they look like JSON. */
    static Optional<Framing> sniff(Input input) throws IOException {
        String head;
        try {
            TextFile file = TextFile.open(input, null);
            head = new String(file.read(file.start(), LOOK), ISO_8859_1).stripLeading();
        } catch (DataException notText) {
            return Optional.empty();
        }
        if (Pattern.compile("\\[\\s*[\\[{\\]]").matcher(head).lookingAt()) {
            return Optional.of(ARRAY);
        }
        if (!Pattern.compile("\\{\\s*[\"}]").matcher(head).lookingAt()) {
            return Optional.empty();
        }
        int lineEnd = head.indexOf('\n');
        return Optional.of(
                lineEnd < 0 || head.substring(0, lineEnd).stripTrailing().endsWith("}") ? LINES : SEQUENCE);
    }

    @Override
    public int last(byte[] data, int from, int to) {
        if (this != LINES) {
            return lastClosed(data, from, to);
        }
        int at = to;
        while (at > from && data[at - 1] != '\n') {
            at--;
        }
        return at > from ? at : -1;
    }

    /** The place after the last bracket that closes a record. */
    private static int lastClosed(byte[] data, int from, int to) {
        int last = -1;
        int depth = 0;
        for (int at = from; at < to; at++) {
            switch (data[at]) {
                case '"' -> at = closingQuote(data, at, to);
                case '{', '[' -> depth++;
                case '}', ']' -> last = --depth == 0 ? at + 1 : last;
                default -> {}
            }
        }
        return last;
    }

    private static int closingQuote(byte[] data, int opening, int to) {
        for (int at = Words.indexOf(data, opening + 1, to, '"'); at >= 0; at = Words.indexOf(data, at + 1, to, '"')) {
            int backslashes = 0;
            while (data[at - 1 - backslashes] == '\\') {
                backslashes++;
            }
            if (backslashes % 2 == 0) {
                return at;
            }
        }
        return to;
    }

    /** Only lines can be entered in the middle, so a document is never cut into parts or sampled past its start. */
    @Override
    public int first(byte[] data, int from, int to, int notBefore) {
        int feed = this == LINES ? Words.indexOf(data, notBefore - 1, to, '\n') : -1;
        return feed < 0 ? -1 : feed + 1;
    }

    @Override
    public int proven(byte[] data, int from, int to) {
        return first(data, from, to, from + 1);
    }
}
