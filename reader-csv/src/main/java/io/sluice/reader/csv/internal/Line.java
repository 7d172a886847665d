package io.sluice.reader.csv.internal;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import io.sluice.reader.csv.internal.CellCursor.Flaw;
import io.sluice.support.text.CellKind;
import io.sluice.support.text.Cells;
import io.sluice.support.text.TextChunk;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * One record, read to learn how its file is laid out. Cells are Latin-1, which keeps every byte.
 *
 * @param end the offset after it
 * @param quoted which cells were in quotes
 */
record Line(List<String> cells, int start, int end, Flaw flaw, BitSet quoted, boolean hasEscapes) {
    /**
     * The first records of some text.
     *
     * @param isWhole whether the text ends where the file does, so that its last record is not cut
     * @param most how many are wanted that are neither blank nor start with {@code #}
     */
    static List<Line> read(TextChunk text, boolean isWhole, Dialect dialect, int most) {
        List<Line> lines = new ArrayList<>();
        CellCursor cursor = new CellCursor(text, dialect);
        for (int filled = 0; cursor.hasMore() && filled < most; ) {
            Line line = next(cursor, text);
            if (filled == 0 && line.startsWithHash() && line.flaw != Flaw.NONE) {
                // A comment's quotes need not be in pairs.
                cursor.position = line.start;
                CellCursor literal = new CellCursor(text, dialect.withoutQuotes());
                literal.position = line.start;
                line = next(literal, text);
                cursor.position = literal.position;
            }
            // In a file of carriage returns, the line feed after one is no line of its own.
            boolean isStrayFeed =
                    dialect.lineEnd() == '\r' && line.isBlank() && text.data()[cursor.position - 1] == '\n';
            if ((isWhole || !cursor.ranOut()) && !isStrayFeed) {
                lines.add(line);
                filled += line.isBlank() || line.startsWithHash() ? 0 : 1;
            }
        }
        return lines;
    }

    private static Line next(CellCursor cursor, TextChunk text) {
        List<String> cells = new ArrayList<>();
        BitSet quoted = new BitSet();
        boolean hasEscapes = false;
        int start = cursor.position;
        cursor.flaw = Flaw.NONE;
        do {
            cursor.advance();
            quoted.set(cells.size(), cursor.sort >= Cells.QUOTED);
            hasEscapes |= cursor.sort == Cells.ESCAPED;
            cells.add(cursor.latin1());
        } while (!cursor.endsRecord);
        return new Line(cells, start, Math.min(cursor.position, text.end()), cursor.flaw, quoted, hasEscapes);
    }

    /** The width that most of some lines have; of two, the greater. */
    static int usualWidth(List<Line> lines) {
        return lines.stream().collect(groupingBy(Line::width, counting())).entrySet().stream()
                .max(Map.Entry.<Integer, Long>comparingByValue().thenComparing(Map.Entry.comparingByKey()))
                .map(Map.Entry::getKey)
                .orElse(0);
    }

    int width() {
        return cells.size();
    }

    /** A cell without the spaces around it. One that the line lacks is empty. */
    String cell(int column) {
        return column < cells.size() ? cells.get(column).strip() : "";
    }

    long filled() {
        return cells.stream().filter(cell -> !cell.isBlank()).count();
    }

    boolean isBlank() {
        return usedWidth() == 0;
    }

    /** Its width without the blank cells at its end. */
    int usedWidth() {
        int width = cells.size();
        while (width > 0 && cells.get(width - 1).isBlank()) {
            width--;
        }
        return width;
    }

    long values() {
        return cells.stream()
                .filter(cell -> CellKind.of(cell.strip()).isValue())
                .count();
    }

    boolean isAllQuoted() {
        return quoted.cardinality() == width();
    }

    /** Whether some cell holds a word or a value without quotes. */
    boolean hasBareCell() {
        return IntStream.range(0, width())
                .anyMatch(column -> !quoted.get(column) && CellKind.of(cell(column)) != CellKind.MISSING);
    }

    boolean startsWithHash() {
        return cells.get(0).startsWith("#") && !quoted.get(0);
    }

    /** Whether its quotes may have swallowed other cells. */
    boolean hasFlaw() {
        return flaw.compareTo(Flaw.TEXT_AFTER_QUOTES) > 0;
    }
}
