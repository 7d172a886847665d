package io.sluice.support.text;

import static java.util.Objects.requireNonNullElse;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Respells numbers that have decimal commas, grouped digits or a typographic minus. */
public final class LocalNumbers {
    private static final String SPACES = " \u00A0\u202F\u2009'\u2019";
    private static final Pattern WITH_POINT = patternFor(".", ",");
    private static final Pattern WITH_COMMA = patternFor(",", ".");
    private static final Pattern ADDRESS = Pattern.compile("[12]?[0-9]{1,2}(\\.[012][0-9]{2}){3}");

    private static final String DIGITS = "[0-9][0-9.,]*";
    private static final Pattern DECORATED = Pattern.compile(String.join(
            "|",
            "\\(" + DIGITS + "\\)",
            DIGITS + "-",
            "-?\\p{Sc}\\h?-?" + DIGITS,
            "-?" + DIGITS + "(\\h?[%\\p{Sc}]|\\h[\\p{L}°/]{1,3})",
            "[-０-９．，]*[０-９]",
            "#[A-Z/0]+[!?]",
            "(?i:(grand )?total:?)"));

    /** A number in its plain spelling, and whether its digits were grouped. */
    record Plain(String text, boolean wasGrouped) {}

    private LocalNumbers() {}

    private static Pattern patternFor(String decimal, String thousands) {
        String grouped = "[1-9][0-9]{0,2}(?<mark>[" + thousands + SPACES + "])[0-9]{3}(?:\\k<mark>[0-9]{3}){0,12}";
        return Pattern.compile("(?<sign>[-\u2212]?)(?<whole>" + grouped + "|[0-9]+)(?:[" + decimal
                + "](?<fraction>[0-9]+))?(?<exponent>[eE][-+]?[0-9]+)?");
    }

    static @Nullable Plain respell(String text, boolean hasDecimalComma) {
        Matcher parts = (hasDecimalComma ? WITH_COMMA : WITH_POINT).matcher(text);
        if (!parts.matches() || ADDRESS.matcher(text).matches()) {
            return null;
        }
        String mark = parts.group("mark");
        boolean wasGrouped = mark != null && parts.group("whole").contains(mark);
        String whole = wasGrouped ? parts.group("whole").replace(mark, "") : parts.group("whole");
        String fraction = parts.group("fraction") == null ? "" : "." + parts.group("fraction");
        return new Plain(
                (parts.group("sign").isEmpty() ? "" : "-")
                        + whole
                        + fraction
                        + requireNonNullElse(parts.group("exponent"), ""),
                wasGrouped);
    }

    /** Whether text is a number such as 21,5, whose comma cannot be one between thousands. */
    public static boolean hasDecimalComma(String text) {
        int comma = text.indexOf(',');
        boolean mayPartThousands = text.length() - comma == 4 && text.indexOf('.') < 0 && !text.startsWith("0");
        return comma >= 0 && !mayPartThousands && WITH_COMMA.matcher(text).matches();
    }

    /** Whether text is what a spreadsheet shows in a column of numbers, though it is no plain number. */
    static boolean isDecorated(String text) {
        return DECORATED.matcher(text).matches();
    }
}
