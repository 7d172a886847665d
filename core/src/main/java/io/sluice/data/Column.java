package io.sluice.data;

import static com.google.common.base.Preconditions.checkArgument;

import io.sluice.internal.data.Casts;
import io.sluice.internal.data.Gather;
import io.sluice.internal.data.GrowingColumn;
import io.sluice.internal.data.JavaValues;
import io.sluice.internal.data.Spelling;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * An immutable run of values of one type, in Arrow's layout on the Java heap.
 *
 * <p>The type decides the class: {@link NullColumn}, {@link BooleanColumn}, {@link FixedColumn} where {@link
 * Type#byteWidth()} is positive, {@link BytesColumn} for strings and binary, {@link ListColumn} for lists and maps, and
 * {@link StructColumn}. Columns wrap their arrays without copying and hand them out the same way, so nobody may change
 * an array once it is in a column. What lies under a null is unspecified.
 */
public abstract sealed class Column
        permits NullColumn, BooleanColumn, FixedColumn, BytesColumn, ListColumn, StructColumn {
    private final Type type;
    private final int size;
    private final @Nullable Bits validity;

    Column(Type type, int size, @Nullable Bits validity) {
        checkArgument(size >= 0, "a column cannot have %s rows", size);
        checkArgument(
                validity == null || validity.size() == size, "validity must have a bit for each of %s rows", size);
        this.type = type;
        this.size = size;
        this.validity = validity;
    }

    /** A column of Java values, converted as {@link ColumnBuilder#add} does. */
    public static Column of(Type type, List<? extends @Nullable Object> values) {
        GrowingColumn builder = new GrowingColumn(type);
        builder.makeRoomFor(values);
        for (Object value : values) {
            builder.add(value);
        }
        return builder.build();
    }

    /** Wraps little-endian values of a fixed width, or fixed-size lists of them in row-major order. None is null. */
    public static Column wrap(Type type, int size, byte[] values) {
        if (type.kind() != Kind.FIXED_LIST) {
            return new FixedColumn(type, size, null, values);
        }
        return ListColumn.ofFixed(
                type, size, null, wrap(type.element().type(), Math.multiplyExact(size, type.length()), values));
    }

    /** A column of one Java value in every row. Text is stored once. */
    public static Column repeat(Type type, @Nullable Object value, int size) {
        return Gather.repeat(of(type, Collections.singletonList(value)), size);
    }

    /** A column in which every row is null. */
    public static Column nulls(Type type, int size) {
        return Gather.nulls(type, size);
    }

    public final Type type() {
        return type;
    }

    public final int size() {
        return size;
    }

    /** A set bit for each row that holds a value, or null if all of them do. */
    public final @Nullable Bits validity() {
        return validity;
    }

    public final boolean isNull(int row) {
        return validity != null && !validity.get(row);
    }

    public final int nullCount() {
        return validity == null ? 0 : size - validity.count();
    }

    /**
     * One value as a Java object, or null.
     *
     * <p>Integers come as the first of {@code Integer}, {@code Long} and {@code BigInteger} that holds their whole type;
     * float16 as {@code Float}; zoned timestamps as {@code Instant} and others as {@code LocalDateTime}; structs and
     * maps as an ordered {@code Map}. The rest are {@code Boolean}, {@code Double}, {@code BigDecimal}, {@code String},
     * {@code byte[]}, {@code UUID}, {@code LocalDate}, {@code LocalTime}, {@code Duration} and {@code List}.
     */
    public final @Nullable Object get(int row) {
        Objects.checkIndex(row, size);
        return JavaValues.get(this, row);
    }

    /** One value as text: a scalar as {@code sluice cat} spells it, without quotes; anything else as JSON. */
    public final String text(int row) {
        Objects.checkIndex(row, size);
        return Spelling.text(this, row);
    }

    /** The given rows, in the given order. An index of -1 gives a null. */
    public final Column take(int[] rows) {
        return Gather.take(this, rows);
    }

    /**
     * The same values in another type. Floats round to the nearest value of a narrower float; nothing else may change.
     *
     * @throws io.sluice.OptionException if no value of this type converts
     * @throws CastException if one value overflows, would be truncated or does not parse
     */
    public final Column cast(Type target) {
        return Casts.cast(this, target);
    }

    /** A view of rows [from, to). Nothing is copied. */
    public abstract Column slice(int from, int to);

    /** The same values under other validity bits. */
    public abstract Column withValidity(@Nullable Bits newValidity);

    /** The bytes that these rows take with any dictionary expanded. */
    public abstract long byteSize();

    final @Nullable Bits sliceValidity(int from, int to) {
        Objects.checkFromToIndex(from, to, size);
        return validity == null ? null : validity.slice(from, to);
    }

    @Override
    public final String toString() {
        return type + " column of " + size + " rows";
    }
}
