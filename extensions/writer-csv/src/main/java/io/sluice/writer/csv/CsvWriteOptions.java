package io.sluice.writer.csv;

import io.sluice.FileOptions;
import io.sluice.Option;
import io.sluice.Setting;
import java.util.Locale;

/** The options of the {@code csv} and {@code tsv} writers, beyond those of {@link FileOptions}. */
public final class CsvWriteOptions {
    /** What to do with text that a spreadsheet would run, such as {@code =SUM(A1:A9)}. */
    public enum Formulas {
        /** Writes it as it is, for a program. */
        KEEP,
        /** Puts an apostrophe before it, for a spreadsheet. */
        GUARD
    }

    /** What ends a row. */
    public enum LineEnding {
        LF,
        CRLF
    }

    public static final Option<Formulas> FORMULAS = Option.choice(
            "formulas",
            Formulas.class,
            "For text that a spreadsheet would run: keep writes it as it is, guard puts ' before it. Otherwise it is an error.");
    public static final Option<Character> DELIMITER = Option.of(
                    "delimiter",
                    "CHAR",
                    "What parts the cells that are written. TSV always has tabs.",
                    CsvWriteOptions::parseCharacter)
            .requiring(CsvWriteOptions::isUsable, "a tab, a space, or an ASCII mark other than \"#+-.:")
            .withDefault(',');
    public static final Option<Boolean> HEADER =
            Option.flag("header", "Starts each file with the columns' names.").withDefault(true);
    public static final Option<LineEnding> LINE_ENDING =
            Option.choice("lineEnding", LineEnding.class, "What ends each row.").withDefault(LineEnding.LF);
    public static final Option<String> NULL_TEXT = Option.text(
                    "nullText", "What is written for a null; by default nothing. A value that is spelled so is quoted.")
            .withDefault("");
    public static final Option<Boolean> BOM =
            Option.flag("bom", "Starts each file with a byte order mark, by which Excel knows UTF-8.");
    public static final Option<Boolean> STRICT = Option.flag(
                    "strict", "Refuses a table whose CSV would read back with other rows, names or text.")
            .withDefault(true);

    private CsvWriteOptions() {}

    /** Writes text such as {@code =SUM(A1:A9)} as it is. A spreadsheet that opens the file may run it. */
    public static Setting keepFormulas() {
        return FORMULAS.is(Formulas.KEEP);
    }

    /** Puts an apostrophe before text such as {@code =SUM(A1:A9)}. A program that reads the file gets the apostrophe too. */
    public static Setting guardFormulas() {
        return FORMULAS.is(Formulas.GUARD);
    }

    public static Setting delimiter(char delimiter) {
        return DELIMITER.is(delimiter);
    }

    public static Setting noHeader() {
        return HEADER.is(false);
    }

    public static Setting lineEnding(LineEnding ending) {
        return LINE_ENDING.is(ending);
    }

    public static Setting nullText(String text) {
        return NULL_TEXT.is(text);
    }

    public static Setting bom() {
        return BOM.is(true);
    }

    /** Also writes a table that reads back whole only with options, such as one that ends in a row of nulls. */
    public static Setting noStrict() {
        return STRICT.is(false);
    }

    private static char parseCharacter(String text) {
        return switch (text.toLowerCase(Locale.ROOT)) {
            case "tab", "\\t" -> '\t';
            case "comma" -> ',';
            case "semicolon" -> ';';
            case "bar", "pipe" -> '|';
            case "space" -> ' ';
            default -> {
                if (text.length() != 1) {
                    throw new IllegalArgumentException(
                            "expected one character, or tab, space, comma, semicolon or bar");
                }
                yield text.charAt(0);
            }
        };
    }

    /** Numbers and times are never quoted, so none of their characters can part cells. */
    private static boolean isUsable(char character) {
        return character > 0
                && character < 0x80
                && !Character.isLetterOrDigit(character)
                && "\r\n\"#+-.:".indexOf(character) < 0;
    }
}
