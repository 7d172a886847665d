package io.sluice.internal.spill;

import io.sluice.data.Bits;
import io.sluice.data.BooleanColumn;
import io.sluice.data.Column;
import io.sluice.data.DictionaryColumn;
import io.sluice.data.FixedColumn;
import io.sluice.data.FlatBytesColumn;
import io.sluice.data.Kind;
import io.sluice.data.ListColumn;
import io.sluice.data.NullColumn;
import io.sluice.data.StructColumn;
import io.sluice.data.Type;
import io.sluice.support.bytes.ByteSink;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.function.IntUnaryOperator;

/** A column's arrays as little-endian bytes, for this process alone. Dictionaries are shared by many blocks, so they are listed apart. */
final class ColumnBytes {
    private ColumnBytes() {}

    static void write(Column column, ByteSink out, List<FlatBytesColumn> dictionaries) {
        int rows = column.size();
        Bits validity = column.validity();
        out.put(validity == null ? 0 : 1);
        if (validity != null) {
            writeBits(validity, out);
        }
        if (column instanceof FixedColumn fixed) {
            out.put(fixed.data(), fixed.start(0), fixed.start(rows) - fixed.start(0));
        } else if (column instanceof BooleanColumn flags) {
            writeBits(flags.values(), out);
        } else if (column instanceof DictionaryColumn coded) {
            out.put(1);
            writeInts(rows, coded::index, out);
            dictionaries.add(coded.dictionary());
        } else if (column instanceof FlatBytesColumn texts) {
            out.put(0);
            writeInts(rows + 1, row -> texts.start(row) - texts.start(0), out);
            out.put(texts.data(), texts.start(0), texts.start(rows) - texts.start(0));
        } else if (column instanceof ListColumn lists) {
            if (lists.type().kind() != Kind.FIXED_LIST) {
                writeInts(rows + 1, row -> lists.start(row) - lists.start(0), out);
            }
            write(lists.elements().slice(lists.start(0), lists.start(rows)), out, dictionaries);
        } else if (column instanceof StructColumn structs) {
            structs.children().forEach(child -> write(child, out, dictionaries));
        }
    }

    static Column read(Type type, int rows, ByteBuffer in, Iterator<FlatBytesColumn> dictionaries) {
        Bits validity = in.get() == 0 ? null : readBits(rows, in);
        return switch (type.kind()) {
            case NULL -> new NullColumn(rows);
            case BOOLEAN -> new BooleanColumn(validity, readBits(rows, in));
            case STRING, BINARY -> {
                if (in.get() == 1) {
                    yield new DictionaryColumn(rows, validity, readInts(rows, in), dictionaries.next());
                }
                int[] offsets = readInts(rows + 1, in);
                yield new FlatBytesColumn(type, rows, validity, offsets, readBytes(offsets[rows], in));
            }
            case LIST, MAP -> {
                int[] offsets = readInts(rows + 1, in);
                yield ListColumn.of(
                        type, rows, validity, offsets, read(type.element().type(), offsets[rows], in, dictionaries));
            }
            case FIXED_LIST ->
                ListColumn.ofFixed(
                        type, rows, validity, read(type.element().type(), rows * type.length(), in, dictionaries));
            case STRUCT -> {
                List<Column> children = new ArrayList<>();
                type.fields().forEach(field -> children.add(read(field.type(), rows, in, dictionaries)));
                yield new StructColumn(type, rows, validity, children);
            }
            default -> new FixedColumn(type, rows, validity, readBytes(rows * type.byteWidth(), in));
        };
    }

    private static void writeBits(Bits bits, ByteSink out) {
        for (int word = 0; word < Bits.wordCount(bits.size()); word++) {
            out.putLong(bits.word(word));
        }
    }

    private static Bits readBits(int size, ByteBuffer in) {
        long[] words = new long[Bits.wordCount(size)];
        Arrays.setAll(words, word -> in.getLong());
        return Bits.wrap(words, size);
    }

    private static void writeInts(int count, IntUnaryOperator value, ByteSink out) {
        for (int i = 0; i < count; i++) {
            out.putInt(value.applyAsInt(i));
        }
    }

    private static int[] readInts(int count, ByteBuffer in) {
        int[] values = new int[count];
        Arrays.setAll(values, i -> in.getInt());
        return values;
    }

    private static byte[] readBytes(int count, ByteBuffer in) {
        byte[] bytes = new byte[count];
        in.get(bytes);
        return bytes;
    }
}
