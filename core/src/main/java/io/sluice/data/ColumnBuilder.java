package io.sluice.data;

import io.sluice.internal.data.GrowingColumn;
import org.jspecify.annotations.Nullable;

/** Builds a column value by value. Not thread-safe. A builder whose {@code add} threw must be discarded. */
public interface ColumnBuilder {
    static ColumnBuilder of(Type type) {
        return new GrowingColumn(type);
    }

    void addNull();

    /** Adds an integer, or the count of a date, time, timestamp or duration. */
    void addLong(long value);

    /** Adds a float, rounded to the column's width. */
    void addDouble(double value);

    /** Adds binary, valid UTF-8 text, or the stored bytes of a fixed-width value. */
    void addBytes(byte[] bytes, int from, int to);

    /**
     * Adds a Java value: null, any that {@link Column#get} gives, another {@code Number}, an enum, an array, an
     * {@code Iterable}, a {@link Row} or a record.
     *
     * @throws io.sluice.DataException if the column's type cannot hold the value
     */
    void add(@Nullable Object value);

    /** Adds one row of a column of the same type. */
    void addFrom(Column column, int row);

    int size();

    /** The column so far. The builder must not be used afterwards. */
    Column build();
}
