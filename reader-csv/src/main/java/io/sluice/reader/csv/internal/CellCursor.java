package io.sluice.reader.csv.internal;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.sluice.support.bytes.ByteSink;
import io.sluice.support.bytes.LittleEndian;
import io.sluice.support.bytes.Words;
import io.sluice.support.text.Cells;
import io.sluice.support.text.TextChunk;

/** Walks a chunk cell by cell. After {@link #advance()}, its fields describe the cell that it passed. */
final class CellCursor {
    /** What was odd about a record's quotes. */
    enum Flaw {
        NONE,
        /** Text follows a quoted word, as in {@code "Big" Joe}; the cell is taken as it stands. */
        TEXT_AFTER_QUOTES,
        /** The same, where the quotes hold a delimiter or a line end, so that they may have swallowed other cells. */
        MISMATCHED_QUOTES,
        UNCLOSED_QUOTE
    }

    private final byte[] data;
    private final int limit;
    private final Dialect dialect;
    private final byte delimiter;
    private final byte quote;
    private final long delimiters;
    private final long lineEnds;
    private final long quotes;

    int position;
    byte sort;
    int start;
    int end;
    boolean endsRecord = true;
    Flaw flaw = Flaw.NONE;

    CellCursor(TextChunk chunk, Dialect dialect) {
        this.dialect = dialect;
        data = chunk.data();
        limit = chunk.end();
        position = chunk.start();
        delimiter = dialect.delimiter();
        quote = dialect.quote();
        delimiters = Words.repeat(delimiter);
        lineEnds = Words.repeat(dialect.lineEnd());
        quotes = Words.repeat(quote);
    }

    boolean hasMore() {
        return position < limit;
    }

    /** Whether the last record ran into the end of the chunk without a line end of its own. */
    boolean ranOut() {
        return position > limit;
    }

    void advance() {
        int from = dialect.skipsSpaces() ? afterSpaces() : position;
        if (data[from] == quote && quote != -1) {
            advanceQuoted(from);
        } else {
            advanceBare(from, from);
        }
        if (dialect.spacing() == Dialect.Spacing.RUNS && !endsRecord) {
            int next = position;
            while (!dialect.endsLine(data[next]) && (data[next] == ' ' || data[next] == '\r')) {
                next++;
            }
            endsRecord = dialect.endsLine(data[next]);
            position = endsRecord ? next + 1 : position;
        }
    }

    /** Where the next cell starts. Beyond the one space that belongs to a delimiter, those of a bare cell are its own. */
    private int afterSpaces() {
        int text = position;
        while (data[text] == ' ') {
            text++;
        }
        if (dialect.spacing() == Dialect.Spacing.RUNS || data[text] == quote) {
            return text;
        }
        return endsRecord ? position : Math.min(text, position + 1);
    }

    private void advanceBare(int from, int searchFrom) {
        int at = nextSeparator(searchFrom);
        position = at + 1;
        endsRecord = data[at] != delimiter;
        while (endsRecord && at > from && data[at - 1] == '\r') {
            at--;
        }
        start = from;
        end = at;
        sort = at == from ? Cells.ABSENT : Cells.BARE;
    }

    /** The chunk's padding of line feeds ends every search. */
    private int nextSeparator(int from) {
        for (int at = from; ; at += Long.BYTES) {
            long word = LittleEndian.getLong(data, at);
            long marks = Words.firstEqual(word, delimiters)
                    | Words.firstEqual(word, lineEnds)
                    | Words.firstEqual(word, '\n' * Words.LOW_BITS);
            if (marks != 0) {
                return at + Words.firstMarked(marks);
            }
        }
    }

    private int nextQuote(int from) {
        for (int at = from; at < limit; at += Long.BYTES) {
            long marks = Words.firstEqual(LittleEndian.getLong(data, at), quotes);
            if (marks != 0) {
                return at + Words.firstMarked(marks);
            }
        }
        return limit;
    }

    private void advanceQuoted(int opening) {
        sort = Cells.QUOTED;
        int closing = nextQuote(opening + 1);
        if (dialect.hasBackslashes()) {
            int firstQuote = closing;
            closing = dialect.closingQuote(data, opening, limit);
            sort = closing > firstQuote || Words.indexOf(data, opening, closing, '\\') >= 0 ? Cells.ESCAPED : sort;
        }
        while (data[closing + 1] == quote) {
            sort = Cells.ESCAPED;
            closing = nextQuote(closing + 2);
        }
        start = opening + 1;
        end = closing;
        int after = closing + 1;
        if (data[after] != delimiter && (data[after] != '\n' || closing == limit)) {
            finishUnusual(opening, closing);
            return;
        }
        position = after + 1;
        endsRecord = data[after] != delimiter;
    }

    private void finishUnusual(int opening, int closing) {
        int after = closing + 1;
        while (data[after] != delimiter
                && !dialect.endsLine(data[after])
                && (data[after] == ' ' || data[after] == '\r')) {
            after++;
        }
        if (closing == limit || data[after] == delimiter || dialect.endsLine(data[after])) {
            flaw = closing == limit ? Flaw.UNCLOSED_QUOTE : flaw;
            position = after + 1;
            endsRecord = data[after] != delimiter;
            return;
        }
        boolean isOneWord = nextSeparator(opening) > closing;
        flaw = !isOneWord || flaw == Flaw.MISMATCHED_QUOTES ? Flaw.MISMATCHED_QUOTES : Flaw.TEXT_AFTER_QUOTES;
        advanceBare(opening, after);
    }

    /** The last cell's bytes, one character for each. */
    String latin1() {
        ByteSink text = new ByteSink(end - start);
        if (sort == Cells.ESCAPED) {
            dialect.unescape(data, start, end, text);
        } else {
            text.put(data, start, end - start);
        }
        return new String(text.array(), 0, text.size(), ISO_8859_1);
    }
}
