package io.sluice.data;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.stream.Collectors.joining;

import com.google.common.collect.ImmutableMap;
import io.sluice.DataException;
import io.sluice.OptionException;
import io.sluice.internal.data.Widening;
import java.io.Serializable;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The columns of a table, each with a name of its own, and text metadata about the whole. */
public final class Schema implements Serializable {
    private static final long serialVersionUID = 1;

    private final List<Field> fields;
    private final Map<String, String> metadata;
    private final Map<String, Integer> indexByName = new HashMap<>();

    private Schema(List<Field> fields, Map<String, String> metadata) {
        this.fields = List.copyOf(fields);
        this.metadata = metadata.isEmpty() ? Map.of() : ImmutableMap.copyOf(metadata);
        for (Field field : fields) {
            Integer earlier = indexByName.put(field.name(), indexByName.size());
            checkArgument(earlier == null, "two columns are named '%s'", field.name());
        }
    }

    public static Schema of(Field... fields) {
        return of(List.of(fields));
    }

    public static Schema of(List<Field> fields) {
        return new Schema(fields, Map.of());
    }

    public List<Field> fields() {
        return fields;
    }

    public Map<String, String> metadata() {
        return metadata;
    }

    public int size() {
        return fields.size();
    }

    public Field field(int index) {
        return fields.get(index);
    }

    /**
     * Finds a column by its exact name.
     *
     * @throws OptionException if there is none
     */
    public Field field(String name) {
        return fields.get(require(name));
    }

    public List<String> names() {
        return fields.stream().map(Field::name).toList();
    }

    /** The position of a column, or -1. */
    public int indexOf(String name) {
        return indexByName.getOrDefault(name, -1);
    }

    /**
     * The position of a column.
     *
     * @throws OptionException if there is none; it suggests the nearest name
     */
    public int require(String name) {
        int index = indexOf(name);
        if (index < 0) {
            throw OptionException.unknown("column", name, names());
        }
        return index;
    }

    /**
     * The columns of both schemas by name, in first-seen order, each in the narrowest type that holds both sides' values.
     * A column keeps the metadata that is true of both sides.
     *
     * @throws DataException naming the first column that has no such type, or whose extension types, units or ordered
     *     categories are unlike
     */
    public Schema unite(Schema other) {
        List<Field> united = Widening.uniteTables(fields, other.fields);
        return united.equals(fields) ? this : withFields(united);
    }

    /** Other columns under the same metadata. */
    public Schema withFields(List<Field> newFields) {
        return new Schema(newFields, metadata);
    }

    /** The same columns under other metadata. */
    public Schema withMetadata(Map<String, String> newMetadata) {
        return new Schema(fields, newMetadata);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return this == other
                || (other instanceof Schema that && fields.equals(that.fields) && metadata.equals(that.metadata));
    }

    @Override
    public int hashCode() {
        return fields.hashCode();
    }

    @Override
    public String toString() {
        return fields.stream().map(Field::toString).collect(joining(", "));
    }
}
