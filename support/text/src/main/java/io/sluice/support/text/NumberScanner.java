package io.sluice.support.text;

import static java.nio.charset.StandardCharsets.US_ASCII;

import ch.randelshofer.fastdoubleparser.JavaDoubleParser;
import io.sluice.support.bytes.Words;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.math.RoundingMode;

/** Judges one plainly spelled number at a time, with a decimal point and no grouping, and keeps its value. */
final class NumberScanner {
    /** Any number of this many digits is exact in a double, as is the power of ten that divides it. */
    static final int EXACT_DIGITS = 15;

    private static final int ROUND_TRIP_DIGITS = 17;
    private static final int SAFE_LONG_DIGITS = 18;
    private static final int PHONE_DIGITS = 7;

    /** Longer digit strings take quadratic time, and are no number that anyone computed. */
    private static final int LONGEST = 1_100;

    private final boolean isJson;

    long longValue;
    double doubleValue;
    int wholeDigits;
    int scale;

    NumberScanner(boolean isJson) {
        this.isJson = isJson;
    }

    static boolean isDigit(int character) {
        return character >= '0' && character <= '9';
    }

    private static int skipDigits(byte[] data, int from, int to) {
        int at = from;
        while (at < to && isDigit(data[at])) {
            at++;
        }
        return at;
    }

    /** The number's bits of {@link Seen}, or 0 if the text is no number. */
    long scan(byte[] data, int from, int to) {
        int digitsFrom = from < to && (data[from] == '-' || data[from] == '+') ? from + 1 : from;
        int wholeEnd = skipDigits(data, digitsFrom, to);
        int whole = wholeEnd - digitsFrom;
        if ((whole > 1 && data[digitsFrom] == '0') || to - from > LONGEST) {
            return 0;
        }
        if (wholeEnd == to) {
            return whole == 0 || (data[from] == '+' && whole >= PHONE_DIGITS) ? 0 : integer(data, from, digitsFrom, to);
        }
        boolean hasPoint = data[wholeEnd] == '.';
        int digitsEnd = hasPoint ? skipDigits(data, wholeEnd + 1, to) : wholeEnd;
        int places = hasPoint ? digitsEnd - wholeEnd - 1 : 0;
        if (whole + places == 0 || (digitsEnd < to && !isExponent(data, digitsEnd, to))) {
            return 0;
        }
        doubleValue = JavaDoubleParser.parseDouble(data, from, to - from);
        int exponent = digitsEnd == to ? 0 : exponent(data, digitsEnd + 1, to);
        wholeDigits = Math.max(wholeDigits, (whole == 1 && data[digitsFrom] == '0' ? 0 : whole) + exponent);
        scale = Math.max(scale, places - exponent);
        if (!hasPoint && !isJson && isDigit(data[digitsEnd + 1])) {
            return isKeptByDouble(data, from, to, digitsFrom, digitsEnd) ? Seen.BARE_EXPONENT : 0;
        }
        return isKeptByDouble(data, from, to, digitsFrom, digitsEnd) ? Seen.FRACTION : Seen.LONG_FRACTION;
    }

    private static boolean isExponent(byte[] data, int at, int to) {
        int digits = at + 1 < to && (data[at + 1] == '-' || data[at + 1] == '+') ? at + 2 : at + 1;
        return (data[at] | 0x20) == 'e' && digits < to && to - digits <= 6 && skipDigits(data, digits, to) == to;
    }

    private static int exponent(byte[] data, int from, int to) {
        int value = 0;
        for (int at = isDigit(data[from]) ? from : from + 1; at < to; at++) {
            value = 10 * value + data[at] - '0';
        }
        return data[from] == '-' ? -value : value;
    }

    private long integer(byte[] data, int from, int digitsFrom, int to) {
        int digits = to - digitsFrom;
        wholeDigits = Math.max(wholeDigits, digits);
        if (digits > SAFE_LONG_DIGITS + 1 || (digits > SAFE_LONG_DIGITS && data[digitsFrom] == '9')) {
            BigInteger value = new BigInteger(new String(data, from, to - from, US_ASCII));
            longValue = value.longValue();
            doubleValue = value.doubleValue();
            boolean isExact = Double.isFinite(doubleValue) && value.abs().bitLength() - value.getLowestSetBit() <= 53;
            return (value.bitLength() < Long.SIZE ? Seen.INTEGER : Seen.PAST_INT64)
                    | (isExact ? 0 : Seen.INEXACT_AS_DOUBLE);
        }
        long magnitude = 0;
        for (int at = digitsFrom; at < to; at++) {
            magnitude = 10 * magnitude + data[at] - '0';
        }
        boolean negative = data[from] == '-';
        longValue = negative ? -magnitude : magnitude;
        doubleValue = negative ? -(double) magnitude : (double) magnitude;
        return Seen.INTEGER | ((long) (double) magnitude == magnitude ? 0 : Seen.INEXACT_AS_DOUBLE);
    }

    /** Whether the digits are few enough, or are just those of the nearest double printed at length. */
    private boolean isKeptByDouble(byte[] data, int from, int to, int digitsFrom, int digitsEnd) {
        int first = digitsFrom;
        int last = digitsEnd;
        while (first < last && (data[first] == '0' || data[first] == '.')) {
            first++;
        }
        while (last > first && (data[last - 1] == '0' || data[last - 1] == '.')) {
            last--;
        }
        int significant = last - first - (Words.indexOf(data, first, last, '.') < 0 ? 0 : 1);
        if (significant == 0 || !Double.isFinite(doubleValue) || doubleValue == 0) {
            return significant == 0;
        }
        // An id with a point and a zero after it must not change either.
        boolean mayBeId = digitsEnd == to && Math.abs(doubleValue) >= 0x1p53;
        if (significant <= ROUND_TRIP_DIGITS && !mayBeId) {
            return true;
        }
        BigDecimal written = new BigDecimal(new String(data, from, to - from, US_ASCII));
        return new BigDecimal(doubleValue)
                        .round(new MathContext(significant, RoundingMode.HALF_EVEN))
                        .compareTo(written)
                == 0;
    }
}
