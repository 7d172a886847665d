package io.sluice.reader.parquet.internal;

import io.sluice.DataException;
import io.sluice.data.Bits;
import io.sluice.data.Column;
import io.sluice.data.Kind;
import io.sluice.data.ListColumn;
import io.sluice.data.StructColumn;
import io.sluice.data.Type;
import io.sluice.spi.Messages;
import io.sluice.support.parquet.Footer;
import io.sluice.support.parquet.Node;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Builds nested columns from their leaves' values and levels.
 *
 * @see <a href="https://github.com/apache/parquet-format/blob/master/README.md#nested-encoding">Nested Encoding</a>
 */
final class Assembler {
    private final LeafReader.Batch[] batches;
    private int nextLeaf;

    /** Takes the batches of all leaves, in the order of the schema. */
    Assembler(LeafReader.Batch[] batches) {
        this.batches = batches;
    }

    /** The next columns, which must have this many slots. */
    List<Column> assembleAll(List<Node> nodes, int size) {
        List<Column> columns = new ArrayList<>(nodes.size());
        for (Node node : nodes) {
            columns.add(assemble(node, size));
        }
        return columns;
    }

    /** The next column. */
    Column assemble(Node node, int size) {
        LeafReader.Batch first = batches[nextLeaf];
        Column column;
        if (node.isLeaf()) {
            column = batches[nextLeaf++].values();
        } else if (node.type().kind() == Kind.STRUCT) {
            List<Column> children = assembleAll(node.children(), size);
            column = new StructColumn(node.type(), size, first.levels().validity(node, size), children);
        } else {
            column = list(node, first.levels(), size);
        }
        if (column.size() != size) {
            throw Footer.corrupt(
                    "the fields around " + Messages.quote(node.field().name()) + " disagree on their number of values");
        }
        return column;
    }

    private Column list(Node node, Levels levels, int size) {
        Type type = node.type();
        int[] offsets = levels.offsets(node, size);
        Bits validity = levels.validity(node, size);
        Column elements = assemble(node.children().get(0), offsets[size]);
        if (type.kind() == Kind.MAP
                && ((StructColumn) elements).children().get(0).nullCount() > 0) {
            throw new DataException("the map " + Messages.quote(node.field().name())
                    + " has a null key, which Parquet forbids; write the file again");
        }
        if (type.kind() != Kind.FIXED_LIST) {
            return ListColumn.of(type, size, validity, offsets, elements);
        }
        if (IntStream.rangeClosed(0, size).allMatch(row -> offsets[row] == (long) row * type.length())) {
            return ListColumn.ofFixed(type, size, validity, elements);
        }
        return ListColumn.of(Type.list(type.element()), size, validity, offsets, elements)
                .cast(type);
    }
}
