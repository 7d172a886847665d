package io.sluice.writer.csv.internal;

import io.sluice.data.FixedColumn;
import io.sluice.data.Kind;
import io.sluice.support.bytes.ByteSink;
import io.sluice.support.bytes.LittleEndian;
import java.time.LocalDate;
import java.util.stream.LongStream;

/** Spells the usual numbers and times straight into bytes. The rest take the way through {@code Column.text}. */
final class Digits {
    private static final long[] POWERS_OF_TEN =
            LongStream.iterate(1, power -> 10 * power).limit(19).toArray();

    /** No two decimals of so few digits are the same float, so one that reads back is the shortest. */
    private static final int FLOAT64_DIGITS = 15;

    private static final int FLOAT32_DIGITS = 6;
    private static final double SMALLEST_PLAIN = 1e-5;
    private static final long FIRST_DAY = LocalDate.of(0, 1, 1).toEpochDay();
    private static final long LAST_DAY = LocalDate.of(9999, 12, 31).toEpochDay();
    private static final int SECONDS_PER_DAY = 86_400;
    private static final long NANOS_PER_SECOND = 1_000_000_000;

    private Digits() {}

    static void putInteger(FixedColumn column, int row, ByteSink out) {
        long value = column.getLong(row);
        if (value == Long.MIN_VALUE || (value < 0 && column.type().kind() == Kind.UINT64)) {
            out.putAscii(column.text(row));
        } else {
            putScaled(value, 0, out);
        }
    }

    static void putDecimal(FixedColumn column, int row, ByteSink out) {
        int at = column.start(row);
        long low = LittleEndian.getLong(column.data(), at);
        int scale = column.type().scale();
        boolean isShort = column.type().byteWidth() == 2 * Long.BYTES
                && LittleEndian.getLong(column.data(), at + Long.BYTES) == low >> 63
                && low != Long.MIN_VALUE;
        if (isShort && scale >= 0 && scale < POWERS_OF_TEN.length) {
            putScaled(low, scale, out);
        } else {
            out.putAscii(column.text(row));
        }
    }

    static void putFloat(FixedColumn column, int row, ByteSink out) {
        double value = column.getDouble(row);
        Kind kind = column.type().kind();
        if (kind != Kind.FLOAT16 && putShortFloat(value, kind == Kind.FLOAT32, out)) {
            return;
        }
        if (Double.isInfinite(value)) {
            // The one spelling that pandas, Polars and DuckDB all take for a number.
            out.putAscii(value < 0 ? "-inf" : "inf");
            return;
        }
        String text = column.text(row);
        // 1e21 could be a code, and 1e+21 could not.
        out.putAscii(Math.abs(value) > 1e15 ? text.replace("e", "e+") : text);
    }

    private static boolean putShortFloat(double value, boolean isSingle, ByteSink out) {
        int mostDigits = isSingle ? FLOAT32_DIGITS : FLOAT64_DIGITS;
        double magnitude = Math.abs(value);
        boolean isPlain = magnitude >= SMALLEST_PLAIN && magnitude < (double) POWERS_OF_TEN[mostDigits - 1];
        if (!isPlain && Double.doubleToRawLongBits(value) != 0) {
            return false;
        }
        int places = mostDigits - digitsIn((long) magnitude);
        double power = (double) POWERS_OF_TEN[places];
        double scaled = Math.rint(value * power);
        if (isSingle ? (float) (scaled / power) != (float) value : scaled / power != value) {
            return false;
        }
        long digits = (long) scaled;
        for (; places > 4 && digits % 10_000 == 0; places -= 4) {
            digits /= 10_000;
        }
        for (; places > 1 && digits % 10 == 0; places--) {
            digits /= 10;
        }
        putScaled(digits, places, out);
        return true;
    }

    static void putDate(FixedColumn column, int row, ByteSink out) {
        if (!putDay(column.getLong(row), out)) {
            out.putAscii(column.text(row));
        }
    }

    static void putTimestamp(FixedColumn column, int row, long perSecond, boolean isInstant, ByteSink out) {
        long count = column.getLong(row);
        long seconds = Math.floorDiv(count, perSecond);
        if (!putDay(Math.floorDiv(seconds, SECONDS_PER_DAY), out)) {
            out.putAscii(column.text(row));
            return;
        }
        int ofDay = Math.floorMod(seconds, SECONDS_PER_DAY);
        putAfter('T', ofDay / 3600, 2, out);
        putAfter(':', ofDay / 60 % 60, 2, out);
        putAfter(':', ofDay % 60, 2, out);
        long fraction = (count - seconds * perSecond) * (NANOS_PER_SECOND / perSecond);
        if (fraction != 0) {
            int places = 9;
            for (; fraction % 1000 == 0; places -= 3) {
                fraction /= 1000;
            }
            putAfter('.', fraction, places, out);
        }
        if (isInstant) {
            out.put('Z');
        }
    }

    private static boolean putDay(long epochDay, ByteSink out) {
        if (epochDay < FIRST_DAY || epochDay > LAST_DAY) {
            return false;
        }
        LocalDate day = LocalDate.ofEpochDay(epochDay);
        putPadded(day.getYear(), 4, out);
        putAfter('-', day.getMonthValue(), 2, out);
        putAfter('-', day.getDayOfMonth(), 2, out);
        return true;
    }

    /** Writes an integer with a point before its last so many digits. */
    private static void putScaled(long unscaled, int places, ByteSink out) {
        long magnitude = Math.abs(unscaled);
        int whole = Math.max(1, digitsIn(magnitude) - places);
        int sign = (int) (unscaled >>> 63);
        int start = out.size();
        int end = start + sign + whole + (places > 0 ? places + 1 : 0);
        byte[] bytes = out.reserve(end - start);
        bytes[start] = '-';
        if (places > 0) {
            magnitude = fill(bytes, end - places, end, magnitude);
            bytes[end - places - 1] = '.';
        }
        fill(bytes, start + sign, start + sign + whole, magnitude);
        out.resize(end);
    }

    private static void putAfter(char mark, long value, int digits, ByteSink out) {
        out.put(mark);
        putPadded(value, digits, out);
    }

    private static void putPadded(long value, int digits, ByteSink out) {
        fill(out.reserve(digits), out.size(), out.size() + digits, value);
        out.resize(out.size() + digits);
    }

    /** Fills [from, to) with the last digits of a number, and returns what is left of it. */
    private static long fill(byte[] bytes, int from, int to, long value) {
        long rest = value;
        for (int at = to - 1; at >= from; at--) {
            long tens = rest / 10;
            bytes[at] = (byte) ('0' + rest - 10 * tens);
            rest = tens;
        }
        return rest;
    }

    /** None for zero. 1233 / 4096 is just below the logarithm of two. */
    private static int digitsIn(long magnitude) {
        int fewest = ((Long.SIZE - Long.numberOfLeadingZeros(magnitude)) * 1233) >>> 12;
        return fewest + (magnitude >= POWERS_OF_TEN[fewest] ? 1 : 0);
    }
}
