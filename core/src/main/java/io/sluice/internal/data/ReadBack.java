package io.sluice.internal.data;

import io.sluice.DataException;
import io.sluice.internal.data.JavaType.Form;
import java.math.BigDecimal;
import java.nio.file.FileSystems;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;

/** Refuses a record's component that would not read back equal. */
final class ReadBack {
    /** The classes that a column gives when nothing asks for another. */
    private static final Set<Class<?>> NATURAL = Set.of(
            Boolean.class,
            Integer.class,
            Long.class,
            Float.class,
            Double.class,
            BigDecimal.class,
            String.class,
            byte[].class,
            UUID.class,
            LocalDate.class,
            LocalTime.class,
            LocalDateTime.class,
            Instant.class,
            Duration.class,
            List.class,
            Map.class);

    private ReadBack() {}

    static void check(Set<JavaType> declared, List<Object> values) {
        for (JavaType type : declared) {
            Form form = type.form();
            if (form == Form.UNSUPPORTED && type.raw().isSealed()) {
                throw new DataException("a column cannot tell which class of the sealed " + type
                        + " a value had; give each class a component of its own");
            }
            if (form == Form.UNSUPPORTED || form == Form.OPTIONAL) {
                throw noColumnFor(type.raw());
            }
            if ((form == Form.LIST || form == Form.MAP) && !Containers.canMake(type.raw())) {
                throw new DataException(type + " could not be read back; declare a List, Set or Map");
            }
            if (form == Form.OPEN) {
                checkNatural(type, values);
            } else if (form == Form.LIST && type.raw().isAssignableFrom(List.class)) {
                if (values.stream().anyMatch(value -> Set.class.isAssignableFrom(Snapshots.classOf(value)))) {
                    throw new DataException("a Set declared as " + type + " would read back as a List; declare a Set");
                }
            } else if (type.raw() == Path.class && !values.stream().allMatch(ReadBack::isOnDisk)) {
                throw new DataException("a Path of another file system would read back as one on disk; declare a URI");
            }
        }
    }

    private static boolean isOnDisk(Object value) {
        return !(value instanceof Path path) || path.getFileSystem().equals(FileSystems.getDefault());
    }

    private static void checkNatural(JavaType type, List<Object> values) {
        for (Object value : values) {
            Class<?> own = Snapshots.classOf(value);
            Class<?> first = Snapshots.classOf(values.get(0));
            if (!NATURAL.contains(own) || own != first) {
                String held = own == first
                        ? own.getSimpleName() + ", which would read back as another class"
                        : "both " + first.getSimpleName() + " and " + own.getSimpleName();
                throw new DataException("it is declared as " + type + " or as a type variable, and holds " + held
                        + "; declare the class, use a record, or state the column's type in dtypes");
            }
        }
    }

    static DataException noColumnFor(Class<?> type) {
        return new DataException(
                "no column can hold a " + type.getName() + "; return a number, text, time, list, map or record");
    }
}
