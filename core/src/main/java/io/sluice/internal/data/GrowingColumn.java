package io.sluice.internal.data;

import static com.google.common.base.Preconditions.checkArgument;
import static com.google.common.base.Preconditions.checkState;

import io.sluice.DataException;
import io.sluice.data.Bits;
import io.sluice.data.BooleanColumn;
import io.sluice.data.BytesColumn;
import io.sluice.data.Column;
import io.sluice.data.ColumnBuilder;
import io.sluice.data.Field;
import io.sluice.data.FixedColumn;
import io.sluice.data.FlatBytesColumn;
import io.sluice.data.Kind;
import io.sluice.data.ListColumn;
import io.sluice.data.NullColumn;
import io.sluice.data.StructColumn;
import io.sluice.data.Type;
import io.sluice.spi.Messages;
import io.sluice.support.bytes.ByteSink;
import io.sluice.support.bytes.LittleEndian;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The one {@link ColumnBuilder}. It uses whichever of its buffers the type's layout needs. */
public final class GrowingColumn implements ColumnBuilder {
    private final Type type;
    private final ByteSink data = new ByteSink(64);
    private final BitSet nulls = new BitSet();
    private final BitSet booleans = new BitSet();
    private final List<GrowingColumn> children = new ArrayList<>();
    private int[] offsets = new int[16];
    private int size;

    public GrowingColumn(Type type) {
        this.type = type;
        for (Field field : type.fields()) {
            children.add(new GrowingColumn(field.type()));
        }
    }

    /** Sizes the buffer for large values at once, since growing it holds two copies of them. */
    public void makeRoomFor(List<? extends @Nullable Object> values) {
        long bytes = 0;
        for (Object value : type.kind() == Kind.BINARY ? values : List.of()) {
            bytes += value instanceof byte[] array ? array.length : 0;
        }
        data.reserve(bytes);
    }

    Type type() {
        return type;
    }

    GrowingColumn child(int index) {
        return children.get(index);
    }

    @Override
    public void addNull() {
        nulls.set(size);
        data.putZeros(type.byteWidth());
        if (type.kind() == Kind.STRUCT) {
            children.forEach(GrowingColumn::addNull);
        } else if (type.kind() == Kind.FIXED_LIST) {
            for (int i = 0; i < type.length(); i++) {
                child(0).addNull();
            }
        }
        endValue();
    }

    void addBoolean(boolean value) {
        booleans.set(size, value);
        endValue();
    }

    @Override
    public void addLong(long value) {
        Kind kind = type.kind();
        checkState(kind.isInteger() || kind.isTemporal(), "%s is not an integer", type);
        if (!Numbers.fits(value, type)) {
            throw new DataException(value + " does not fit in " + type);
        }
        addBits(value);
    }

    @Override
    public void addDouble(double value) {
        checkState(type.kind().isFloat(), "%s is not a float", type);
        addBits(Numbers.floatBits(value, type));
    }

    void addBits(long bits) {
        int width = type.byteWidth();
        LittleEndian.put(data.reserve(width), data.size(), width, bits);
        data.resize(data.size() + width);
        endValue();
    }

    @Override
    public void addBytes(byte[] bytes, int from, int to) {
        boolean anyLength = type.kind() == Kind.STRING || type.kind() == Kind.BINARY;
        if (!anyLength && (type.byteWidth() == 0 || to - from != type.byteWidth())) {
            throw new DataException((to - from) + " bytes are not a value of " + type);
        }
        data.put(bytes, from, to - from);
        endValue();
    }

    @Override
    public void add(@Nullable Object value) {
        JavaInputs.add(this, value);
    }

    @Override
    public void addFrom(Column column, int row) {
        checkArgument(column.type().equals(type), "cannot add %s to %s", column.type(), type);
        copy(column, row);
    }

    private void copy(Column column, int row) {
        if (column.isNull(row)) {
            addNull();
        } else if (column instanceof FixedColumn fixed) {
            addBytes(fixed.data(), fixed.start(row), fixed.start(row + 1));
        } else if (column instanceof BytesColumn bytes) {
            addBytes(bytes.data(), bytes.start(row), bytes.end(row));
        } else if (column instanceof BooleanColumn flags) {
            addBoolean(flags.getBoolean(row));
        } else if (column instanceof ListColumn lists) {
            for (int element = lists.start(row); element < lists.end(row); element++) {
                child(0).copy(lists.elements(), element);
            }
            endValue();
        } else if (column instanceof StructColumn structs) {
            for (int i = 0; i < children.size(); i++) {
                child(i).copy(structs.children().get(i), row);
            }
            endValue();
        }
    }

    /** Adds values of a fixed width, or fixed-size lists of them, that lie end to end. Returns how many bytes they are. */
    int addDense(byte[] bytes, int from, int count) {
        size += count;
        if (type.kind() == Kind.FIXED_LIST) {
            return child(0).addDense(bytes, from, count * type.length());
        }
        data.put(bytes, from, count * type.byteWidth());
        return count * type.byteWidth();
    }

    /** Where a value's bytes or children start. */
    private int startOf(int row) {
        return switch (type.kind()) {
            case STRING, BINARY, LIST, MAP -> offsets[row];
            case FIXED_LIST -> row * type.length();
            case STRUCT -> row;
            default -> row * type.byteWidth();
        };
    }

    /** Forgets all but the first values, and any that was added in part. */
    void truncate(int kept) {
        children.forEach(child -> child.truncate(startOf(kept)));
        data.resize(type.kind().isNested() ? 0 : startOf(kept));
        nulls.clear(kept, size + 1);
        booleans.clear(kept, size + 1);
        size = kept;
    }

    /** Refuses a null in a field that is not nullable, inside values [from, to). */
    void checkRequired(int from, int to) {
        for (int row = from; row < to && !children.isEmpty(); row++) {
            for (int field = 0; field < children.size() && !nulls.get(row); field++) {
                int firstNull = child(field).nulls.nextSetBit(startOf(row));
                if (!type.fields().get(field).nullable() && firstNull >= 0 && firstNull < startOf(row + 1)) {
                    throw new DataException(
                            Messages.quote(type.fields().get(field).name()) + " is not nullable, but has no value");
                }
                child(field).checkRequired(startOf(row), startOf(row + 1));
            }
        }
    }

    /** Roughly what its values take. */
    long byteSize() {
        long bytes = data.size() + (type.byteWidth() == 0 ? (long) Integer.BYTES * size : 0);
        for (GrowingColumn child : children) {
            bytes += child.byteSize();
        }
        return bytes;
    }

    /** Closes a value whose bytes or children have been added. */
    void endValue() {
        size++;
        Kind kind = type.kind();
        boolean isBytes = kind == Kind.STRING || kind == Kind.BINARY;
        if (isBytes || kind == Kind.LIST || kind == Kind.MAP) {
            if (size == offsets.length) {
                offsets = Arrays.copyOf(offsets, 2 * size);
            }
            offsets[size] = isBytes ? data.size() : child(0).size;
        }
    }

    @Override
    public int size() {
        return size;
    }

    @Override
    public Column build() {
        Bits validity = nulls.isEmpty() ? null : Bits.of(size, row -> !nulls.get(row));
        return switch (type.kind()) {
            case NULL -> new NullColumn(size);
            case BOOLEAN -> new BooleanColumn(validity, Bits.of(size, booleans::get));
            case STRING, BINARY -> new FlatBytesColumn(type, size, validity, offsets, data.array());
            case LIST, MAP -> ListColumn.of(type, size, validity, offsets, child(0).build());
            case FIXED_LIST -> ListColumn.ofFixed(type, size, validity, child(0).build());
            case STRUCT ->
                new StructColumn(
                        type,
                        size,
                        validity,
                        children.stream().map(GrowingColumn::build).toList());
            default -> new FixedColumn(type, size, validity, data.array());
        };
    }
}
