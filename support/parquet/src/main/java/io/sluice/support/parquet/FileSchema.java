package io.sluice.support.parquet;

import io.sluice.data.Field;
import io.sluice.data.Schema;
import io.sluice.data.Type;
import io.sluice.data.Unit;
import io.sluice.spi.Limits;
import io.sluice.spi.Messages;
import io.sluice.support.bytes.UniqueNames;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import shaded.sluice.parquet.format.ConvertedType;
import shaded.sluice.parquet.format.FieldRepetitionType;
import shaded.sluice.parquet.format.SchemaElement;

/**
 * Turns a footer's flat list of elements into fields, by the format's rules for lists and maps, old and new.
 *
 * @see <a href="https://github.com/apache/parquet-format/blob/master/LogicalTypes.md#nested-types">Nested Types</a>
 */
public final class FileSchema {
    private record Tree(SchemaElement element, List<Tree> children, int column) {
        boolean is(FieldRepetitionType repetition) {
            return element.getRepetition_type() == repetition;
        }

        boolean isLeaf() {
            return column >= 0;
        }
    }

    /** The levels at which the children of a node start. */
    private record Levels(int repetition, int slot, int defined) {
        Levels optional() {
            return new Levels(repetition, slot, defined + 1);
        }

        Levels repeated() {
            return new Levels(repetition + 1, defined + 1, defined + 1);
        }

        Node node(Field field, List<Node> children) {
            return new Node(field, repetition, slot, defined, children, null, -1);
        }
    }

    private final Iterator<SchemaElement> elements;
    private final Limits limits;
    private final Unit int96Unit;
    private final List<Node> columns;
    private final Map<String, String> metadata;
    private int leafCount;

    public FileSchema(Footer footer, Limits limits, Unit int96Unit) {
        this.limits = limits;
        this.int96Unit = int96Unit;
        elements = footer.outline().getSchema().iterator();
        metadata = footer.keyValues();
        List<Node> stored = fieldsOf(readTree(0), new Levels(0, 0, 0));
        String arrowSchema = metadata.remove(ArrowSchemas.KEY);
        if (arrowSchema == null) {
            columns = stored;
            return;
        }
        ArrowSchemas.Hints hints = ArrowSchemas.decode(arrowSchema, limits);
        columns = ArrowHints.refine(stored, hints.fields());
        // Arrow's Rust writers keep a schema's keys only in there.
        hints.metadata().forEach(metadata::putIfAbsent);
        metadata.remove(ArrowSchemas.KEY);
    }

    public List<Node> columns() {
        return columns;
    }

    public int leafCount() {
        return leafCount;
    }

    public Schema schemaOf(List<Node> nodes) {
        return Schema.of(nodes.stream().map(Node::field).toList()).withMetadata(metadata);
    }

    private Tree readTree(int depth) {
        if (!elements.hasNext()) {
            throw Footer.corrupt("its schema ends too soon");
        }
        // A list or map takes two levels here.
        limits.checkDepth(depth / 2);
        SchemaElement element = elements.next();
        if (depth > 0 && element.getNum_children() == 0 && element.isSetType()) {
            limits.checkColumns(leafCount + 1);
            return new Tree(element, List.of(), leafCount++);
        }
        List<Tree> children = new ArrayList<>();
        for (int i = 0; i < element.getNum_children(); i++) {
            children.add(readTree(depth + 1));
        }
        if (depth > 0 && children.isEmpty()) {
            throw Footer.corrupt("the column " + Messages.quote(element.getName()) + " has neither a type nor fields");
        }
        return new Tree(element, children, -1);
    }

    /** A name that repeats gets a number, as in a CSV header, so that no column is lost. */
    private List<Node> fieldsOf(Tree group, Levels levels) {
        List<String> names = UniqueNames.of(group.children().stream()
                .map(child -> child.element().getName())
                .toList());
        List<Node> fields = new ArrayList<>();
        for (Tree child : group.children()) {
            fields.add(field(child, names.get(fields.size()), levels));
        }
        return fields;
    }

    private Node field(Tree tree, String name, Levels levels) {
        if (tree.is(FieldRepetitionType.REPEATED)) {
            Node element = value(tree, "element", false, levels.repeated());
            Node list = list(
                    name,
                    false,
                    levels,
                    element.with(element.field().withoutMetadata(Annotations.FIELD_ID::equals), element.children()));
            return annotated(list, tree);
        }
        boolean optional = tree.is(FieldRepetitionType.OPTIONAL);
        return value(tree, name, optional, optional ? levels.optional() : levels);
    }

    private static Node list(String name, boolean nullable, Levels levels, Node element) {
        return levels.node(new Field(name, Type.list(element.field()), nullable, Map.of()), List.of(element));
    }

    private static Node annotated(Node node, Tree tree) {
        Map<String, String> metadata = Annotations.of(tree.element(), node.type());
        Field field = node.field();
        return metadata.isEmpty()
                ? node
                : node.with(new Field(field.name(), field.type(), field.nullable(), metadata), node.children());
    }

    /** What a tree holds, its own repetition having been dealt with. */
    private Node value(Tree tree, String name, boolean nullable, Levels levels) {
        return annotated(bareValue(tree, name, nullable, levels), tree);
    }

    private Node bareValue(Tree tree, String name, boolean nullable, Levels levels) {
        if (tree.isLeaf()) {
            Field field = new Field(name, LeafTypes.of(tree.element(), int96Unit), nullable, Map.of());
            return new Node(
                    field,
                    levels.repetition(),
                    levels.slot(),
                    levels.defined(),
                    List.of(),
                    tree.element(),
                    tree.column());
        }
        Tree inner = tree.children().get(0);
        boolean wrapsRepeated = tree.children().size() == 1 && inner.is(FieldRepetitionType.REPEATED);
        if (wrapsRepeated && isMap(tree.element()) && inner.children().size() == 2) {
            return map(name, nullable, levels, inner);
        }
        if (wrapsRepeated && (isList(tree.element()) || isMap(tree.element()))) {
            Node element = isElementItself(inner, tree)
                    ? value(inner, "element", false, levels.repeated())
                    : field(inner.children().get(0), "element", levels.repeated());
            return list(name, nullable, levels, element);
        }
        List<Node> children = fieldsOf(tree, levels);
        return levels.node(
                new Field(name, Type.struct(children.stream().map(Node::field).toList()), nullable, Map.of()),
                children);
    }

    /** Whether a list has the old two levels, where the repeated field is the element. */
    private static boolean isElementItself(Tree repeated, Tree list) {
        if (repeated.children().size() != 1 || repeated.children().get(0).is(FieldRepetitionType.REPEATED)) {
            return true;
        }
        String name = repeated.element().getName();
        return name.equals("array") || name.equals(list.element().getName() + "_tuple");
    }

    private Node map(String name, boolean nullable, Levels levels, Tree entries) {
        Levels inside = levels.repeated();
        Node key = field(entries.children().get(0), "key", inside);
        Node value = field(entries.children().get(1), "value", inside);
        Type type = Type.map(key.field(), value.field());
        Node entry =
                inside.node(type.element(), List.of(key.with(key.field().withNullable(false), key.children()), value));
        return levels.node(new Field(name, type, nullable, Map.of()), List.of(entry));
    }

    private static boolean isList(SchemaElement element) {
        return element.getConverted_type() == ConvertedType.LIST
                || (element.isSetLogicalType() && element.getLogicalType().isSetLIST());
    }

    private static boolean isMap(SchemaElement element) {
        ConvertedType converted = element.getConverted_type();
        return converted == ConvertedType.MAP
                || converted == ConvertedType.MAP_KEY_VALUE
                || (element.isSetLogicalType() && element.getLogicalType().isSetMAP());
    }
}
