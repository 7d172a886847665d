package io.sluice.data;

import static com.google.common.base.Preconditions.checkArgument;

import io.sluice.internal.data.BlockRow;
import io.sluice.internal.data.Grouping;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** A run of rows, held as equally long immutable columns. A block may have rows and no columns. */
public final class Block {
    private final Schema schema;
    private final int rowCount;
    private final List<Column> columns;
    private final String source;

    /**
     * Holds a column for each field.
     *
     * @throws IllegalArgumentException if the columns do not have the types of the fields, or the count of rows
     */
    public Block(Schema schema, int rowCount, List<? extends Column> columns) {
        checkArgument(rowCount >= 0, "a block cannot have %s rows", rowCount);
        this.schema = schema;
        this.rowCount = rowCount;
        this.columns = List.copyOf(columns);
        // Compiled on a survey's blocks, before any column class is loaded, the check would stay many times slower.
        if (!schema.fields().isEmpty() || !columns.isEmpty()) {
            checkColumns(schema.fields(), rowCount, this.columns);
        }
        source = "";
    }

    private Block(Schema schema, int rowCount, List<Column> checkedColumns, String source) {
        this.schema = schema;
        this.rowCount = rowCount;
        columns = List.copyOf(checkedColumns);
        this.source = source;
    }

    /** A block of one or more columns. */
    public static Block of(Schema schema, Column... columns) {
        checkArgument(columns.length > 0, "a block without columns needs a row count");
        return new Block(schema, columns[0].size(), List.of(columns));
    }

    public Schema schema() {
        return schema;
    }

    public int rowCount() {
        return rowCount;
    }

    public List<Column> columns() {
        return columns;
    }

    /** The file that its rows came from, for messages; empty if that is not known. */
    public String source() {
        return source;
    }

    public Block withSource(String file) {
        return file.equals(source) ? this : new Block(schema, rowCount, columns, file);
    }

    /**
     * The rows of each distinct combination of values, in first-seen order. Null equals null, NaN equals NaN, and
     * nested values are compared in full.
     */
    public List<int[]> groups() {
        return Grouping.of(columns, rowCount);
    }

    public Column column(int index) {
        return columns.get(index);
    }

    /**
     * Finds a column by its exact name.
     *
     * @throws io.sluice.OptionException if there is none
     */
    public Column column(String name) {
        return columns.get(schema.require(name));
    }

    /**
     * Columns of numbers, booleans or equally long lists of them, as one flat array with its shape.
     *
     * @throws io.sluice.DataException for a null, or lists of different lengths
     */
    public Tensor tensor(String... columns) {
        return new Tensor(this, List.of(columns));
    }

    /** A view of one row. */
    public Row row(int index) {
        Objects.checkIndex(index, rowCount);
        return new BlockRow(this, index);
    }

    /** A view of rows [from, to). Nothing is copied. */
    public Block slice(int from, int to) {
        Objects.checkFromToIndex(from, to, rowCount);
        return to - from == rowCount ? this : new Block(schema, to - from, sliceAll(columns, from, to), source);
    }

    /** The given rows, in the given order. */
    public Block take(int[] rows) {
        return new Block(
                schema,
                rows.length,
                columns.stream().map(column -> column.take(rows)).toList());
    }

    /** The bytes that these rows take with any dictionary expanded. */
    public long byteSize() {
        return byteSizeOf(columns);
    }

    @Override
    public String toString() {
        return "block of " + rowCount + " rows: " + schema;
    }

    static void checkColumns(List<Field> fields, int rowCount, List<Column> columns) {
        checkArgument(fields.size() == columns.size(), "%s fields but %s columns", fields.size(), columns.size());
        for (int i = 0; i < fields.size(); i++) {
            Field field = fields.get(i);
            Column column = columns.get(i);
            checkArgument(column.size() == rowCount, "'%s' has %s rows, not %s", field.name(), column.size(), rowCount);
            checkArgument(column.type().equals(field.type()), "'%s' holds %s", field, column.type());
        }
    }

    static List<Column> sliceAll(List<Column> columns, int from, int to) {
        List<Column> slices = new ArrayList<>(columns.size());
        for (Column column : columns) {
            slices.add(column.slice(from, to));
        }
        return slices;
    }

    static long byteSizeOf(List<Column> columns) {
        long bytes = 0;
        for (Column column : columns) {
            bytes += column.byteSize();
        }
        return bytes;
    }
}
