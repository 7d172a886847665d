package io.sluice.writer.rerun.internal.table;

import static java.util.Objects.requireNonNull;

import io.sluice.data.Bits;
import io.sluice.data.BooleanColumn;
import io.sluice.data.Column;
import io.sluice.data.FixedColumn;
import io.sluice.data.Kind;
import io.sluice.data.ListColumn;
import io.sluice.data.Type;
import io.sluice.support.bytes.LittleEndian;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/** Columns of numbers as the viewer takes them. */
final class Numbers {
    private Numbers() {}

    static boolean isPlotted(Type type) {
        return type.kind().isNumber() || type.kind() == Kind.BOOLEAN;
    }

    /** Whether {@link #doubles} changes no value. */
    static boolean fitDoubles(Column column) {
        Type type = column.type();
        boolean isWide = type.kind().isInteger() && type.byteWidth() == Long.BYTES;
        return type.kind() != Kind.DECIMAL
                && column.nullCount() == 0
                && (!isWide || IntStream.range(0, column.size()).allMatch(row -> Math.abs(at(column, row)) < 0x1p53));
    }

    /** The nearest double, and NaN for a null. */
    static double at(Column column, int row) {
        Kind kind = column.type().kind();
        if (column.isNull(row)) {
            return Double.NaN;
        } else if (column instanceof BooleanColumn flags) {
            return flags.getBoolean(row) ? 1 : 0;
        } else if (kind == Kind.DECIMAL || kind == Kind.UINT64) {
            return ((Number) requireNonNull(column.get(row))).doubleValue();
        }
        FixedColumn numbers = (FixedColumn) column;
        return kind.isFloat() ? numbers.getDouble(row) : (double) numbers.getLong(row);
    }

    static Column doubles(Column column) {
        boolean isReady = column.type().equals(Type.FLOAT64) && column.validity() == null;
        return isReady ? column : doubles(column.size(), row -> at(column, row));
    }

    static Column doubles(int size, IntToDoubleFunction valueAt) {
        byte[] values = new byte[Math.multiplyExact(size, Double.BYTES)];
        for (int i = 0; i < size; i++) {
            LittleEndian.putLong(values, i * Double.BYTES, Double.doubleToRawLongBits(valueAt.applyAsDouble(i)));
        }
        return Column.wrap(Type.FLOAT64, size, values);
    }

    /** Columns side by side as a vector of float32 for each row, which is null unless all of it is finite. */
    static Column vectors(List<Column> parts) {
        int rows = parts.get(0).size();
        ByteBuffer values =
                ByteBuffer.allocate(rows * parts.size() * Float.BYTES).order(ByteOrder.LITTLE_ENDIAN);
        BitSet broken = new BitSet();
        for (int row = 0; row < rows; row++) {
            for (Column part : parts) {
                float value = (float) at(part, row);
                values.putFloat(value);
                if (!Float.isFinite(value)) {
                    broken.set(row);
                }
            }
        }
        Column vectors = Column.wrap(Type.fixedList(Type.FLOAT32, parts.size()), rows, values.array());
        return broken.isEmpty() ? vectors : vectors.withValidity(Bits.of(rows, row -> !broken.get(row)));
    }

    /** Lists of so many values each. */
    static ListColumn inRows(Column values, int rows) {
        int[] offsets = new int[rows + 1];
        Arrays.setAll(offsets, row -> row * (values.size() / rows));
        return ListColumn.of(Type.list(values.type()), rows, null, offsets, values);
    }

    static Column of(long[] values) {
        ByteBuffer bytes = ByteBuffer.allocate(values.length * Long.BYTES).order(ByteOrder.LITTLE_ENDIAN);
        bytes.asLongBuffer().put(values);
        return Column.wrap(Type.INT64, values.length, bytes.array());
    }
}
