package io.sluice.internal.data;

import io.sluice.data.Bits;
import io.sluice.data.Block;
import io.sluice.data.Column;
import io.sluice.data.Field;
import io.sluice.data.FixedColumn;
import io.sluice.data.FlatBytesColumn;
import io.sluice.data.Kind;
import io.sluice.data.Schema;
import io.sluice.data.Type;
import io.sluice.support.bytes.LittleEndian;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Turns what {@link RowPacker} made into columns again, one at a time. */
final class RowUnpacker {
    private final byte[] bytes;

    /** Where each row's next value is. */
    private final int[] places;

    RowUnpacker(byte[] bytes, int[] places) {
        this.bytes = bytes;
        this.places = places;
    }

    Block unpack(Schema schema) {
        List<Column> columns = new ArrayList<>(schema.size());
        for (Field field : schema.fields()) {
            Type type = field.type();
            boolean isBytes = type.kind() == Kind.STRING || type.kind() == Kind.BINARY;
            columns.add(type.byteWidth() > 0 ? fixed(type) : isBytes ? bytes(type) : other(type));
        }
        return new Block(schema, places.length, columns);
    }

    private Column fixed(Type type) {
        int width = type.byteWidth();
        byte[] data = new byte[places.length * width];
        long[] present = new long[Bits.wordCount(places.length)];
        for (int row = 0; row < places.length; row++) {
            int at = places[row];
            present[row >>> 6] |= (long) bytes[at] << row;
            if (width == Long.BYTES) {
                LittleEndian.putLong(data, row * Long.BYTES, LittleEndian.getLong(bytes, at + 1));
            } else {
                System.arraycopy(bytes, at + 1, data, row * width, width);
            }
            places[row] = at + 1 + width;
        }
        return new FixedColumn(type, places.length, validityOf(present), data);
    }

    private Column bytes(Type type) {
        int[] offsets = new int[places.length + 1];
        long[] present = new long[Bits.wordCount(places.length)];
        for (int row = 0; row < places.length; row++) {
            int length = LittleEndian.getInt(bytes, places[row]);
            present[row >>> 6] |= length == RowPacker.NULL_LENGTH ? 0 : 1L << row;
            offsets[row + 1] = offsets[row] + Math.max(0, length);
        }
        byte[] data = new byte[offsets[places.length]];
        for (int row = 0; row < places.length; row++) {
            int length = offsets[row + 1] - offsets[row];
            System.arraycopy(bytes, places[row] + Integer.BYTES, data, offsets[row], length);
            places[row] += Integer.BYTES + length;
        }
        return new FlatBytesColumn(type, places.length, validityOf(present), offsets, data);
    }

    private @Nullable Bits validityOf(long[] present) {
        Bits validity = Bits.wrap(present, places.length);
        return validity.count() == places.length ? null : validity;
    }

    private Column other(Type type) {
        GrowingColumn column = new GrowingColumn(type);
        for (int row = 0; row < places.length; row++) {
            places[row] = add(column, places[row]);
        }
        return column.build();
    }

    /** Returns where the value ends. */
    private int add(GrowingColumn column, int at) {
        Type type = column.type();
        Kind kind = type.kind();
        if (kind == Kind.STRING || kind == Kind.BINARY || kind == Kind.MAP || kind.isList()) {
            return addSized(column, LittleEndian.getInt(bytes, at), at + Integer.BYTES);
        }
        int end = at + 1 + type.byteWidth();
        if (bytes[at] == 0) {
            column.addNull();
        } else if (kind == Kind.BOOLEAN) {
            column.addBoolean(bytes[at] == 2);
        } else if (kind == Kind.STRUCT) {
            for (int field = 0; field < type.fields().size(); field++) {
                end = add(column.child(field), end);
            }
            column.endValue();
        } else {
            column.addBytes(bytes, at + 1, end);
        }
        return end;
    }

    private int addSized(GrowingColumn column, int length, int at) {
        if (length == RowPacker.NULL_LENGTH) {
            column.addNull();
            return at;
        }
        if (!column.type().kind().isNested()) {
            column.addBytes(bytes, at, at + length);
            return at + length;
        }
        int end = at + 1;
        if (bytes[at] == 1) {
            end += column.child(0).addDense(bytes, end, length);
        } else {
            for (int element = 0; element < length; element++) {
                end = add(column.child(0), end);
            }
        }
        column.endValue();
        return end;
    }
}
