package io.sluice.reader.csv.internal;

import io.sluice.support.bytes.LittleEndian;
import io.sluice.support.bytes.Words;
import io.sluice.support.text.Cells;
import io.sluice.support.text.TextChunk;

/**
 * Finds the cells of ordinary records, many at a time and with no branch on the data: first all separators, 64 bytes
 * to a step, and then each column's. It stops before any record that {@link CellCursor} must judge.
 */
final class PlainRecords {
    private static final int STEP = Long.SIZE;
    private static final int CELLS_PER_STRIPE = 4_096;
    private static final int FEWEST_ROWS = 32;
    private static final int MOST_CELLS = 1 << 18;

    private final byte[] data;
    private final int end;
    private final Cells[] columns;
    private final byte delimiter;
    private final byte quote;
    private final int longestRecord;
    private final int stripeRows;

    /** The place before the first record, and then the end of each cell. */
    private final int[] separators;

    PlainRecords(Dialect dialect, TextChunk chunk, Cells[] columns, int longestRecord) {
        this.columns = columns;
        data = chunk.data();
        end = chunk.end();
        delimiter = dialect.delimiter();
        quote = dialect.quote();
        this.longestRecord = longestRecord;
        int width = columns.length;
        boolean applies = width > 0 && dialect.lineEnd() == '\n' && !dialect.skipsSpaces() && !dialect.hasBackslashes();
        stripeRows = applies ? Math.max(CELLS_PER_STRIPE / width, Math.min(FEWEST_ROWS, MOST_CELLS / width)) : 0;
        separators = new int[stripeRows * width + STEP + 1];
    }

    int stripeRows() {
        return stripeRows;
    }

    /** Where a record of the last scan starts. One more than it found gives its end. */
    int startOf(int record) {
        return separators[record * columns.length] + 1;
    }

    /** Fills the columns from a row on with the records from a place on, and returns how many. */
    int scan(int from, int firstRow, int mostRows) {
        int rows = Math.min(mostRows, findSeparators(from, mostRows * columns.length) / columns.length);
        for (int column = 0; column < columns.length; column++) {
            rows = fill(column, firstRow, rows);
        }
        Cells first = columns[0];
        int lastUnusual = delimiter == ' ' ? '#' : ' ';
        for (int row = 0; row < rows; row++) {
            // It may be blank, or among spaces a comment.
            if ((data[first.starts[firstRow + row]] & 0xFF) <= lastUnusual
                    || first.sorts[firstRow + row] == Cells.ABSENT) {
                return row;
            }
        }
        return rows;
    }

    private int findSeparators(int from, int wanted) {
        int[] found = separators;
        found[0] = from - 1;
        int count = 0;
        long wasQuoted = 0;
        long startsCell = 1;
        int last = (int) Math.min(end, (long) from + longestRecord) - STEP;
        for (int at = from; at <= last && count < wanted; at += STEP) {
            long marks = 0;
            long quotes = 0;
            for (int offset = 0; offset < STEP; offset += Long.BYTES) {
                long word = LittleEndian.getLong(data, at + offset);
                marks |= Words.gatherHighBits(Words.allEqual(word, Words.repeat(delimiter))
                                | Words.allEqual(word, Words.repeat('\n')))
                        << offset;
                quotes |= Words.gatherHighBits(Words.allEqual(word, Words.repeat(quote))) << offset;
            }
            long quoted = runningParity(quotes) ^ wasQuoted;
            marks &= ~quoted;
            // A quote that opens anywhere but at a cell's start is doubled, or is plain text.
            long strays = quotes & quoted & ~(marks << 1 | startsCell);
            wasQuoted = quoted >> 63;
            startsCell = marks >>> 63;
            for (marks &= Long.lowestOneBit(strays) - 1; marks != 0; marks &= marks - 1) {
                found[++count] = at + Long.numberOfTrailingZeros(marks);
            }
            if (strays != 0) {
                break;
            }
        }
        return count;
    }

    /** Each bit tells whether an odd number of those up to it are set. */
    private static long runningParity(long bits) {
        long parity = bits ^ bits << 1;
        parity ^= parity << 2;
        parity ^= parity << 4;
        parity ^= parity << 8;
        parity ^= parity << 16;
        return parity ^ parity << 32;
    }

    /** Returns how many of the rows have an ordinary cell in this column. */
    private int fill(int column, int firstRow, int rows) {
        int width = columns.length;
        boolean isLast = column == width - 1;
        byte separator = isLast ? (byte) '\n' : delimiter;
        byte[] sorts = columns[column].sorts;
        int[] starts = columns[column].starts;
        int[] ends = columns[column].ends;
        for (int row = 0, cell = column; row < rows; row++, cell += width) {
            int start = separators[cell] + 1;
            int stop = separators[cell + 1];
            if (data[stop] != separator) {
                return row;
            }
            while (isLast && stop > start && data[stop - 1] == '\r') {
                stop--;
            }
            int quotes = data[start] == quote ? 1 : 0;
            if (quotes != 0 && data[stop - 1] != quote) {
                return row;
            }
            // Absent, bare and quoted are 0, 1 and 2.
            sorts[firstRow + row] = (byte) (((start - stop) >>> 31) + quotes);
            starts[firstRow + row] = start + quotes;
            ends[firstRow + row] = stop - quotes;
        }
        return rows;
    }
}
