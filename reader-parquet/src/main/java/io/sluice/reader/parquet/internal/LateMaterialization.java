package io.sluice.reader.parquet.internal;

import com.google.common.collect.Iterables;
import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import io.sluice.data.Bits;
import io.sluice.data.Column;
import io.sluice.spi.RowFilter;
import io.sluice.support.parquet.Node;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Decodes a filter's columns first and then, if few rows can pass, only those rows of the other flat columns. */
final class LateMaterialization {
    /** Picking one value costs as much as decoding this many. */
    private static final int ROWS_PER_PICK = 32;

    private final OpenFile file;
    private final RowFilter filter;
    private final Map<String, Integer> filterLeaves = new HashMap<>();
    private final Set<Node> deferred = Sets.newIdentityHashSet();

    LateMaterialization(OpenFile file, RowGroupFilter groupFilter, List<Node> nodes) {
        this.file = file;
        filter = groupFilter.filter();
        if (groupFilter.leaves().isEmpty()) {
            return;
        }
        file.columns().stream()
                .filter(column -> column.isLeaf() && column.repetition() == 0)
                .forEach(deferred::add);
        groupFilter.leaves().forEach((path, leaf) -> {
            filterLeaves.put(path, Iterables.indexOf(nodes, node -> node.column() == leaf.column()));
            deferred.remove(leaf);
        });
    }

    boolean defersAny() {
        return !deferred.isEmpty();
    }

    boolean defers(Node leaf) {
        return deferred.contains(leaf);
    }

    /** The rows to keep, from the batches of the leaves that are not deferred; or null for all. */
    int @Nullable [] pick(LeafReader.Batch[] batches) {
        return filter.rowsThatMayMatch(Maps.transformValues(filterLeaves, leaf -> batches[leaf].values()))
                .filter(rows -> rows.count() <= rows.size() / ROWS_PER_PICK)
                .map(Bits::setIndexes)
                .orElse(null);
    }

    /** The picked rows, of deferred leaves that hold only those and of others that hold all. */
    List<Column> assemble(LeafReader.Batch[] batches, int rows, int[] picked) {
        Assembler assembler = new Assembler(batches);
        List<Column> columns = new ArrayList<>();
        for (Node column : file.columns()) {
            columns.add(
                    defers(column)
                            ? assembler.assemble(column, picked.length)
                            : assembler.assemble(column, rows).take(picked));
        }
        return columns;
    }
}
