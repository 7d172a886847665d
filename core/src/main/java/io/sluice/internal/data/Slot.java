package io.sluice.internal.data;

import static java.lang.invoke.MethodType.methodType;
import static java.util.Objects.requireNonNull;

import io.sluice.data.Column;
import io.sluice.data.Field;
import io.sluice.data.FixedColumn;
import io.sluice.data.Kind;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The column that fills one component. It is a record so that the JIT takes its parts as constants. */
record Slot(int index, ValueReader reader) {
    /** One row of some columns. */
    record Position(List<Column> columns, int row) {}

    /** A handle from a {@link Position} to the component's value, which boxes no number that it need not. */
    static MethodHandle handleOf(int index, Field field, JavaType target) {
        Kind kind = field.type().kind();
        Class<?> raw = target.raw();
        boolean isUnboxed = ((raw == long.class || raw == int.class) && ValueReader.fitsLong(kind))
                || (raw == double.class && kind.isFloat())
                || (raw == float.class && kind == Kind.FLOAT32);
        Class<?> result = isUnboxed ? raw : Object.class;
        String name = result.getSimpleName();
        try {
            return MethodHandles.lookup()
                    .findVirtual(
                            Slot.class,
                            "get" + Character.toUpperCase(name.charAt(0)) + name.substring(1),
                            methodType(result, Position.class))
                    .bindTo(new Slot(index, ValueReader.of(field, target)));
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }

    @Nullable
    Object getObject(Position at) {
        return reader.read(at.columns().get(index), at.row());
    }

    long getLong(Position at) {
        FixedColumn column = (FixedColumn) at.columns().get(index);
        return column.isNull(at.row()) ? checked(at).longValue() : column.getLong(at.row());
    }

    int getInt(Position at) {
        long value = getLong(at);
        return (int) value == value ? (int) value : checked(at).intValue();
    }

    double getDouble(Position at) {
        FixedColumn column = (FixedColumn) at.columns().get(index);
        return column.isNull(at.row()) ? checked(at).doubleValue() : column.getDouble(at.row());
    }

    float getFloat(Position at) {
        return (float) getDouble(at);
    }

    /** The reader refuses what does not fit. */
    private Number checked(Position at) {
        return (Number) requireNonNull(getObject(at));
    }
}
