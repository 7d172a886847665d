package io.sluice.reader.csv.internal;

import io.sluice.support.text.TextChunk;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** The first records of a file, as one dialect would read them. Cells are Latin-1, since the encoding is not yet known. */
final class Preview {
    private static final int MOST_RECORDS = 120;
    private static final int MOST_TITLE_LINES = 60;
    private static final Pattern VALUE = Pattern.compile("[-+]?[0-9][0-9.,:/ TZeE+-]*|(?i:true|false)");

    /** One record, and the offset after it. */
    record Line(List<String> cells, int end, boolean hasFlaw) {
        int width() {
            return cells.size();
        }

        long filled() {
            return cells.stream().filter(cell -> !cell.isBlank()).count();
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
                    .filter(cell -> VALUE.matcher(cell.strip()).matches())
                    .count();
        }

        /** Whether it could name columns: years may, but other values are data. */
        boolean hasOnlyNames() {
            long years = cells.stream()
                    .skip(1)
                    .filter(cell -> cell.strip().matches("(19|20)[0-9]{2}"))
                    .count();
            return values() == 0 || (values() == years && years > 1);
        }

        boolean isComment() {
            return cells.get(0).startsWith("#");
        }
    }

    final Dialect dialect;
    private final List<Line> lines = new ArrayList<>();
    private final int header;

    /**
     * Reads the start of a file.
     *
     * @param isWhole whether the text ends where the file does, so that its last record is not cut
     * @param looksForTitle whether lines above the header are to be found
     */
    Preview(TextChunk head, boolean isWhole, Dialect dialect, boolean looksForTitle) {
        this.dialect = dialect;
        CellCursor cursor = new CellCursor(head, dialect);
        int filled = 0;
        while (cursor.hasMore() && filled < MOST_RECORDS) {
            List<String> cells = new ArrayList<>();
            cursor.flaw = CellCursor.Flaw.NONE;
            do {
                cursor.advance();
                cells.add(cursor.latin1());
            } while (!cursor.endsRecord);
            Line line = new Line(
                    cells,
                    Math.min(cursor.position, head.end()),
                    cursor.flaw.compareTo(CellCursor.Flaw.TEXT_AFTER_QUOTES) > 0);
            // In a file of carriage returns, the line feed after one is no line of its own.
            boolean isStrayFeed =
                    dialect.lineEnd() == '\r' && line.filled() == 0 && head.data()[cursor.position - 1] == '\n';
            if ((isWhole || !cursor.ranOut()) && !isStrayFeed) {
                lines.add(line);
                filled += line.filled() > 0 ? 1 : 0;
            }
        }
        header = looksForTitle ? findHeader() : firstFilled(0);
    }

    private int firstFilled(int from) {
        return IntStream.range(from, lines.size())
                .filter(index -> lines.get(index).filled() > 0)
                .findFirst()
                .orElse(lines.size());
    }

    /** The first row that is not blank, unless what is above a later one is clearly a title. */
    private int findHeader() {
        int first = firstFilled(0);
        boolean isWidest = first < lines.size()
                && lines.stream()
                        .allMatch(line -> line.usedWidth() <= lines.get(first).filled());
        if (isWidest && !lines.get(first).isComment()) {
            return first;
        }
        for (int index = firstFilled(first + 1);
                index < Math.min(lines.size(), MOST_TITLE_LINES);
                index = firstFilled(index + 1)) {
            if (isTitle(first, index)) {
                return index;
            }
        }
        return first;
    }

    private boolean isTitle(int first, int candidate) {
        Line names = lines.get(candidate);
        List<Line> above = lines.subList(first, candidate);
        List<Line> below = rowsAfter(candidate);
        boolean isHeader =
                names.filled() >= Math.max(2, names.usedWidth() - 1) && !names.isComment() && !names.hasFlaw();
        if (!isHeader
                || below.isEmpty()
                || 2
                                * below.stream()
                                        .filter(row -> row.width() == names.width())
                                        .count()
                        <= below.size()) {
            return false;
        }
        boolean isSetApart = lines.get(candidate - 1).filled() == 0;
        if (above.stream().allMatch(line -> line.isComment() || line.filled() == 0)
                && (above.get(0).width() != names.width() || above.get(0).filled() == 1)) {
            return names.values() == 0;
        }
        if (isSetApart) {
            // Years may name columns, but a row that is mostly values is data.
            boolean isNarrower = above.get(0).filled() < names.filled()
                    && above.stream().allMatch(line -> line.filled() <= names.filled());
            return isNarrower
                    && (names.values() == 0
                            || (above.get(0).filled() == 1 && above.size() <= 3 && names.values() < names.filled()));
        }
        boolean standsOut = below.stream().anyMatch(row -> row.values() > 0)
                || (names.filled() > 2
                        && above.get(0).filled() == 1
                        && !names.cells().get(1).startsWith(" "));
        boolean isKeysAndValues = names.usedWidth() > 3
                && above.get(0).width() < names.width() - 1
                && above.stream().allMatch(line -> line.usedWidth() <= 2);
        return names.hasOnlyNames()
                && standsOut
                && (isKeysAndValues || above.stream().allMatch(line -> line.usedWidth() <= 1));
    }

    private List<Line> rowsAfter(int index) {
        return lines.subList(Math.min(index + 1, lines.size()), lines.size()).stream()
                .filter(line -> line.filled() > 0)
                .toList();
    }

    Optional<Line> header() {
        return header < lines.size() ? Optional.of(lines.get(header)) : Optional.empty();
    }

    List<Line> rows() {
        return rowsAfter(header);
    }

    /** The offset at which the header starts. */
    int headerStart() {
        return header == 0 ? 0 : lines.get(header - 1).end();
    }

    boolean hasTitle() {
        return header > firstFilled(0);
    }

    /** Whether the first row has words where the rows below it have values, as a second header or a row of units does. */
    boolean hasSecondHeader() {
        List<Line> rows = rows();
        return rows.size() > 2
                && rows.get(0).values() == 0
                && rows.stream().skip(1).allMatch(row -> row.values() > 1);
    }

    /** The share of rows that are as wide as the header, or -1 if that has only one cell. */
    double fit() {
        int width = header().map(Line::width).orElse(0);
        long alike = rows().stream()
                .filter(row -> row.width() == width && !row.hasFlaw())
                .count();
        return width < 2 ? -1 : (alike + (hasTitle() ? 0.9 : 1.0)) / (rows().size() + 1);
    }

    /** The share of cells that are numbers, dates or booleans. */
    double valueShare() {
        return rows().stream()
                .mapToDouble(row -> (double) row.values() / row.width())
                .average()
                .orElse(0);
    }

    /** Whether a space follows every delimiter of the header and of the rows. */
    boolean hasSpaceAfterDelimiters() {
        Predicate<Line> isSpaced =
                line -> line.cells().stream().skip(1).allMatch(cell -> cell.isEmpty() || cell.startsWith(" "));
        boolean headerIs =
                header().filter(line -> line.filled() > 1).filter(isSpaced).isPresent();
        return headerIs
                && dialect.delimiter() != ' '
                && 10 * rows().stream().filter(isSpaced).count() >= 9L * rows().size();
    }
}
