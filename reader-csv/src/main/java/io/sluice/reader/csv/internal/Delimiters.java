package io.sluice.reader.csv.internal;

import io.sluice.DataException;
import io.sluice.reader.csv.internal.Dialect.Spacing;
import io.sluice.spi.Messages;
import io.sluice.support.bytes.Words;
import io.sluice.support.text.CellKind;
import io.sluice.support.text.TextChunk;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Chooses what parts a file's cells, by reading its head with each candidate. */
final class Delimiters {
    private static final Pattern TAB_NAME = Pattern.compile(".*\\.(tsv|tab)(\\.\\w+)?");
    private static final Pattern DELIMITED_NAME = Pattern.compile(".*\\.(csv|tsv|tab)(\\.\\w+)?");
    private static final Pattern GROUPED_NUMBER = Pattern.compile("-?[0-9]{1,3}( [0-9]{3})+");

    private final TextChunk head;
    private final boolean isWhole;
    private final int lineEnd;
    private final CsvSettings settings;

    Delimiters(TextChunk head, boolean isWhole, int lineEnd, CsvSettings settings) {
        this.head = head;
        this.isWhole = isWhole;
        this.lineEnd = lineEnd;
        this.settings = settings;
    }

    Preview stated(char delimiter) {
        Preview preview = previewOf(delimiter);
        Preview aligned = delimiter == ' ' ? previewOf(' ', Spacing.RUNS) : preview;
        return aligned.fit() > preview.fit() ? aligned : preview;
    }

    Preview detect(String location) {
        String name = location.toLowerCase(Locale.ROOT);
        boolean isNamedForTabs = TAB_NAME.matcher(name).matches();
        List<Preview> previews = new ArrayList<>();
        // The first is the one for a file of a single column.
        for (char delimiter : (isNamedForTabs ? "\t,;|" : ",\t;|").toCharArray()) {
            if (previews.isEmpty() || (delimiter != settings.quoteByte() && occurs(delimiter))) {
                previews.add(previewOf(delimiter));
            }
        }
        double bestFit = previews.stream().mapToDouble(Preview::fit).max().orElseThrow();
        if (bestFit < 0.5 && occurs(' ')) {
            Preview spaced = spaced();
            if (hasColumns(spaced, DELIMITED_NAME.matcher(name).matches())) {
                return spaced;
            }
        }
        List<Preview> best =
                previews.stream().filter(preview -> preview.fit() == bestFit).toList();
        return best.size() == 1
                        || bestFit < 0
                        || (isNamedForTabs && best.get(0).dialect.delimiter() == '\t')
                ? best.get(0)
                : choose(best);
    }

    /** Two spaces in a row are one delimiter, unless the rows show that they hold an empty cell between them. */
    private Preview spaced() {
        Preview runs = previewOf(' ', Spacing.RUNS);
        Preview single = previewOf(' ', Spacing.NONE);
        return single.fit() == 1 && runs.fit() < 1 ? single : runs;
    }

    /**
     * Of those that fit equally, the one between the quotes of the first line wins; then the one that gives more values;
     * then a tab; then one that prose would not have.
     */
    private static Preview choose(List<Preview> fitting) {
        Comparator<Preview> order = Comparator.comparing(Preview::startsAllQuoted)
                .thenComparingDouble(Preview::valueShare)
                .thenComparing(preview -> preview.dialect.delimiter() == '\t')
                .thenComparing(preview -> !preview.dialect.skipsSpaces());
        List<Preview> ranked = fitting.stream().sorted(order.reversed()).toList();
        if (order.compare(ranked.get(0), ranked.get(1)) == 0) {
            throw new DataException("both " + nameOf(ranked.get(0)) + " and " + nameOf(ranked.get(1))
                    + " could part its cells; choose with delimiter");
        }
        return ranked.get(0);
    }

    private static String nameOf(Preview preview) {
        return Messages.quote(Character.toString(preview.dialect.delimiter()));
    }

    /** Spaces part columns only where numbers show it, since one column of text has them too. */
    private static boolean hasColumns(Preview spaced, boolean isNamedForDelimiters) {
        List<Line> rows = spaced.rows();
        if (spaced.fit() < 0.5 || rows.isEmpty()) {
            return false;
        }
        Line first = spaced.header().orElse(rows.get(0));
        if (first.isAllQuoted()) {
            return true;
        }
        long numberColumns = IntStream.range(0, spaced.width())
                .filter(column -> rows.stream().anyMatch(row -> CellKind.of(row.cell(column)) == CellKind.NUMBER)
                        && rows.stream().noneMatch(row -> CellKind.of(row.cell(column)) == CellKind.WORD))
                .count();
        boolean isRegular = spaced.fit() > 0.8;
        if (!isNamedForDelimiters || spaced.hasComments()) {
            return numberColumns >= (isRegular ? 1 : 2);
        }
        return numberColumns >= 2
                && !rows.stream().map(row -> String.join(" ", row.cells())).allMatch(GROUPED_NUMBER.asMatchPredicate());
    }

    private boolean occurs(char delimiter) {
        return Words.indexOf(head.data(), head.start(), head.end(), delimiter) >= 0;
    }

    private Preview previewOf(char delimiter) {
        Preview preview = previewOf(delimiter, Spacing.NONE);
        return preview.hasSpaceAfterDelimiters() ? previewOf(delimiter, Spacing.AFTER_DELIMITER) : preview;
    }

    private Preview previewOf(char delimiter, Spacing spacing) {
        Dialect standard = new Dialect((byte) delimiter, settings.quoteByte(), lineEnd, spacing, false);
        return new Preview(head, isWhole, new QuoteStyles(standard, settings).judge(head, isWhole), settings);
    }
}
