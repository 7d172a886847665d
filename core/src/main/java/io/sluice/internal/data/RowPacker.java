package io.sluice.internal.data;

import io.sluice.DataException;
import io.sluice.data.Bits;
import io.sluice.data.BooleanColumn;
import io.sluice.data.BytesColumn;
import io.sluice.data.Column;
import io.sluice.data.FixedColumn;
import io.sluice.data.Kind;
import io.sluice.data.ListColumn;
import io.sluice.data.StructColumn;
import io.sluice.support.bytes.ByteSink;
import io.sluice.support.bytes.LittleEndian;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Makes {@link PackedRows}, a column at a time. A row is its values end to end:
 *
 * <ul>
 *   <li>fixed width: 1 and the value, or zeros for null
 *   <li>boolean: 0 for null, 1 for false, 2 for true
 *   <li>string or binary: an int32 length, -1 for null, and the bytes
 *   <li>list or map: an int32 count, -1 for null; then 1 and the bare bytes if the elements are numbers, or fixed-size
 *       lists of them, with no null; else 0 and each element
 *   <li>struct: 0 for null, or 1 and each field
 * </ul>
 */
final class RowPacker {
    static final int NULL_LENGTH = -1;

    private final List<Column> columns;
    private final int rows;
    private final boolean unifiesNans;
    private byte[] target = new byte[0];

    RowPacker(List<Column> columns, int rows, boolean unifiesNans) {
        this.columns = columns;
        this.rows = rows;
        this.unifiesNans = unifiesNans;
    }

    PackedRows pack() {
        int[] starts = starts();
        target = new byte[starts[rows]];
        int[] places = Arrays.copyOf(starts, rows);
        for (Column column : columns) {
            if (column instanceof FixedColumn fixed) {
                putAll(fixed, places);
            } else if (column instanceof BytesColumn bytes) {
                putAll(bytes, places);
            } else {
                for (int row = 0; row < rows; row++) {
                    places[row] = put(column, row, places[row]);
                }
            }
        }
        return new PackedRows(target, starts, rows);
    }

    private int[] starts() {
        long[] sizes = new long[rows];
        long fixedBytes = 0;
        for (Column column : columns) {
            if (column instanceof FixedColumn) {
                fixedBytes += 1 + column.type().byteWidth();
            } else {
                addSizes(column, sizes);
            }
        }
        int[] starts = new int[rows + 1];
        for (int row = 0; row < rows; row++) {
            long end = starts[row] + fixedBytes + sizes[row];
            if (end > ByteSink.MAX_SIZE) {
                throw new DataException("a row of 2 GiB or more cannot be shuffled or compared; select fewer columns");
            }
            starts[row + 1] = (int) end;
        }
        return starts;
    }

    private static void addSizes(Column column, long[] sizes) {
        for (int row = 0; row < sizes.length; row++) {
            sizes[row] += column instanceof BytesColumn bytes ? sizeOf(bytes, row) : sizeOf(column, row);
        }
    }

    private static long sizeOf(BytesColumn column, int row) {
        return Integer.BYTES + (column.isNull(row) ? 0L : column.end(row) - column.start(row));
    }

    private static long sizeOf(Column column, int row) {
        if (column instanceof BytesColumn bytes) {
            return sizeOf(bytes, row);
        }
        if (column instanceof ListColumn lists) {
            return Integer.BYTES
                    + (lists.isNull(row) ? 0 : 1 + sizeOf(lists.elements(), lists.start(row), lists.end(row)));
        }
        long size = 1L + column.type().byteWidth();
        if (column instanceof StructColumn structs && !structs.isNull(row)) {
            for (Column child : structs.children()) {
                size += sizeOf(child, row);
            }
        }
        return size;
    }

    private static long sizeOf(Column elements, int from, int to) {
        FixedColumn dense = denseOf(elements, from, to);
        if (dense != null) {
            return dense.byteSize();
        }
        long size = 0;
        for (int element = from; element < to; element++) {
            size += sizeOf(elements, element);
        }
        return size;
    }

    /** The innermost values of some elements, if those lie end to end with no null at any level. */
    private static @Nullable FixedColumn denseOf(Column column, int from, int to) {
        Bits validity = column.validity();
        if (validity != null && validity.slice(from, to).count() < to - from) {
            return null;
        }
        if (column instanceof ListColumn lists && column.type().kind() == Kind.FIXED_LIST) {
            return denseOf(lists.elements(), lists.start(from), lists.start(to));
        }
        return column instanceof FixedColumn fixed ? fixed.slice(from, to) : null;
    }

    private void putAll(FixedColumn column, int[] places) {
        int width = column.type().byteWidth();
        for (int row = 0; row < rows; row++) {
            places[row] = putFixed(column, width, row, places[row]);
        }
    }

    private void putAll(BytesColumn column, int[] places) {
        for (int row = 0; row < rows; row++) {
            places[row] = putBytes(column, row, places[row]);
        }
    }

    private int putFixed(FixedColumn column, int width, int row, int at) {
        if (!column.isNull(row)) {
            target[at] = 1;
            if (width == Long.BYTES) {
                LittleEndian.putLong(target, at + 1, LittleEndian.getLong(column.data(), column.start(row)));
            } else {
                System.arraycopy(column.data(), column.start(row), target, at + 1, width);
            }
            unifyNan(column, row, at + 1);
        }
        return at + 1 + width;
    }

    private void unifyNan(FixedColumn column, int row, int at) {
        if (unifiesNans && column.type().kind().isFloat() && Double.isNaN(column.getDouble(row))) {
            Arrays.fill(target, at, at + column.type().byteWidth(), (byte) -1);
        }
    }

    private int putBytes(BytesColumn column, int row, int at) {
        if (column.isNull(row)) {
            return putLength(NULL_LENGTH, at);
        }
        int start = column.start(row);
        int length = column.end(row) - start;
        System.arraycopy(column.data(), start, target, putLength(length, at), length);
        return at + Integer.BYTES + length;
    }

    private int putLength(int length, int at) {
        LittleEndian.putInt(target, at, length);
        return at + Integer.BYTES;
    }

    /** Returns where the value ends. */
    private int put(Column column, int row, int at) {
        if (column instanceof FixedColumn fixed) {
            return putFixed(fixed, column.type().byteWidth(), row, at);
        }
        if (column instanceof BytesColumn bytes) {
            return putBytes(bytes, row, at);
        }
        if (column instanceof ListColumn lists) {
            return lists.isNull(row) ? putLength(NULL_LENGTH, at) : putList(lists, row, at);
        }
        int end = at + 1;
        if (column instanceof BooleanColumn flags && !flags.isNull(row)) {
            target[at] = (byte) (flags.getBoolean(row) ? 2 : 1);
        } else if (column instanceof StructColumn structs && !structs.isNull(row)) {
            target[at] = 1;
            for (Column child : structs.children()) {
                end = put(child, row, end);
            }
        }
        return end;
    }

    private int putList(ListColumn lists, int row, int at) {
        int end = putLength(lists.end(row) - lists.start(row), at) + 1;
        FixedColumn dense = denseOf(lists.elements(), lists.start(row), lists.end(row));
        if (dense == null) {
            for (int element = lists.start(row); element < lists.end(row); element++) {
                end = put(lists.elements(), element, end);
            }
            return end;
        }
        target[end - 1] = 1;
        int width = dense.type().byteWidth();
        System.arraycopy(dense.data(), dense.start(0), target, end, dense.size() * width);
        if (unifiesNans && dense.type().kind().isFloat()) {
            for (int value = 0; value < dense.size(); value++) {
                unifyNan(dense, value, end + value * width);
            }
        }
        return end + dense.size() * width;
    }
}
