package io.sluice.internal.data;

import static java.util.Objects.requireNonNull;

import io.sluice.data.BooleanColumn;
import io.sluice.data.BytesColumn;
import io.sluice.data.Column;
import io.sluice.data.Field;
import io.sluice.data.FixedColumn;
import io.sluice.data.Kind;
import io.sluice.data.ListColumn;
import io.sluice.data.StructColumn;
import io.sluice.internal.data.JavaType.Form;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Reads a column's values as a component's type. The two types are looked at once, when the reader is made. It gives
 * what {@link Records#convert} does, and leaves all but the plain cases to that.
 */
interface ValueReader {
    /** Up to this, a double holds every integer. */
    long EXACT_IN_DOUBLE = 1L << 53;

    @Nullable
    Object read(Column column, int row);

    static ValueReader of(Field field, JavaType target) {
        ValueReader general =
                (column, row) -> Records.convert(new Cell(field, column, row), target, /* isComponent= */ true);
        ValueReader plain = ofPlain(field, target);
        if (plain == null) {
            return general;
        }
        boolean takesNull = target.form() != Form.OPTIONAL && !target.raw().isPrimitive();
        return (column, row) -> {
            if (column.isNull(row)) {
                return takesNull ? null : general.read(column, row);
            }
            Object value = plain.read(column, row);
            return value != null ? value : general.read(column, row);
        };
    }

    static boolean fitsLong(Kind kind) {
        return kind.isInteger() && kind != Kind.UINT64;
    }

    /** For values that are not null. It gives null for one that needs a closer look, and is null if all do. */
    private static @Nullable ValueReader ofPlain(Field field, JavaType target) {
        Kind kind = field.type().kind();
        if (target.form() == Form.OPTIONAL) {
            ValueReader held = of(field, target.element());
            boolean mayBeBlank = kind == Kind.STRING && target.element().raw().isPrimitive();
            return mayBeBlank ? null : (column, row) -> Containers.optional(target.raw(), held.read(column, row));
        }
        if (target.form() == Form.RECORD && kind == Kind.STRUCT) {
            Binder binder = new Binder(target, field.type().fields());
            return (column, row) -> binder.bind(((StructColumn) column).children(), row);
        }
        if (target.form() == Form.LIST && kind.isList()) {
            return ofList(field.type().element(), target);
        }
        if (target.form() != Form.SCALAR || kind.isNested() || field.metadata().containsKey(RecordDtypes.BASE64)) {
            return null;
        }
        Class<?> boxed = target.boxed();
        if (kind == Kind.STRING) {
            return ofText(boxed);
        }
        if (kind == Kind.BOOLEAN && boxed == Boolean.class) {
            return (column, row) -> ((BooleanColumn) column).getBoolean(row);
        }
        if (fitsLong(kind)) {
            return ofInteger(boxed);
        }
        if (kind.isFloat() && boxed == Double.class) {
            return (column, row) -> ((FixedColumn) column).getDouble(row);
        }
        if (boxed == BigDecimal.class && field.metadata().containsKey(ScalarInference.SCALE)) {
            return null;
        }
        return (column, row) -> {
            Object value = column.get(row);
            return boxed.isInstance(value) ? value : null;
        };
    }

    private static @Nullable ValueReader ofText(Class<?> target) {
        if (!target.isEnum()) {
            return target == String.class ? (column, row) -> ((BytesColumn) column).getString(row) : null;
        }
        Map<String, Object> constants = new HashMap<>();
        for (Object constant : target.getEnumConstants()) {
            constants.put(((Enum<?>) constant).name(), constant);
        }
        return (column, row) -> constants.get(((BytesColumn) column).getString(row));
    }

    private static @Nullable ValueReader ofInteger(Class<?> target) {
        if (target == Long.class) {
            return (column, row) -> ((FixedColumn) column).getLong(row);
        }
        if (target == Double.class) {
            return (column, row) -> {
                long value = ((FixedColumn) column).getLong(row);
                return value >= -EXACT_IN_DOUBLE && value <= EXACT_IN_DOUBLE ? Double.valueOf((double) value) : null;
            };
        }
        if (target == Integer.class) {
            return (column, row) -> {
                long value = ((FixedColumn) column).getLong(row);
                return (int) value == value ? Integer.valueOf((int) value) : null;
            };
        }
        if (target == Short.class) {
            return (column, row) -> {
                long value = ((FixedColumn) column).getLong(row);
                return (short) value == value ? Short.valueOf((short) value) : null;
            };
        }
        if (target == Byte.class) {
            return (column, row) -> {
                long value = ((FixedColumn) column).getLong(row);
                return (byte) value == value ? Byte.valueOf((byte) value) : null;
            };
        }
        return null;
    }

    private static ValueReader ofList(Field element, JavaType target) {
        ValueReader elements = of(element, target.element());
        Kind kind = element.type().kind();
        Class<?> raw = target.raw();
        boolean isLaidOutAlike = (raw == float[].class && kind == Kind.FLOAT32)
                || (raw == double[].class && kind == Kind.FLOAT64)
                || (raw == int[].class && kind == Kind.INT32)
                || (raw == long[].class && kind == Kind.INT64);
        return (column, row) -> {
            ListColumn lists = (ListColumn) column;
            int start = lists.start(row);
            int end = lists.end(row);
            if (isLaidOutAlike && !hasNull(lists.elements(), start, end)) {
                return copy((FixedColumn) lists.elements(), start, end - start);
            }
            List<@Nullable Object> values = new ArrayList<>(end - start);
            for (int at = start; at < end; at++) {
                values.add(elements.read(lists.elements(), at));
            }
            return Containers.list(target, values);
        };
    }

    private static boolean hasNull(Column column, int from, int to) {
        return column.validity() != null
                && requireNonNull(column.validity()).slice(from, to).count() < to - from;
    }

    private static Object copy(FixedColumn values, int from, int count) {
        ByteBuffer bytes = ByteBuffer.wrap(
                        values.data(), values.start(from), count * values.type().byteWidth())
                .order(ByteOrder.LITTLE_ENDIAN);
        return Containers.remaining(
                switch (values.type().kind()) {
                    case FLOAT32 -> bytes.asFloatBuffer();
                    case FLOAT64 -> bytes.asDoubleBuffer();
                    case INT32 -> bytes.asIntBuffer();
                    default -> bytes.asLongBuffer();
                });
    }
}
