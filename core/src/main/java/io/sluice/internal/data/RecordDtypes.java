package io.sluice.internal.data;

import static java.util.Objects.requireNonNull;

import io.sluice.data.Field;
import io.sluice.data.Kind;
import io.sluice.data.Type;
import io.sluice.internal.data.JavaType.Form;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.OffsetDateTime;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The {@code dtypes} that have a text reader parse each column as the record's component that it will fill. They are
 * carried back through a pipeline's steps, from the last to the first.
 */
public final class RecordDtypes {
    /** Tags a struct's field that stands beside its own name in snake case, since the text may use either. */
    static final String EITHER_SPELLING = "sluice:either-spelling";

    /** Tags text that stands for bytes, as in the JSON that Sluice writes. */
    static final String BASE64 = "sluice:base64";

    public static final RecordDtypes NONE = new RecordDtypes(List.of());

    /** These are parsed from their own text, which has a scale, an offset or a range that a column type would lose. */
    private static final Set<Class<?>> SPELLED =
            Set.of(BigDecimal.class, OffsetDateTime.class, ZonedDateTime.class, Duration.class);

    private static final int DEEPEST = 24;

    /**
     * One stated type.
     *
     * @param isEssential false if an inferred type converts without a change of value too
     */
    private record Dtype(Field field, boolean isEssential, boolean isDecimal) {
        Dtype as(Field other) {
            return new Dtype(other, isEssential, isDecimal);
        }

        /** Whether it is about this column, or something in it. */
        boolean isWithin(String column) {
            String path = field.name();
            return path.equals(column) || path.startsWith(column + ".") || path.startsWith(column + "[]");
        }

        boolean touchesAny(Collection<String> columns) {
            return columns.stream().anyMatch(column -> isWithin(column) || column.startsWith(field.name() + "."));
        }
    }

    private final List<Dtype> dtypes;

    private RecordDtypes(List<Dtype> dtypes) {
        this.dtypes = dtypes;
    }

    /** The types for a record. JSON takes a path for each value, so that its objects may have other keys too. */
    public static RecordDtypes of(Class<?> recordClass, boolean isJson) {
        List<Dtype> dtypes = new ArrayList<>();
        addComponents(JavaType.ofRows(recordClass), "", isJson, List.of(), dtypes);
        return new RecordDtypes(dtypes);
    }

    private static void addComponents(
            JavaType record, String prefix, boolean isJson, List<JavaType> enclosing, List<Dtype> dtypes) {
        if (!repeats(record, enclosing)) {
            spellingsOf(record)
                    .forEach((name, part) -> add(prefix + name, part.type(), isJson, with(enclosing, record), dtypes));
        }
    }

    private static boolean repeats(JavaType record, List<JavaType> enclosing) {
        return enclosing.contains(record) || enclosing.size() > DEEPEST;
    }

    private static List<JavaType> with(List<JavaType> enclosing, JavaType record) {
        List<JavaType> deeper = new ArrayList<>(enclosing);
        deeper.add(record);
        return deeper;
    }

    private static Map<String, JavaType.Component> spellingsOf(JavaType record) {
        Map<String, JavaType.Component> spellings = new LinkedHashMap<>();
        record.components().forEach(part -> spellings.put(part.name(), part));
        record.components().forEach(part -> spellings.putIfAbsent(part.snakeCase(), part));
        return spellings;
    }

    private static void add(
            String path, JavaType declared, boolean isJson, List<JavaType> enclosing, List<Dtype> dtypes) {
        JavaType type = declared.present();
        if (isJson && type.form() == Form.RECORD) {
            addComponents(type, path + ".", true, enclosing, dtypes);
        } else if (isJson && holdsRecords(type)) {
            add(path + "[]", type.element(), true, enclosing, dtypes);
        } else if (type.form() == Form.SCALAR) {
            addScalar(path, type.boxed(), isJson, dtypes);
        } else {
            Field whole = whole(path, type, enclosing);
            if (whole != null) {
                dtypes.add(new Dtype(whole, true, false));
            }
        }
    }

    private static boolean holdsRecords(JavaType type) {
        JavaType inner = type;
        for (int depth = 0; inner.form() == Form.LIST && depth < DEEPEST; depth++) {
            inner = inner.element().present();
        }
        return type.form() == Form.LIST && inner.form() == Form.RECORD;
    }

    private static void addScalar(String path, Class<?> boxed, boolean isJson, List<Dtype> dtypes) {
        Type type = requireNonNull(JavaTypes.declaredBy(boxed));
        Kind kind = type.kind();
        if (SPELLED.contains(boxed)) {
            dtypes.add(new Dtype(Field.of(path, Type.STRING), false, boxed == BigDecimal.class));
        } else if (kind == Kind.BINARY) {
            if (isJson) {
                dtypes.add(new Dtype(Field.of(path, Type.NULL).withMetadata(BASE64, ""), true, false));
            }
        } else if (kind != Kind.DATE && kind != Kind.TIMESTAMP && kind != Kind.DECIMAL) {
            // Dates are left to the reader, which finds the order of day and month from the whole column.
            boolean isEssential = kind == Kind.STRING || kind == Kind.FLOAT32 || kind == Kind.BOOLEAN;
            dtypes.add(new Dtype(Field.of(path, type), isEssential, false));
        }
    }

    /** One type for all of a value, or null if its declaration leaves a part open. */
    private static @Nullable Field whole(String name, JavaType declared, List<JavaType> enclosing) {
        JavaType type = declared.present();
        if (type.form() == Form.SCALAR) {
            Type own = requireNonNull(JavaTypes.declaredBy(type.boxed()));
            Kind kind = own.kind();
            Field field = Field.of(name, kind.isTemporal() || kind == Kind.DECIMAL ? Type.STRING : own);
            return kind == Kind.BINARY ? Field.of(name, Type.STRING).withMetadata(BASE64, "") : field;
        }
        if (repeats(type, enclosing)) {
            return null;
        }
        List<JavaType> deeper = with(enclosing, type);
        if (type.form() == Form.RECORD) {
            return struct(name, type, deeper);
        }
        if (type.form() != Form.LIST && type.form() != Form.MAP) {
            return null;
        }
        Field element = whole(name, type.element(), deeper);
        if (element == null) {
            return null;
        }
        return Field.of(
                name, type.form() == Form.LIST ? Type.list(element) : Type.map(Field.of("key", Type.STRING), element));
    }

    private static @Nullable Field struct(String name, JavaType record, List<JavaType> enclosing) {
        List<Field> fields = new ArrayList<>();
        for (Map.Entry<String, JavaType.Component> part : spellingsOf(record).entrySet()) {
            Field field = whole(part.getKey(), part.getValue().type(), enclosing);
            if (field == null) {
                return null;
            }
            boolean hasOther = !part.getKey().equals(part.getValue().snakeCase());
            fields.add(hasOther ? field.withMetadata(EITHER_SPELLING, "") : field);
        }
        return Field.of(name, Type.struct(fields));
    }

    private RecordDtypes keeping(Predicate<Dtype> test) {
        return new RecordDtypes(dtypes.stream().filter(test).toList());
    }

    public List<Field> fields() {
        return dtypes.stream().map(Dtype::field).toList();
    }

    /** The columns that are kept as text for a {@code BigDecimal}. */
    public Set<String> decimals() {
        return new LinkedHashSet<>(
                keeping(Dtype::isDecimal).fields().stream().map(Field::name).toList());
    }

    /** Before a step that makes these columns, or computes from them. */
    public RecordDtypes without(Collection<String> columns) {
        return keeping(dtype -> !dtype.touchesAny(columns));
    }

    /** Before a step that tests these columns, and so expects their inferred types where those will do. */
    public RecordDtypes testing(Collection<String> columns) {
        return keeping(dtype -> dtype.isEssential() || !dtype.touchesAny(columns));
    }

    /** Before a callback that may test any column. */
    public RecordDtypes testingAll() {
        return keeping(Dtype::isEssential);
    }

    public RecordDtypes beforeRename(String oldName, String newName) {
        List<Dtype> earlier = new ArrayList<>();
        for (Dtype dtype : dtypes) {
            if (dtype.isWithin(newName)) {
                String path = oldName + dtype.field().name().substring(newName.length());
                earlier.add(dtype.as(dtype.field().withName(path)));
            } else if (!dtype.isWithin(oldName)) {
                earlier.add(dtype);
            }
        }
        return new RecordDtypes(earlier);
    }

    public RecordDtypes beforeExplode(List<String> columns) {
        List<Dtype> earlier = new ArrayList<>();
        for (Dtype dtype : dtypes) {
            Field field = dtype.field();
            String column = columns.stream().filter(dtype::isWithin).findFirst().orElse(null);
            if (column == null) {
                earlier.add(dtype);
            } else if (!column.equals(field.name())) {
                earlier.add(dtype.as(field.withName(column + "[]" + field.name().substring(column.length()))));
            } else if (field.type().kind() != Kind.NULL) {
                earlier.add(new Dtype(Field.of(column, Type.list(field)), dtype.isEssential(), false));
            }
        }
        return new RecordDtypes(earlier);
    }
}
