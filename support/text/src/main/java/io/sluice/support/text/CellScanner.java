package io.sluice.support.text;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.sluice.support.bytes.LittleEndian;
import io.sluice.support.bytes.Words;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Judges one cell at a time, gathers the evidence, and keeps the last value as its file's conventions read it. */
final class CellScanner {
    /** No number with separators, and no date, is longer. */
    private static final int LONGEST_LOCAL = 80;

    private static final Set<String> NULL_WORDS =
            Set.of("na", "n/a", "#n/a", "null", "none", "-", "\\n", "?", "nat", "<na>");

    final NumberScanner number;
    final TimeScanner time = new TimeScanner();
    boolean booleanValue;
    long seen;

    /** The last number in its plain spelling, if it was not written so. */
    @Nullable
    String respelled;

    private final Conventions conventions;
    private @Nullable LocalDates dates;

    CellScanner(Conventions conventions) {
        this.conventions = conventions;
        number = new NumberScanner(conventions.isJson());
    }

    Evidence evidence() {
        return Seen.any(seen, Seen.TEXT) ? Evidence.TEXT : new Evidence(seen, number.wholeDigits, number.scale);
    }

    /** Judges a cell that is not absent, and returns its bits of {@link Seen}. */
    @CanIgnoreReturnValue
    long scan(byte[] data, Cells cells, int slot) {
        byte sort = cells.sorts[slot];
        int from = cells.starts[slot];
        int to = cells.ends[slot];
        long bits;
        if (sort > Cells.QUOTED || (sort == Cells.QUOTED && conventions.isJson())) {
            bits = Seen.TEXT;
        } else if (from == to) {
            bits = conventions.quotesNulls() ? Seen.BLANK : Seen.EMPTY_QUOTES;
        } else {
            while (from < to && data[from] == ' ') {
                from++;
            }
            while (from < to && data[to - 1] == ' ') {
                to--;
            }
            bits = from == to ? Seen.BLANK : scanText(data, from, to) | (sort == Cells.BARE ? Seen.UNQUOTED : 0);
        }
        seen |= bits;
        return bits;
    }

    private long scanText(byte[] data, int from, int to) {
        respelled = null;
        long bits = number.scan(data, from, to);
        if (bits != 0) {
            return scanPlainNumber(data, from, to, bits);
        }
        bits = time.scan(data, from, to);
        if (bits == 0) {
            bits = scanBoolean(data, from, to);
        }
        return bits != 0
                ? bits
                : to - from > LONGEST_LOCAL ? Seen.TEXT : scanUnusual(new String(data, from, to - from, UTF_8));
    }

    private long scanPlainNumber(byte[] data, int from, int to, long bits) {
        int point = Seen.any(bits, Seen.INTEGER | Seen.PAST_INT64) ? -1 : Words.indexOf(data, from, to, '.');
        if (point < 0) {
            return bits | bits << Seen.COMMA_SHIFT;
        }
        if (conventions.isJson() || !mayBeGrouped(data, from, point, to)) {
            return bits | Seen.OTHER_STYLE << Seen.COMMA_SHIFT;
        }
        if (conventions.hasDecimalComma()) {
            return scanLocalNumber(new String(data, from, to - from, UTF_8));
        }
        return bits | Seen.POINT_OR_GROUP | (Seen.INTEGER | Seen.GROUPED) << Seen.COMMA_SHIFT;
    }

    /** Whether a number with a point, such as 1.234, could be a grouped integer. */
    static boolean mayBeGrouped(byte[] data, int from, int point, int to) {
        int first = data[from] == '-' ? from + 1 : from;
        return to - point == 4
                && point - first <= 3
                && data[first] >= '1'
                && data[first] <= '9'
                && NumberScanner.isDigit(data[to - 2])
                && NumberScanner.isDigit(data[to - 3]);
    }

    long scanBoolean(byte[] data, int from, int to) {
        int lowerCase = LittleEndian.getInt(data, from) | 0x20202020;
        booleanValue = to - from == 4 && lowerCase == ('t' | 'r' << 8 | 'u' << 16 | 'e' << 24);
        boolean isFalse = to - from == 5
                && lowerCase == ('f' | 'a' << 8 | 'l' << 16 | 's' << 24)
                && (data[from + 4] | 0x20) == 'e';
        return booleanValue || isFalse ? Seen.BOOLEAN : 0;
    }

    private long scanUnusual(String text) {
        String word = text.toLowerCase(Locale.ROOT);
        switch (word) {
            case "nan", "-nan" -> number.doubleValue = Double.NaN;
            case "inf", "+inf", "infinity", "+infinity" -> number.doubleValue = Double.POSITIVE_INFINITY;
            case "-inf", "-infinity" -> number.doubleValue = Double.NEGATIVE_INFINITY;
            default -> {
                return NULL_WORDS.contains(word) ? Seen.NULL_WORD : scanLocal(text);
            }
        }
        return Seen.NOT_FINITE;
    }

    private long scanLocal(String text) {
        long bits = 0;
        if (!conventions.isJson()
                && (conventions.dateFormat() != null || NumberScanner.isDigit(lastDigitOrLetter(text)))) {
            bits = scanLocalNumber(text);
            bits = bits != 0 ? bits : dates().scan(text, conventions.isDayFirst());
        }
        return bits != 0 ? bits : LocalNumbers.isDecorated(text) ? Seen.DECORATED : Seen.TEXT;
    }

    /** Numbers and dates end in a digit, or in AM or PM after one. */
    private static char lastDigitOrLetter(String text) {
        boolean hasHalf = text.length() > 4 && (text.endsWith("M") || text.endsWith("m"));
        return text.charAt(text.length() - (hasHalf ? (text.charAt(text.length() - 3) == ' ' ? 4 : 3) : 1));
    }

    private LocalDates dates() {
        if (dates == null) {
            dates = new LocalDates(conventions.dateFormat(), time);
        }
        return dates;
    }

    /** Judges a number under both decimal separators, the file's last so that its value is the one kept. */
    private long scanLocalNumber(String text) {
        long other = scanStyle(text, !conventions.hasDecimalComma());
        long own = scanStyle(text, conventions.hasDecimalComma());
        if (own == Seen.OTHER_STYLE && other == Seen.OTHER_STYLE) {
            return 0;
        }
        long styles = conventions.hasDecimalComma() ? other | own << Seen.COMMA_SHIFT : own | other << Seen.COMMA_SHIFT;
        long withComma = styles >>> Seen.COMMA_SHIFT;
        boolean hasBoth = Seen.any(withComma, Seen.GROUPED) && Seen.any(withComma, Seen.FRACTION);
        if (own != Seen.OTHER_STYLE && other != Seen.OTHER_STYLE) {
            styles |= text.contains(".") ? Seen.POINT_OR_GROUP : text.contains(",") ? Seen.COMMA_OR_GROUP : 0;
        }
        return styles | (hasBoth ? Seen.POINTS_AND_COMMA : 0) | (text.indexOf(' ') >= 0 ? Seen.SPACED : 0);
    }

    private long scanStyle(String text, boolean hasDecimalComma) {
        LocalNumbers.Plain plain = LocalNumbers.respell(text, hasDecimalComma);
        if (plain == null) {
            return Seen.OTHER_STYLE;
        }
        byte[] bytes = plain.text().getBytes(US_ASCII);
        long bits = number.scan(bytes, 0, bytes.length);
        respelled = plain.text();
        return bits == 0 ? Seen.OTHER_STYLE : bits | (plain.wasGrouped() ? Seen.GROUPED : 0);
    }
}
