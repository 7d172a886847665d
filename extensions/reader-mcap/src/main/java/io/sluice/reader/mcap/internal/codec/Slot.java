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
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Gathers one field of many ROS messages, straight into a column's layout. */
abstract class Slot {
    int size;

    /** The wanted paths start at the message. One that is empty wants all of it. */
    static Slot ofMessage(Layout layout, List<List<String>> wanted) {
        return of(layout, wanted, null);
    }

    private static Slot of(Layout layout, List<List<String>> wanted, Layout.@Nullable Form outer) {
        return switch (layout.form()) {
            case EMPTY -> new Empties(outer);
            case STRUCT -> new Structs(layout, wanted, outer == null);
            case SEQUENCE, ARRAY ->
                new Sequences(layout, layout.form() == Layout.Form.ARRAY && outer == Layout.Form.ARRAY);
            case BYTES, WIDE_STRING -> new Texts(layout);
            case NUMBER -> new Numbers(layout.type());
        };
    }

    /** Reads values that follow each other. */
    abstract void read(Wire wire, int count);

    abstract Column build();

    /** Hears the size of all the messages, before any is read. */
    void expect(long bytes) {}

    private static final class Empties extends Slot {
        private final Layout.@Nullable Form outer;

        Empties(Layout.@Nullable Form outer) {
            this.outer = outer;
        }

        @Override
        void read(Wire wire, int count) {
            wire.skip(Layout.EMPTY, count, outer);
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
        private final boolean isWide;
        private boolean isUtf8 = true;
        private long expected;

        Texts(Layout layout) {
            type = layout.type();
            isWide = layout.form() == Layout.Form.WIDE_STRING;
        }

        @Override
        void read(Wire wire, int count) {
            for (int i = 0; i < count; i++) {
                if (isWide) {
                    String text = wire.wideText();
                    isUtf8 &= !RawText.hasLoneSurrogate(text);
                    data.put(RawText.toWtf8(text));
                } else {
                    int length = wire.count();
                    int from = wire.take(length, 1);
                    // A picture is nearly all of its message, and growing to hold many would copy each twice more.
                    if (size == 0 && length > wire.bytes.length * 0.9 && expected < ByteSink.MAX_SIZE) {
                        data.reserve(expected);
                    }
                    data.put(wire.bytes, from, type.kind() == Kind.STRING ? textLength(wire, from, length) : length);
                }
                endValue(data.size());
            }
        }

        @Override
        void expect(long bytes) {
            expected = bytes;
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
        private final Layout layout;
        private final boolean isInnerDimension;
        private final Slot elements;

        Sequences(Layout layout, boolean isInnerDimension) {
            this.layout = layout;
            this.isInnerDimension = isInnerDimension;
            type = layout.type();
            elements = of(layout.element(), List.of(List.of()), layout.form());
        }

        @Override
        void read(Wire wire, int count) {
            for (int i = 0; i < count; i++) {
                int end = wire.openList(layout, isInnerDimension);
                elements.read(wire, type.kind() == Kind.LIST ? wire.count() : type.length());
                wire.close(end);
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
        private final Layout layout;
        private final boolean isMessage;
        private final List<Field> fields;

        /** Null for a field that is not wanted. */
        private final @Nullable Slot[] members;

        Structs(Layout layout, List<List<String>> wanted, boolean isMessage) {
            this.layout = layout;
            this.isMessage = isMessage;
            fields = layout.type().fields();
            members = new Slot[fields.size()];
            for (int i = 0; i < members.length; i++) {
                String name = fields.get(i).name();
                List<List<String>> inside = wanted.stream()
                        .filter(path -> path.isEmpty() || path.get(0).equals(name))
                        .map(path -> path.isEmpty() ? path : path.subList(1, path.size()))
                        .toList();
                members[i] = inside.isEmpty() ? null : of(layout.members().get(i), inside, Layout.Form.STRUCT);
            }
        }

        @Override
        void expect(long bytes) {
            Arrays.stream(members).filter(Objects::nonNull).forEach(member -> member.expect(bytes));
        }

        @Override
        void read(Wire wire, int count) {
            Layout.Extensibility extensibility = wire.extensibilityOf(layout, isMessage);
            for (int value = 0; value < count; value++) {
                int end = wire.openStruct(extensibility);
                for (int i = 0; i < members.length; i++) {
                    Slot member = members[i];
                    int memberEnd = wire.openMember(extensibility, i);
                    if (member == null) {
                        wire.skip(layout.members().get(i), 1, Layout.Form.STRUCT);
                    } else {
                        member.read(wire, 1);
                    }
                    wire.close(memberEnd);
                }
                wire.close(end);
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
