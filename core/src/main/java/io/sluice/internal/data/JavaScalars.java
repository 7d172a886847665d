package io.sluice.internal.data;

import static java.util.Map.entry;
import static java.util.Objects.requireNonNull;

import io.sluice.DataException;
import io.sluice.data.Column;
import io.sluice.data.Kind;
import io.sluice.data.Type;
import java.math.BigDecimal;
import java.net.URI;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZonedDateTime;
import java.util.Arrays;
import java.util.Base64;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Converts a stored value to another Java class that holds it exactly. */
final class JavaScalars {
    @SuppressWarnings("JdkObsolete") // A record may declare a StringBuffer.
    private static final Map<Class<?>, Function<String, Object>> PARSERS = Map.ofEntries(
            entry(StringBuilder.class, StringBuilder::new),
            entry(StringBuffer.class, StringBuffer::new),
            entry(Path.class, Path::of),
            entry(URI.class, URI::create),
            entry(BigDecimal.class, text -> TextValues.parseDecimal(text.strip())),
            entry(UUID.class, text -> TextValues.parseUuid(text.strip())),
            entry(LocalDate.class, text -> LocalDate.parse(text.strip())),
            entry(LocalTime.class, text -> LocalTime.parse(text.strip())),
            entry(Duration.class, text -> Duration.parse(text.strip())),
            entry(LocalDateTime.class, text -> TextValues.parseDateTime(text.strip())),
            entry(Instant.class, text -> zoned(text).toInstant()),
            entry(OffsetDateTime.class, text -> zoned(text).toOffsetDateTime()),
            entry(ZonedDateTime.class, JavaScalars::zoned));

    private static final Pattern PLACES = Pattern.compile("[0-9]{1,2}");

    private JavaScalars() {}

    /** Text without an offset is refused: it names no instant. */
    private static ZonedDateTime zoned(String text) {
        return text.endsWith("]")
                ? ZonedDateTime.parse(text.strip())
                : ZonedDateTime.from(TextValues.parseDateTime(text.strip()));
    }

    /** Whether this is empty text for a class that is not text, which a text reader takes as null. */
    static boolean isBlank(Cell cell, JavaType target) {
        if (cell.column().type().kind() != Kind.STRING || target.form() != JavaType.Form.SCALAR) {
            return false;
        }
        Kind kind = requireNonNull(JavaTypes.declaredBy(target.boxed())).kind();
        boolean isText =
                kind == Kind.BINARY || (kind == Kind.STRING && !target.raw().isEnum());
        return !isText && cell.column().text(cell.row()).isBlank();
    }

    /** Null if the class cannot hold the value. Only a record's component crosses between text and numbers. */
    static @Nullable Object convert(Cell cell, Class<?> target, boolean isComponent) {
        Object value = requireNonNull(cell.column().get(cell.row()));
        Type type = cell.column().type();
        if (value instanceof BigDecimal decimal) {
            value = rescaled(decimal, cell.field().metadata().get(ScalarInference.SCALE));
        } else if (value instanceof String text && cell.field().metadata().containsKey(RecordDtypes.BASE64)) {
            value = decoded(text);
        }
        if (target.isInstance(value)) {
            return value;
        }
        if (value instanceof Number number) {
            boolean isDigits =
                    isComponent && target == String.class && type.kind().isInteger();
            return isDigits ? number.toString() : fromNumber(number, type, target);
        }
        if (value instanceof String text) {
            return fromText(text, target, isComponent);
        }
        if (value instanceof Instant instant && (target == ZonedDateTime.class || target == OffsetDateTime.class)) {
            ZonedDateTime zoned = instant.atZone(Times.zoneOf(type));
            return target == ZonedDateTime.class ? zoned : zoned.toOffsetDateTime();
        }
        if (value instanceof LocalDate date && target == LocalDateTime.class && isComponent) {
            return date.atStartOfDay();
        }
        return value instanceof byte[] bytes && target == ByteBuffer.class ? ByteBuffer.wrap(bytes) : null;
    }

    private static BigDecimal rescaled(BigDecimal value, @Nullable String fewestPlaces) {
        boolean isStated = fewestPlaces != null && PLACES.matcher(fewestPlaces).matches();
        return isStated ? trimmed(value, Integer.parseInt(requireNonNull(fewestPlaces))) : value;
    }

    private static BigDecimal trimmed(BigDecimal value, int fewestPlaces) {
        BigDecimal stripped = value.stripTrailingZeros();
        return stripped.setScale(Math.max(stripped.scale(), fewestPlaces));
    }

    private static Object decoded(String text) {
        try {
            return Base64.getDecoder().decode(text);
        } catch (IllegalArgumentException notBase64) {
            return text;
        }
    }

    private static @Nullable Object fromText(String text, Class<?> target, boolean isComponent) {
        if (target.isEnum()) {
            return Arrays.stream(target.getEnumConstants())
                    .filter(constant -> ((Enum<?>) constant).name().equalsIgnoreCase(text))
                    .min(Comparator.comparing(
                            constant -> !((Enum<?>) constant).name().equals(text)))
                    .orElse(null);
        }
        if (target == Character.class) {
            return text.length() == 1 ? text.charAt(0) : null;
        }
        Function<String, Object> parser = PARSERS.get(target);
        Type type = JavaTypes.declaredBy(target);
        try {
            if (parser != null) {
                Object parsed = parser.apply(text);
                return target.isInstance(parsed) ? parsed : null;
            }
            if (!isComponent || type == null || !(type.kind().isNumber() || type.kind() == Kind.BOOLEAN)) {
                return null;
            }
            Object parsed = Column.of(Type.STRING, List.of(text)).cast(type).get(0);
            return parsed instanceof Number number ? fromNumber(number, type, target) : parsed;
        } catch (IllegalArgumentException | DateTimeException | DataException misfit) {
            return null;
        }
    }

    private static @Nullable Object fromNumber(Number value, Type type, Class<?> target) {
        boolean isFloat = type.kind().isFloat();
        double nearest = value.doubleValue();
        if (isFloat && target == Double.class) {
            return Double.valueOf(nearest);
        }
        if (isFloat && target == Float.class) {
            return Double.compare((float) nearest, nearest) == 0 ? Float.valueOf((float) nearest) : null;
        }
        if (!Double.isFinite(nearest)) {
            return null;
        }
        if (isFloat && target == BigDecimal.class) {
            // A float stands for the digits it prints as: 19.99, not 19.98999...
            return trimmed(new BigDecimal(FloatSpelling.of(nearest, type.kind())), 0);
        }
        BigDecimal exact = JavaInputs.toDecimal(value);
        Number converted = narrow(exact, target);
        if (converted == null || !Double.isFinite(converted.doubleValue())) {
            return null;
        }
        boolean printsAlike = !JavaInputs.isWhole(exact)
                && (target == Double.class || target == Float.class)
                && new BigDecimal(FloatSpelling.of(
                                        converted.doubleValue(), target == Float.class ? Kind.FLOAT32 : Kind.FLOAT64))
                                .compareTo(exact)
                        == 0;
        return printsAlike || JavaInputs.toDecimal(converted).compareTo(exact) == 0 ? converted : null;
    }

    private static @Nullable Number narrow(BigDecimal value, Class<?> target) {
        return switch (target.getName()) {
            case "java.lang.Byte" -> Byte.valueOf(value.byteValue());
            case "java.lang.Short" -> Short.valueOf(value.shortValue());
            case "java.lang.Integer" -> Integer.valueOf(value.intValue());
            case "java.lang.Long" -> Long.valueOf(value.longValue());
            case "java.lang.Float" -> Float.valueOf(value.floatValue());
            case "java.lang.Double" -> Double.valueOf(value.doubleValue());
            case "java.util.concurrent.atomic.AtomicInteger" -> new AtomicInteger(value.intValue());
            case "java.util.concurrent.atomic.AtomicLong" -> new AtomicLong(value.longValue());
            case "java.math.BigInteger" -> value.toBigInteger();
            case "java.math.BigDecimal" -> value;
            default -> null;
        };
    }
}
