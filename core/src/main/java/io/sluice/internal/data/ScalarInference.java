package io.sluice.internal.data;

import static java.util.Objects.requireNonNull;

import io.sluice.DataException;
import io.sluice.data.Column;
import io.sluice.data.Field;
import io.sluice.data.Kind;
import io.sluice.data.Type;
import io.sluice.data.Unit;
import io.sluice.spi.Messages;
import java.math.BigDecimal;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the field for scalar Java values, none of them null. */
final class ScalarInference {
    /** The metadata key of a decimal whose scale is only room. Its value is the fewest places that a number had. */
    static final String SCALE = "sluice:scale";

    private final List<Object> values;
    private final List<Class<?>> declared;

    /** Both the declared classes and those of the values. */
    private final Set<Class<?>> classes;

    ScalarInference(List<Object> values, List<Class<?>> declared) {
        this.values = values;
        this.declared = declared;
        classes = new HashSet<>(declared);
        values.forEach(value -> classes.add(value.getClass()));
    }

    /** The field of a column that these values replace, widened if need be. Empty if they are of another sort. */
    Optional<Field> keeping(Field before) {
        Type type = before.type();
        if (!classes.stream().allMatch(given -> belongs(given, type))) {
            return Optional.empty();
        }
        if (holds(type)) {
            return Optional.of(before);
        }
        if (type.kind().isTemporal()) {
            return Optional.of(before.withType(inUnitThatHolds(type, Unit.MICROS, Unit.NANOS)));
        }
        Type own = byValues(Type.NULL);
        boolean isReplaced = type.kind().isFloat() && !own.kind().isFloat();
        return Optional.of(before.withType(isReplaced ? own : JavaTypes.widen(type, own)));
    }

    private static boolean belongs(Class<?> given, Type column) {
        // Of the scalars, only an enum's constant with a body and a path have classes that no record declares.
        Type own = Optional.ofNullable(JavaTypes.declaredBy(given)).orElse(Type.STRING);
        Kind kind = column.kind();
        if (own.kind().isNumber() && !own.kind().isFloat() && own.scale() == 0) {
            return kind.isNumber();
        }
        if (own.kind().isFloat()) {
            return kind.isFloat();
        }
        return own.kind() == (kind == Kind.FIXED_BINARY ? Kind.BINARY : kind)
                && own.zone().isPresent() == column.zone().isPresent();
    }

    private boolean holds(Type type) {
        boolean hasParameters = type.kind().isTemporal() || type.kind() == Kind.DECIMAL;
        if (!hasParameters && classes.stream().allMatch(given -> type.equals(JavaTypes.declaredBy(given)))) {
            return true;
        }
        try {
            Column stored = Column.of(type, values);
            for (int i = 0; i < values.size() && type.kind().isFloat(); i++) {
                double value = ((Number) values.get(i)).doubleValue();
                if (Double.compare(((Number) requireNonNull(stored.get(i))).doubleValue(), value) != 0) {
                    return false;
                }
            }
            return true;
        } catch (DataException doesNotFit) {
            return false;
        }
    }

    /** If none holds the values, the type stays, and storing them names the one at fault. */
    private Type inUnitThatHolds(Type type, Unit... units) {
        return type.kind() == Kind.DATE
                ? type
                : Stream.of(units)
                        .map(unit -> Times.withUnit(type, unit))
                        .filter(this::holds)
                        .findFirst()
                        .orElse(type);
    }

    /** The field of a new column. Only a value that the declared type cannot hold changes that type. */
    Field fresh(String name, @Nullable Field earlier) {
        Type type = Type.NULL;
        for (Class<?> each : declared) {
            type = JavaTypes.widen(type, requireNonNull(JavaTypes.declaredBy(each)));
        }
        type = byValues(type);
        Type before = earlier != null && earlier.type().kind() == type.kind() ? earlier.type() : null;
        if (type.kind().isTemporal() && type.kind() != Kind.DATE && !declared.isEmpty()) {
            // Nanoseconds reach only 292 years either way.
            type = inUnitThatHolds(type, before == null ? Unit.NANOS : before.unit(), Unit.MICROS, Unit.NANOS);
        }
        if (type.zone().isPresent()) {
            type = Type.timestamp(
                    type.unit(),
                    sharedZone(before == null ? null : before.zone().orElse(null)));
        }
        Field field = Field.of(name, type);
        return declared.contains(BigDecimal.class) ? field.withMetadata(SCALE, Integer.toString(padding())) : field;
    }

    private Type byValues(Type start) {
        Type type = start;
        for (Object value : values) {
            type = JavaTypes.widen(type, requireNonNull(JavaTypes.ofScalar(value)));
        }
        return type;
    }

    /** The places that bring back zeros such as those of 5.00; none if no value ends in one. */
    private int padding() {
        int fewest = Integer.MAX_VALUE;
        boolean isPadded = false;
        for (Object value : values) {
            BigDecimal number = JavaInputs.toDecimal((Number) value);
            fewest = Math.min(fewest, Math.max(0, number.scale()));
            isPadded = isPadded
                    || number.scale() > Math.max(0, number.stripTrailingZeros().scale());
        }
        return isPadded ? fewest : 0;
    }

    private String sharedZone(@Nullable String earlier) {
        String shared = earlier;
        for (Object value : values) {
            String zone = zoneOf(value);
            if (shared != null && !shared.equals(zone)) {
                throw new DataException("it holds times in both " + shared + " and " + zone + ", and a column has one"
                        + " zone; return them in one zone or as Instant, or state a type such as"
                        + " timestamp[us, UTC] in dtypes");
            }
            shared = zone;
        }
        // Arrow names a zone by its region, or by an offset in hours and minutes.
        if (shared != null
                && !shared.matches("UTC|[+-]\\d\\d:\\d\\d")
                && !ZoneId.getAvailableZoneIds().contains(shared)) {
            throw new DataException("other programs do not know the zone " + Messages.quote(shared)
                    + "; use a region, or an offset such as +09:00");
        }
        return shared == null ? "UTC" : shared;
    }

    private static String zoneOf(Object value) {
        if (value instanceof ZonedDateTime zoned) {
            // To a ZonedDateTime, the offset zero and the region UTC are not equal.
            return zoned.getZone().equals(ZoneOffset.UTC)
                    ? "+00:00"
                    : zoned.getZone().getId();
        }
        return value instanceof OffsetDateTime time && !time.getOffset().equals(ZoneOffset.UTC)
                ? time.getOffset().getId()
                : "UTC";
    }
}
