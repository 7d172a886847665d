package io.sluice.data;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Maps;
import io.sluice.Experimental;
import io.sluice.internal.data.Categories;
import io.sluice.internal.data.FieldMetadata;
import java.io.Serializable;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A named column, or a part of a nested type.
 *
 * @param nullable false promises that the value is present wherever its parent is
 * @param metadata text that travels with the column through the pipeline and into the written file
 */
public record Field(String name, Type type, boolean nullable, Map<String, String> metadata) implements Serializable {
    /** The metadata key that tags a column as a {@code file}, {@code image}, {@code audio}, {@code video}, {@code packets} of a video, or {@code pdf}. */
    public static final String ASSET = "sluice:asset";

    /**
     * The metadata key for an annotation that says what stored values stand for, such as {@code BSON} or
     * {@code GEOMETRY}. Its parameters have keys that start with this one.
     */
    public static final String LOGICAL_TYPE = "sluice:logical_type";

    /** The metadata key for how a file's own keys say that values are coded, such as the classes behind numbers. */
    @Experimental
    public static final String CODING = "sluice:coding";

    /** The metadata key for the names of a vector's elements, such as joints, as a JSON list. */
    @Experimental
    public static final String NAMES = "sluice:names";

    /** The metadata key for the fixed rate of a column of times, in frames a second. */
    @Experimental
    public static final String FPS = "sluice:fps";

    /** The metadata key that marks text or bytes as categorical. It holds the type of an index, such as {@code int8}. */
    @Experimental
    public static final String DICTIONARY = "sluice:dictionary";

    /** The metadata key behind {@link #categories()}. */
    @Experimental
    public static final String CATEGORIES = "sluice:categories";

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

    /** This field with another type. An extension, logical type or dictionary goes with the type that it was declared on. */
    public Field withType(Type newType) {
        boolean isSame = newType.equals(type) || (type.kind() == Kind.TIME && newType.kind() == Kind.TIME);
        return new Field(name, newType, nullable, isSame ? metadata : FieldMetadata.withoutAnnotations(metadata));
    }

    /** If it is an ordered categorical, all its categories from the least up. Bytes are spelled in ISO 8859-1. */
    @Experimental
    public Optional<List<String>> categories() {
        return Optional.ofNullable(metadata.get(CATEGORIES)).flatMap(Categories::parse);
    }

    /** This field with those {@link #categories()}. */
    @Experimental
    public Field withCategories(List<String> inOrder) {
        return withMetadata(CATEGORIES, Categories.spell(inOrder));
    }

    /** This field without the metadata keys that pass a test. */
    @Experimental
    public Field withoutMetadata(Predicate<String> isDropped) {
        return new Field(name, type, nullable, Maps.filterKeys(metadata, key -> !isDropped.test(key)));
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
