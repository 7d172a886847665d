package io.sluice.internal.data;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.sluice.data.Field;
import io.sluice.data.Kind;
import io.sluice.data.Row;
import io.sluice.data.Type;
import io.sluice.internal.data.JavaType.Form;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Finds the field for one column's {@link Snapshots}. The field that they replace comes first, then the types that
 * records declare, and last the values.
 */
final class FieldInference {
    /** A generic record may nest in itself without ever repeating a type. */
    private static final int DEEPEST_DECLARED = 24;

    private final String name;
    private final Set<JavaType> declared = new LinkedHashSet<>();
    private final @Nullable Field before;
    private final @Nullable Field earlier;
    private final List<JavaType> enclosing;

    /**
     * Starts on a top-level column.
     *
     * @param before the input's column that the values replace
     * @param earlier the field that earlier blocks gave
     */
    FieldInference(String name, Set<JavaType> declared, @Nullable Field before, @Nullable Field earlier) {
        this(name, declared, before, earlier, List.of());
    }

    private FieldInference(
            String name,
            Set<JavaType> declared,
            @Nullable Field before,
            @Nullable Field earlier,
            List<JavaType> enclosing) {
        this.name = name;
        declared.forEach(type -> this.declared.add(type.present()));
        this.before = before;
        this.earlier = earlier;
        this.enclosing = enclosing;
    }

    Field of(List<? extends @Nullable Object> values) {
        List<Object> present = new ArrayList<>(values.size());
        boolean hasNull = false;
        Field stored = null;
        for (Object value : values) {
            if (value instanceof Cell cell) {
                stored = unite(stored, cell.field());
            } else if (value instanceof Row row) {
                stored = unite(stored, Field.of(name, Type.struct(row.schema().fields())));
            } else if (value == null) {
                hasNull = true;
            } else {
                present.add(value);
            }
        }
        Field template = stored == null ? before : stored;
        Field field = ofPresent(present, template).withName(name);
        return (stored == null ? field : unite(stored, field)).withName(name).withNullable(hasNull || field.nullable());
    }

    static Field unite(@Nullable Field first, Field second) {
        if (first == null || first.equals(second)) {
            return second;
        }
        Field united = first.withType(JavaTypes.widen(first.type(), second.type()));
        Map<String, String> metadata = new LinkedHashMap<>(united.metadata());
        second.withType(united.type()).metadata().forEach(metadata::putIfAbsent);
        return new Field(second.name(), united.type(), first.nullable() || second.nullable(), metadata);
    }

    private Field ofPresent(List<Object> values, @Nullable Field given) {
        Field template = given == null || given.type().kind() == Kind.NULL ? null : given;
        Set<Form> forms = EnumSet.noneOf(Form.class);
        values.forEach(value -> forms.add(formOf(value)));
        if (template == null) {
            ReadBack.check(declared, values);
        }
        declared.forEach(type -> forms.add(type.form()));
        boolean isOpen = forms.remove(Form.OPEN);
        forms.removeAll(Set.of(Form.ROW, Form.UNSUPPORTED));
        if (forms.contains(Form.MAP) && (forms.contains(Form.RECORD) || namesFields(values, template, isOpen))) {
            forms.remove(Form.MAP);
            forms.add(Form.RECORD);
        }
        if (forms.size() > 1) {
            List<String> sorts = forms.stream()
                    .map(form -> "a " + form.name().toLowerCase(Locale.ROOT))
                    .toList();
            throw JavaTypes.mixed(sorts.get(0), sorts.get(1));
        }
        if (forms.isEmpty()) {
            return requireNonNullElse(given, Field.of(name, Type.NULL));
        }
        return switch (forms.iterator().next()) {
            case LIST -> list(values, ifKind(template, Kind.LIST, Kind.FIXED_LIST));
            case MAP -> map(values, ifKind(template, Kind.MAP));
            case RECORD -> struct(values, ifKind(template, Kind.STRUCT));
            default -> scalar(values, template);
        };
    }

    private static Form formOf(Object value) {
        if (JavaTypes.declaredBy(value.getClass()) != null || JavaInputs.isText(value)) {
            return Form.SCALAR;
        }
        if (value instanceof Snapshots.Struct) {
            return Form.RECORD;
        }
        if (value instanceof Map<?, ?>) {
            return Form.MAP;
        }
        if (value instanceof Snapshots.Elements || value.getClass().isArray()) {
            return Form.LIST;
        }
        throw ReadBack.noColumnFor(value.getClass());
    }

    /** A map with text keys is a struct, unless a record or the column that it replaces says that it is a map. */
    private boolean namesFields(List<Object> values, @Nullable Field template, boolean isOpen) {
        boolean isMap = ifKind(template, Kind.STRUCT) == null
                && (isOpen
                        || ifKind(template, Kind.MAP) != null
                        || !declaredAs(Form.MAP).isEmpty());
        return !isMap
                && values.stream()
                        .allMatch(value -> value instanceof Map<?, ?> map
                                && map.keySet().stream().allMatch(String.class::isInstance));
    }

    private static @Nullable Field ifKind(@Nullable Field field, Kind... kinds) {
        return field != null && List.of(kinds).contains(field.type().kind()) ? field : null;
    }

    private List<JavaType> declaredAs(Form form) {
        return declared.stream().filter(type -> type.form() == form).toList();
    }

    private Field scalar(List<Object> values, @Nullable Field template) {
        ScalarInference scalars = new ScalarInference(
                values,
                declaredAs(Form.SCALAR).stream().<Class<?>>map(JavaType::boxed).toList());
        return template == null
                ? scalars.fresh(name, earlier)
                : scalars.keeping(template).orElseGet(() -> scalars.fresh(name, earlier));
    }

    /** What is inside a value of an open type is open too. */
    private Set<JavaType> inner(Form form, Function<JavaType, JavaType> part) {
        Set<JavaType> types = new LinkedHashSet<>();
        declaredAs(form).forEach(type -> types.add(part.apply(type)));
        if (!declaredAs(Form.OPEN).isEmpty()) {
            types.add(JavaType.of(Object.class));
        }
        return types;
    }

    private Field list(List<Object> values, @Nullable Field template) {
        Set<JavaType> types = inner(Form.LIST, JavaType::element);
        List<@Nullable Object> elements = new ArrayList<>();
        Set<Integer> lengths = new HashSet<>();
        for (Object value : values) {
            if (value.getClass().isArray()) {
                types.add(JavaType.of(value.getClass().getComponentType()));
            }
            // A primitive array's class says all that its elements could, unless they must fit another type.
            if (template != null || !value.getClass().isArray()) {
                List<@Nullable Object> own = requireNonNull(JavaInputs.elementsOf(value));
                lengths.add(own.size());
                elements.addAll(own);
            }
        }
        Field element = new FieldInference(
                        "element",
                        types,
                        child(template, 0),
                        child(ifKind(earlier, Kind.LIST, Kind.FIXED_LIST), 0),
                        enclosing)
                .of(elements);
        if (template == null) {
            return Field.of(name, Type.list(element));
        }
        Type type = template.type();
        boolean staysFixed =
                type.kind() == Kind.FIXED_LIST && Set.of(type.length()).containsAll(lengths);
        return template.withType(staysFixed ? type.withFields(List.of(element)) : Type.list(element));
    }

    private static @Nullable Field child(@Nullable Field parent, int index) {
        return parent == null ? null : parent.type().fields().get(index);
    }

    private Field map(List<Object> values, @Nullable Field template) {
        List<@Nullable Object> keys = new ArrayList<>();
        List<@Nullable Object> items = new ArrayList<>();
        for (Object value : values) {
            keys.addAll(((Map<?, ?>) value).keySet());
            items.addAll(((Map<?, ?>) value).values());
        }
        Field entry = child(template, 0);
        Field seen = child(ifKind(earlier, Kind.MAP), 0);
        Type type = Type.map(
                new FieldInference("key", inner(Form.MAP, JavaType::key), child(entry, 0), child(seen, 0), enclosing)
                        .of(keys),
                new FieldInference(
                                "value", inner(Form.MAP, JavaType::element), child(entry, 1), child(seen, 1), enclosing)
                        .of(items));
        return template == null ? Field.of(name, type) : template.withType(type);
    }

    private Field struct(List<Object> values, @Nullable Field template) {
        List<JavaType> records = declaredAs(Form.RECORD);
        if (values.isEmpty() && (enclosing.containsAll(records) || enclosing.size() > DEEPEST_DECLARED)) {
            // A record that contains itself is as deep as its values are.
            return requireNonNullElse(template, Field.of(name, Type.NULL));
        }
        List<Field> known = template == null ? List.of() : template.type().fields();
        StructValues parts = new StructValues(known.stream().map(Field::name).toList());
        records.forEach(parts::declare);
        for (Object value : values) {
            JavaType own = value instanceof Snapshots.Struct struct ? struct.type() : null;
            // Only the declaration knows a generic record's arguments.
            if (own != null && records.stream().noneMatch(type -> type.raw() == own.raw())) {
                parts.declare(own);
            }
            Map<String, @Nullable Object> fields = JavaInputs.fieldsOf(value);
            if (fields == null) {
                throw JavaTypes.mixed("a record", "a map");
            }
            parts.add(fields);
        }
        List<JavaType> deeper = new ArrayList<>(enclosing);
        deeper.addAll(records);
        List<Field> fields = new ArrayList<>();
        for (String part : parts.names()) {
            fields.add(Columns.named(
                    part,
                    () -> new FieldInference(
                                    part, parts.declared(part), named(template, part), named(earlier, part), deeper)
                            .of(parts.values(part, row -> null))));
        }
        return template == null ? Field.of(name, Type.struct(fields)) : template.withType(Type.struct(fields));
    }

    private static @Nullable Field named(@Nullable Field parent, String name) {
        return parent == null || parent.type().kind() != Kind.STRUCT
                ? null
                : parent.type().fields().stream()
                        .filter(field -> field.name().equals(name))
                        .findFirst()
                        .orElse(null);
    }
}
