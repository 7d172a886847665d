package io.sluice.internal.data;

import static java.time.temporal.ChronoField.NANO_OF_SECOND;

import io.sluice.DataException;
import io.sluice.data.Field;
import io.sluice.data.Row;
import io.sluice.data.Type;
import io.sluice.data.Unit;
import io.sluice.spi.Messages;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Finds the type that holds Java values. */
public final class JavaTypes {
    /** Room before a decimal's point, so that larger values in later blocks still fit. */
    private static final int WHOLE_DIGITS = 20;

    private static final Map<Class<?>, Type> BY_CLASS = Map.of(
            Boolean.class,
            Type.BOOLEAN,
            Byte.class,
            Type.INT8,
            Short.class,
            Type.INT16,
            Integer.class,
            Type.INT32,
            Long.class,
            Type.INT64,
            Float.class,
            Type.FLOAT32,
            Double.class,
            Type.FLOAT64,
            byte[].class,
            Type.BINARY,
            UUID.class,
            Type.UUID,
            LocalDate.class,
            Type.DATE);

    private JavaTypes() {}

    /** The narrowest type that holds these values and those of another type. */
    static Type common(Type start, Iterable<? extends @Nullable Object> values) {
        Type type = start;
        for (Object value : values) {
            type = widen(type, of(value));
        }
        return type;
    }

    static Type widen(Type first, Type second) {
        return first.equals(second)
                ? first
                : Widening.widen(first, second)
                        .orElseThrow(() ->
                                new DataException("it holds both " + first + " and " + second + "; return one type"));
    }

    public static Type of(@Nullable Object given) {
        Object value = given instanceof Optional<?> optional ? optional.orElse(null) : given;
        if (value == null) {
            return Type.NULL;
        }
        Type simple = BY_CLASS.get(value.getClass());
        if (simple != null) {
            return simple;
        }
        if (JavaInputs.isText(value)) {
            return Type.STRING;
        }
        if (value instanceof Number number) {
            return decimalFor(JavaInputs.toDecimal(number));
        }
        return temporal(value).orElseGet(() -> nested(value));
    }

    private static Type decimalFor(BigDecimal value) {
        long scale = Math.max(value.scale(), 0);
        long precision = scale + Math.max(WHOLE_DIGITS, (long) value.precision() - value.scale());
        if (precision > 76) {
            throw new DataException(Messages.quote(value.toString()) + " has too many digits for a decimal; round it");
        }
        return Type.decimal((int) precision, (int) scale);
    }

    private static Optional<Type> temporal(Object value) {
        Instant instant = JavaInputs.instantOf(value);
        if (instant != null) {
            return Optional.of(Type.timestamp(unitFor(instant.get(NANO_OF_SECOND)), "UTC"));
        }
        if (value instanceof LocalDateTime local) {
            return Optional.of(Type.timestamp(unitFor(local.get(NANO_OF_SECOND))));
        }
        if (value instanceof LocalTime time) {
            return Optional.of(Type.time(unitFor(time.get(NANO_OF_SECOND))));
        }
        return value instanceof Duration duration
                ? Optional.of(Type.duration(unitFor(duration.toNanosPart())))
                : Optional.empty();
    }

    private static Unit unitFor(int nanos) {
        return nanos % 1000 == 0 ? Unit.MICROS : Unit.NANOS;
    }

    private static Type nested(Object value) {
        if (value instanceof Row row) {
            return Type.struct(row.schema().fields());
        }
        Map<String, @Nullable Object> fields = JavaInputs.fieldsOf(value);
        if (fields != null) {
            return Type.struct(fields.entrySet().stream()
                    .map(entry -> Field.of(entry.getKey(), of(entry.getValue())))
                    .toList());
        }
        if (value instanceof Map<?, ?> map) {
            return Type.map(common(Type.NULL, map.keySet()), common(Type.NULL, map.values()));
        }
        List<@Nullable Object> elements = JavaInputs.elementsOf(value);
        if (elements == null) {
            throw new DataException("no column can hold a " + value.getClass().getName()
                    + "; return a number, text, time, list, map or record");
        }
        return Type.list(common(Type.NULL, elements));
    }
}
