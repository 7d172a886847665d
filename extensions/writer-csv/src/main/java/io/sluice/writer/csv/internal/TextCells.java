package io.sluice.writer.csv.internal;

import io.sluice.support.bytes.ByteSink;
import io.sluice.support.bytes.LittleEndian;
import io.sluice.support.bytes.Words;

/** Writes the text of one column, in quotes where a reader could otherwise take it for something else. */
final class TextCells {
    /** Which cells are quoted that would not need it. */
    interface Style {
        Style NONE = (data, from, to) -> false;
        Style ALL = (data, from, to) -> true;

        boolean quotes(byte[] data, int from, int to);
    }

    private static final byte FIRST_OF_BOM = (byte) 0xEF;

    private final long delimiters;
    private final boolean isAlone;
    private final boolean startsRow;
    private final Style style;
    private final boolean guardsFormulas;

    /** @param width the number of columns */
    TextCells(Dialect dialect, int column, int width, Style style) {
        delimiters = Words.repeat(dialect.delimiter());
        isAlone = width == 1;
        startsRow = column == 0;
        this.style = style;
        guardsFormulas = dialect.guardsFormulas();
    }

    /** Writes text of the user's, which may be a formula. */
    void writeText(byte[] data, int from, int to, ByteSink out) {
        if (guardsFormulas && Formulas.isFormula(data, from, to)) {
            out.putAscii("\"'");
            finishQuoted(data, from, to, out);
        } else {
            write(data, from, to, out);
        }
    }

    void write(byte[] data, int from, int to, ByteSink out) {
        if (style.quotes(data, from, to) || needsQuotes(data, from, to)) {
            out.put('"');
            finishQuoted(data, from, to, out);
        } else {
            out.put(data, from, to - from);
        }
    }

    private static void finishQuoted(byte[] data, int from, int to, ByteSink out) {
        int at = from;
        for (int quote = Words.indexOf(data, at, to, '"'); quote >= 0; quote = Words.indexOf(data, at, to, '"')) {
            out.put(data, at, quote + 1 - at);
            out.put('"');
            at = quote + 1;
        }
        out.put(data, at, to - at);
        out.put('"');
    }

    private boolean needsQuotes(byte[] data, int from, int to) {
        if (from == to) {
            return true;
        }
        // Readers trim bare cells, and may take ' for the quote, # for a comment, or U+FEFF for a byte order mark.
        byte first = data[from];
        return (first & 0xFF) <= ' '
                || data[to - 1] == ' '
                || first == '\''
                || (startsRow && (first == '#' || first == FIRST_OF_BOM))
                || holdsMark(data, from, to)
                || (isAlone && mayLookParted(data, from, to));
    }

    private boolean holdsMark(byte[] data, int from, int to) {
        for (int at = from; at < to; at += Long.BYTES) {
            long word = LittleEndian.getLongPadded(data, at);
            long marks = Words.firstEqual(word, delimiters)
                    | Words.firstEqual(word, Words.repeat('"'))
                    | Words.firstEqual(word, Words.repeat('\n'))
                    | Words.firstEqual(word, Words.repeat('\r'));
            if (marks != 0) {
                return at + Words.firstMarked(marks) < to;
            }
        }
        return false;
    }

    /** A file of one column does not show its delimiter, so no other may seem to be it. */
    private static boolean mayLookParted(byte[] data, int from, int to) {
        for (int at = from; at < to; at++) {
            if (data[at] == ' ' || Dialect.USUAL_DELIMITERS.indexOf(data[at]) >= 0) {
                return true;
            }
        }
        return false;
    }
}
