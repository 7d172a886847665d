package io.sluice.reader.parquet.internal;

import static java.util.stream.Collectors.toSet;

import io.sluice.spi.Messages;
import io.sluice.spi.ReadContext;
import io.sluice.support.parquet.LeafTypes;
import io.sluice.support.parquet.Node;
import java.util.List;
import java.util.Set;
import org.apache.parquet.format.SchemaElement;

/** Warns of the wanted columns whose logical type Sluice does not have. */
final class LostTypes {
    private LostTypes() {}

    static void warn(OpenFile file, ReadContext context) {
        Set<String> groups = file.footer().outline().getSchema().stream()
                .filter(element -> element.getNum_children() > 0 && element.isSetLogicalType())
                .filter(group -> !group.getLogicalType().isSetLIST()
                        && !group.getLogicalType().isSetMAP())
                .map(SchemaElement::getName)
                .collect(toSet());
        warn(file.columns(), groups, context);
    }

    private static void warn(List<Node> nodes, Set<String> groups, ReadContext context) {
        for (Node node : nodes) {
            String name = node.field().name();
            if (node.isLeaf() ? LeafTypes.losesAnnotation(node.stored()) : groups.contains(name)) {
                context.warn("the logical type of " + Messages.quote(name)
                        + " has no counterpart in Sluice, so it is read as the " + node.type()
                        + " that it is stored as");
            }
            warn(node.children(), groups, context);
        }
    }
}
