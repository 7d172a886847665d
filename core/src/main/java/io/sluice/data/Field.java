package io.sluice.data;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableMap;
import java.io.Serializable;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A named column, or a part of a nested type.
 *
 * @param nullable false promises that the value is present wherever its parent is
 * @param metadata text that travels with the column through the pipeline and into the written file
 */
public record Field(String name, Type type, boolean nullable, Map<String, String> metadata) implements Serializable {
    /** The metadata key that tags a column as a {@code file}, {@code image}, {@code audio}, {@code video} or {@code pdf}. */
    public static final String ASSET = "sluice:asset";

    public Field {
        requireNonNull(name);
        nullable |= type.kind() == Kind.NULL;
        metadata = metadata.isEmpty() ? Map.of() : ImmutableMap.copyOf(metadata);
    }

    /** A nullable field without metadata. */
    public static Field of(String name, Type type) {
        return new Field(name, type, true, Map.of());
    }

    public Field withName(String newName) {
        return new Field(newName, type, nullable, metadata);
    }

    /** This field with another type. An Arrow extension goes with the type that it was declared on. */
    public Field withType(Type newType) {
        Map<String, String> kept = new LinkedHashMap<>(metadata);
        kept.keySet().removeIf(key -> key.startsWith("ARROW:extension:") && !newType.equals(type));
        return new Field(name, newType, nullable, kept);
    }

    public Field withNullable(boolean mayBeNull) {
        return new Field(name, type, mayBeNull, metadata);
    }

    /** This field with one metadata key added or replaced. */
    public Field withMetadata(String key, String value) {
        Map<String, String> merged = new LinkedHashMap<>(metadata);
        merged.put(key, value);
        return new Field(name, type, nullable, merged);
    }

    // Written out because a record's generated methods cost tens of milliseconds to link at start-up.
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Field that
                && name.equals(that.name)
                && type.equals(that.type)
                && nullable == that.nullable
                && metadata.equals(that.metadata);
    }

    @Override
    public int hashCode() {
        return 31 * name.hashCode() + type.hashCode();
    }

    @Override
    public String toString() {
        return name + ": " + type + (nullable ? "" : " not null");
    }
}
