package io.sluice.internal.data;

import io.sluice.DataException;
import io.sluice.data.Field;
import io.sluice.data.Kind;
import io.sluice.data.Type;
import io.sluice.spi.Messages;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Finds the narrowest type that holds the values of two others. */
public final class Widening {
    private static final int MAX_PRECISION = 76;

    private static final Widening OF_BATCHES = new Widening(/* areTables= */ false);
    private static final Widening OF_TABLES = new Widening(/* areTables= */ true);

    private final boolean areTables;

    private Widening(boolean areTables) {
        this.areTables = areTables;
    }

    /** As {@link #unite}, for tables of separate origin, whose metadata must agree on what values mean. */
    public static List<Field> uniteTables(List<Field> first, List<Field> second) {
        return first.equals(second) ? first : OF_TABLES.uniteFields(first, second, "");
    }

    /**
     * The fields of both sides by name, in first-seen order. One that a side lacks becomes nullable.
     *
     * @throws DataException naming the first column that has no common type
     */
    public static List<Field> unite(List<Field> first, List<Field> second) {
        return first.equals(second) ? first : OF_BATCHES.uniteFields(first, second, "");
    }

    /** The common type, if there is one. */
    public static Optional<Type> widen(Type first, Type second) {
        try {
            return Optional.of(OF_BATCHES.unite(first, second, ""));
        } catch (DataException none) {
            return Optional.empty();
        }
    }

    private List<Field> uniteFields(List<Field> first, List<Field> second, String prefix) {
        Map<String, Field> unmatched = new LinkedHashMap<>();
        second.forEach(field -> unmatched.put(field.name(), field));
        List<Field> united = new ArrayList<>();
        for (Field field : first) {
            Field other = unmatched.remove(field.name());
            united.add(other == null ? field.withNullable(true) : unite(field, other, prefix + field.name()));
        }
        unmatched.values().forEach(field -> united.add(field.withNullable(true)));
        return united;
    }

    private Field unite(Field first, Field second, String path) {
        Type type = unite(first.type(), second.type(), path);
        Map<String, String> metadata =
                areTables ? FieldMetadata.ofBoth(first, second, path) : FieldMetadata.ofEither(first, second, type);
        return new Field(first.name(), type, first.nullable() || second.nullable(), metadata);
    }

    private Type unite(Type first, Type second, String path) {
        Kind a = first.kind();
        Kind b = second.kind();
        if (first.equals(second) || b == Kind.NULL) {
            return first;
        }
        if (a == Kind.NULL) {
            return second;
        }
        if (a == Kind.STRUCT && b == Kind.STRUCT) {
            return Type.struct(uniteFields(first.fields(), second.fields(), path + "."));
        }
        if ((a.isList() && b.isList()) || (a == Kind.MAP && b == Kind.MAP)) {
            Field element = unite(first.element(), second.element(), path + "[]");
            boolean sameShape = a == b && (a != Kind.FIXED_LIST || first.length() == second.length());
            return sameShape ? first.withFields(List.of(element)) : Type.list(element);
        }
        Type scalar = a.isNumber() && b.isNumber() ? widenNumbers(first, second) : widenOthers(first, second);
        if (scalar == null) {
            throw new DataException("column " + Messages.quote(path) + " is " + second + ", but was " + first);
        }
        return scalar;
    }

    private static @Nullable Type widenNumbers(Type first, Type second) {
        Kind a = first.kind();
        Kind b = second.kind();
        Type wider = first.byteWidth() >= second.byteWidth() ? first : second;
        if (a.isFloat() || b.isFloat()) {
            if (a == Kind.DECIMAL || b == Kind.DECIMAL) {
                return null;
            }
            // The cast checks each integer, since not every int64 is exact as a float.
            return a.isFloat() && b.isFloat() ? wider : Type.FLOAT64;
        }
        if (a.isInteger() && b.isInteger()) {
            if (a.isSigned() == b.isSigned()) {
                return wider;
            }
            Type unsigned = a.isSigned() ? second : first;
            int width = Math.max(wider.byteWidth(), 2 * unsigned.byteWidth());
            if (width <= Long.BYTES) {
                return width == 2 ? Type.INT16 : width == 4 ? Type.INT32 : Type.INT64;
            }
        }
        int scale = Math.max(first.scale(), second.scale());
        int precision = scale + Math.max(wholeDigits(first), wholeDigits(second));
        return precision <= MAX_PRECISION ? Type.decimal(precision, scale) : null;
    }

    /** The digits before the point that an integer or decimal type may need. */
    public static int wholeDigits(Type type) {
        return type.kind() == Kind.DECIMAL ? type.precision() - type.scale() : Numbers.digitsOf(type);
    }

    private static @Nullable Type widenOthers(Type first, Type second) {
        Kind a = first.kind();
        Kind b = second.kind();
        if (isBytes(a) && isBytes(b)) {
            return Type.BINARY;
        }
        if (a == Kind.DATE && b == Kind.TIMESTAMP) {
            return second.zone().isEmpty() ? second : null;
        }
        if (a == Kind.TIMESTAMP && b == Kind.DATE) {
            return widenOthers(second, first);
        }
        if (a != b
                || !a.isTemporal()
                || first.zone().isPresent() != second.zone().isPresent()) {
            return null;
        }
        Type finer = first.unit().perSecond() >= second.unit().perSecond() ? first : second;
        return first.zone().equals(second.zone()) ? finer : Type.timestamp(finer.unit(), "UTC");
    }

    private static boolean isBytes(Kind kind) {
        return kind == Kind.STRING || kind == Kind.BINARY || kind == Kind.FIXED_BINARY;
    }
}
