package io.sluice.support.parquet;

import static java.util.Objects.requireNonNull;

import io.sluice.data.Field;
import io.sluice.data.Type;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import shaded.sluice.parquet.format.SchemaElement;

/**
 * A field, and the levels that mark it among the entries of any leaf below it.
 *
 * <p>An entry is a slot of this field if its repetition level is at most {@code repetition} and its definition level at
 * least {@code slotLevel}. The slot holds a value if that level reaches {@code definedLevel}.
 *
 * @param children as in {@link Type#fields()}
 * @param element how a leaf is stored; null for a nested field
 * @param column a leaf's place among the columns of a row group
 */
public record Node(
        Field field,
        int repetition,
        int slotLevel,
        int definedLevel,
        List<Node> children,
        @Nullable SchemaElement element,
        int column) {
    public boolean isLeaf() {
        return element != null;
    }

    public SchemaElement stored() {
        return requireNonNull(element);
    }

    public Type type() {
        return field.type();
    }

    public Node with(Field newField, List<Node> newChildren) {
        return new Node(newField, repetition, slotLevel, definedLevel, newChildren, element, column);
    }

    /** The same node over other children, with a type to match. */
    public Node withChildren(List<Node> newChildren) {
        Type type = type().withFields(newChildren.stream().map(Node::field).toList());
        return with(new Field(field.name(), type, field.nullable(), field.metadata()), newChildren);
    }

    /** The same node with each leaf at or below it edited. */
    public Node mapLeaves(UnaryOperator<Node> edit) {
        return isLeaf()
                ? edit.apply(this)
                : withChildren(
                        children.stream().map(child -> child.mapLeaves(edit)).toList());
    }

    /** Adds each leaf at or below this node, with its dotted path. */
    public void forEachLeaf(String path, BiConsumer<String, Node> action) {
        if (isLeaf()) {
            action.accept(path, this);
        }
        children.forEach(child -> child.forEachLeaf(path + "." + child.field.name(), action));
    }
}
