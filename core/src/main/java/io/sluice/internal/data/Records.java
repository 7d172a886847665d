package io.sluice.internal.data;

import static java.util.Objects.requireNonNull;

import com.google.common.base.CaseFormat;
import io.sluice.DataException;
import io.sluice.OptionException;
import io.sluice.data.Block;
import io.sluice.data.Column;
import io.sluice.data.Field;
import io.sluice.data.Kind;
import io.sluice.data.ListColumn;
import io.sluice.data.Row;
import io.sluice.data.Schema;
import io.sluice.data.StructColumn;
import io.sluice.data.Type;
import io.sluice.internal.data.JavaType.Form;
import io.sluice.spi.Messages;
import java.lang.reflect.InvocationTargetException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Reads stored values as the Java types that a caller asks for, records and beans included. */
final class Records {
    private Records() {}

    static String snakeCase(String name) {
        return CaseFormat.LOWER_CAMEL.to(CaseFormat.LOWER_UNDERSCORE, name);
    }

    /** Whether a value is a record or a bean. */
    static boolean hasComponents(Object value) {
        return !(value instanceof Row) && JavaType.of(value.getClass()).form() == Form.RECORD;
    }

    static Map<String, @Nullable Object> components(Object record) {
        Map<String, @Nullable Object> values = new LinkedHashMap<>();
        for (JavaType.Component component : JavaType.of(record.getClass()).components()) {
            try {
                values.put(component.name(), Members.get(component.getter(), record));
            } catch (InvocationTargetException e) {
                throw new DataException(
                        "the getter of " + Messages.quote(component.name()) + " in "
                                + record.getClass().getName() + " failed: " + e.getCause(),
                        e);
            } catch (ReflectiveOperationException e) {
                throw new IllegalStateException("cannot read " + component.getter(), e);
            }
        }
        return values;
    }

    /**
     * Converts a value, or throws if the target would change it.
     *
     * @param isComponent whether a record declares the target, which then also says how text is read
     */
    static @Nullable Object convert(Cell cell, JavaType target, boolean isComponent) {
        if (target.form() == Form.OPTIONAL) {
            JavaType held = target.element();
            boolean isAbsent = isAbsent(cell, held, isComponent);
            return Containers.optional(target.raw(), isAbsent ? null : convert(cell, held, isComponent));
        }
        if (isAbsent(cell, target, isComponent)) {
            if (target.raw().isPrimitive()) {
                throw new DataException("it is null, which " + target + " cannot hold; ask for "
                        + target.boxed().getSimpleName());
            }
            return null;
        }
        Object converted = convertPresent(cell, target, isComponent);
        if (converted == null) {
            Type type = cell.column().type();
            throw new DataException("the " + type + " "
                    + Messages.quote(cell.column().text(cell.row())) + " is not exactly a " + target);
        }
        return converted;
    }

    private static boolean isAbsent(Cell cell, JavaType target, boolean isComponent) {
        return cell.isNull() || (isComponent && JavaScalars.isBlank(cell, target));
    }

    private static @Nullable Object convertPresent(Cell cell, JavaType target, boolean isComponent) {
        Kind kind = cell.column().type().kind();
        Form form = target.form();
        if (kind.isList() && (form == Form.LIST || target.raw() == byte[].class)) {
            return Containers.list(target, elements(cell, target.element(), isComponent));
        }
        if (form == Form.ROW && cell.column() instanceof StructColumn struct) {
            return new Block(Schema.of(struct.type().fields()), struct.size(), struct.children()).row(cell.row());
        }
        if ((kind == Kind.STRUCT || kind == Kind.MAP) && (form == Form.MAP || form == Form.RECORD)) {
            if (form == Form.MAP) {
                return toMap(entries(cell), target, isComponent);
            }
            Map<String, Cell> parts = parts(cell);
            return toRecord(parts::get, parts::keySet, target);
        }
        return JavaScalars.convert(cell, target.boxed(), isComponent);
    }

    static List<@Nullable Object> elements(Cell cell, JavaType target, boolean isComponent) {
        ListColumn lists = (ListColumn) cell.column();
        Field field = lists.type().element();
        List<@Nullable Object> elements = new ArrayList<>(lists.end(cell.row()) - lists.start(cell.row()));
        for (int at = lists.start(cell.row()); at < lists.end(cell.row()); at++) {
            elements.add(convert(new Cell(field, lists.elements(), at), target, isComponent));
        }
        return elements;
    }

    private static List<Cell> children(StructColumn struct, int row) {
        List<Cell> cells = new ArrayList<>();
        for (Field field : struct.type().fields()) {
            cells.add(new Cell(field, struct.children().get(cells.size()), row));
        }
        return cells;
    }

    /** The keys and values of a map, or the names and values of a struct. */
    private static List<Map.Entry<Cell, Cell>> entries(Cell cell) {
        List<Map.Entry<Cell, Cell>> entries = new ArrayList<>();
        if (cell.column() instanceof ListColumn maps) {
            for (int at = maps.start(cell.row()); at < maps.end(cell.row()); at++) {
                List<Cell> entry = children((StructColumn) maps.elements(), at);
                entries.add(Map.entry(entry.get(0), entry.get(1)));
            }
            return entries;
        }
        List<Cell> values = children((StructColumn) cell.column(), cell.row());
        Column names = Column.of(
                Type.STRING, values.stream().map(value -> value.field().name()).toList());
        for (Cell value : values) {
            entries.add(Map.entry(new Cell(Field.of("key", Type.STRING), names, entries.size()), value));
        }
        return entries;
    }

    private static Map<String, Cell> parts(Cell cell) {
        Map<String, Cell> parts = new LinkedHashMap<>();
        if (cell.column() instanceof StructColumn struct) {
            children(struct, cell.row()).forEach(part -> parts.put(part.field().name(), part));
            return parts;
        }
        for (Map.Entry<Cell, Cell> entry : entries(cell)) {
            if (parts.put(entry.getKey().column().text(entry.getKey().row()), entry.getValue()) != null) {
                throw repeatedKey();
            }
        }
        return parts;
    }

    private static Object toMap(List<Map.Entry<Cell, Cell>> entries, JavaType target, boolean isComponent) {
        Map<@Nullable Object, @Nullable Object> converted = new LinkedHashMap<>();
        for (Map.Entry<Cell, Cell> entry : entries) {
            converted.put(
                    convert(entry.getKey(), target.key(), isComponent),
                    convert(entry.getValue(), target.element(), isComponent));
        }
        if (converted.size() < entries.size()) {
            throw repeatedKey();
        }
        return Containers.map(target, converted);
    }

    static DataException repeatedKey() {
        return new DataException("a map repeats a key, which a Java Map cannot hold; read it from its block");
    }

    /** Builds a record or a bean, fetching only the values that its components name. */
    static Object toRecord(Function<String, @Nullable Cell> cells, Supplier<Collection<String>> names, JavaType type) {
        List<JavaType.Component> components = type.components();
        @Nullable Object[] arguments = new Object[components.size()];
        for (int i = 0; i < arguments.length; i++) {
            JavaType.Component component = components.get(i);
            Cell cell = cells.apply(component.name());
            if (cell == null || (cell.isNull() && cell.field().metadata().containsKey(RecordDtypes.EITHER_SPELLING))) {
                cell = cells.apply(component.snakeCase());
            }
            if (cell != null) {
                try {
                    arguments[i] = convert(cell, component.type(), /* isComponent= */ true);
                } catch (DataException e) {
                    throw e.at("column " + Messages.quote(cell.field().name()));
                }
            } else if (component.type().form() == Form.OPTIONAL) {
                arguments[i] = Containers.optional(component.type().raw(), null);
            } else {
                throw OptionException.unknown("column", component.name(), names.get());
            }
        }
        try {
            if (type.raw().isRecord()) {
                return type.constructor().newInstance(arguments);
            }
            Object bean = type.constructor().newInstance();
            for (int i = 0; i < arguments.length; i++) {
                Members.set(requireNonNull(components.get(i).setter()), bean, arguments[i]);
            }
            return bean;
        } catch (InvocationTargetException e) {
            throw new DataException(type + " refused a row: " + e.getCause(), e);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException("cannot construct " + type, e);
        }
    }
}
