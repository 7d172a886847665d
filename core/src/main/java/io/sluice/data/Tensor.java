package io.sluice.data;

import io.sluice.DataException;
import io.sluice.OptionException;
import io.sluice.internal.data.ColumnPath;
import io.sluice.internal.data.Columns;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/**
 * Numbers of a block as one flat array in row-major order, with its shape, as a model takes them.
 *
 * <pre>{@code
 * Tensor images = batch.tensor("image");      // shape {32, 96, 96, 3}
 * float[] features = batch.tensor("x", "y").floats(); // shape {32, 2}
 * }</pre>
 *
 * <p>Each getter makes a new array. Values convert as {@link Column#cast} does, so a float may round to a narrower
 * float, and nothing else changes. A boolean is 0 or 1.
 */
public final class Tensor {
    /** One column's innermost values, and how many of them a row has. */
    private record Part(String name, Column values, int perRow) {}

    private final List<Part> parts = new ArrayList<>();
    private final int rows;
    private final long[] shape;

    Tensor(Block block, List<String> names) {
        if (names.isEmpty()) {
            throw new OptionException("a tensor needs one or more columns");
        }
        rows = block.rowCount();
        List<Long> lengths = new ArrayList<>();
        for (String name : names) {
            lengths.clear();
            Column column = ColumnPath.resolve(block.schema(), name).read(block);
            Column values = Columns.named(name, () -> innermost(column, lengths));
            parts.add(new Part(name, values, rows == 0 ? 0 : values.size() / rows));
        }
        LongStream inner = names.size() == 1 ? lengths.stream().mapToLong(Long::longValue) : LongStream.of(width());
        shape = LongStream.concat(LongStream.of(rows), inner).toArray();
    }

    private Column innermost(Column column, List<Long> lengths) {
        if (column.nullCount() > 0) {
            int first = IntStream.range(0, column.size())
                    .filter(column::isNull)
                    .findFirst()
                    .orElseThrow();
            throw new DataException("a tensor cannot hold the null in row " + rowOf(first, column)
                    + " of the batch; filter such rows out, or give them a value with fillNull");
        }
        if (column instanceof BooleanColumn flags) {
            byte[] bits = new byte[flags.size()];
            IntStream.range(0, bits.length).forEach(row -> bits[row] = (byte) (flags.getBoolean(row) ? 1 : 0));
            return Column.wrap(Type.UINT8, bits.length, bits);
        }
        if (column.type().kind().isNumber()) {
            return column;
        }
        if (!column.type().kind().isList()) {
            throw new OptionException("a tensor holds numbers, booleans and lists of them, not " + column.type());
        }
        ListColumn lists = (ListColumn) column;
        int length = lists.size() == 0 ? 0 : lists.end(0) - lists.start(0);
        for (int list = 0; list < lists.size() && column.type().kind() == Kind.LIST; list++) {
            if (lists.end(list) - lists.start(list) != length) {
                throw new DataException("a tensor needs lists of one length, but row " + rowOf(list, lists)
                        + " of the batch has one of " + (lists.end(list) - lists.start(list)) + " and the first has "
                        + length + "; pad or cut them first");
            }
        }
        lengths.add((long) length);
        return innermost(lists.elements().slice(lists.start(0), lists.start(lists.size())), lengths);
    }

    private int rowOf(int index, Column level) {
        return index / (level.size() / rows);
    }

    private long width() {
        return parts.stream().mapToLong(Part::perRow).sum();
    }

    /** The rows, and then the length of each level of lists. Several columns are flattened, side by side, into one. */
    public long[] shape() {
        return shape.clone();
    }

    public float[] floats() {
        float[] values = new float[size()];
        as(Type.FLOAT32).asFloatBuffer().get(values);
        return values;
    }

    public double[] doubles() {
        double[] values = new double[size()];
        as(Type.FLOAT64).asDoubleBuffer().get(values);
        return values;
    }

    public long[] longs() {
        long[] values = new long[size()];
        as(Type.INT64).asLongBuffer().get(values);
        return values;
    }

    public int[] ints() {
        int[] values = new int[size()];
        as(Type.INT32).asIntBuffer().get(values);
        return values;
    }

    /** Values from 0 to 255, such as pixels. Java shows those above 127 as negative. */
    public byte[] unsignedBytes() {
        byte[] values = new byte[size()];
        as(Type.UINT8).get(values);
        return values;
    }

    private int size() {
        return Math.toIntExact(rows * width());
    }

    private ByteBuffer as(Type type) {
        List<FixedColumn> columns = parts.stream()
                .map(part -> (FixedColumn)
                        Columns.named(part.name(), () -> part.values().cast(type)))
                .toList();
        int bytes = Math.multiplyExact(size(), type.byteWidth());
        if (columns.size() == 1) {
            return ByteBuffer.wrap(columns.get(0).data(), columns.get(0).start(0), bytes)
                    .order(ByteOrder.LITTLE_ENDIAN);
        }
        ByteBuffer all = ByteBuffer.allocate(bytes).order(ByteOrder.LITTLE_ENDIAN);
        for (int row = 0; row < rows; row++) {
            for (int part = 0; part < columns.size(); part++) {
                int count = parts.get(part).perRow();
                all.put(columns.get(part).data(), columns.get(part).start(row * count), count * type.byteWidth());
            }
        }
        return all.flip();
    }

    @Override
    public String toString() {
        return "tensor of shape " + Arrays.toString(shape);
    }
}
