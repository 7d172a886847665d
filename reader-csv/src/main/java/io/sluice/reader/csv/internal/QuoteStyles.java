package io.sluice.reader.csv.internal;

import io.sluice.reader.csv.CsvOptions;
import io.sluice.reader.csv.internal.CellCursor.Flaw;
import io.sluice.support.bytes.Words;
import io.sluice.support.text.CellKind;
import io.sluice.support.text.TextChunk;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Judges from some records how their writer treats quotes: doubled as in RFC 4180, after a backslash as by Spark and R,
 * or as ordinary text as in most corpora of tabs, bars or spaces. A verdict is empty if these records do not show it.
 */
final class QuoteStyles {
    /** So many well-formed quoted cells with no stray quote among them are no accident. */
    private static final int CONVINCING_CELLS = 200;

    final Dialect standard;
    final Dialect literal;

    private final Dialect backslashed;
    private final CsvSettings settings;

    QuoteStyles(Dialect standard, CsvSettings settings) {
        this.standard = standard;
        this.settings = settings;
        literal = standard.withoutQuotes();
        backslashed = standard.withBackslashes();
    }

    /** The dialect that some text shows by itself. */
    Dialect judge(TextChunk text, boolean isWhole) {
        if (!hasQuote(text.data(), text.start(), text.end())) {
            return standard;
        }
        return choose(
                text.data(),
                text.start(),
                text.end(),
                () -> areLiteral(text, isWhole).orElse(false),
                () -> areBackslashed(text, isWhole).orElse(false));
    }

    /** The dialect for some bytes that hold a quote. A verdict is asked for only if it makes a difference to them. */
    Dialect choose(byte[] data, int from, int to, BooleanSupplier areLiteral, BooleanSupplier areBackslashed) {
        boolean mayBeLiteral =
                settings.quote() == null && settings.escape() == null && "\t| ".indexOf(standard.delimiter()) >= 0;
        if (mayBeLiteral && areLiteral.getAsBoolean()) {
            return literal;
        }
        CsvOptions.Escape escape = settings.escape();
        boolean escapes = escape != CsvOptions.Escape.DOUBLED
                && hasEscape(data, from, to, (byte) '\\')
                && (escape != null || areBackslashed.getAsBoolean());
        return escapes ? backslashed : standard;
    }

    boolean hasQuote(byte[] data, int from, int to) {
        return standard.quote() != -1 && Words.indexOf(data, from, to, standard.quote()) >= 0;
    }

    /** Whether a backslash comes before a quote or another byte. */
    private boolean hasEscape(byte[] data, int from, int to, byte other) {
        for (int at = Words.indexOf(data, from, to, '\\'); at >= 0; at = Words.indexOf(data, at + 1, to, '\\')) {
            if (at + 1 < to && (data[at + 1] == standard.quote() || data[at + 1] == other)) {
                return true;
            }
        }
        return false;
    }

    Optional<Boolean> areBackslashed(TextChunk text, boolean isWhole) {
        List<Line> doubled = linesOf(text, isWhole, standard);
        if (hasEscape(text.data(), text.start(), text.end(), standard.quote())) {
            long gain = faultsIn(doubled) - faultsIn(linesOf(text, isWhole, backslashed));
            if (gain != 0) {
                return Optional.of(gain > 0);
            }
        }
        return doubled.stream().anyMatch(Line::hasEscapes) ? Optional.of(false) : Optional.empty();
    }

    Optional<Boolean> areLiteral(TextChunk text, boolean isWhole) {
        boolean escapes = hasEscape(text.data(), text.start(), text.end(), standard.quote())
                && areBackslashed(text, isWhole).orElse(false);
        List<Line> quoted = linesOf(text, isWhole, escapes ? backslashed : standard);
        List<Line> plain = linesOf(text, isWhole, literal);
        int width = Line.usualWidth(quoted);
        List<Line> rows = quoted.stream().filter(line -> line.width() == width).toList();
        long gain = faultsIn(quoted) - faultsIn(plain);
        if (gain < 0 || isQuotedByRule(rows) || (gain == 0 && hasQuotedColumn(rows))) {
            return Optional.of(false);
        }
        // Each line is a whole row, so quotes that join lines would swallow rows.
        boolean joinsRows = width > 1 && quoted.size() + (isWhole ? 0 : 1) < plain.size();
        boolean escapesQuotes = rows.stream().anyMatch(row -> row.hasEscapes() && !(joinsRows && spansLines(row)));
        if (gain > 0 || escapesQuotes) {
            return Optional.of(gain > 0);
        }
        if (joinsRows || rows.stream().anyMatch(this::hasBareQuote) || quotesWithoutCause(rows)) {
            return Optional.of(true);
        }
        int quotedCells =
                rows.stream().mapToInt(row -> row.quoted().cardinality()).sum();
        return quotedCells >= CONVINCING_CELLS ? Optional.of(false) : Optional.empty();
    }

    /** Whether all of the first line is quoted, or all of some column below it. */
    private static boolean isQuotedByRule(List<Line> rows) {
        if (rows.isEmpty()) {
            return false;
        }
        Line first = rows.get(0);
        List<Line> below = rows.subList(1, rows.size());
        return (first.width() > 1 && first.isAllQuoted())
                || (below.size() > 2
                        && IntStream.range(0, first.width())
                                .anyMatch(column -> below.stream()
                                        .allMatch(row -> row.quoted().get(column))));
    }

    /** Whether the only column has a quoted name, or some column is quoted from its name down, but for nulls and that name. */
    private static boolean hasQuotedColumn(List<Line> rows) {
        if (rows.isEmpty()) {
            return false;
        }
        Line first = rows.get(0);
        return first.quoted().stream()
                .anyMatch(column -> first.width() == 1
                        || rows.stream()
                                .filter(row -> !row.quoted().get(column))
                                .map(row -> row.cell(column))
                                .allMatch(cell -> cell.isEmpty() || cell.equals(first.cell(column))));
    }

    private boolean spansLines(Line row) {
        return row.cells().stream().anyMatch(cell -> cell.indexOf(standard.lineEnd()) >= 0);
    }

    /** Whether words are quoted only where others like them are not. Some writers quote any comma, or any space. */
    private static boolean quotesWithoutCause(List<Line> rows) {
        List<Line> below = rows.subList(Math.min(1, rows.size()), rows.size());
        boolean hasQuoted = false;
        for (int column = 0; !below.isEmpty() && column < below.get(0).width(); column++) {
            List<String> quoted = new ArrayList<>();
            List<String> bare = new ArrayList<>();
            for (Line row : below) {
                (row.quoted().get(column) ? quoted : bare).add(row.cells().get(column));
            }
            hasQuoted |= !quoted.isEmpty();
            bare.removeIf(cell -> CellKind.of(cell) != CellKind.WORD);
            boolean hasCause = quoted.stream().anyMatch(cell -> CellKind.of(cell) != CellKind.WORD)
                    || (bare.isEmpty() && !quoted.isEmpty())
                    || Stream.of(",", " ", "\n", "\r").anyMatch(mark -> holds(quoted, mark) && !holds(bare, mark));
            if (hasCause) {
                return false;
            }
        }
        return hasQuoted;
    }

    private static boolean holds(List<String> cells, String mark) {
        return cells.stream().anyMatch(cell -> cell.contains(mark));
    }

    /** A writer that quotes would have quoted a cell that holds a quote. */
    private boolean hasBareQuote(Line row) {
        return IntStream.range(0, row.width())
                .anyMatch(
                        column -> !row.quoted().get(column) && row.cell(column).indexOf(standard.quote()) >= 0);
    }

    private static List<Line> linesOf(TextChunk text, boolean isWhole, Dialect dialect) {
        return Line.read(text, isWhole, dialect, Integer.MAX_VALUE).stream()
                .filter(line -> !line.isBlank() && !(line.startsWithHash() && line.width() == 1))
                .toList();
    }

    private static long faultsIn(List<Line> lines) {
        int width = Line.usualWidth(lines);
        return lines.stream()
                .filter(line -> line.width() != width || line.flaw() != Flaw.NONE)
                .count();
    }
}
