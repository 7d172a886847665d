package io.sluice.reader.csv.internal;

import io.sluice.support.bytes.ByteSink;
import io.sluice.support.bytes.Words;

/**
 * How a file marks cells and records, and so where its records end.
 *
 * <p>An end is proven, never guessed: a small automaton follows the quotes from every state it could be in, and only
 * once all agree does a line end count. The searches are those of {@link io.sluice.support.text.RecordEnds}.
 *
 * @param quote -1 for none, a byte that UTF-8 never has
 * @param lineEnd a line feed, or a carriage return in a file whose lines end with that alone
 * @param hasBackslashes whether a backslash inside quotes makes a quote or a backslash after it text
 */
record Dialect(byte delimiter, byte quote, int lineEnd, Spacing spacing, boolean hasBackslashes) {
    /** Which spaces belong to the delimiter. */
    enum Spacing {
        NONE,
        /** One after each. */
        AFTER_DELIMITER,
        /** Any run of them is one delimiter, and those at either end of a line are none. */
        RUNS
    }

    private static final int CELL_START = 0;
    private static final int IN_CELL = 1;
    private static final int IN_QUOTES = 2;
    private static final int AFTER_QUOTE = 3;
    private static final int AFTER_BACKSLASH = 4;

    /** How far from its end a chunk is first searched for a proof. */
    static final int TAIL = 2048;

    Dialect withoutQuotes() {
        return new Dialect(delimiter, (byte) -1, lineEnd, spacing, false);
    }

    Dialect withBackslashes() {
        return new Dialect(delimiter, quote, lineEnd, spacing, true);
    }

    boolean skipsSpaces() {
        return spacing != Spacing.NONE;
    }

    boolean endsLine(byte value) {
        return value == '\n' || value == lineEnd;
    }

    private int next(int state, byte value) {
        if (state == AFTER_BACKSLASH || (state == IN_QUOTES && hasBackslashes && value == '\\')) {
            return state == IN_QUOTES ? AFTER_BACKSLASH : IN_QUOTES;
        }
        if (value == quote) {
            return state == IN_CELL ? IN_CELL : state == IN_QUOTES ? AFTER_QUOTE : IN_QUOTES;
        }
        if (state == IN_QUOTES) {
            return IN_QUOTES;
        }
        boolean startsCell =
                value == delimiter || endsLine(value) || (skipsSpaces() && value == ' ' && state == CELL_START);
        return startsCell ? CELL_START : IN_CELL;
    }

    int proven(byte[] data, int from, int to) {
        if (quote != -1 && Words.indexOf(data, from, to, quote) < 0) {
            return -1; // All of it may be inside one quoted cell.
        }
        int states = 1 + (hasBackslashes ? AFTER_BACKSLASH : AFTER_QUOTE);
        int possible = quote == -1 ? 1 << IN_CELL : (1 << states) - 1;
        for (int at = from; at < to; at++) {
            int following = 0;
            for (int state = 0; state < states; state++) {
                following |= (possible >> state & 1) << next(state, data[at]);
            }
            possible = following;
            if (possible == 1 << CELL_START && endsLine(data[at])) {
                return at + 1;
            }
        }
        return -1;
    }

    int last(byte[] data, int from, int to) {
        int last = -1;
        int at = from;
        while (at < to) {
            int opening = nextOpeningQuote(data, from, at, to);
            for (int back = opening - 1; back >= at; back--) {
                if (endsLine(data[back])) {
                    last = back + 1;
                    break;
                }
            }
            at = afterQuotes(data, opening, to);
        }
        return last;
    }

    int first(byte[] data, int from, int to, int notBefore) {
        int at = from;
        while (at < to) {
            int opening = nextOpeningQuote(data, from, at, to);
            for (int forward = Math.max(at, notBefore - 1); forward < opening; forward++) {
                if (endsLine(data[forward])) {
                    return forward + 1;
                }
            }
            at = afterQuotes(data, opening, to);
        }
        return -1;
    }

    /** The next quote that starts a cell, searching from outside any quotes; or {@code to}. */
    private int nextOpeningQuote(byte[] data, int recordStart, int from, int to) {
        for (int at = quote == -1 ? -1 : Words.indexOf(data, from, to, quote);
                at >= 0;
                at = Words.indexOf(data, at + 1, to, quote)) {
            int before = at - 1;
            while (skipsSpaces() && before >= recordStart && data[before] == ' ' && delimiter != ' ') {
                before--;
            }
            if (before < recordStart || data[before] == delimiter || endsLine(data[before])) {
                return at;
            }
        }
        return to;
    }

    /** The place after the quote that closes an opening one, or {@code to}. */
    private int afterQuotes(byte[] data, int opening, int to) {
        if (hasBackslashes) {
            return Math.min(to, closingQuote(data, opening, to) + 1);
        }
        int at = opening < to ? Words.indexOf(data, opening + 1, to, quote) : -1;
        while (at >= 0 && at + 1 < to && data[at + 1] == quote) {
            at = Words.indexOf(data, at + 2, to, quote);
        }
        return at < 0 ? to : at + 1;
    }

    /** The place of the quote that closes an opening one, or {@code to}; a byte at a time. */
    int closingQuote(byte[] data, int opening, int to) {
        int at = opening + 1;
        while (at < to && (data[at] != quote || isEscape(data, at, to))) {
            at += isEscape(data, at, to) ? 2 : 1;
        }
        return Math.min(at, to);
    }

    /** Whether a byte inside quotes only makes the next one text. */
    private boolean isEscape(byte[] data, int at, int to) {
        boolean isBackslash = hasBackslashes && data[at] == '\\';
        return at + 1 < to && (isBackslash || data[at] == quote) && (data[at + 1] == quote || data[at + 1] == data[at]);
    }

    /** Copies quoted text without its escapes. */
    void unescape(byte[] data, int from, int to, ByteSink out) {
        int at = from;
        if (hasBackslashes) {
            for (; at < to; at++) {
                at += isEscape(data, at, to) ? 1 : 0;
                out.put(data[at]);
            }
            return;
        }
        for (int next = Words.indexOf(data, at, to, quote); next >= 0; next = Words.indexOf(data, at, to, quote)) {
            out.put(data, at, next + 1 - at);
            at = Math.min(to, next + 2);
        }
        out.put(data, at, to - at);
    }
}
