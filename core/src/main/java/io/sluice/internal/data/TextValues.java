package io.sluice.internal.data;

import static com.google.common.base.Preconditions.checkArgument;

import io.sluice.DataException;
import io.sluice.data.Kind;
import io.sluice.data.Type;
import io.sluice.spi.Messages;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.temporal.Temporal;
import java.util.Locale;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Parses text as a value of a stated type. Spaces around it are ignored. */
public final class TextValues {
    private static final Pattern NUMBER = Pattern.compile("[+-]?([0-9]+\\.?[0-9]*|\\.[0-9]+)([eE][+-]?[0-9]{1,9})?");
    private static final Pattern INTEGER = Pattern.compile("[+-]?[0-9]+");
    private static final Pattern UUID_TEXT = Pattern.compile("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");
    private static final Pattern TIMESTAMP =
            Pattern.compile("([+-]?[0-9]{4,}-[0-9]{2}-[0-9]{2})(?:[Tt ]([0-9:.]+) ?([Zz]|UTC|[+-][0-9:]+)?)?");

    /** Longer digit strings take quadratic time to parse, and fit no type. */
    private static final int LONGEST_NUMBER = 2_000;

    private TextValues() {}

    static void add(GrowingColumn out, String given) {
        Type type = out.type();
        String text = given.strip();
        try {
            switch (type.kind()) {
                case BOOLEAN -> out.addBoolean(parseBoolean(text));
                case FLOAT16, FLOAT32, FLOAT64 -> addFloat(out, text);
                case UUID -> out.add(parseUuid(text));
                case DATE -> out.add(LocalDate.parse(text));
                case TIME -> out.add(LocalTime.parse(text));
                case DURATION -> out.add(Duration.parse(text));
                case TIMESTAMP -> out.add(parseTimestamp(text, type));
                default -> Numbers.addExact(out, parseDecimal(text));
            }
        } catch (IllegalArgumentException | DateTimeException e) {
            throw new DataException(Messages.quote(given) + " is not a value of " + type, e);
        }
    }

    private static boolean parseBoolean(String text) {
        return switch (text.toLowerCase(Locale.ROOT)) {
            case "true", "t", "yes", "y", "1" -> true;
            case "false", "f", "no", "n", "0" -> false;
            default -> throw new IllegalArgumentException(text);
        };
    }

    static UUID parseUuid(String text) {
        return UUID.fromString(matching(UUID_TEXT, text).group());
    }

    static BigDecimal parseDecimal(String text) {
        return new BigDecimal(number(text));
    }

    /** Digits without a point or an exponent may be an id, so they must not round. */
    private static void addFloat(GrowingColumn out, String text) {
        double value = parseFloat(text, out.type());
        double allExact =
                out.type().kind() == Kind.FLOAT64 ? 0x1p53 : out.type().kind() == Kind.FLOAT32 ? 0x1p24 : 0x1p11;
        if (Math.abs(value) >= allExact && INTEGER.matcher(text).matches()) {
            JavaInputs.addAsFloat(out, parseDecimal(text));
        } else {
            out.addDouble(value);
        }
    }

    private static double parseFloat(String text, Type type) {
        return switch (text.toLowerCase(Locale.ROOT)) {
            case "nan" -> Double.NaN;
            case "inf", "+inf", "infinity", "+infinity" -> Double.POSITIVE_INFINITY;
            case "-inf", "-infinity" -> Double.NEGATIVE_INFINITY;
            default -> {
                // Parsing float32 directly avoids rounding twice.
                double value =
                        type.kind() == Kind.FLOAT32 ? Float.parseFloat(number(text)) : Double.parseDouble(number(text));
                if (Double.isInfinite(value)) {
                    throw new DataException(text + " does not fit in " + type);
                }
                yield value;
            }
        };
    }

    private static String number(String text) {
        checkArgument(text.length() <= LONGEST_NUMBER);
        return matching(NUMBER, text).group();
    }

    /** Text without an offset counts as UTC, unless the type names another zone. Text with one needs a type that keeps it an instant. */
    private static Object parseTimestamp(String text, Type type) {
        Temporal value = parseDateTime(text);
        if (value instanceof LocalDateTime local) {
            if (Times.isOffUtc(type)) {
                throw new DataException(Messages.quote(text) + " could be a time in "
                        + type.zone().orElseThrow()
                        + " or in UTC; use " + Type.timestamp(type.unit()) + " for a wall clock, or "
                        + Type.timestamp(type.unit(), "UTC"));
            }
            return type.zone().isPresent() ? local.toInstant(ZoneOffset.UTC) : local;
        }
        if (type.zone().isEmpty()) {
            Type zoned = Type.timestamp(type.unit(), "UTC");
            throw new DataException(
                    Messages.quote(text) + " has an offset, which " + type + " would lose; use " + zoned);
        }
        return value;
    }

    /** An {@code OffsetDateTime}, or a {@code LocalDateTime} if the text has no offset. */
    public static Temporal parseDateTime(String text) {
        Matcher parts = matching(TIMESTAMP, text);
        LocalTime time = parts.group(2) == null ? LocalTime.MIDNIGHT : LocalTime.parse(parts.group(2));
        LocalDateTime local = LocalDate.parse(parts.group(1)).atTime(time);
        String offset = parts.group(3);
        if (offset == null) {
            return local;
        }
        return local.atOffset(Character.isLetter(offset.charAt(0)) ? ZoneOffset.UTC : ZoneOffset.of(offset));
    }

    private static Matcher matching(Pattern pattern, String text) {
        Matcher matcher = pattern.matcher(text);
        checkArgument(matcher.matches());
        return matcher;
    }
}
