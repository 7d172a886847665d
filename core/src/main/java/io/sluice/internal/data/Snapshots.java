package io.sluice.internal.data;

import io.sluice.DataException;
import io.sluice.data.Block;
import io.sluice.data.Row;
import java.lang.reflect.Array;
import java.nio.Buffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** Copies what user code returns, to any depth, since that code may refill the same objects for the next row. */
final class Snapshots {
    /** A record, a bean, or a whole row, which has no type. */
    record Struct(@Nullable JavaType type, Map<String, @Nullable Object> values) {}

    /** A collection or an array of objects. */
    record Elements(Class<?> origin, List<@Nullable Object> values) implements Iterable<@Nullable Object> {
        @Override
        public Iterator<@Nullable Object> iterator() {
            return values.iterator();
        }

        @Override
        public String toString() {
            return values.toString();
        }
    }

    /** The records and beans around a value, from the inside out. */
    private record Owners(Object owner, @Nullable Owners outer) {}

    private Snapshots() {}

    static Struct ofRow(@Nullable Object row) {
        return ofRow(row, null);
    }

    private static Struct ofRow(@Nullable Object row, @Nullable Owners around) {
        if (row instanceof BlockRow stored) {
            Block block = stored.block();
            Map<String, @Nullable Object> cells = new LinkedHashMap<>();
            for (int i = 0; i < block.schema().size(); i++) {
                Cell cell = new Cell(block.schema().field(i), block.column(i), stored.index());
                cells.put(cell.field().name(), cell);
            }
            return new Struct(null, cells);
        }
        Map<String, @Nullable Object> values = row == null ? null : JavaInputs.fieldsOf(row);
        if (row == null || values == null) {
            throw new DataException("a row must be a Row, a record, a JavaBean or a Map with text keys, not "
                    + (row == null ? "null" : row.getClass().getName()));
        }
        Map<String, @Nullable Object> copies = row instanceof Row ? new LinkedHashMap<>(values) : values;
        Owners owners = inside(row, around);
        copies.replaceAll((name, value) -> of(value, owners));
        return new Struct(Records.hasComponents(row) ? JavaType.of(row.getClass()) : null, copies);
    }

    @SuppressWarnings("ReferenceEquality") // An equal object may well be inside another.
    private static Owners inside(Object owner, @Nullable Owners around) {
        for (Owners each = around; each != null; each = each.outer()) {
            if (each.owner() == owner) {
                throw new DataException("a " + owner.getClass().getName()
                        + " refers back to itself, which no column can hold; refer to it by an id");
            }
        }
        return new Owners(owner, around);
    }

    /** A value that nobody else can change. One that no column can hold is left for the column to refuse. */
    static @Nullable Object of(@Nullable Object given) {
        return of(given, null);
    }

    private static @Nullable Object of(@Nullable Object given, @Nullable Owners around) {
        Object value = Containers.unwrap(given);
        if (value == null || value instanceof Row || value instanceof Path || value instanceof Enum<?>) {
            return value;
        }
        if (value instanceof Number number) {
            return ofNumber(number);
        }
        if (value instanceof CharSequence) {
            return value.toString();
        }
        if (Records.hasComponents(value)) {
            return ofRow(value, around);
        }
        if (value instanceof Buffer buffer) {
            return Containers.remaining(buffer);
        }
        if (value instanceof Map<?, ?> map) {
            return ofMap(map, around);
        }
        if (value instanceof Iterable<?> || value instanceof Object[]) {
            List<@Nullable Object> copies = new ArrayList<>();
            // One at a time, since an iterator may refill its element too.
            for (Object element : value instanceof Iterable<?> items ? items : Arrays.asList((Object[]) value)) {
                copies.add(of(element, around));
            }
            return new Elements(value.getClass(), copies);
        }
        if (value.getClass().isArray()) {
            int length = Array.getLength(value);
            Object copy = Array.newInstance(value.getClass().getComponentType(), length);
            System.arraycopy(value, 0, copy, 0, length);
            return copy;
        }
        return value;
    }

    private static Number ofNumber(Number number) {
        if (number instanceof AtomicInteger) {
            return Integer.valueOf(number.intValue());
        }
        if (number instanceof AtomicLong) {
            return Long.valueOf(number.longValue());
        }
        return JavaTypes.declaredBy(number.getClass()) != null ? number : JavaInputs.toDecimal(number);
    }

    private static Map<@Nullable Object, @Nullable Object> ofMap(Map<?, ?> map, @Nullable Owners around) {
        Map<@Nullable Object, @Nullable Object> copy = new LinkedHashMap<>();
        map.forEach((key, value) -> copy.put(of(key, around), of(value, around)));
        if (copy.size() < map.size()) {
            throw new DataException("two keys of a map have the same value; make them differ");
        }
        return copy;
    }

    /** The class that was copied, where any list is a {@code List} and any map a {@code Map}. */
    static Class<?> classOf(Object copy) {
        if (copy instanceof Elements elements) {
            return List.class.isAssignableFrom(elements.origin()) ? List.class : elements.origin();
        }
        if (copy instanceof Struct struct && struct.type() != null) {
            return struct.type().raw();
        }
        return copy instanceof Map<?, ?> ? Map.class : copy.getClass();
    }
}
