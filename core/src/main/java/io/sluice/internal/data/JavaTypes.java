package io.sluice.internal.data;

import static java.time.temporal.ChronoField.NANO_OF_SECOND;
import static java.util.Map.entry;

import io.sluice.DataException;
import io.sluice.data.Type;
import io.sluice.data.Unit;
import io.sluice.spi.Messages;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.net.URI;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZonedDateTime;
import java.time.temporal.Temporal;
import java.util.Collections;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** The column types of Java's scalar classes and values. */
public final class JavaTypes {
    /** Room before a decimal's point, so that larger values in later blocks still fit. */
    private static final int WHOLE_DIGITS = 20;

    private static final Type INSTANT = Type.timestamp(Unit.NANOS, "UTC");

    private static final Map<Class<?>, Type> BY_CLASS = Map.ofEntries(
            entry(Boolean.class, Type.BOOLEAN),
            entry(Byte.class, Type.INT8),
            entry(Short.class, Type.INT16),
            entry(Integer.class, Type.INT32),
            entry(AtomicInteger.class, Type.INT32),
            entry(Long.class, Type.INT64),
            entry(AtomicLong.class, Type.INT64),
            entry(Float.class, Type.FLOAT32),
            entry(Double.class, Type.FLOAT64),
            entry(BigInteger.class, Type.decimal(38, 0)),
            entry(BigDecimal.class, Type.decimal(38, 38 - WHOLE_DIGITS)),
            entry(String.class, Type.STRING),
            entry(CharSequence.class, Type.STRING),
            entry(StringBuilder.class, Type.STRING),
            entry(StringBuffer.class, Type.STRING),
            entry(Character.class, Type.STRING),
            entry(Path.class, Type.STRING),
            entry(URI.class, Type.STRING),
            entry(byte[].class, Type.BINARY),
            entry(ByteBuffer.class, Type.BINARY),
            entry(UUID.class, Type.UUID),
            entry(LocalDate.class, Type.DATE),
            entry(LocalTime.class, Type.time(Unit.NANOS)),
            entry(LocalDateTime.class, Type.timestamp(Unit.NANOS)),
            entry(Instant.class, INSTANT),
            entry(OffsetDateTime.class, INSTANT),
            entry(ZonedDateTime.class, INSTANT),
            entry(Duration.class, Type.duration(Unit.NANOS)));

    private JavaTypes() {}

    /** The type of a record's component of this class, whatever its values; null if the class is no scalar. */
    static @Nullable Type declaredBy(Class<?> boxed) {
        return boxed.isEnum() ? Type.STRING : BY_CLASS.get(boxed);
    }

    static Type widen(Type first, Type second) {
        return first.equals(second) ? first : Widening.widen(first, second).orElseThrow(() -> mixed(first, second));
    }

    static DataException mixed(Object first, Object second) {
        return new DataException("it holds both " + first + " and " + second + "; return one type");
    }

    /** The type of one value by itself. */
    public static Type of(@Nullable Object value) {
        Type scalar = value == null ? Type.NULL : ofScalar(value);
        return scalar != null
                ? scalar
                : new FieldInference("", Set.of(), null, null)
                        .of(Collections.singletonList(Snapshots.of(value)))
                        .type();
    }

    /** Null for a value that is no scalar. */
    static @Nullable Type ofScalar(Object value) {
        if (JavaInputs.isText(value)) {
            return Type.STRING;
        }
        if (value instanceof BigDecimal || value instanceof BigInteger) {
            return decimalFor(JavaInputs.toDecimal((Number) value));
        }
        Type type = BY_CLASS.get(value.getClass());
        if (type == null || !type.kind().isTemporal() || value instanceof LocalDate) {
            return type;
        }
        int nanos =
                value instanceof Duration duration ? duration.toNanosPart() : ((Temporal) value).get(NANO_OF_SECOND);
        return nanos % 1000 == 0 ? Times.withUnit(type, Unit.MICROS) : type;
    }

    private static Type decimalFor(BigDecimal value) {
        long scale = Math.max(value.scale(), 0);
        long precision = scale + Math.max(WHOLE_DIGITS, (long) value.precision() - value.scale());
        if (precision > 76) {
            throw new DataException(Messages.quote(value.toString()) + " has too many digits for a decimal; round it");
        }
        return Type.decimal((int) precision, (int) scale);
    }
}
