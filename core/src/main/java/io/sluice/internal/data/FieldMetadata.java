package io.sluice.internal.data;

import com.google.common.collect.Maps;
import io.sluice.DataException;
import io.sluice.data.Field;
import io.sluice.data.Kind;
import io.sluice.data.Type;
import io.sluice.spi.Messages;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Which of a field's metadata says what its values mean, and what of it is true of two fields together. */
public final class FieldMetadata {
    private static final String EXTENSION = "ARROW:extension:name";
    private static final String EXTENSION_PARAMETERS = "ARROW:extension:metadata";

    /** Polars repeats its categories under such keys. */
    private static final String POLARS = "_PL_";

    private static final List<String> ANNOTATIONS =
            List.of("ARROW:extension:", Field.LOGICAL_TYPE, Field.CODING, Field.DICTIONARY, Field.CATEGORIES, POLARS);

    /** The customary names for the scale that numbers are on. */
    private static final Set<String> SCALES =
            Set.of("unit", "units", "scale_factor", "add_offset", "crs", "tz", "timezone", "time_zone");

    /** Two fields on unlike scales, which no choice of type can reconcile. */
    public static final class UnlikeScales extends DataException {
        private static final long serialVersionUID = 1;

        private UnlikeScales(String problem) {
            super(problem);
        }
    }

    private FieldMetadata() {}

    /** Whether a key refines a field's type, and so is false of any other. */
    public static boolean isAnnotation(String key) {
        return ANNOTATIONS.stream().anyMatch(key::startsWith);
    }

    public static Map<String, String> withoutAnnotations(Map<String, String> metadata) {
        return Maps.filterKeys(metadata, key -> !isAnnotation(key));
    }

    /** For two batches of one column, of which only one may have kept its metadata. */
    static Map<String, String> ofEither(Field first, Field second, Type united) {
        Map<String, String> metadata = new LinkedHashMap<>(keptAs(united, first));
        keptAs(united, second).forEach(metadata::putIfAbsent);
        return metadata;
    }

    private static Map<String, String> keptAs(Type united, Field field) {
        return field.type().kind() == united.kind() ? field.metadata() : withoutAnnotations(field.metadata());
    }

    /**
     * What is true of the columns of two tables.
     *
     * @throws DataException if equal values would mean different things in them
     */
    static Map<String, String> ofBoth(Field first, Field second, String path) {
        if (first.type().kind() == Kind.NULL || second.type().kind() == Kind.NULL) {
            return first.type().kind() == Kind.NULL && second.type().kind() != Kind.NULL
                    ? second.metadata()
                    : first.metadata();
        }
        if (first.metadata().isEmpty() && second.metadata().isEmpty()) {
            return Map.of();
        }
        checkSameMeaning(first, second, path);
        Map<String, String> common = new LinkedHashMap<>(first.metadata());
        second.metadata().forEach(common::putIfAbsent);
        common.keySet().removeIf(key -> !holdsForBoth(key, first, second, path));
        if (first.metadata().containsKey(Field.DICTIONARY) && second.metadata().containsKey(Field.DICTIONARY)) {
            common.putIfAbsent(Field.DICTIONARY, "int32");
        }
        if (!common.containsKey(Field.CATEGORIES)) {
            fullerOrder(first, second, path)
                    .ifPresent(
                            fuller -> common.putAll(Maps.filterKeys(fuller.metadata(), FieldMetadata::isAnnotation)));
        }
        return common;
    }

    private static boolean holdsForBoth(String key, Field first, Field second, String path) {
        String was = first.metadata().get(key);
        String is = second.metadata().get(key);
        boolean isScale = SCALES.contains(key.toLowerCase(Locale.ROOT));
        if (isScale && was != null && is != null && !was.equals(is)) {
            throw new UnlikeScales("column " + Messages.quote(path) + " has the " + key + " " + Messages.quote(is)
                    + ", but had " + Messages.quote(was));
        }
        return isScale
                || key.equals(Field.ASSET)
                || (key.equals(EXTENSION_PARAMETERS) && isSameExtension(first, second))
                || Objects.equals(was, is);
    }

    private static boolean isSameExtension(Field first, Field second) {
        return Objects.equals(first.metadata().get(EXTENSION), second.metadata().get(EXTENSION));
    }

    private static void checkSameMeaning(Field first, Field second, String path) {
        List<String> was = meaningOf(first);
        List<String> is = meaningOf(second);
        if (!was.equals(is)) {
            throw new DataException("column " + Messages.quote(path) + " is " + describe(second, is, was) + ", but was "
                    + describe(first, was, is));
        }
    }

    private static String describe(Field field, List<String> meaning, List<String> other) {
        if (meaning.isEmpty()) {
            return "plain " + field.type();
        }
        return meaning.stream()
                .filter(part -> part.equals(meaning.get(0)) || !other.contains(part))
                .map(Messages::quote)
                .collect(Collectors.joining(" "));
    }

    /** What it takes to understand a field's values. JSON and the names of an enum are text that speaks for itself. */
    private static List<String> meaningOf(Field field) {
        Map<String, String> metadata = field.metadata();
        List<String> parts = new ArrayList<>();
        String extension = metadata.get(EXTENSION);
        if (extension != null && !extension.equals("arrow.json")) {
            parts.add(extension);
            // Writers space their JSON differently.
            parts.add(metadata.getOrDefault(EXTENSION_PARAMETERS, "").replaceAll("([:,]) ", "$1"));
        }
        String logical = metadata.get(Field.LOGICAL_TYPE);
        if (logical != null && !logical.equals("ENUM")) {
            parts.addAll(new TreeMap<>(Maps.filterKeys(metadata, key -> key.startsWith(Field.LOGICAL_TYPE))).values());
            // A variant's fields are how it is shredded, and one that is null says that a value is absent.
            parts.add(field.type().kind() == Kind.STRUCT ? field.type().toString() : "");
        }
        parts.add(metadata.getOrDefault(Field.CODING, ""));
        parts.removeIf(part -> part.isEmpty() || part.equals("{}"));
        return parts;
    }

    /** Of two ordered categoricals, the one whose categories include the other's. */
    private static Optional<Field> fullerOrder(Field first, Field second, String path) {
        List<String> was = first.categories().orElse(null);
        List<String> is = second.categories().orElse(null);
        if (was == null || is == null) {
            return Optional.empty();
        }
        if (!Categories.includes(was, is) && !Categories.includes(is, was)) {
            throw new DataException("column " + Messages.quote(path) + " has the ordered categories "
                    + Messages.quote(String.join(" < ", is)) + ", but had " + Messages.quote(String.join(" < ", was)));
        }
        return Optional.of(was.size() >= is.size() ? first : second);
    }
}
