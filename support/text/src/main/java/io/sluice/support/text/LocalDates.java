package io.sluice.support.text;

import static java.util.Objects.requireNonNullElse;

import java.text.ParsePosition;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Reads dates that are not spelled as in ISO 8601: by a user's pattern, or in the ways that spreadsheets have. */
public final class LocalDates {
    private static final String CLOCK =
            "(?:(?:,? |T)(?<hour>[0-9]{1,2}):(?<minute>[0-9]{2})(?::(?<second>[0-9]{2})(?:[.,](?<fraction>[0-9]{1,9}))?)?(?: ?(?<half>[AaPp])[Mm])?)?";
    private static final Pattern NUMERIC =
            Pattern.compile("(?<a>[0-9]{1,4})(?<mark>[-./])(?<b>[0-9]{1,2})\\k<mark>(?<c>[0-9]{1,4})" + CLOCK);
    private static final Pattern DAY_THEN_NAME =
            Pattern.compile("(?<day>[0-9]{1,2})\\.?[- ](?<name>[A-Za-z]{3,9})\\.?[- ](?<year>[0-9]{4})" + CLOCK);
    private static final Pattern NAME_THEN_DAY =
            Pattern.compile("(?<name>[A-Za-z]{3,9})\\.? (?<day>[0-9]{1,2}),? (?<year>[0-9]{4})" + CLOCK);
    private static final List<String> MONTHS = List.of(
            "january",
            "february",
            "march",
            "april",
            "may",
            "june",
            "july",
            "august",
            "september",
            "october",
            "november",
            "december");
    private static final Map<String, String> STRFTIME = Map.ofEntries(
            Map.entry("%Y", "yyyy"),
            Map.entry("%y", "yy"),
            Map.entry("%m", "MM"),
            Map.entry("%d", "dd"),
            Map.entry("%H", "HH"),
            Map.entry("%I", "h"),
            Map.entry("%p", "a"),
            Map.entry("%M", "mm"),
            Map.entry("%S", "ss"),
            Map.entry("%f", "SSSSSS"),
            Map.entry("%b", "MMM"),
            Map.entry("%B", "MMMM"),
            Map.entry("%z", "XX"));

    /** Two-digit years run from here, as they do for {@code strptime}. */
    private static final int FIRST_SHORT_YEAR = 1969;

    /** A number outside these is more likely part of a code than a year. */
    private static final int FIRST_YEAR = 1500;

    private static final int LAST_YEAR = 2500;

    /** The bits of a date that fits neither order, which keep its column text and say why. */
    private static final long MISFIT = Seen.DATE | Seen.UNORDERED_DATE | Seen.NOT_DAY_FIRST | Seen.NOT_MONTH_FIRST;

    private final @Nullable DateTimeFormatter stated;
    private final TimeScanner target;

    LocalDates(@Nullable String dateFormat, TimeScanner target) {
        stated = dateFormat == null ? null : formatter(dateFormat);
        this.target = target;
    }

    /** Compiles a pattern of {@code java.time}, or the common codes of {@code strftime}. */
    public static DateTimeFormatter formatter(String given) {
        String pattern = given;
        for (Map.Entry<String, String> code : STRFTIME.entrySet()) {
            pattern = pattern.replace(code.getKey(), code.getValue());
        }
        // People write DD and YYYY for the day of the month and the year, and leave out leading zeros.
        pattern = (pattern.contains("a") ? pattern : pattern.replace('h', 'H'))
                .replace("DD", "dd")
                .replace('Y', 'u')
                .replace('y', 'u')
                .replaceAll("(?<![A-Za-z])([dMH])\\1(?![A-Za-z])", "$1");
        if (pattern.contains("%") || !pattern.contains("u") || !pattern.contains("M") || !pattern.contains("d")) {
            throw new IllegalArgumentException(
                    "expected a pattern with day, month and year, such as dd/MM/yyyy (mm is minutes)");
        }
        DateTimeFormatterBuilder builder = new DateTimeFormatterBuilder().parseCaseInsensitive();
        Matcher shortYear = Pattern.compile("(?<!u)uu(?!u)").matcher(pattern);
        if (shortYear.find()) {
            builder.appendPattern(pattern.substring(0, shortYear.start()))
                    .appendValueReduced(ChronoField.YEAR, 2, 2, FIRST_SHORT_YEAR);
            pattern = pattern.substring(shortYear.end());
        }
        return builder.appendPattern(pattern).toFormatter(Locale.ENGLISH).withResolverStyle(ResolverStyle.STRICT);
    }

    /** The value's bits of {@link Seen}, or 0. The value goes to the scanner, in the given order if both would do. */
    long scan(String text, boolean isDayFirst) {
        long byPattern = scanStated(text);
        if (byPattern != 0) {
            return byPattern;
        }
        Matcher parts = NUMERIC.matcher(text);
        if (parts.matches()) {
            long bits = scanNumeric(parts, isDayFirst);
            // One that goes against the user's pattern must not be read by another rule than its neighbours.
            return stated != null && (bits == 0 || Seen.any(bits, Seen.UNORDERED_DATE)) ? MISFIT : bits;
        }
        if (!parts.usePattern(DAY_THEN_NAME).matches()
                && !parts.usePattern(NAME_THEN_DAY).matches()) {
            return 0;
        }
        String name = parts.group("name").toLowerCase(Locale.ROOT);
        int month = 1
                + IntStream.range(0, MONTHS.size())
                        .filter(index -> MONTHS.get(index).startsWith(name))
                        .findFirst()
                        .orElse(-1);
        return set(number(parts, "year"), month, number(parts, "day"), parts);
    }

    long scanStated(String text) {
        if (stated == null || stated.parseUnresolved(text, new ParsePosition(0)) == null) {
            return 0;
        }
        try {
            TemporalAccessor value = stated.parse(text);
            LocalTime time = value.query(TemporalQueries.localTime());
            ZoneId zone = value.query(TemporalQueries.zone());
            LocalDateTime local = LocalDate.from(value).atTime(requireNonNullElse(time, LocalTime.MIDNIGHT));
            if (zone != null) {
                return target.set(LocalDateTime.ofInstant(local.atZone(zone).toInstant(), ZoneOffset.UTC), Seen.ZONED);
            }
            boolean lostTime = time == null && value.isSupported(ChronoField.MINUTE_OF_HOUR);
            return lostTime ? 0 : target.set(local, time == null ? Seen.DATE : Seen.TIMESTAMP);
        } catch (DateTimeException e) {
            return 0;
        }
    }

    private long scanNumeric(Matcher parts, boolean isDayFirst) {
        int a = number(parts, "a");
        int b = number(parts, "b");
        int c = number(parts, "c");
        int yearDigits = parts.group("c").length();
        if (parts.group("a").length() == 4) {
            // A version such as 2024.1.2 has no leading zeros.
            boolean mayBeVersion =
                    parts.group("mark").equals(".") && parts.group("b").length() + yearDigits < 4;
            return yearDigits > 2 || mayBeVersion ? 0 : set(a, b, c, parts);
        }
        boolean dayFits = TimeScanner.isDate(c, b, a);
        boolean monthFits = TimeScanner.isDate(c, a, b);
        if (parts.group("a").length() > 2
                || (yearDigits != 4 && (yearDigits != 2 || !parts.group("mark").equals("/")))
                || (!dayFits && !monthFits)) {
            return 0;
        }
        long bits = dayFits && (isDayFirst || !monthFits) ? set(c, b, a, parts) : set(c, a, b, parts);
        long order = Seen.UNORDERED_DATE | (dayFits ? 0 : Seen.NOT_DAY_FIRST) | (monthFits ? 0 : Seen.NOT_MONTH_FIRST);

        return bits == 0 ? 0 : bits | order | (yearDigits == 2 ? Seen.SHORT_YEAR : 0);
    }

    private long set(int year, int month, int day, Matcher parts) {
        String half = parts.group("half");
        int hour = number(parts, "hour");
        int minute = number(parts, "minute");
        int second = number(parts, "second");
        boolean isLikelyYear = year < 100 || year == 9999 || (year >= FIRST_YEAR && year <= LAST_YEAR);
        if (!isLikelyYear
                || !TimeScanner.isDate(year, month, day)
                || hour > (half == null ? 23 : 12)
                || minute > 59
                || second > 59) {
            return 0;
        }
        hour = half == null ? hour : hour % 12 + (half.equalsIgnoreCase("p") ? 12 : 0);
        int nanos = Integer.parseInt((requireNonNullElse(parts.group("fraction"), "") + "000000000").substring(0, 9));
        return target.set(
                LocalDateTime.of(year, month, day, hour, minute, second, nanos),
                parts.group("hour") == null ? Seen.DATE : Seen.TIMESTAMP);
    }

    private static int number(Matcher parts, String group) {
        String digits = parts.group(group);
        return digits == null ? 0 : Integer.parseInt(digits);
    }
}
