package io.sluice.support.arrow;

import io.sluice.data.Bits;
import io.sluice.data.BooleanColumn;
import io.sluice.data.BytesColumn;
import io.sluice.data.Column;
import io.sluice.data.Field;
import io.sluice.data.FixedColumn;
import io.sluice.data.FlatBytesColumn;
import io.sluice.data.Kind;
import io.sluice.data.ListColumn;
import io.sluice.data.StructColumn;
import io.sluice.data.Type;
import io.sluice.data.Unit;
import io.sluice.support.bytes.ByteSink;
import io.sluice.support.bytes.LittleEndian;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Gathers one field's rows into the buffers of a batch. What a column has under a null never reaches them, since it
 * may be a value that was masked on purpose.
 */
final class ArrayEncoder {
    private final Field field;
    private final Kind kind;
    private final @Nullable DictionaryEncoder dictionary;
    private final List<ArrayEncoder> children = new ArrayList<>();

    /** The bytes of a fixed-width value or of an index. */
    private final int width;

    private final BitSink validity = new BitSink();
    private final BitSink booleans = new BitSink();
    private ByteSink offsets = new ByteSink(0);
    private ByteSink data = new ByteSink(0);
    private int length;
    private int nullCount;

    /** Adds its dictionaries to a list, in the order of their ids. */
    ArrayEncoder(Field field, List<DictionaryEncoder> dictionaries) {
        this.field = field;
        kind = field.type().kind();
        Type index = SchemaWriter.indexTypeOf(field).orElse(null);
        dictionary = index == null ? null : new DictionaryEncoder(field, index);
        if (dictionary != null) {
            dictionaries.add(dictionary);
        }
        width = index != null
                ? index.byteWidth()
                : isTime32(field.type()) ? Integer.BYTES : field.type().byteWidth();
        field.type().fields().forEach(child -> children.add(new ArrayEncoder(child, dictionaries)));
    }

    private static boolean isTime32(Type type) {
        return type.kind() == Kind.TIME && type.unit().perSecond() <= Unit.MILLIS.perSecond();
    }

    private boolean hasOffsets() {
        return kind == Kind.LIST || kind == Kind.MAP || isFlatBytes();
    }

    private boolean isFlatBytes() {
        return dictionary == null && (kind == Kind.STRING || kind == Kind.BINARY);
    }

    /** Appends rows [from, to). */
    void add(Column column, int from, int to) {
        Bits valid = column.validity();
        for (int start = from; start < to; ) {
            int end = valid == null ? to : valid.runEnd(start, to);
            boolean isValid = valid == null || valid.get(start);
            if (isValid) {
                addValues(column, start, end);
            } else {
                addBlanks(end - start);
            }
            count(isValid, end - start);
            start = end;
        }
    }

    private void count(boolean isValid, int rows) {
        validity.repeat(isValid, rows);
        nullCount += isValid ? 0 : rows;
        length = Math.addExact(length, rows);
    }

    private void addValues(Column column, int from, int to) {
        if (dictionary != null) {
            dictionary.encode((BytesColumn) column, from, to, data);
        } else if (column instanceof FixedColumn fixed) {
            addFixed(fixed, from, to);
        } else if (column instanceof FlatBytesColumn flat) {
            int shift = data.size() - flat.start(from);
            data.put(flat.data(), flat.start(from), flat.start(to) - flat.start(from));
            byte[] target = offsets.reserve((long) Integer.BYTES * (to - from));
            int at = offsets.size();
            for (int row = from; row < to; row++, at += Integer.BYTES) {
                LittleEndian.putInt(target, at, flat.start(row) + shift);
            }
            offsets.resize(at);
        } else if (column instanceof BytesColumn encoded) {
            for (int row = from; row < to; row++) {
                offsets.putInt(data.size());
                data.put(encoded.data(), encoded.start(row), encoded.end(row) - encoded.start(row));
            }
        } else if (column instanceof BooleanColumn flags) {
            booleans.add(flags.values().slice(from, to));
        } else if (column instanceof ListColumn list) {
            ArrayEncoder elements = children.get(0);
            int shift = elements.length - list.start(from);
            for (int row = from; row < to && kind != Kind.FIXED_LIST; row++) {
                offsets.putInt(list.start(row) + shift);
            }
            elements.add(list.elements(), list.start(from), list.start(to));
        } else if (column instanceof StructColumn struct) {
            for (int i = 0; i < children.size(); i++) {
                children.get(i).add(struct.children().get(i), from, to);
            }
        }
    }

    private void addFixed(FixedColumn column, int from, int to) {
        if (width == column.type().byteWidth()) {
            data.put(column.data(), column.start(from), (to - from) * width);
            return;
        }
        for (int row = from; row < to; row++) {
            data.putInt((int) column.getLong(row));
        }
    }

    /** Fills the slots of rows that have no value. */
    private void addBlanks(int rows) {
        if (hasOffsets()) {
            for (int row = 0; row < rows; row++) {
                offsets.putInt(end());
            }
        } else if (kind == Kind.BOOLEAN) {
            booleans.repeat(false, rows);
        } else if (children.isEmpty()) {
            data.putZeros(Math.multiplyExact(rows, width));
        } else {
            int each = kind == Kind.FIXED_LIST
                    ? Math.multiplyExact(rows, field.type().length())
                    : rows;
            for (ArrayEncoder child : children) {
                child.addBlanks(each);
                // An index would have to be in its dictionary, which may be empty.
                child.count(!child.field.nullable() && child.dictionary == null, each);
            }
        }
    }

    private int end() {
        return children.isEmpty() ? data.size() : children.get(0).length;
    }

    /** Lends its buffers to a batch, and must then be cleared. */
    void endIn(BatchEncoder batch) {
        batch.addNode(length, nullCount);
        ByteSink bitmap = new ByteSink(0);
        validity.drainTo(bitmap);
        if (kind == Kind.NULL) {
            return;
        }
        batch.addBuffer(nullCount == 0 ? new ByteSink(0) : bitmap);
        if (hasOffsets()) {
            offsets.putInt(end());
            batch.addBuffer(offsets);
        }
        if (kind == Kind.BOOLEAN) {
            booleans.drainTo(data);
        }
        if (!kind.isNested()) {
            batch.addBuffer(data);
        }
        children.forEach(child -> child.endIn(batch));
    }

    /** Forgets its rows, and the room that they took unless more are about to come. */
    void clear(boolean keepsRoom) {
        offsets = keepsRoom ? offsets : new ByteSink(0);
        data = keepsRoom ? data : new ByteSink(0);
        offsets.resize(0);
        data.resize(0);
        length = 0;
        nullCount = 0;
        children.forEach(child -> child.clear(keepsRoom));
    }
}
