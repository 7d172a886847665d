package io.sluice.internal.data;

import io.sluice.data.Bits;
import io.sluice.data.Block;
import io.sluice.data.BooleanColumn;
import io.sluice.data.BytesColumn;
import io.sluice.data.Column;
import io.sluice.data.FixedColumn;
import io.sluice.data.FlatBytesColumn;
import io.sluice.data.Kind;
import io.sluice.data.ListColumn;
import io.sluice.data.NullColumn;
import io.sluice.data.Schema;
import io.sluice.data.StructColumn;
import io.sluice.data.Type;
import io.sluice.support.bytes.ByteSink;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Puts blocks end to end. */
public final class Concatenation {
    private Concatenation() {}

    /** One block of all their rows, in the types that hold them all. */
    public static Block of(List<Block> blocks) {
        if (blocks.size() == 1) {
            return blocks.get(0);
        }
        Schema schema = blocks.stream()
                .map(Block::schema)
                .reduce((first, next) -> first.withFields(Widening.unite(first.fields(), next.fields())))
                .orElseThrow();
        List<Block> alike = blocks.stream()
                .map(block -> Conform.to(schema, block, Map.of()))
                .toList();
        List<Column> columns = IntStream.range(0, schema.size())
                .mapToObj(index -> ofColumns(
                        alike.stream().map(block -> block.column(index)).toList()))
                .toList();
        return new Block(schema, blocks.stream().mapToInt(Block::rowCount).sum(), columns);
    }

    private static Column ofColumns(List<? extends Column> parts) {
        Type type = parts.get(0).type();
        int size = Gather.checkedSize(parts.stream().mapToLong(Column::size).sum());
        Bits validity = parts.stream().allMatch(part -> part.validity() == null)
                ? null
                : bitsOf(parts, size, (part, row) -> !part.isNull(row));
        return switch (type.kind()) {
            case NULL -> new NullColumn(size);
            case BOOLEAN ->
                new BooleanColumn(validity, bitsOf(parts, size, (part, row) -> ((BooleanColumn) part).getBoolean(row)));
            case STRING, BINARY -> ofBytes(parts, size, validity);
            case LIST, MAP, FIXED_LIST -> ofLists(parts, size, validity);
            case STRUCT ->
                new StructColumn(
                        type,
                        size,
                        validity,
                        IntStream.range(0, type.fields().size())
                                .mapToObj(field -> ofColumns(parts.stream()
                                        .map(part ->
                                                ((StructColumn) part).children().get(field))
                                        .toList()))
                                .toList());
            default -> ofFixed(parts, size, validity);
        };
    }

    private interface RowTest {
        boolean holds(Column column, int row);
    }

    private static Bits bitsOf(List<? extends Column> parts, int size, RowTest test) {
        long[] words = new long[Bits.wordCount(size)];
        int at = 0;
        for (Column part : parts) {
            for (int row = 0; row < part.size(); row++, at++) {
                words[at >>> 6] |= test.holds(part, row) ? 1L << at : 0;
            }
        }
        return Bits.wrap(words, size);
    }

    private static Column ofFixed(List<? extends Column> parts, int size, @Nullable Bits validity) {
        Type type = parts.get(0).type();
        ByteSink data = new ByteSink(Gather.checkedSize((long) size * type.byteWidth()));
        for (Column part : parts) {
            FixedColumn fixed = (FixedColumn) part;
            data.put(fixed.data(), fixed.start(0), fixed.size() * type.byteWidth());
        }
        return new FixedColumn(type, size, validity, data.array());
    }

    private static Column ofBytes(List<? extends Column> parts, int size, @Nullable Bits validity) {
        ByteSink data = new ByteSink(
                Gather.checkedSize(parts.stream().mapToLong(Column::byteSize).sum()));
        int[] offsets = new int[size + 1];
        int at = 0;
        for (Column part : parts) {
            BytesColumn bytes = (BytesColumn) part;
            for (int row = 0; row < bytes.size(); row++) {
                data.put(bytes.data(), bytes.start(row), bytes.end(row) - bytes.start(row));
                offsets[++at] = data.size();
            }
        }
        return new FlatBytesColumn(parts.get(0).type(), size, validity, offsets, data.array());
    }

    private static Column ofLists(List<? extends Column> parts, int size, @Nullable Bits validity) {
        Type type = parts.get(0).type();
        List<ListColumn> lists = parts.stream().map(ListColumn.class::cast).toList();
        Column elements = ofColumns(lists.stream()
                .map(list -> list.elements().slice(list.start(0), list.start(list.size())))
                .toList());
        if (type.kind() == Kind.FIXED_LIST) {
            return ListColumn.ofFixed(type, size, validity, elements);
        }
        int[] offsets = new int[size + 1];
        int at = 0;
        for (ListColumn list : lists) {
            for (int row = 0; row < list.size(); row++, at++) {
                offsets[at + 1] = offsets[at] + list.end(row) - list.start(row);
            }
        }
        return ListColumn.of(type, size, validity, offsets, elements);
    }
}
