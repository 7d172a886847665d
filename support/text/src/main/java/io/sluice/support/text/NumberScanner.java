package io.sluice.support.text;

import static java.nio.charset.StandardCharsets.US_ASCII;

import ch.randelshofer.fastdoubleparser.JavaDoubleParser;
import java.math.BigInteger;

/** Judges one plainly spelled number at a time, with a decimal point and no grouping, and keeps its value. */
final class NumberScanner {
    /** Any number of this many digits is exact in a double, as is the power of ten that divides it. */
    static final int EXACT_DIGITS = 15;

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
        boolean isKept = isKeptByDouble(data, digitsFrom, wholeEnd, digitsEnd, exponent);
        if (!hasPoint && !isJson && isDigit(data[digitsEnd + 1])) {
            return isKept ? Seen.BARE_EXPONENT : 0;
        }
        return isKept ? Seen.FRACTION : Seen.LONG_FRACTION;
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
        if (negative && magnitude == 0) {
            return Seen.INTEGER | Seen.FRACTION;
        }
        return Seen.INTEGER | ((long) (double) magnitude == magnitude ? 0 : Seen.INEXACT_AS_DOUBLE);
    }

    /** Whether the digits are few enough, or are just those of the nearest double printed at length. */
    private boolean isKeptByDouble(byte[] data, int digitsFrom, int wholeEnd, int digitsEnd, int exponent) {
        int first = digitsFrom;
        int last = digitsEnd;
        while (first < last && (data[first] == '0' || data[first] == '.')) {
            first++;
        }
        while (last > first && (data[last - 1] == '0' || data[last - 1] == '.')) {
            last--;
        }
        int significant = last - first - (first < wholeEnd && wholeEnd < last ? 1 : 0);
        double magnitude = Math.abs(doubleValue);
        if (significant == 0 || !Double.isFinite(magnitude) || magnitude == 0) {
            return significant == 0;
        }
        if (significant <= EXACT_DIGITS && magnitude >= Double.MIN_NORMAL) {
            return true;
        }
        int places = (last > wholeEnd ? last - wholeEnd - 1 : last - wholeEnd) - exponent;
        return PrintedDoubles.isPrinted(magnitude, data, first, last, significant, places);
    }
}
