package io.sluice.support.text;

import io.sluice.support.bytes.LittleEndian;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.Month;
import java.time.Year;
import java.time.ZoneOffset;

/** Reads ISO 8601 dates and timestamps straight from bytes, and keeps the last value. */
final class TimeScanner {
    static final int SECONDS_PER_DAY = 86_400;

    private static final int DATE_LENGTH = 10;
    private static final long LAST_NANOS_SECOND = Long.MAX_VALUE / 1_000_000_000 - 1;

    long seconds;
    int nanos;

    /** Rows in a run often share their date: its first eight bytes, its last two, and its day. */
    private long lastMonth = -1;

    private short lastDay;
    private long lastEpochDay;

    /** The value's bits of {@link Seen}, or 0 if the text is no date or timestamp. */
    long scan(byte[] data, int from, int to) {
        if (to - from < DATE_LENGTH || !scanDate(data, from)) {
            return 0;
        }
        seconds = lastEpochDay * SECONDS_PER_DAY;
        nanos = 0;
        if (to - from == DATE_LENGTH) {
            return bitsOf(Seen.DATE);
        }
        byte separator = data[from + DATE_LENGTH];
        int clockEnd = separator == 'T' || separator == ' ' || separator == 't'
                ? scanClock(data, from + DATE_LENGTH + 1, to)
                : -1;
        if (clockEnd < 0) {
            return 0;
        }
        return clockEnd == to ? bitsOf(Seen.TIMESTAMP) : scanOffset(data, clockEnd, to) ? bitsOf(Seen.ZONED) : 0;
    }

    /** Takes a value that was read some other way. */
    long set(LocalDateTime value, long sort) {
        Instant instant = value.toInstant(ZoneOffset.UTC);
        seconds = instant.getEpochSecond();
        nanos = instant.getNano();
        return bitsOf(sort);
    }

    private long bitsOf(long sort) {
        return sort
                | (nanos % 1000 == 0 ? 0 : Seen.NEEDS_NANOS)
                | (Math.abs(seconds) <= LAST_NANOS_SECOND ? 0 : Seen.OUTSIDE_NANOS);
    }

    /** Two digits as a number, or a negative one that stays negative in any sum here. */
    private static int twoDigits(byte[] data, int at) {
        int tens = data[at] - '0';
        int ones = data[at + 1] - '0';
        return (tens | ones | (9 - tens) | (9 - ones)) < 0 ? -100_000 : 10 * tens + ones;
    }

    private boolean scanDate(byte[] data, int at) {
        long month = LittleEndian.getLong(data, at);
        short day = LittleEndian.getShort(data, at + Long.BYTES);
        if (month == lastMonth && day == lastDay) {
            return true;
        }
        int year = 100 * twoDigits(data, at) + twoDigits(data, at + 2);
        if (data[at + 4] != '-'
                || data[at + 7] != '-'
                || !isDate(year, twoDigits(data, at + 5), twoDigits(data, at + 8))) {
            return false;
        }
        lastMonth = month;
        lastDay = day;
        lastEpochDay = LocalDate.of(year, twoDigits(data, at + 5), twoDigits(data, at + 8))
                .toEpochDay();
        return true;
    }

    static boolean isDate(int year, int month, int day) {
        return year >= 0
                && month >= 1
                && month <= 12
                && day >= 1
                && day <= Month.of(month).length(Year.isLeap(year));
    }

    /** Where the time of day ends, or -1. */
    private int scanClock(byte[] data, int from, int to) {
        int hour = twoDigits(data, from);
        int minute = twoDigits(data, from + 3);
        if (to - from < 5 || data[from + 2] != ':' || hour < 0 || hour > 23 || minute < 0 || minute > 59) {
            return -1;
        }
        seconds += 3600 * hour + 60 * minute;
        if (to - from < 8 || data[from + 5] != ':') {
            return from + 5;
        }
        int second = twoDigits(data, from + 6);
        if (second < 0 || second > 59) {
            return -1;
        }
        seconds += second;
        int at = from + 8;
        if (at + 1 < to && (data[at] == '.' || data[at] == ',') && NumberScanner.isDigit(data[at + 1])) {
            at++;
            for (int unit = 100_000_000; unit > 0 && at < to && NumberScanner.isDigit(data[at]); unit /= 10) {
                nanos += unit * (data[at++] - '0');
            }
        }
        return at;
    }

    private boolean scanOffset(byte[] data, int from, int to) {
        int at = data[from] == ' ' ? from + 1 : from;
        int length = to - at;
        if ((length == 1 && (data[at] | 0x20) == 'z')
                || (length == 3 && data[at] == 'U' && data[at + 1] == 'T' && data[at + 2] == 'C')) {
            return true;
        }
        if ((data[at] != '+' && data[at] != '-')
                || (length != 3 && length != 5 && (length != 6 || data[at + 3] != ':'))) {
            return false;
        }
        int hours = twoDigits(data, at + 1);
        int minutes = length == 3 ? 0 : twoDigits(data, to - 2);
        seconds -= (data[at] == '-' ? -60L : 60L) * (60 * hours + minutes);
        return hours >= 0 && hours <= 18 && minutes >= 0 && minutes <= 59;
    }
}
