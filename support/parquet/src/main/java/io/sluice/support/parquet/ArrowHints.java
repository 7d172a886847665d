package io.sluice.support.parquet;

import io.sluice.data.Field;
import io.sluice.data.Kind;
import io.sluice.data.Type;
import io.sluice.data.Unit;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Restores what Parquet's own types cannot say: zones, seconds, durations, fixed lengths, dictionaries and field metadata. */
final class ArrowHints {
    private ArrowHints() {}

    /** Applies each hint that agrees with how its column is stored. */
    static List<Node> refine(List<Node> nodes, List<Field> hints) {
        Map<String, Field> byName = new HashMap<>();
        hints.forEach(hint -> byName.putIfAbsent(hint.name(), hint));
        return nodes.stream()
                .map(node -> refine(node, byName.get(node.field().name())))
                .toList();
    }

    private static Node refine(Node node, @Nullable Field hint) {
        if (hint == null) {
            return node;
        }
        Kind kind = node.type().kind();
        Type hinted = hint.type();
        Node refined = node;
        if (kind == hinted.kind() && (kind == Kind.STRUCT || kind == Kind.MAP)) {
            refined = node.withChildren(refine(node.children(), hinted.fields()));
        } else if (kind == Kind.LIST && hinted.kind().isList()) {
            refined = node.withChildren(refine(node.children(), hinted.fields()));
        } else if (!node.isLeaf()) {
            return node;
        }
        Type type = node.isLeaf() ? leafType(node, hinted) : refined.type();
        if (hinted.kind() == Kind.FIXED_LIST && kind == Kind.LIST) {
            type = Type.fixedList(type.element(), hinted.length());
        }
        Field field = new Field(
                node.field().name(),
                type,
                node.field().nullable(),
                Annotations.merge(node.field().metadata(), hint.metadata()));
        // Parquet keeps the dictionary of no other type as it was given.
        boolean hasDictionary = kind == Kind.STRING || kind == Kind.BINARY;
        return refined.with(
                hasDictionary || hint.metadata().isEmpty()
                        ? field
                        : field.withoutMetadata(key -> key.equals(Field.DICTIONARY) || key.equals(Field.CATEGORIES)),
                refined.children());
    }

    private static Type leafType(Node leaf, Type hinted) {
        Type stored = leaf.type();
        if (stored.kind() == Kind.INT64 && hinted.kind() == Kind.DURATION) {
            return hinted;
        }
        if (stored.kind() != hinted.kind() || (stored.kind() != Kind.TIME && stored.kind() != Kind.TIMESTAMP)) {
            return stored;
        }
        Unit unit = hinted.unit() == Unit.SECONDS && stored.unit() == Unit.MILLIS ? Unit.SECONDS : stored.unit();
        if (stored.kind() == Kind.TIME) {
            return Type.time(unit);
        }
        boolean isInstant =
                stored.zone().isPresent() || LeafTypes.Physical.of(leaf.stored()) == LeafTypes.Physical.INT96;
        Optional<String> zone = isInstant ? hinted.zone().or(stored::zone) : Optional.empty();
        return zone.map(name -> Type.timestamp(unit, name)).orElse(Type.timestamp(unit));
    }
}
