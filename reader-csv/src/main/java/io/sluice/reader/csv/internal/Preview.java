package io.sluice.reader.csv.internal;

import io.sluice.reader.csv.internal.FirstRow.Role;
import io.sluice.support.text.CellKind;
import io.sluice.support.text.TextChunk;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The first records of a file as one dialect would read them: comments, a title, the header, and rows. */
final class Preview {
    static final int MOST_RECORDS = 120;

    final Dialect dialect;

    /** Between spaces a comment may fit the table by chance. Its sign gives it away if the first column is of values. */
    final boolean isLoneSignComment;

    private final CsvSettings settings;
    private final List<Line> lines;

    /** Where the comments end, and where the table starts after any title. */
    private final int commentsEnd;

    private final int top;

    /** The lines of the table, without blank ones and comments. */
    private final List<Line> table;

    private final @Nullable Line commentNames;
    private final boolean hasRowNames;
    private @Nullable Role role;

    /** @param isWhole whether the text ends where the file does, so that its last record is not cut */
    Preview(TextChunk head, boolean isWhole, Dialect dialect, CsvSettings settings) {
        this.dialect = dialect;
        this.settings = settings;
        lines = Line.read(head, isWhole, dialect, MOST_RECORDS);
        int first = firstFilled(0);
        boolean detects = settings.skipRows() == null;
        Comments comments = detects
                        && settings.hasComments()
                        && first < lines.size()
                        && lines.get(first).startsWithHash()
                ? new Comments(head, dialect, lines)
                : null;
        int afterComments = comments == null ? first : comments.end();
        int lastComment = IntStream.range(0, afterComments)
                .filter(index -> !lines.get(index).isBlank())
                .max()
                .orElse(-1);
        commentsEnd = lastComment + 1;
        boolean mayHaveTitle = detects
                && !Boolean.FALSE.equals(settings.header())
                && dialect.spacing() != Dialect.Spacing.RUNS
                && afterComments < lines.size();
        top = afterComments + (mayHaveTitle ? Titles.countIn(lines.subList(afterComments, lines.size())) : 0);
        isLoneSignComment = dialect.delimiter() == ' '
                && lines.stream()
                        .skip(top + 1L)
                        .noneMatch(line -> !line.startsWithHash() && CellKind.of(line.cell(0)) == CellKind.WORD);
        table = lines.subList(top, lines.size()).stream()
                .filter(line -> !line.isBlank() && !isComment(line))
                .limit(MOST_RECORDS)
                .toList();
        commentNames = comments == null || lastComment < 0 || hasTitle()
                ? null
                : comments.namesIn(lines.get(lastComment)).orElse(null);
        hasRowNames = settings.rowNames() != null ? settings.rowNames() : mayHaveRowNames() && areRowNamesPlain();
    }

    private int firstFilled(int from) {
        return IntStream.range(from, lines.size())
                .filter(index -> !lines.get(index).isBlank())
                .findFirst()
                .orElse(lines.size());
    }

    private boolean isComment(Line line) {
        boolean isLoneSign = isLoneSignComment && line.cell(0).equals("#");
        return settings.hasComments()
                && line.startsWithHash()
                && line.start() > lines.get(top).start()
                && (line.width() != lines.get(top).width() || isLoneSign);
    }

    private List<Line> belowTop() {
        return table.subList(Math.min(1, table.size()), table.size());
    }

    /** R's {@code write.table} gives the column of row names no name, so that each row is wider than the header. */
    private boolean mayHaveRowNames() {
        List<Line> rows = belowTop();
        return !rows.isEmpty()
                && !Boolean.FALSE.equals(settings.header())
                && rows.stream()
                        .allMatch(row -> row.width() == table.get(0).width() + 1
                                && !row.cell(0).isEmpty())
                && rows.stream().anyMatch(row -> row.usedWidth() == row.width())
                && rows.stream().map(row -> row.cell(0)).distinct().count() == rows.size();
    }

    /** Otherwise each row may as well hold a stray delimiter, as in {@code Doe, Jo} or {@code 2,50}. */
    private boolean areRowNamesPlain() {
        Line names = table.get(0);
        List<Line> rows = belowTop();
        if (names.isAllQuoted() && rows.stream().allMatch(row -> row.quoted().get(0))) {
            return true;
        }
        boolean hasOnlyValues = rows.stream()
                .allMatch(row -> IntStream.range(1, row.width())
                        .noneMatch(column -> CellKind.of(row.cell(column)) == CellKind.WORD));
        boolean hasPoints =
                rows.stream().anyMatch(row -> row.cell(row.width() - 1).contains("."))
                        && rows.stream().anyMatch(row -> row.cell(1).contains("."));
        return names.width() > 1
                && names.values() == 0
                && (dialect.delimiter() == '\t' || (hasOnlyValues && (dialect.delimiter() != ',' || hasPoints)));
    }

    /** What the first line of the table is by its looks. */
    private Role role() {
        if (role == null) {
            role = table.isEmpty() ? Role.DATA : hasRowNames ? Role.NAMES : FirstRow.roleOf(table.get(0), belowTop());
        }
        return role;
    }

    private boolean isNamedByComment() {
        return commentNames != null
                && !Boolean.FALSE.equals(settings.header())
                && (role() == Role.DATA || role() == Role.UNCLEAR);
    }

    private boolean startsWithHeader() {
        Boolean stated = settings.header();
        return !table.isEmpty() && !isNamedByComment() && (stated != null ? stated : role() != Role.DATA);
    }

    /** What names the columns, if anything does. */
    Optional<Line> header() {
        return Optional.ofNullable(isNamedByComment() ? commentNames : startsWithHeader() ? table.get(0) : null);
    }

    List<Line> rows() {
        return startsWithHeader() ? belowTop() : table;
    }

    /** How many lines the table has here, its header among them. */
    int size() {
        return table.size();
    }

    int width() {
        return table.isEmpty() ? 0 : table.get(0).width();
    }

    /** The offset of the first row. With no header above them, blank lines may be rows. */
    int rowsStart() {
        if (startsWithHeader() || hasTitle()) {
            return startsWithHeader() ? table.get(0).end() : table.get(0).start();
        }
        return commentsEnd == 0 ? 0 : lines.get(commentsEnd - 1).end();
    }

    boolean startsAllQuoted() {
        return !table.isEmpty() && table.get(0).isAllQuoted();
    }

    boolean hasRowNames() {
        return hasRowNames && header().isPresent();
    }

    boolean hasComments() {
        return commentsEnd > 0;
    }

    boolean hasTitle() {
        return top > firstFilled(commentsEnd);
    }

    boolean opensCodeBlock() {
        return lines.subList(0, top).stream().anyMatch(line -> line.cell(0).startsWith("```"));
    }

    /** Why these lines have two readings, and which option chooses. */
    Optional<String> ambiguity() {
        if (hasTitle() && Titles.isTable(lines.subList(commentsEnd, top))) {
            return Optional.of(
                    "the lines above this one may be a title or another table; to leave them out, count them in skipRows");
        }
        if (settings.rowNames() == null
                && !hasRowNames
                && width() > 1
                && belowTop().size() > 1
                && mayHaveRowNames()) {
            return Optional.of(
                    "every row has one more field than this header; set rowNames=true if each starts with its name, as R writes, or else quote the values that hold the delimiter");
        }
        if (settings.header() != null || isNamedByComment()) {
            return Optional.empty();
        }
        if (role() == Role.UNCLEAR) {
            return Optional.of("this line may name the columns or be a row of data; set header=true or header=false");
        }
        boolean mayBeNamedTwice = commentNames != null
                && role() == Role.WORDS
                && width() > 1
                && commentNames.cells().stream().noneMatch(cell -> cell.startsWith(" "));
        return mayBeNamedTwice
                ? Optional.of(
                        "this line or the comment above it may name the columns; set header=true for this one, or count the lines above the comment in skipRows")
                : Optional.empty();
    }

    /** The offset of the table's first line. */
    int tableStart() {
        return table.isEmpty() ? 0 : table.get(0).start();
    }

    /** Whether the first row has words where the rows below it have values, as a second header or a row of units does. */
    boolean hasSecondHeader() {
        List<Line> rows = rows();
        return rows.size() > 2
                && rows.get(0).values() == 0
                && rows.stream().skip(1).allMatch(row -> row.values() > 1);
    }

    /** The share of rows that are as wide as the first line, or -1 if there is only one column. */
    double fit() {
        int width = width() + (hasRowNames ? 1 : 0);
        long alike = belowTop().stream()
                .filter(row -> row.width() == width && !row.hasFlaw())
                .count();
        return width < 2 ? -1 : (alike + (hasTitle() || hasRowNames ? 0.9 : 1.0)) / table.size();
    }

    /** The share of cells that are numbers, dates or booleans. */
    double valueShare() {
        return table.stream()
                .mapToDouble(row -> (double) row.values() / row.width())
                .average()
                .orElse(0);
    }

    /** Whether a space follows every delimiter of the first line and of the rows. */
    boolean hasSpaceAfterDelimiters() {
        Predicate<Line> isSpaced = line -> IntStream.range(1, line.width())
                .allMatch(column -> line.quoted().get(column)
                        || line.cells().get(column).isEmpty()
                        || line.cells().get(column).startsWith(" "));
        return dialect.delimiter() != ' '
                && !table.isEmpty()
                && isSpaced.test(table.get(0))
                && IntStream.range(1, width())
                        .anyMatch(column -> !table.get(0).quoted().get(column)
                                && table.get(0).cells().get(column).startsWith(" "))
                && 10 * belowTop().stream().filter(isSpaced).count()
                        >= 9L * belowTop().size();
    }
}
