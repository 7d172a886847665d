package io.sluice.internal.data;

import com.google.common.base.CaseFormat;
import com.google.common.primitives.Primitives;
import com.google.common.reflect.TypeToken;
import io.sluice.DataException;
import io.sluice.OptionException;
import io.sluice.data.Column;
import io.sluice.spi.Messages;
import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Converts the Java values of columns to the classes that a caller asks for, records included. */
public final class Records {
    private Records() {}

    static Map<String, @Nullable Object> components(Record record) {
        Map<String, @Nullable Object> values = new LinkedHashMap<>();
        for (RecordComponent component : record.getClass().getRecordComponents()) {
            Method accessor = component.getAccessor();
            accessor.setAccessible(true);
            try {
                values.put(component.getName(), accessor.invoke(record));
            } catch (ReflectiveOperationException e) {
                throw new IllegalStateException("cannot read " + component, e);
            }
        }
        return values;
    }

    /** Converts a value that {@link Column#get} gave, or throws if the target would change it. */
    static @Nullable Object convert(@Nullable Object value, Type target) {
        Class<?> raw =
                target instanceof Class<?> plain ? plain : TypeToken.of(target).getRawType();
        if (raw == Optional.class) {
            return Optional.ofNullable(convert(value, argument(target, 0)));
        }
        if (value == null) {
            if (raw.isPrimitive()) {
                throw new DataException("it is null, which " + raw + " cannot hold");
            }
            return null;
        }
        Object converted = convertPresent(value, Primitives.wrap(raw), target);
        if (converted == null) {
            throw new DataException(Messages.quote(String.valueOf(value)) + " is not exactly a " + raw.getSimpleName());
        }
        return converted;
    }

    private static @Nullable Object convertPresent(Object value, Class<?> raw, Type target) {
        if (value instanceof Map<?, ?> map && raw.isRecord()) {
            return toRecord(map, raw);
        }
        if (value instanceof Map<?, ?> map && raw == Map.class) {
            Map<@Nullable Object, @Nullable Object> converted = new LinkedHashMap<>();
            map.forEach((key, item) ->
                    converted.put(convert(key, argument(target, 0)), convert(item, argument(target, 1))));
            return Collections.unmodifiableMap(converted);
        }
        if (value instanceof List<?> list && raw == List.class) {
            return list.stream()
                    .map(element -> convert(element, argument(target, 0)))
                    .toList();
        }
        if (value instanceof List<?> list && raw.isArray()) {
            Object array = Array.newInstance(raw.getComponentType(), list.size());
            for (int i = 0; i < list.size(); i++) {
                Array.set(array, i, convert(list.get(i), raw.getComponentType()));
            }
            return array;
        }
        if (raw.isInstance(value)) {
            return value;
        }
        if (value instanceof Number number) {
            return convertNumber(number, raw);
        }
        if (value instanceof String name && raw.isEnum()) {
            return Arrays.stream(raw.getEnumConstants())
                    .filter(constant -> ((Enum<?>) constant).name().equalsIgnoreCase(name))
                    .min(Comparator.comparing(
                            constant -> !((Enum<?>) constant).name().equals(name)))
                    .orElse(null);
        }
        if (value instanceof Instant instant && raw == OffsetDateTime.class) {
            return instant.atOffset(ZoneOffset.UTC);
        }
        return value instanceof Instant instant && raw == ZonedDateTime.class ? instant.atZone(ZoneOffset.UTC) : null;
    }

    private static Type argument(Type target, int index) {
        return target instanceof ParameterizedType generic ? generic.getActualTypeArguments()[index] : Object.class;
    }

    private static @Nullable Object convertNumber(Number value, Class<?> target) {
        if (value instanceof Float single && target == Double.class) {
            return single.doubleValue();
        }
        if (!Double.isFinite(value.doubleValue())) {
            return target == Float.class ? Float.valueOf(value.floatValue()) : null;
        }
        BigDecimal exact = JavaInputs.toDecimal(value);
        Number converted = narrow(exact, target);
        boolean same = converted != null
                && Double.isFinite(converted.doubleValue())
                && JavaInputs.toDecimal(converted).compareTo(exact) == 0;
        return same ? converted : null;
    }

    private static @Nullable Number narrow(BigDecimal value, Class<?> target) {
        return switch (target.getName()) {
            case "java.lang.Byte" -> Byte.valueOf(value.byteValue());
            case "java.lang.Short" -> Short.valueOf(value.shortValue());
            case "java.lang.Integer" -> Integer.valueOf(value.intValue());
            case "java.lang.Long" -> Long.valueOf(value.longValue());
            case "java.lang.Float" -> Float.valueOf(value.floatValue());
            case "java.lang.Double" -> Double.valueOf(value.doubleValue());
            case "java.math.BigInteger" -> value.toBigInteger();
            case "java.math.BigDecimal" -> value;
            default -> null;
        };
    }

    private static Object toRecord(Map<?, ?> values, Class<?> recordClass) {
        return toRecord(values.keySet().stream().map(String::valueOf).toList(), values::get, recordClass);
    }

    /** Builds a record, fetching only the values that its components name. */
    static Object toRecord(List<String> names, Function<String, @Nullable Object> values, Class<?> recordClass) {
        RecordComponent[] components = recordClass.getRecordComponents();
        Class<?>[] parameters = new Class<?>[components.length];
        @Nullable Object[] arguments = new Object[components.length];
        for (int i = 0; i < components.length; i++) {
            String name = columnFor(components[i].getName(), names);
            parameters[i] = components[i].getType();
            try {
                arguments[i] = convert(values.apply(name), components[i].getGenericType());
            } catch (DataException e) {
                throw e.at("column " + Messages.quote(name));
            }
        }
        try {
            Constructor<?> constructor = recordClass.getDeclaredConstructor(parameters);
            constructor.setAccessible(true);
            return constructor.newInstance(arguments);
        } catch (InvocationTargetException e) {
            throw new DataException(recordClass.getSimpleName() + " refused a row: " + e.getCause(), e);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException("cannot construct " + recordClass, e);
        }
    }

    private static String columnFor(String component, List<String> names) {
        if (names.contains(component)) {
            return component;
        }
        String snakeCase = CaseFormat.LOWER_CAMEL.to(CaseFormat.LOWER_UNDERSCORE, component);
        if (names.contains(snakeCase)) {
            return snakeCase;
        }
        throw OptionException.unknown("column", component, names);
    }
}
