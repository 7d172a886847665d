package io.sluice.support.arrow;

import static java.util.Objects.requireNonNull;

import io.sluice.data.Field;
import io.sluice.data.Type;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A field as Sluice gives it, and how a batch stores it.
 *
 * @param place how many field nodes and buffers come before its own
 * @param children those that have nodes in the same batch
 */
record StoredField(
        Field field,
        StoredType stored,
        Place place,
        List<StoredField> children,
        @Nullable Encoding dictionary) {
    /**
     * A count of field nodes and buffers.
     *
     * @param buffers without the data of views
     * @param views how many of the nodes are views
     * @param unions how many are unions, each of which had one more buffer before version 5
     */
    record Place(int nodes, int buffers, int views, int unions) {}

    /**
     * The dictionary that a field's indexes point into.
     *
     * @param size what a batch of its values holds
     */
    record Encoding(long id, boolean isOrdered, StoredField values, Place size) {}

    Type type() {
        return field.type();
    }

    Layout layout() {
        return stored.layout();
    }

    /** Visits it and all below it in the same batch. */
    void forEach(Consumer<StoredField> action) {
        action.accept(this);
        children.forEach(child -> child.forEach(action));
    }

    /** Visits the dictionaries that it needs, those inside dictionaries too. */
    void forEachDictionary(Consumer<Encoding> action) {
        forEach(each -> {
            Encoding encoding = each.dictionary;
            if (encoding != null) {
                action.accept(encoding);
                encoding.values().forEachDictionary(action);
            }
        });
    }

    /** The name of the first Arrow type in it that Sluice has no type for. */
    Optional<String> lackingType() {
        if (!stored.lacking().isEmpty()) {
            return Optional.of(stored.lacking());
        }
        for (StoredField inner : dictionary == null ? children : List.of(dictionary.values())) {
            Optional<String> lacking = inner.lackingType();
            if (lacking.isPresent()) {
                return lacking;
            }
        }
        return Optional.empty();
    }

    /** Without the members of structs that a projection has taken from its field. */
    StoredField cutTo(Field pruned) {
        if (layout() != Layout.STRUCT || pruned.type().equals(type())) {
            return this;
        }
        List<StoredField> kept = pick(children, pruned.type().fields());
        return new StoredField(field.withType(Type.struct(fieldsOf(kept))), stored, place, kept, null);
    }

    static List<StoredField> pick(List<StoredField> siblings, List<Field> pruned) {
        Map<String, StoredField> byName = new HashMap<>();
        siblings.forEach(sibling -> byName.put(sibling.field.name(), sibling));
        return pruned.stream()
                .map(field -> requireNonNull(byName.get(field.name())).cutTo(field))
                .toList();
    }

    static List<Field> fieldsOf(List<StoredField> stored) {
        return stored.stream().map(StoredField::field).toList();
    }
}
