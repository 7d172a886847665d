package io.sluice.support.arrow;

import io.sluice.data.Block;
import io.sluice.data.Column;
import io.sluice.data.DictionaryColumn;
import io.sluice.data.FlatBytesColumn;
import io.sluice.data.ListColumn;
import io.sluice.data.StructColumn;

/** Roughly the bytes that rows take in Arrow's plain layouts. The weight of a run is the sum of those of its rows. */
final class Weights {
    private Weights() {}

    /** The weight of rows [from, to). No value weighs nothing, since gathering it takes an index. */
    static long of(Column column, int from, int to) {
        long count = (long) to - from;
        if (column instanceof FlatBytesColumn flat) {
            return Integer.BYTES * count + flat.start(to) - flat.start(from);
        }
        if (column instanceof ListColumn list) {
            return Integer.BYTES * count + of(list.elements(), list.start(from), list.start(to));
        }
        long weight = count * Math.max(1, column.type().byteWidth());
        if (column instanceof DictionaryColumn encoded) {
            weight = Integer.BYTES * count;
            for (int row = from; row < to; row++) {
                weight += encoded.isNull(row) ? 0 : encoded.end(row) - encoded.start(row);
            }
        } else if (column instanceof StructColumn struct) {
            for (Column child : struct.children()) {
                weight += of(child, from, to);
            }
        }
        return weight;
    }

    static long of(Block block, int rows) {
        long weight = 0;
        for (Column column : block.columns()) {
            weight += of(column, 0, rows);
        }
        return weight;
    }
}
