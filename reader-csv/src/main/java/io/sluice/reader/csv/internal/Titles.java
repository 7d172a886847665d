package io.sluice.reader.csv.internal;

import io.sluice.reader.csv.internal.FirstRow.Role;
import java.util.List;
import java.util.stream.IntStream;

/** Finds the title or export details that a spreadsheet or an instrument puts above a header. */
final class Titles {
    private static final int MOST_TITLE_LINES = 60;

    private Titles() {}

    /** How many of some lines, the first of which is not blank, are clearly a title. */
    static int countIn(List<Line> lines) {
        long filled = lines.get(0).filled();
        if (lines.stream().allMatch(line -> line.usedWidth() <= filled)) {
            return 0;
        }
        return IntStream.range(1, Math.min(lines.size(), MOST_TITLE_LINES))
                .filter(index -> isTitle(
                        lines.subList(0, index), lines.get(index), filledOf(lines.subList(index + 1, lines.size()))))
                .findFirst()
                .orElse(0);
    }

    /** Whether what was taken for a title may as well be a table of its own, whose rows must not be left out. */
    static boolean isTable(List<Line> title) {
        List<Line> lines = filledOf(title);
        for (int top = 0; top + 2 < lines.size(); top++) {
            Line names = lines.get(top);
            List<Line> rows = lines.subList(top + 1, lines.size());
            boolean isRegular =
                    !names.cell(0).endsWith(":") && rows.stream().allMatch(row -> row.usedWidth() == names.usedWidth());
            if (isRegular && (names.usedWidth() > 2 || FirstRow.roleOf(names, rows) == Role.NAMES)) {
                return true;
            }
        }
        return false;
    }

    private static List<Line> filledOf(List<Line> lines) {
        return lines.stream().filter(line -> !line.isBlank()).toList();
    }

    private static boolean isTitle(List<Line> above, Line names, List<Line> below) {
        long asWide = below.stream().filter(row -> row.width() == names.width()).count();
        if (names.filled() < Math.max(2, names.usedWidth() - 1)
                || names.startsWithHash()
                || names.hasFlaw()
                || 2 * asWide <= below.size()) {
            return false;
        }
        Line first = above.get(0);
        Role role = FirstRow.roleOf(names, below);
        // A line as wide as the rows may be one of them, with few cells filled.
        if (first.width() >= names.width()
                && (role == Role.DATA || role == Role.UNCLEAR || first.values() == first.filled())) {
            return false;
        }
        if (above.get(above.size() - 1).isBlank()) {
            boolean isNarrower =
                    first.filled() < names.filled() && above.stream().allMatch(line -> line.filled() <= names.filled());
            // Under one word, 1,5 may be a number.
            boolean isHeading = first.filled() == 1
                    && first.values() == 0
                    && above.size() <= 3
                    && (names.width() > 2 || names.values() < names.filled());
            return isNarrower && (names.values() == 0 || isHeading);
        }
        boolean standsOut = role == Role.NAMES
                || (role == Role.WORDS
                        && (below.stream().anyMatch(row -> row.values() > 0)
                                || (names.filled() > 2
                                        && first.filled() == 1
                                        && !names.cells().get(1).startsWith(" "))));
        boolean isKeysAndValues = names.usedWidth() > 3
                && first.width() < names.width() - 1
                && above.stream().allMatch(line -> line.usedWidth() <= 2);
        return standsOut && (isKeysAndValues || above.stream().allMatch(line -> line.usedWidth() <= 1));
    }
}
