package io.sluice.internal.data;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.time.temporal.ChronoField.NANO_OF_SECOND;

import com.google.common.base.CaseFormat;
import io.sluice.DataException;
import io.sluice.data.Field;
import io.sluice.data.Kind;
import io.sluice.data.Row;
import io.sluice.data.Type;
import io.sluice.spi.Messages;
import io.sluice.support.bytes.Float16;
import io.sluice.support.bytes.Words;
import java.lang.reflect.Array;
import java.math.BigDecimal;
import java.net.URI;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Stores Java objects in columns, refusing any that the column's type would change. */
public final class JavaInputs {
    private JavaInputs() {}

    static void add(GrowingColumn out, @Nullable Object given) {
        if (given instanceof Cell cell && cell.column().type().equals(out.type())) {
            out.addFrom(cell.column(), cell.row());
            return;
        }
        Object value = given instanceof Cell cell ? cell.column().get(cell.row()) : Containers.unwrap(given);
        if (value == null) {
            out.addNull();
            return;
        }
        Kind kind = out.type().kind();
        boolean added;
        if (kind.isNumber()) {
            added = value instanceof Number number && addNumber(out, number);
        } else if (kind.isTemporal()) {
            added = addTemporal(out, value);
        } else if (kind.isNested()) {
            added = addNested(out, value);
        } else {
            added = addOther(out, value);
        }
        if (!added) {
            Object shown = value instanceof Snapshots.Struct struct ? struct.values() : value;
            String found = Snapshots.classOf(value).getSimpleName() + " " + Messages.quote(String.valueOf(shown));
            throw new DataException("the " + found + " is not a value of " + out.type());
        }
    }

    private static boolean addNumber(GrowingColumn out, Number value) {
        Type type = out.type();
        boolean isFloat = value instanceof Double || value instanceof Float;
        if (isFloat && type.kind().isFloat()) {
            out.addDouble(value.doubleValue());
        } else if (isSmallInteger(value) && type.kind().isInteger()) {
            out.addLong(value.longValue());
        } else if (isFloat && !Double.isFinite(value.doubleValue())) {
            return false;
        } else if (type.kind().isFloat()) {
            addAsFloat(out, toDecimal(value));
        } else if (isFloat && type.kind() == Kind.DECIMAL) {
            // A float stands for the digits it prints as: 0.1, not 0.1000000000000000055...
            Kind width = value instanceof Float ? Kind.FLOAT32 : Kind.FLOAT64;
            Numbers.addExact(out, new BigDecimal(FloatSpelling.of(value.doubleValue(), width)));
        } else {
            Numbers.addExact(out, toDecimal(value));
        }
        return true;
    }

    /** A fraction rounds to the nearest float. A whole number may be an id, so it must be exact. */
    static void addAsFloat(GrowingColumn out, BigDecimal value) {
        Type type = out.type();
        double nearest = switch (type.kind()) {
            case FLOAT64 -> value.doubleValue();
            case FLOAT32 -> value.floatValue();
            default -> Float16.toFloat(Float16.fromDouble(value.doubleValue()));
        };
        if (Double.isInfinite(nearest)) {
            throw new DataException(value + " does not fit in " + type);
        }
        if (isWhole(value) && new BigDecimal(nearest).compareTo(value) != 0) {
            throw new DataException("the integer " + value + " would be rounded in " + type);
        }
        out.addDouble(nearest);
    }

    static boolean isWhole(BigDecimal value) {
        return value.scale() <= 0 || value.stripTrailingZeros().scale() <= 0;
    }

    static boolean isSmallInteger(Object value) {
        return value instanceof Long || value instanceof Integer || value instanceof Short || value instanceof Byte;
    }

    static BigDecimal toDecimal(Number value) {
        if (value instanceof Double || value instanceof Float) {
            return new BigDecimal(value.doubleValue());
        }
        return value instanceof BigDecimal decimal ? decimal : new BigDecimal(value.toString());
    }

    private static boolean addTemporal(GrowingColumn out, Object value) {
        Type type = out.type();
        Kind kind = type.kind();
        Instant instant = instantOf(value);
        if (kind == Kind.DATE && value instanceof LocalDate date) {
            out.addLong(date.toEpochDay());
        } else if (kind == Kind.TIME && value instanceof LocalTime time) {
            out.addLong(Times.count(time.toSecondOfDay(), time.get(NANO_OF_SECOND), type, value));
        } else if (kind == Kind.DURATION && value instanceof Duration duration) {
            out.addLong(Times.count(duration.getSeconds(), duration.getNano(), type, value));
        } else if (type.zone().isPresent() && instant != null) {
            out.addLong(Times.count(instant.getEpochSecond(), instant.getNano(), type, value));
        } else if (kind == Kind.TIMESTAMP && type.zone().isEmpty() && value instanceof LocalDateTime local) {
            out.addLong(Times.count(local.toEpochSecond(ZoneOffset.UTC), local.get(NANO_OF_SECOND), type, value));
        } else {
            return false;
        }
        return true;
    }

    static @Nullable Instant instantOf(Object value) {
        if (value instanceof OffsetDateTime offset) {
            return offset.toInstant();
        }
        if (value instanceof ZonedDateTime zoned) {
            return zoned.toInstant();
        }
        return value instanceof Instant instant ? instant : null;
    }

    private static boolean addOther(GrowingColumn out, Object value) {
        Kind kind = out.type().kind();
        if (kind == Kind.BOOLEAN && value instanceof Boolean flag) {
            out.addBoolean(flag);
            return true;
        }
        byte[] bytes;
        if (kind == Kind.STRING && isText(value)) {
            bytes = utf8(value instanceof Enum<?> constant ? constant.name() : value.toString());
        } else if ((kind == Kind.BINARY || kind == Kind.FIXED_BINARY) && value instanceof byte[] given) {
            bytes = given;
        } else if (kind == Kind.UUID && value instanceof UUID id) {
            bytes = ByteBuffer.allocate(16)
                    .putLong(id.getMostSignificantBits())
                    .putLong(id.getLeastSignificantBits())
                    .array();
        } else {
            return false;
        }
        out.addBytes(bytes, 0, bytes.length);
        return true;
    }

    static boolean isText(Object value) {
        return value instanceof CharSequence
                || value instanceof Character
                || value instanceof Enum<?>
                || value instanceof Path
                || value instanceof URI;
    }

    private static byte[] utf8(String text) {
        byte[] bytes = text.getBytes(UTF_8);
        // The encoder writes '?' for half a surrogate pair.
        boolean suspect = Words.indexOf(bytes, 0, bytes.length, '?') >= 0;
        if (suspect && !new String(bytes, UTF_8).equals(text)) {
            throw new DataException(
                    "the text " + Messages.quote(text) + " holds half a surrogate pair, which UTF-8 cannot");
        }
        return bytes;
    }

    private static boolean addNested(GrowingColumn out, Object value) {
        Kind kind = out.type().kind();
        if (kind == Kind.MAP && value instanceof Map<?, ?> map) {
            addEntries(out.child(0), map);
        } else if (kind == Kind.STRUCT) {
            Map<String, @Nullable Object> fields = fieldsOf(value);
            if (fields == null) {
                return false;
            }
            addFields(out, fields);
        } else {
            List<@Nullable Object> elements = kind.isList() ? elementsOf(value) : null;
            if (elements == null
                    || (kind == Kind.FIXED_LIST && elements.size() != out.type().length())) {
                return false;
            }
            elements.forEach(out.child(0)::add);
        }
        out.endValue();
        return true;
    }

    private static void addEntries(GrowingColumn entries, Map<?, ?> map) {
        for (Map.Entry<?, ?> entry : map.entrySet()) {
            if (entry.getKey() == null) {
                throw new DataException("a map's key is null");
            }
            entries.child(0).add(entry.getKey());
            entries.child(1).add(entry.getValue());
            entries.endValue();
        }
    }

    private static void addFields(GrowingColumn out, Map<String, @Nullable Object> values) {
        List<Field> fields = out.type().fields();
        Set<String> unplaced = new HashSet<>(values.keySet());
        for (int i = 0; i < fields.size(); i++) {
            String name = fields.get(i).name();
            // As when a row becomes a record, a component in camel case stands for a field in snake case.
            String key = values.containsKey(name) ? name : camelCaseUnlessTaken(name, fields);
            out.child(i).add(unplaced.remove(key) ? values.get(key) : null);
        }
        if (!unplaced.isEmpty()) {
            throw new DataException(out.type() + " has no field " + Messages.quote(Collections.min(unplaced)));
        }
    }

    private static String camelCaseUnlessTaken(String name, List<Field> fields) {
        String camelCase = name.indexOf('_') < 0 ? name : CaseFormat.LOWER_UNDERSCORE.to(CaseFormat.LOWER_CAMEL, name);
        return camelCase.equals(name)
                        || fields.stream().anyMatch(field -> field.name().equals(camelCase))
                ? name
                : camelCase;
    }

    /** The named parts of a row, a record, a bean or a map with text keys; null for anything else. */
    public static @Nullable Map<String, @Nullable Object> fieldsOf(Object value) {
        if (value instanceof Row row) {
            return row.toMap();
        }
        if (value instanceof Snapshots.Struct struct) {
            return struct.values();
        }
        if (Records.hasComponents(value)) {
            return Records.components(value);
        }
        if (!(value instanceof Map<?, ?> map)) {
            return null;
        }
        Map<String, @Nullable Object> fields = new LinkedHashMap<>();
        for (Map.Entry<?, ?> entry : map.entrySet()) {
            if (!(entry.getKey() instanceof String name)) {
                return null;
            }
            fields.put(name, entry.getValue());
        }
        return fields;
    }

    /** The elements of an array or iterable; null for anything else. */
    static @Nullable List<@Nullable Object> elementsOf(Object value) {
        List<@Nullable Object> elements = new ArrayList<>();
        if (value instanceof Iterable<?> iterable) {
            iterable.forEach(elements::add);
        } else if (value.getClass().isArray()) {
            for (int i = 0; i < Array.getLength(value); i++) {
                elements.add(Array.get(value, i));
            }
        } else {
            return null;
        }
        return elements;
    }
}
