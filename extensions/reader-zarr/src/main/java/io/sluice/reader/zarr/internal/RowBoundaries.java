package io.sluice.reader.zarr.internal;

import com.google.common.math.LongMath;
import io.sluice.DataException;
import io.sluice.OptionException;
import io.sluice.data.FixedColumn;
import io.sluice.reader.zarr.internal.array.ArrayNode;
import io.sluice.reader.zarr.internal.array.SharedWork;
import io.sluice.reader.zarr.internal.array.ZarrArray;
import io.sluice.spi.Messages;
import io.sluice.spi.Workers;
import java.io.Serializable;
import java.util.Arrays;
import java.util.Collection;

/** Where the first axis of a store's arrays is cut into rows. */
final class RowBoundaries implements Serializable {
    private static final long serialVersionUID = 1;

    /** A store that is not split. Its one row has all of each array, however long. */
    static final RowBoundaries NONE = new RowBoundaries(1, 0, new long[0]);

    private final long rows;
    private final long sliceLength;
    private final long[] ends;

    private RowBoundaries(long rows, long sliceLength, long[] ends) {
        this.rows = rows;
        this.sliceLength = sliceLength;
        this.ends = ends;
    }

    static RowBoundaries every(long sliceLength, Collection<ArrayNode> arrays) {
        if (arrays.isEmpty()) {
            throw new OptionException("there is no array with an axis to split; name one with -r arrays=A,B");
        }
        ArrayNode first = arrays.iterator().next();
        long length = lengthOf(first);
        expectLength(arrays, length, Messages.quote(first.path()) + " has " + length);
        if (length % sliceLength != 0) {
            throw new DataException("its length " + length + " is not a multiple of " + sliceLength
                            + "; choose another leadingAxisRowSize")
                    .at(first.describe());
        }
        return new RowBoundaries(length / sliceLength, sliceLength, new long[0]);
    }

    static RowBoundaries at(ArrayNode rowEnds, Collection<ArrayNode> arrays) {
        long[] ends = readEnds(rowEnds);
        long last = 0;
        for (int row = 0; row < ends.length; row++) {
            if (ends[row] < last) {
                throw new DataException("row " + row + " ends at " + ends[row] + ", before its start at " + last
                                + "; rowEnds must name cumulative ends")
                        .at(rowEnds.describe());
            }
            last = ends[row];
        }
        expectLength(arrays, last, "rowEnds finishes at " + last);
        return new RowBoundaries(ends.length, 0, ends);
    }

    private static long[] readEnds(ArrayNode node) {
        ZarrArray array = node.open();
        if (node.shape().length != 1 || !array.type().element().type().kind().isInteger()) {
            throw new DataException("it is " + array.type() + "; rowEnds must name integers along one axis")
                    .at(node.describe());
        }
        node.limits().checkCell(LongMath.saturatedMultiply(array.rows(), Long.BYTES), "rowEnds");
        FixedColumn stored = (FixedColumn) array.read(0, array.rows(), Workers.inline(), new SharedWork());
        long[] ends = new long[stored.size()];
        Arrays.setAll(ends, stored::getLong);
        return ends;
    }

    private static void expectLength(Collection<ArrayNode> arrays, long length, String reason) {
        for (ArrayNode array : arrays) {
            if (lengthOf(array) != length) {
                throw unfit(array, "its length is " + lengthOf(array) + ", but " + reason);
            }
        }
    }

    private static long lengthOf(ArrayNode array) {
        long[] shape = array.shape();
        if (shape.length == 0) {
            throw unfit(array, "it is a scalar, with no axis to split");
        }
        return shape[0];
    }

    private static DataException unfit(ArrayNode array, String problem) {
        return new DataException(problem + "; name the arrays that belong together with -r arrays=A,B")
                .at(array.describe());
    }

    /** Whether the store is not split. */
    boolean isWhole() {
        return rows == 1 && sliceLength == 0 && ends.length == 0;
    }

    long rows() {
        return rows;
    }

    /** The index of an array's first axis at which a row starts. The row after the last starts at its end. */
    long start(long row, ZarrArray array) {
        if (row == 0) {
            return 0;
        }
        if (row == rows) {
            return array.rows();
        }
        return sliceLength > 0 ? row * sliceLength : ends[(int) row - 1];
    }

    /** A row for each index of the first axis, up to the last of these ends. */
    RowBoundaries steps() {
        return new RowBoundaries(ends.length == 0 ? 0 : ends[ends.length - 1], 1, new long[0]);
    }

    /** The row whose end is the first after an index of the first axis. */
    int rowOf(long index) {
        int low = 0;
        for (int high = ends.length; low < high; ) {
            int middle = (low + high) >>> 1;
            if (ends[middle] > index) {
                high = middle;
            } else {
                low = middle + 1;
            }
        }
        return low;
    }

    /** How far an index of the first axis is into that row. */
    long placeOf(long index) {
        int row = rowOf(index);
        return row == 0 ? index : index - ends[row - 1];
    }

    /** The fewest rows that always end where an array's chunks do, or 1 if rows are not of one length. */
    long alignedRows(ZarrArray array) {
        return sliceLength > 0 ? array.chunkRows() / LongMath.gcd(array.chunkRows(), sliceLength) : 1;
    }
}
