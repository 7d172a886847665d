package io.sluice.spark.internal;

import io.sluice.DataException;
import io.sluice.data.BooleanColumn;
import io.sluice.data.BytesColumn;
import io.sluice.data.Column;
import io.sluice.data.FixedColumn;
import io.sluice.data.Kind;
import io.sluice.data.ListColumn;
import io.sluice.data.StructColumn;
import io.sluice.data.Type;
import io.sluice.spi.Messages;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import java.util.stream.Stream;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.vectorized.ColumnVector;
import org.apache.spark.sql.vectorized.ColumnarArray;
import org.apache.spark.sql.vectorized.ColumnarMap;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/** Shows a column to Spark, in the type that {@link SparkTypes} gives it or that {@link StatedSchema} allows, without copying it. */
final class BlockVector extends ColumnVector {
    private final Column column;
    private final String name;
    private final String file;
    private final long factor;

    /** Whether a value may have more digits than the float that it is shown as. */
    private final boolean narrows;

    /** A struct's fields, a list's elements, or a map's keys and values. */
    private final BlockVector[] children;

    BlockVector(DataType shown, Column column, String name, String file) {
        super(shown);
        this.column = column;
        this.name = name;
        this.file = file;
        Type stored = column.type();
        factor = SparkTypes.factorOf(stored);
        narrows = stored.kind() == Kind.DECIMAL || (stored.kind() == Kind.FLOAT64 && shown.equals(DataTypes.FloatType));
        children = childrenOf(shown, column, name, file);
    }

    private static BlockVector[] childrenOf(DataType shown, Column column, String name, String file) {
        if (shown instanceof StructType struct && column instanceof StructColumn structs) {
            return Stream.of(struct.fields())
                    .map(field -> new BlockVector(
                            field.dataType(),
                            structs.children()
                                    .get(StatedSchema.indexOf(
                                            field.name(), column.type().fields())),
                            name,
                            file))
                    .toArray(BlockVector[]::new);
        }
        if (shown instanceof MapType map && column instanceof ListColumn maps) {
            List<Column> parts = ((StructColumn) maps.elements()).children();
            return new BlockVector[] {
                new BlockVector(map.keyType(), parts.get(0), name, file),
                new BlockVector(map.valueType(), parts.get(1), name, file)
            };
        }
        return shown instanceof ArrayType array && column instanceof ListColumn lists
                ? new BlockVector[] {new BlockVector(array.elementType(), lists.elements(), name, file)}
                : new BlockVector[0];
    }

    @Override
    public void close() {}

    @Override
    public boolean hasNull() {
        return column.nullCount() > 0;
    }

    @Override
    public int numNulls() {
        return column.nullCount();
    }

    @Override
    public boolean isNullAt(int row) {
        return column.isNull(row);
    }

    @Override
    public boolean getBoolean(int row) {
        return ((BooleanColumn) column).getBoolean(row);
    }

    @Override
    public byte getByte(int row) {
        return (byte) getLong(row);
    }

    @Override
    public short getShort(int row) {
        return (short) getLong(row);
    }

    @Override
    public int getInt(int row) {
        return (int) getLong(row);
    }

    @Override
    public long getLong(int row) {
        long stored = ((FixedColumn) column).getLong(row);
        try {
            return factor == 1 || column.isNull(row) ? stored : Math.multiplyExact(stored, factor);
        } catch (ArithmeticException e) {
            throw new DataException(
                            stored + " in " + column.type()
                                    + " does not fit in Spark's microseconds; make it int64 with dtypes",
                            e)
                    .at(file + ": column " + Messages.quote(name));
        }
    }

    @Override
    public float getFloat(int row) {
        if (!narrows) {
            return (float) getDouble(row);
        }
        Number value = (Number) column.get(row);
        return value == null ? 0 : (float) checked(value, value.floatValue(), "float32");
    }

    @Override
    public double getDouble(int row) {
        if (!narrows) {
            return ((FixedColumn) column).getDouble(row);
        }
        Number value = (Number) column.get(row);
        return value == null ? 0 : checked(value, value.doubleValue(), "float64");
    }

    /** A float stands for a number if it has every digit that the number is written with, as it does for 0.1. */
    private double checked(Number value, double nearest, String dtype) {
        if (value instanceof Double wide && Double.compare(wide, nearest) == 0) {
            return nearest;
        }
        BigDecimal written = new BigDecimal(value.toString()).stripTrailingZeros();
        if (Double.isInfinite(nearest)
                || new BigDecimal(nearest)
                                .round(new MathContext(written.precision()))
                                .compareTo(written)
                        != 0) {
            throw new DataException(value + " would be rounded in the schema's "
                            + dataType().catalogString() + "; state a wider type, or make it " + dtype
                            + " with dtypes, which rounds")
                    .at(file + ": column " + Messages.quote(name));
        }
        return nearest;
    }

    @Override
    public @Nullable Decimal getDecimal(int row, int precision, int scale) {
        Object value = column.get(row);
        return value == null
                ? null
                : Decimal.apply(
                        value instanceof BigDecimal exact ? exact : new BigDecimal(value.toString()), precision, scale);
    }

    @Override
    public @Nullable UTF8String getUTF8String(int row) {
        if (column.isNull(row)) {
            return null;
        }
        return column instanceof BytesColumn text
                ? UTF8String.fromBytes(text.data(), text.start(row), text.end(row) - text.start(row))
                : UTF8String.fromString(column.text(row));
    }

    @Override
    public byte @Nullable [] getBinary(int row) {
        return (byte[]) column.get(row);
    }

    @Override
    public @Nullable ColumnarArray getArray(int row) {
        ListColumn lists = (ListColumn) column;
        return lists.isNull(row)
                ? null
                : new ColumnarArray(children[0], lists.start(row), lists.end(row) - lists.start(row));
    }

    @Override
    public @Nullable ColumnarMap getMap(int row) {
        ListColumn maps = (ListColumn) column;
        return maps.isNull(row)
                ? null
                : new ColumnarMap(children[0], children[1], maps.start(row), maps.end(row) - maps.start(row));
    }

    @Override
    public ColumnVector getChild(int field) {
        return children[field];
    }
}
