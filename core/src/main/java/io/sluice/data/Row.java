package io.sluice.data;

import io.sluice.internal.data.Binder;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A view of one row of a block. Rows are equal when their names and values are.
 *
 * <p>A name may be a path into structs, such as {@code input.user}; a column with exactly that name wins. An unknown
 * name is an {@link io.sluice.OptionException}. A typed getter throws {@link io.sluice.DataException} rather than change
 * a value, and a primitive one does so for null.
 */
public interface Row {
    Schema schema();

    boolean isNull(String name);

    /** The value as {@link Column#get} gives it. */
    @Nullable
    Object get(String name);

    /** The value as a class that holds it exactly: any that {@link Column#get} gives, an enum, an array, a record or a bean. */
    <T> @Nullable T get(String name, Class<T> as);

    boolean getBoolean(String name);

    int getInt(String name);

    long getLong(String name);

    double getDouble(String name);

    @Nullable
    String getString(String name);

    byte @Nullable [] getBytes(String name);

    /** A list whose elements are converted as by {@link #get(String, Class)}. Structs may also be asked for as {@code Row}. */
    <T> @Nullable List<@Nullable T> getList(String name, Class<T> elements);

    /** A struct, as a row of its own. */
    @Nullable
    Row getRow(String name);

    /** Every column's value, in column order. */
    Map<String, @Nullable Object> toMap();

    /**
     * This row as a record. Each component takes the column of its name, or of its name in snake case; other columns
     * are left out. An {@code Optional} is empty if there is no such column.
     */
    <R extends Record> R as(Class<R> recordClass);

    /**
     * This row as a JavaBean, whose properties are filled as a record's components are. It takes a record's class too.
     *
     * @param none leave it out; it only keeps this method apart from the one for records
     */
    default <B> B as(Class<B> beanClass, Void... none) {
        return Binder.bind(this, beanClass);
    }

    /** This row as a JSON object, as {@code sluice cat} prints it. */
    @Override
    String toString();
}
