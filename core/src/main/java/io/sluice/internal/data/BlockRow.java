package io.sluice.internal.data;

import static java.util.Objects.requireNonNull;

import com.google.common.primitives.Primitives;
import io.sluice.DataException;
import io.sluice.data.Block;
import io.sluice.data.Column;
import io.sluice.data.FixedColumn;
import io.sluice.data.Kind;
import io.sluice.data.Row;
import io.sluice.data.Schema;
import io.sluice.data.StructColumn;
import io.sluice.spi.Messages;
import io.sluice.support.bytes.ByteSink;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The one {@link Row}: a block and an index. */
public final class BlockRow implements Row {
    private final Block block;
    private final int index;

    public BlockRow(Block block, int index) {
        this.block = block;
        this.index = index;
    }

    public Block block() {
        return block;
    }

    public int index() {
        return index;
    }

    @Override
    public Schema schema() {
        return block.schema();
    }

    /** The named value, as a column of one row. */
    private Column cell(String name) {
        return ColumnPath.resolve(schema(), name).cell(block, index);
    }

    /** The top-level column of this name if it has this kind and a value here: the path that makes no object. */
    private @Nullable FixedColumn present(String name, Kind kind) {
        int at = schema().indexOf(name);
        if (at >= 0
                && block.column(at) instanceof FixedColumn column
                && column.type().kind() == kind) {
            return column.isNull(index) ? null : column;
        }
        return null;
    }

    @Override
    public boolean isNull(String name) {
        int at = schema().indexOf(name);
        return at >= 0 ? block.column(at).isNull(index) : cell(name).isNull(0);
    }

    @Override
    public @Nullable Object get(String name) {
        int at = schema().indexOf(name);
        return at >= 0 ? block.column(at).get(index) : cell(name).get(0);
    }

    @Override
    public <T> @Nullable T get(String name, Class<T> as) {
        Cell cell = find(name);
        try {
            return Primitives.wrap(as).cast(Records.convert(cell, JavaType.of(as), /* isComponent= */ false));
        } catch (DataException e) {
            throw e.at("column " + Messages.quote(name));
        }
    }

    private Cell find(String name) {
        Cell top = topLevel(name);
        if (top != null) {
            return top;
        }
        ColumnPath path = ColumnPath.resolve(schema(), name);
        return new Cell(path.field(), path.cell(block, index), 0);
    }

    private @Nullable Cell topLevel(String name) {
        int at = schema().indexOf(name);
        return at < 0 ? null : new Cell(schema().field(at), block.column(at), index);
    }

    @Override
    public boolean getBoolean(String name) {
        return requireNonNull(get(name, boolean.class));
    }

    @Override
    public int getInt(String name) {
        return requireNonNull(get(name, int.class));
    }

    @Override
    public long getLong(String name) {
        FixedColumn column = present(name, Kind.INT64);
        return column != null ? column.getLong(index) : requireNonNull(get(name, long.class));
    }

    @Override
    public double getDouble(String name) {
        FixedColumn column = present(name, Kind.FLOAT64);
        return column != null ? column.getDouble(index) : requireNonNull(get(name, double.class));
    }

    @Override
    public @Nullable String getString(String name) {
        return get(name, String.class);
    }

    @Override
    public byte @Nullable [] getBytes(String name) {
        return get(name, byte[].class);
    }

    @Override
    public <T> @Nullable List<@Nullable T> getList(String name, Class<T> elements) {
        Cell cell = find(name);
        if (cell.isNull()) {
            return null;
        }
        if (!cell.field().type().kind().isList()) {
            throw new DataException(
                    "column " + Messages.quote(name) + " is " + cell.field().type() + ", not a list");
        }
        List<@Nullable T> converted = new ArrayList<>();
        for (Object element :
                Columns.named(name, () -> Records.elements(cell, JavaType.of(elements), /* isComponent= */ false))) {
            converted.add(Primitives.wrap(elements).cast(element));
        }
        return Collections.unmodifiableList(converted);
    }

    @Override
    public @Nullable Row getRow(String name) {
        Column cell = cell(name);
        if (cell.isNull(0)) {
            return null;
        }
        if (!(cell instanceof StructColumn struct)) {
            throw new DataException("column " + Messages.quote(name) + " is " + cell.type() + ", not a struct");
        }
        return new Block(Schema.of(cell.type().fields()), 1, struct.children()).row(0);
    }

    @Override
    public Map<String, @Nullable Object> toMap() {
        return JavaValues.named(schema().fields(), block.columns(), index);
    }

    @Override
    public <R extends Record> R as(Class<R> recordClass) {
        return Binder.bind(this, recordClass);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof BlockRow that && toString().equals(that.toString());
    }

    @Override
    public int hashCode() {
        return toString().hashCode();
    }

    @Override
    public String toString() {
        ByteSink json = new ByteSink(128);
        JsonEncoder.ofRows(block).write(index, json);
        return json.toString();
    }
}
