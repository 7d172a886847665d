package io.sluice.support.text;

import java.util.Set;
import java.util.regex.Pattern;

/** What a cell looks like at a glance: enough to tell a name from a value, not to type a column. */
public enum CellKind {
    /** Blank, or a word such as {@code NA}. */
    MISSING,
    NUMBER,
    BOOLEAN,
    /** Digits with marks between them, such as a date, a time or a price. */
    DIGITS,
    WORD;

    private static final Pattern NUMBER_TEXT =
            Pattern.compile("[-+]?([0-9][0-9.,]*+|\\.[0-9]++)([eE][-+]?[0-9]++)?|-?(nan|NaN|inf|Inf|Infinity)");
    private static final String MONTH = "(Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[a-z]*+";
    private static final Pattern DIGITS_TEXT =
            Pattern.compile("([-+$]|([0-9]{1,2}[- ])?" + MONTH + "[- ])?[0-9][0-9.,:/ TZ+-]*+([AP]M|UTC|%)?");
    private static final Set<String> NULL_WORDS =
            Set.of("", "NA", "N/A", "n/a", "#N/A", "null", "NULL", "None", "-", "?", "\\N", "NaT", "<NA>");

    private static final Pattern ONE_WORD = Pattern.compile("[^\\s,;|\"]++");
    private static final int SENTENCE_WORDS = 5;

    public static CellKind of(String cell) {
        if (NULL_WORDS.contains(cell)) {
            return MISSING;
        }
        if (cell.equalsIgnoreCase("true") || cell.equalsIgnoreCase("false")) {
            return BOOLEAN;
        }
        return NUMBER_TEXT.matcher(cell).matches()
                ? NUMBER
                : DIGITS_TEXT.matcher(cell).matches() ? DIGITS : WORD;
    }

    /** Whether a cell has nothing that could make a writer quote it, so that quotes around it were meant to say something. */
    public static boolean isOneWord(String cell) {
        return ONE_WORD.matcher(cell).matches();
    }

    public static boolean isSentence(String cell) {
        return cell.split(" ", SENTENCE_WORDS).length == SENTENCE_WORDS;
    }

    public boolean isValue() {
        return this != MISSING && this != WORD;
    }
}
