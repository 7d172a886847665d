package io.sluice.reader.mcap.internal.codec;

import io.sluice.data.Bits;
import io.sluice.data.BooleanColumn;
import io.sluice.data.Column;
import io.sluice.data.Field;
import io.sluice.data.FixedColumn;
import io.sluice.data.FlatBytesColumn;
import io.sluice.data.Kind;
import io.sluice.data.ListColumn;
import io.sluice.data.StructColumn;
import io.sluice.data.Type;
import io.sluice.support.bytes.ByteSink;
import io.sluice.support.bytes.Utf8;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Gathers one field of many ROS messages, straight into a column's layout. */
abstract class Slot {
    int size;

    /** The wanted paths start at this type. One that is empty wants all of it. */
    static Slot of(Type type, List<List<String>> wanted) {
        if (type.equals(Codec.EMPTY)) {
            return new Empties();
        }
        return switch (type.kind()) {
            case STRUCT -> new Structs(type, wanted);
            case LIST, FIXED_LIST -> new Sequences(type);
            case STRING, BINARY -> new Texts(type);
            default -> new Numbers(type);
        };
    }

    /** Reads values that follow each other. */
    abstract void read(Wire wire, int count);

    abstract Column build();

    private static final class Empties extends Slot {
        @Override
        void read(Wire wire, int count) {
            wire.skip(Codec.EMPTY, count);
            size += count;
        }

        @Override
        Column build() {
            return new StructColumn(Codec.EMPTY, size, null, List.of(Column.repeat(Type.BOOLEAN, true, size)));
        }
    }

    private static final class Numbers extends Slot {
        private final Type type;
        private final int width;
        private final ByteSink data = new ByteSink(64);

        Numbers(Type type) {
            this.type = type;
            width = Math.max(1, type.byteWidth());
        }

        @Override
        void read(Wire wire, int count) {
            int from = wire.take(count, width);
            int length = count * width;
            if (wire.isBigEndian) {
                for (int i = 0; i < length; i++) {
                    data.put(wire.bytes[from + (i ^ (width - 1))]);
                }
            } else {
                data.put(wire.bytes, from, length);
            }
            size += count;
        }

        @Override
        Column build() {
            byte[] values = data.array();
            return type.kind() == Kind.BOOLEAN
                    ? new BooleanColumn(null, Bits.of(size, row -> values[row] != 0))
                    : new FixedColumn(type, size, null, values);
        }
    }

    /** Values of any length. */
    private abstract static class WithOffsets extends Slot {
        int[] offsets = new int[16];

        final void endValue(int end) {
            if (++size == offsets.length) {
                offsets = Arrays.copyOf(offsets, 2 * size);
            }
            offsets[size] = end;
        }
    }

    private static final class Texts extends WithOffsets {
        private final Type type;
        private final ByteSink data = new ByteSink(64);
        private boolean isUtf8 = true;

        Texts(Type type) {
            this.type = type;
        }

        @Override
        void read(Wire wire, int count) {
            for (int i = 0; i < count; i++) {
                int length = wire.count();
                int from = wire.take(length, 1);
                data.put(wire.bytes, from, type.kind() == Kind.STRING ? textLength(wire, from, length) : length);
                endValue(data.size());
            }
        }

        private int textLength(Wire wire, int from, int stored) {
            int length = wire.isCdr && stored > 0 && wire.bytes[from + stored - 1] == 0 ? stored - 1 : stored;
            isUtf8 &= Utf8.firstInvalid(wire.bytes, from, from + length) < 0;
            return length;
        }

        @Override
        Column build() {
            return new FlatBytesColumn(isUtf8 ? type : Type.BINARY, size, null, offsets, data.array());
        }
    }

    private static final class Sequences extends WithOffsets {
        private final Type type;
        private final Slot elements;

        Sequences(Type type) {
            this.type = type;
            elements = of(type.element().type(), List.of(List.of()));
        }

        @Override
        void read(Wire wire, int count) {
            for (int i = 0; i < count; i++) {
                elements.read(wire, type.kind() == Kind.LIST ? wire.count() : type.length());
                endValue(elements.size);
            }
        }

        @Override
        Column build() {
            Column values = elements.build();
            Type built = type.withFields(List.of(type.element().withType(values.type())));
            return type.kind() == Kind.LIST
                    ? ListColumn.of(built, size, null, offsets, values)
                    : ListColumn.ofFixed(built, size, null, values);
        }
    }

    private static final class Structs extends Slot {
        private final List<Field> fields;

        /** Null for a field that is not wanted. */
        private final @Nullable Slot[] members;

        Structs(Type type, List<List<String>> wanted) {
            fields = type.fields();
            members = new Slot[fields.size()];
            for (int i = 0; i < members.length; i++) {
                String name = fields.get(i).name();
                List<List<String>> inside = wanted.stream()
                        .filter(path -> path.isEmpty() || path.get(0).equals(name))
                        .map(path -> path.isEmpty() ? path : path.subList(1, path.size()))
                        .toList();
                members[i] = inside.isEmpty() ? null : of(fields.get(i).type(), inside);
            }
        }

        @Override
        void read(Wire wire, int count) {
            for (int value = 0; value < count; value++) {
                for (int i = 0; i < members.length; i++) {
                    Slot member = members[i];
                    if (member == null) {
                        wire.skip(fields.get(i).type(), 1);
                    } else {
                        member.read(wire, 1);
                    }
                }
            }
            size += count;
        }

        @Override
        Column build() {
            List<Field> kept = new ArrayList<>();
            List<Column> columns = new ArrayList<>();
            for (int i = 0; i < members.length; i++) {
                Slot member = members[i];
                if (member != null) {
                    Column column = member.build();
                    columns.add(column);
                    kept.add(fields.get(i).withType(column.type()));
                }
            }
            return new StructColumn(Type.struct(kept), size, null, columns);
        }
    }
}
