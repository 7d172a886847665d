package io.sluice.data;

import static com.google.common.base.Preconditions.checkArgument;
import static com.google.common.base.Preconditions.checkState;

import io.sluice.internal.data.TypeSpelling;
import java.io.Serializable;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The type of a column's values. Types are immutable, and equal when they mean the same. */
public final class Type implements Serializable {
    private static final long serialVersionUID = 1;

    public static final Type NULL = simple(Kind.NULL, 0);
    public static final Type BOOLEAN = simple(Kind.BOOLEAN, 0);
    public static final Type INT8 = simple(Kind.INT8, 1);
    public static final Type INT16 = simple(Kind.INT16, 2);
    public static final Type INT32 = simple(Kind.INT32, 4);
    public static final Type INT64 = simple(Kind.INT64, 8);
    public static final Type UINT8 = simple(Kind.UINT8, 1);
    public static final Type UINT16 = simple(Kind.UINT16, 2);
    public static final Type UINT32 = simple(Kind.UINT32, 4);
    public static final Type UINT64 = simple(Kind.UINT64, 8);
    public static final Type FLOAT16 = simple(Kind.FLOAT16, 2);
    public static final Type FLOAT32 = simple(Kind.FLOAT32, 4);
    public static final Type FLOAT64 = simple(Kind.FLOAT64, 8);
    public static final Type STRING = simple(Kind.STRING, 0);
    public static final Type BINARY = simple(Kind.BINARY, 0);
    public static final Type UUID = simple(Kind.UUID, 16);

    /** Days since 1970-01-01, in 32 bits. */
    public static final Type DATE = simple(Kind.DATE, 4);

    private final Kind kind;
    private final int byteWidth;

    /** A decimal's precision, or a fixed list's length. */
    private final int size;

    private final int scale;
    private final @Nullable Unit unit;
    private final @Nullable String zone;
    private final List<Field> fields;

    private Type(
            Kind kind,
            int byteWidth,
            int size,
            int scale,
            @Nullable Unit unit,
            @Nullable String zone,
            List<Field> fields) {
        this.kind = kind;
        this.byteWidth = byteWidth;
        this.size = size;
        this.scale = scale;
        this.unit = unit;
        this.zone = zone;
        this.fields = List.copyOf(fields);
    }

    private static Type simple(Kind kind, int byteWidth) {
        return new Type(kind, byteWidth, 0, 0, null, null, List.of());
    }

    private static Type temporal(Kind kind, Unit unit, @Nullable String zone) {
        return new Type(kind, Long.BYTES, 0, 0, unit, zone, List.of());
    }

    private static Type nested(Kind kind, int size, List<Field> fields) {
        return new Type(kind, 0, size, 0, null, null, fields);
    }

    /** A decimal of 1 to 76 digits, stored unscaled in 16 bytes, or in 32 above 38 digits. */
    public static Type decimal(int precision, int scale) {
        checkArgument(precision >= 1 && precision <= 76, "a decimal has 1 to 76 digits, not %s", precision);
        checkArgument(scale >= 0 && scale <= precision, "a decimal's scale is 0 to %s, not %s", precision, scale);
        return new Type(Kind.DECIMAL, precision <= 38 ? 16 : 32, precision, scale, null, null, List.of());
    }

    public static Type fixedBinary(int length) {
        checkArgument(length > 0, "a fixed binary has at least one byte, not %s", length);
        return simple(Kind.FIXED_BINARY, length);
    }

    /** A time of day, counted from midnight. */
    public static Type time(Unit unit) {
        return temporal(Kind.TIME, unit, null);
    }

    /** A date and time on a wall clock, in no zone, counted from 1970-01-01T00:00. */
    public static Type timestamp(Unit unit) {
        return temporal(Kind.TIMESTAMP, unit, null);
    }

    /** An instant, counted from 1970-01-01T00:00Z. The zone says where it was taken and never shifts the number. */
    public static Type timestamp(Unit unit, String zone) {
        checkArgument(!zone.isEmpty(), "a zone needs a name");
        return temporal(Kind.TIMESTAMP, unit, zone);
    }

    public static Type duration(Unit unit) {
        return temporal(Kind.DURATION, unit, null);
    }

    public static Type list(Type element) {
        return list(Field.of("element", element));
    }

    /** A list whose element keeps the field's nullability and metadata. It is always named {@code element}. */
    public static Type list(Field element) {
        return nested(Kind.LIST, 0, List.of(element.withName("element")));
    }

    public static Type fixedList(Type element, int length) {
        return fixedList(Field.of("element", element), length);
    }

    public static Type fixedList(Field element, int length) {
        checkArgument(length >= 0, "a list cannot have length %s", length);
        return nested(Kind.FIXED_LIST, length, List.of(element.withName("element")));
    }

    public static Type struct(Field... fields) {
        return struct(List.of(fields));
    }

    public static Type struct(List<Field> fields) {
        Set<String> names = new HashSet<>();
        for (Field field : fields) {
            checkArgument(names.add(field.name()), "two fields are named '%s'", field.name());
        }
        return nested(Kind.STRUCT, 0, fields);
    }

    public static Type map(Type key, Type value) {
        return map(Field.of("key", key), Field.of("value", value));
    }

    /** A map, which is laid out as a list of {@code struct<key, value>}. Keys are never null. */
    public static Type map(Field key, Field value) {
        Type entry = struct(key.withName("key").withNullable(false), value.withName("value"));
        return nested(Kind.MAP, 0, List.of(Field.of("entries", entry).withNullable(false)));
    }

    /**
     * Reads the spelling of {@link #toString()}, such as {@code list<struct<x: float32>>} or {@code timestamp[us, UTC]}.
     *
     * @throws io.sluice.OptionException if the text names no type
     */
    public static Type parse(String text) {
        return TypeSpelling.parse(text);
    }

    public Kind kind() {
        return kind;
    }

    /** The bytes of one value in a {@link FixedColumn}, or 0 if this type has another layout. */
    public int byteWidth() {
        return byteWidth;
    }

    /** A decimal's number of digits. */
    public int precision() {
        checkState(kind == Kind.DECIMAL, "%s has no precision", this);
        return size;
    }

    /** A decimal's digits after the point; 0 for other types. */
    public int scale() {
        return scale;
    }

    /** A fixed list's number of elements. */
    public int length() {
        checkState(kind == Kind.FIXED_LIST, "%s has no fixed length", this);
        return size;
    }

    /** The unit of a time, timestamp or duration. */
    public Unit unit() {
        if (unit == null) {
            throw new IllegalStateException(this + " has no unit");
        }
        return unit;
    }

    /** The zone of a timestamp that is an instant; otherwise empty. */
    public Optional<String> zone() {
        return Optional.ofNullable(zone);
    }

    /** A struct's fields, or the one element of a list or map; empty for other types. */
    public List<Field> fields() {
        return fields;
    }

    /** The element of a list, or the {@code struct<key, value>} entry of a map. */
    public Field element() {
        checkState(kind.isList() || kind == Kind.MAP, "%s has no elements", this);
        return fields.get(0);
    }

    /** The same kind of nested type over other {@link #fields()}. */
    public Type withFields(List<Field> replacements) {
        if (kind == Kind.STRUCT) {
            return struct(replacements);
        }
        checkArgument(replacements.size() == fields.size(), "%s takes %s fields", this, fields.size());
        return kind.isNested() ? nested(kind, size, replacements) : this;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        if (this == other) {
            return true;
        }
        return other instanceof Type that
                && kind == that.kind
                && byteWidth == that.byteWidth
                && size == that.size
                && scale == that.scale
                && unit == that.unit
                && Objects.equals(zone, that.zone)
                && fields.equals(that.fields);
    }

    @Override
    public int hashCode() {
        return Objects.hash(kind, byteWidth, size, scale, unit, zone, fields);
    }

    @Override
    public String toString() {
        return TypeSpelling.print(this);
    }
}
