package io.sluice.reader.csv.internal;

import io.sluice.support.text.CellKind;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Tells a header from a first row of data, by how each of its cells compares with those below. */
final class FirstRow {
    enum Role {
        /** It is unlike the rows below, as a word above numbers is. */
        NAMES,
        /** Words above words, which are names by custom. */
        WORDS,
        DATA,
        UNCLEAR
    }

    private static final Pattern INTEGER = Pattern.compile("-?[0-9]{1,9}");
    private static final Pattern YEAR = Pattern.compile("(1[89]|2[01])[0-9]{2}");
    private static final Pattern DIGIT_RUN = Pattern.compile("[0-9]+");
    private static final Pattern REFERENCE = Pattern.compile(String.join(
            "|",
            "[a-z][a-z0-9]*+://\\S++",
            "[^\\s@]++@[^\\s@.]++\\.\\S++",
            "#\\p{XDigit}{6}|\\p{XDigit}{8}[-\\p{XDigit}]{8,}+",
            "(?i)\\S+\\.(jpe?g|png|tiff?|bmp|webp|wav|flac|mp[34]|avi|np[yz])"));

    private final Line row;
    private final List<Line> below;

    private FirstRow(Line row, List<Line> below) {
        this.row = row;
        // Files that were joined end to end repeat their header.
        this.below =
                below.stream().filter(line -> !line.cells().equals(row.cells())).toList();
    }

    static Role roleOf(Line row, List<Line> below) {
        return isQuotedAsNames(row, below) ? Role.NAMES : new FirstRow(row, below).role();
    }

    /** A writer spells all rows by one rule, so a line that is quoted without need above bare cells is none of them. */
    private static boolean isQuotedAsNames(Line row, List<Line> below) {
        return row.isAllQuoted()
                && row.filled() == row.width()
                && row.cells().stream().anyMatch(CellKind::isOneWord)
                && below.stream().anyMatch(Line::hasBareCell);
    }

    private Role role() {
        boolean hasValues = row.values() > 0;
        List<Integer> alike = new ArrayList<>();
        int unlike = 0;
        for (int column = 0; column < row.width() && (hasValues || unlike == 0); column++) {
            CellKind kind = CellKind.of(row.cell(column));
            if (kind == CellKind.MISSING) {
                continue;
            }
            List<CellKind> kinds = cellsBelow(column).stream().map(CellKind::of).toList();
            if (kind.isValue() && (kinds.isEmpty() || kinds.contains(kind))) {
                alike.add(column);
            } else if (!kinds.isEmpty() && (kind.isValue() || !kinds.contains(CellKind.WORD))) {
                unlike++;
            }
        }
        if (alike.isEmpty()) {
            Role role = unlike > 0 ? Role.NAMES : roleOfWords();
            return role == Role.WORDS && lacksOnlyValues() ? Role.UNCLEAR : role;
        }
        if (unlike > 0) {
            return unlike >= alike.size() || areYears(alike) || isSorted(numbersOf(row, alike))
                    ? Role.NAMES
                    : Role.UNCLEAR;
        }
        return roleOfValues(alike);
    }

    /** Values above values are data, but numbers may also label columns: years, positions, or wavelengths. */
    private Role roleOfValues(List<Integer> columns) {
        List<Double> numbers = numbersOf(row, columns);
        boolean areIntegers = columns.stream()
                .allMatch(column -> INTEGER.matcher(row.cell(column)).matches());
        if (!areIntegers) {
            return Role.DATA;
        }
        if (areYears(columns) && !isMostly(columns, YEAR.asMatchPredicate())) {
            return columns.size() > 1 ? Role.NAMES : below.isEmpty() ? Role.DATA : Role.UNCLEAR;
        }
        boolean isAboveIntegers = below.isEmpty() || isMostly(columns, INTEGER.asMatchPredicate());
        boolean hasCorner = columns.get(0) > 0;
        int firstLabel = row.cell(0).isEmpty() ? 1 : 0;
        boolean countsFromZero = row.width() > firstLabel
                && IntStream.range(firstLabel, row.width())
                        .allMatch(column -> row.cell(column).equals(Integer.toString(column - firstLabel)));
        if (countsFromZero) {
            // As pandas names the columns of an array.
            if (firstLabel == 1 || (!isAboveIntegers && row.width() > 2) || columns.size() < row.width()) {
                return Role.NAMES;
            }
            return isAboveIntegers && row.width() <= 2 ? Role.DATA : Role.UNCLEAR;
        }
        if (columns.size() < (hasCorner ? 2 : 3) || !isSorted(numbers) || below.isEmpty()) {
            return Role.DATA;
        }
        boolean standsOut = isAboveIntegers
                ? hasCorner && isEven(numbers) && below.stream().noneMatch(line -> isEven(numbersOf(line, columns)))
                : columns.stream()
                        .flatMap(column -> cellsBelow(column).stream())
                        .noneMatch(INTEGER.asMatchPredicate());
        return standsOut ? Role.UNCLEAR : Role.DATA;
    }

    /** Whether it may be a row whose values are all missing. A blank above an index is how pandas and R start a header. */
    private boolean lacksOnlyValues() {
        return IntStream.range(0, row.width()).anyMatch(column -> {
            List<String> cells = cellsBelow(column);
            boolean isIndex = column == 0 && row.cell(0).isEmpty();
            return !isIndex
                    && !cells.isEmpty()
                    && cells.stream().allMatch(cell -> CellKind.of(cell).isValue());
        });
    }

    private Role roleOfWords() {
        int alike = 0;
        int sentences = 0;
        int recurring = 0;
        for (int column = 0; column < row.width(); column++) {
            String cell = row.cell(column);
            List<String> cells = cellsBelow(column);
            if (cells.isEmpty() || cell.isEmpty()) {
                continue;
            }
            if (hasFormOf(cell, cells)) {
                return Role.DATA;
            }
            long repeats = repeatsBelow(column);
            boolean isSentence = CellKind.isSentence(cell)
                    && !cell.endsWith("?")
                    && !cell.endsWith(":")
                    && 2 * cells.stream().filter(CellKind::isSentence).count() >= cells.size();
            sentences += isSentence ? 1 : 0;
            recurring += 10 * repeats >= cells.size() ? 1 : 0;
            alike += isSentence || repeats > 0 ? 1 : 0;
        }
        if (alike == row.width() && (sentences > 0 || recurring > 1)) {
            return Role.DATA;
        }
        // One word among its own column's values is as likely a name, as in a list of words that starts with "word".
        return sentences > 0 || (recurring > 0 && row.width() > 1) ? Role.UNCLEAR : Role.WORDS;
    }

    /** Whether a cell is a file name, an address or an id such as {@code LJ001-0001}, as all below it are. */
    private static boolean hasFormOf(String cell, List<String> cells) {
        if (REFERENCE.matcher(cell).matches()) {
            return cells.stream().allMatch(REFERENCE.asMatchPredicate());
        }
        String form = DIGIT_RUN.matcher(cell).replaceAll("0");
        return form.contains("0")
                && cells.size() > 1
                && cells.stream()
                        .allMatch(other ->
                                DIGIT_RUN.matcher(other).replaceAll("0").equals(form));
    }

    /** A writer quotes equal cells alike, so a name is no repeat of a cell that is quoted otherwise. */
    private long repeatsBelow(int column) {
        String cell = row.cell(column);
        return below.stream()
                .filter(line -> line.cell(column).equals(cell)
                        && line.quoted().get(column) == row.quoted().get(column)
                        && CellKind.of(cell) != CellKind.MISSING)
                .count();
    }

    private List<String> cellsBelow(int column) {
        return below.stream()
                .map(line -> line.cell(column))
                .filter(cell -> CellKind.of(cell) != CellKind.MISSING)
                .toList();
    }

    private boolean isMostly(List<Integer> columns, Predicate<String> test) {
        List<String> cells =
                columns.stream().flatMap(column -> cellsBelow(column).stream()).toList();
        return 2 * cells.stream().filter(test).count() > cells.size();
    }

    private boolean areYears(List<Integer> columns) {
        return columns.stream()
                        .allMatch(column -> YEAR.matcher(row.cell(column)).matches())
                && isSorted(numbersOf(row, columns));
    }

    /** NaN stands for a cell that is no plain number. */
    private static List<Double> numbersOf(Line line, List<Integer> columns) {
        return columns.stream()
                .map(line::cell)
                .map(cell -> cell.matches("-?[0-9]+(\\.[0-9]+)?") ? Double.parseDouble(cell) : Double.NaN)
                .toList();
    }

    /** Whether each number is greater than the last, or each is less. */
    private static boolean isSorted(List<Double> numbers) {
        return IntStream.range(1, numbers.size()).allMatch(at -> numbers.get(at) > numbers.get(at - 1))
                || IntStream.range(1, numbers.size()).allMatch(at -> numbers.get(at) < numbers.get(at - 1));
    }

    /** Whether three or more numbers are evenly spaced. */
    private static boolean isEven(List<Double> numbers) {
        return numbers.size() > 2
                && IntStream.range(2, numbers.size())
                        .allMatch(at -> numbers.get(at) - numbers.get(at - 1) == numbers.get(1) - numbers.get(0));
    }
}
