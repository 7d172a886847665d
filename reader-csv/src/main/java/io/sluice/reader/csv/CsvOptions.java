package io.sluice.reader.csv;

import io.sluice.Option;
import io.sluice.ReadOptions;
import io.sluice.Setting;
import io.sluice.support.text.Charsets;
import io.sluice.support.text.LocalDates;
import java.nio.charset.Charset;
import java.util.List;
import java.util.Locale;

/** The options of {@code Sluice.readCsv}, beyond those of {@link ReadOptions}. Those without a default are detected. */
public final class CsvOptions {
    /** How a quote is written inside a quoted cell. */
    public enum Escape {
        /** Twice, as in RFC 4180. */
        DOUBLED,
        /** After a backslash, as by Spark and R. */
        BACKSLASH
    }

    private static final String ONE_CHARACTER = "one ASCII character that is no line end";

    public static final Option<Character> DELIMITER = Option.of(
                    "delimiter",
                    "CHAR",
                    "What parts the cells; detected among comma, semicolon, tab, bar and spaces.",
                    CsvOptions::parseCharacter)
            .requiring(CsvOptions::isUsable, ONE_CHARACTER);
    public static final Option<Character> QUOTE = Option.of(
                    "quote",
                    "CHAR|none",
                    "What encloses a cell that holds a delimiter or a line end; a double quote, unless the file takes that as text.",
                    CsvOptions::parseCharacter)
            .requiring(CsvOptions::isUsable, ONE_CHARACTER);
    public static final Option<Escape> ESCAPE =
            Option.choice("escape", Escape.class, "How a quote is written inside quotes; detected.");
    public static final Option<Boolean> HEADER =
            Option.toggle("header", "Whether the first row names the columns; if not, they are c0, c1, ... Detected.");
    public static final Option<Boolean> ROW_NAMES = Option.toggle(
            "rowNames", "Whether each row starts with a cell that the header has no name for, as R writes; detected.");
    public static final Option<Boolean> COMMENTS = Option.flag(
                    "comments", "Leaves out lines that start with # and do not fit the table.")
            .withDefault(true);
    public static final Option<Boolean> SKIP_BLANK_ROWS = Option.toggle(
            "skipBlankRows", "Whether to drop rows of only delimiters. By default only those at the end are dropped.");
    public static final Option<Long> SKIP_ROWS =
            Option.number("skipRows", 0, 1_000_000, "Lines above the header; detected.");
    public static final Option<Charset> ENCODING = Charsets.OPTION;
    public static final Option<List<String>> NULL_VALUES = Option.list(
                    "nullValues", "Unquoted spellings of null, beside the empty cell.")
            .withDefault(List.of());
    public static final Option<String> DATE_FORMAT = Option.text(
                    "dateFormat", "The pattern of dates that are not ISO 8601, such as dd/MM/yyyy.")
            .requiring(
                    CsvOptions::isDatePattern,
                    "a pattern with day, month and year, such as dd/MM/yyyy (mm is minutes)");
    public static final Option<Character> DECIMAL_SEPARATOR = Option.of(
                    "decimalSeparator",
                    ".|,",
                    "What comes before a fraction; the other groups thousands. Detected.",
                    CsvOptions::parseCharacter)
            .requiring(character -> character == '.' || character == ',', "a point or a comma");

    private CsvOptions() {}

    public static Setting delimiter(char delimiter) {
        return DELIMITER.is(delimiter);
    }

    public static Setting quote(char quote) {
        return QUOTE.is(quote);
    }

    /** Reads quotes as ordinary text. */
    public static Setting noQuote() {
        return QUOTE.is('\0');
    }

    public static Setting escape(Escape escape) {
        return ESCAPE.is(escape);
    }

    /** Takes the first row for names, even if it looks like data. */
    public static Setting header() {
        return HEADER.is(true);
    }

    public static Setting rowNames() {
        return ROW_NAMES.is(true);
    }

    /** Reads every line that starts with {@code #} as a row. */
    public static Setting noComments() {
        return COMMENTS.is(false);
    }

    /** Drops rows of only delimiters, and the empty lines of a file of one column. */
    public static Setting skipBlankRows() {
        return SKIP_BLANK_ROWS.is(true);
    }

    public static Setting noHeader() {
        return HEADER.is(false);
    }

    public static Setting skipRows(int lines) {
        return SKIP_ROWS.is((long) lines);
    }

    public static Setting encoding(Charset charset) {
        return ENCODING.is(charset);
    }

    public static Setting nullValues(String... spellings) {
        return NULL_VALUES.is(List.of(spellings));
    }

    public static Setting dateFormat(String pattern) {
        return DATE_FORMAT.is(pattern);
    }

    public static Setting decimalSeparator(char separator) {
        return DECIMAL_SEPARATOR.is(separator);
    }

    private static char parseCharacter(String text) {
        return switch (text.toLowerCase(Locale.ROOT)) {
            case "tab", "\\t" -> '\t';
            case "comma" -> ',';
            case "semicolon" -> ';';
            case "bar", "pipe" -> '|';
            case "space" -> ' ';
            case "point" -> '.';
            case "none", "" -> '\0';
            default -> {
                if (text.length() != 1) {
                    throw new IllegalArgumentException(
                            "expected one character, or tab, space, comma, semicolon or bar");
                }
                yield text.charAt(0);
            }
        };
    }

    private static boolean isUsable(char character) {
        return character < 0x80 && character != '\n' && character != '\r';
    }

    private static boolean isDatePattern(String pattern) {
        try {
            return LocalDates.formatter(pattern) != null;
        } catch (IllegalArgumentException e) {
            return false;
        }
    }
}
