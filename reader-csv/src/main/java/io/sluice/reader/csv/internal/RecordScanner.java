package io.sluice.reader.csv.internal;

import io.sluice.DataException;
import io.sluice.spi.BadRow;
import io.sluice.spi.Messages;
import io.sluice.spi.ReadContext;
import io.sluice.support.bytes.Utf8;
import io.sluice.support.text.Cells;
import io.sluice.support.text.Charsets;
import io.sluice.support.text.TextChunk;
import java.io.IOException;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Finds the cells of a chunk's records, and sorts out the records that are blank, comments, short or malformed.
 *
 * <p>See <a href="https://www.rfc-editor.org/rfc/rfc4180#section-2">RFC 4180, section 2</a>.
 */
final class RecordScanner {
    private final CsvFile file;
    private final TextChunk chunk;
    private final Dialect dialect;
    private final Padding padding;
    private final CellCursor cursor;
    private final Cells[] columns;
    private final PlainRecords plain;

    /** Records to judge one by one before trying for many again, and how many the last failure cost. */
    private int singlesLeft;

    private int lastSingles;
    private final Set<String> warned = new HashSet<>();
    private int[] recordStarts = new int[0];

    /** The next byte that is not UTF-8, or -1. */
    private int badByte;

    /** Of the record just scanned: its cells, and whether any past the header's width holds something. */
    private int width;

    private boolean overflows;

    RecordScanner(CsvFile file, Dialect dialect, TextChunk chunk, Cells[] columns) {
        this.file = file;
        this.chunk = chunk;
        this.columns = columns;
        this.dialect = dialect;
        badByte = Utf8.firstInvalid(chunk.data(), chunk.start(), chunk.end());
        padding = new Padding(chunk, dialect.delimiter());
        cursor = new CellCursor(chunk, dialect);
        plain = new PlainRecords(dialect, chunk, columns, file.settings.limits().recordBytes());
    }

    boolean hasMore() {
        return cursor.hasMore();
    }

    long lineOf(int row) {
        return chunk.lineAt(recordStarts[row]);
    }

    /** Fills the columns with the next rows, and returns how many. */
    int scan(ReadContext context) throws IOException {
        int wanted = context.rowsWanted();
        int rows = 0;
        while (rows < wanted && cursor.hasMore()) {
            if (singlesLeft == 0 && badByte < 0 && plain.stripeRows() > 0) {
                rows += scanStripe(rows, Math.min(wanted - rows, plain.stripeRows()));
                continue;
            }
            singlesLeft = Math.max(0, singlesLeft - 1);
            reserve(rows + 1);
            int start = cursor.position;
            recordStarts[rows] = start;
            boolean startsOddly = scanRecord(rows);
            boolean isPlain =
                    width == columns.length && cursor.flaw == CellCursor.Flaw.NONE && badByte < 0 && !startsOddly;
            if ((isPlain && cursor.position - start <= file.settings.limits().recordBytes())
                    || keepUnusual(rows, start, context)) {
                rows++;
            }
        }
        return rows;
    }

    private int scanStripe(int firstRow, int mostRows) {
        reserve(firstRow + mostRows);
        int rows = plain.scan(cursor.position, firstRow, mostRows);
        for (int row = 0; row < rows; row++) {
            recordStarts[firstRow + row] = plain.startOf(row);
        }
        cursor.position = plain.startOf(rows);
        if (rows < mostRows) {
            // Where unusual records are common, most of each stripe would be wasted.
            lastSingles = rows < mostRows / 2 ? 2 * lastSingles + 1 : 1;
            singlesLeft = lastSingles;
        }
        return rows;
    }

    private void reserve(int rows) {
        if (rows > recordStarts.length) {
            recordStarts = Arrays.copyOf(recordStarts, Math.max(rows, 2 * recordStarts.length));
            for (Cells column : columns) {
                column.reserve(recordStarts.length);
            }
        }
    }

    /** Returns whether the first cell starts as a blank one or a comment would. */
    private boolean scanRecord(int row) {
        int count = 0;
        overflows = false;
        do {
            cursor.advance();
            if (count < columns.length) {
                columns[count].set(row, cursor.sort, cursor.start, cursor.end);
            } else {
                overflows |= !isBlank(cursor.sort, cursor.start, cursor.end);
            }
            count++;
        } while (!cursor.endsRecord);
        width = count;
        return columns.length == 0
                || (chunk.data()[columns[0].starts[row]] & 0xFF) <= ' '
                || chunk.data()[columns[0].starts[row]] == '#'
                || columns[0].sorts[row] == Cells.ABSENT;
    }

    private boolean isBlank(byte sort, int start, int end) {
        int at = start;
        while (sort == Cells.BARE
                && at < end
                && (chunk.data()[at] == ' ' || chunk.data()[at] == '\t' || chunk.data()[at] == 0x1A)) {
            at++;
        }
        return sort == Cells.ABSENT || (sort == Cells.BARE && at == end);
    }

    private boolean isBlankRecord(int row) {
        for (int index = 0; index < Math.min(width, columns.length); index++) {
            if (!isBlank(columns[index].sorts[row], columns[index].starts[row], columns[index].ends[row])) {
                return false;
            }
        }
        return !overflows;
    }

    private boolean keepUnusual(int row, int start, ReadContext context) throws IOException {
        CellCursor.Flaw flaw = cursor.flaw;
        cursor.flaw = CellCursor.Flaw.NONE;
        checkWhole(flaw, start);
        boolean isBlank = isBlankRecord(row);
        if (isBlank ? !keepsBlank(start, context) : isLeftOut(row, start, flaw, context)) {
            return false;
        }
        String problem = isBlank ? null : problemOf(flaw);
        if (problem != null) {
            context.reject(
                    new BadRow(file.location(), chunk.lineAt(start), problem, chunk.text(start, cursor.position)));
            return false;
        }
        if (flaw == CellCursor.Flaw.TEXT_AFTER_QUOTES) {
            warn("some cells go on after their closing quote, and were read as they stand, quotes included", context);
        }
        if (width < file.namedWidth && !isBlank) {
            warn("some rows have fewer cells than the header, and were filled up with nulls", context);
        }
        for (int index = width; index < columns.length; index++) {
            columns[index].set(row, Cells.ABSENT, start, start);
        }
        return true;
    }

    /** An empty line is a row only where a row has no delimiter. */
    private boolean keepsBlank(int start, ReadContext context) throws IOException {
        Boolean skips = file.settings.skipsBlankRows();
        boolean isStrayFeed = dialect.lineEnd() == '\r' && chunk.data()[start] == '\n';
        boolean hasDelimiters = dialect.spacing() == Dialect.Spacing.RUNS
                ? chunk.text(start, cursor.position).length() == columns.length - 1
                : width > 1;
        if (columns.length == 0 || isStrayFeed || (columns.length > 1 && !hasDelimiters)) {
            return false;
        }
        if (skips != null) {
            return !skips;
        }
        String rows = columns.length == 1 ? "empty lines" : "rows of nothing but delimiters";
        boolean isPadding = padding.reaches(start);
        warn(
                isPadding
                        ? rows + " at the end were taken for padding; skipBlankRows=false keeps them"
                        : rows + " were read as rows of nulls; skipBlankRows=true drops them",
                context);
        return !isPadding;
    }

    private boolean isLeftOut(int row, int start, CellCursor.Flaw flaw, ReadContext context) {
        if (columns.length == 0 || columns[0].sorts[row] != Cells.BARE || (badByte >= 0 && badByte < cursor.position)) {
            return false;
        }
        if (file.opensCodeBlock && chunk.text(start, cursor.position).equals("```")) {
            warn("a line that closes a Markdown code block was left out", context);
            return true;
        }
        int sign = columns[0].starts[row];
        if (!file.settings.hasComments() || chunk.data()[sign] != '#') {
            return false;
        }
        String text = chunk.text(sign, cursor.position);
        // With a word right after its sign, a line of several cells is more likely a faulty row.
        boolean isRemark = text.length() == 1 || text.charAt(1) == ' ' || text.charAt(1) == '#';
        boolean fits = width >= file.namedWidth && width <= file.allowedWidth && !overflows;
        boolean isComment = fits ? isRemark && file.isLoneSignComment : isRemark || width == 1 || file.hasComments;
        if (!isComment || text.indexOf(dialect.lineEnd()) >= 0 || flaw == CellCursor.Flaw.MISMATCHED_QUOTES) {
            return false;
        }
        warn(Sniffer.COMMENTS_LEFT_OUT, context);
        return true;
    }

    /** These faults cannot be skipped, since nobody can tell how many rows they have swallowed. */
    private void checkWhole(CellCursor.Flaw flaw, int start) {
        try {
            if (flaw == CellCursor.Flaw.UNCLOSED_QUOTE) {
                throw new DataException(
                        "a quote is never closed; close it, fetch the file again if it is cut, or set quote=none");
            }
            file.settings.limits().checkRecord(cursor.position - start - 1L);
        } catch (DataException e) {
            throw e.at("line " + chunk.lineAt(start));
        }
    }

    private @Nullable String problemOf(CellCursor.Flaw flaw) {
        if (badByte >= 0 && badByte < cursor.position) {
            badByte = Utf8.firstInvalid(chunk.data(), Math.min(cursor.position, chunk.end()), chunk.end());
            return Charsets.NOT_UTF_8;
        }
        if (flaw == CellCursor.Flaw.MISMATCHED_QUOTES) {
            return "a quoted cell goes on after its closing quote; double any quote inside it, or set quote=none";
        }
        if (overflows || width > file.allowedWidth) {
            String delimiter = Messages.quote(Character.toString(dialect.delimiter()));
            return "expected " + columns.length + " fields, found " + width + "; quote any value that contains "
                    + delimiter + ", or set delimiter or skipRows";
        }
        if (width < file.namedWidth && dialect.spacing() == Dialect.Spacing.RUNS) {
            return "expected " + columns.length + " fields, found " + width
                    + ", and runs of spaces do not show which is missing; fill it in, or set delimiter";
        }
        boolean isCut = width < file.namedWidth && cursor.ranOut();
        return isCut
                ? "the last row has " + width + " of " + file.namedWidth
                        + " fields and no line end, so the file looks cut; fetch it again"
                : null;
    }

    private void warn(String message, ReadContext context) {
        if (warned.add(message)) {
            context.warn(message);
        }
    }
}
