package io.sluice.support.arrow;

import static java.util.Objects.requireNonNull;

import com.google.common.math.LongMath;
import io.sluice.data.Bits;
import io.sluice.data.Column;
import io.sluice.data.ColumnBuilder;
import io.sluice.data.DictionaryColumn;
import io.sluice.data.Field;
import io.sluice.data.FixedColumn;
import io.sluice.data.FlatBytesColumn;
import io.sluice.data.Kind;
import io.sluice.data.ListColumn;
import io.sluice.data.Type;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Decodes the layouts whose rows point to their values: dictionaries, runs and list views. */
final class IndirectArrays {
    private static final int LEAST_WASTE = 4096;

    private IndirectArrays() {}

    static Column indexes(ArrayDecoder decoder, StoredField field, long from, int count, @Nullable Bits validity)
            throws IOException {
        // A column of nulls needs no dictionary.
        Dictionary.Version dictionary =
                decoder.dictionaries().get(requireNonNull(field.dictionary()).id());
        long size = dictionary == null ? 0 : dictionary.size();
        BodyBuffer.Span span = decoder.values(field, 1, from, count);
        FixedColumn stored = new FixedColumn(field.stored().scalar(), count, null, span.bytes, span.start);
        int[] indexes = new int[count];
        for (int row = 0; row < count; row++) {
            if (validity == null || validity.get(row)) {
                long index = stored.getLong(row);
                if (index < 0 || index >= size) {
                    throw IpcInput.corrupt("the index " + index + " is outside its dictionary of " + size + " values");
                }
                indexes[row] = (int) index;
            }
        }
        if (dictionary == null || size == 0) {
            return pick(Column.nulls(field.type(), 0), indexes, validity, decoder.budget());
        }
        return dictionary.pick(indexes, validity, decoder.budget());
    }

    /** The values at some indexes, which are 0 where a row is null. Text stays encoded. */
    static Column pick(Column values, int[] indexes, @Nullable Bits validity, DecodeBudget budget) {
        if (values instanceof FlatBytesColumn flat && flat.size() > 0 && flat.validity() == null) {
            return new DictionaryColumn(indexes.length, validity, indexes, flat);
        }
        long weight = 0;
        long ofNull = weightOfNull(values.type());
        for (int row = 0; row < indexes.length; row++) {
            boolean isNull = validity != null && !validity.get(row);
            indexes[row] = isNull ? -1 : indexes[row];
            if (values.type().byteWidth() == 0) {
                weight = LongMath.saturatedAdd(
                        weight, isNull ? ofNull : Weights.of(values, indexes[row], indexes[row] + 1));
            }
        }
        budget.spend(weight, 1);
        return values.take(indexes);
    }

    /** A null of a fixed size takes as much room as a value. */
    static long weightOfNull(Type type) {
        long weight = Math.max(1, type.byteWidth());
        if (type.kind() == Kind.FIXED_LIST) {
            return Math.max(
                    1,
                    LongMath.saturatedMultiply(
                            type.length(), weightOfNull(type.element().type())));
        }
        for (Field member : type.kind() == Kind.STRUCT ? type.fields() : List.<Field>of()) {
            weight = LongMath.saturatedAdd(weight, weightOfNull(member.type()));
        }
        return weight;
    }

    static Column runs(ArrayDecoder decoder, StoredField field, long from, int count) throws IOException {
        StoredField runEnds = field.children().get(0);
        long runs = decoder.body().header().length(runEnds);
        long first = firstRunPast(decoder, runEnds, from);
        FixedColumn ends = (FixedColumn) decoder.read(runEnds, first, first + Math.min(count, runs - first));
        decoder.budget().spend(count, Integer.BYTES);
        int[] indexes = new int[count];
        int run = 0;
        for (int row = 0; row < count; run++) {
            if (run == ends.size() || ends.isNull(run) || ends.getLong(run) <= from + row) {
                throw IpcInput.corrupt("its runs go backwards, or end before its rows do");
            }
            int end = (int) Math.min(count, ends.getLong(run) - from);
            Arrays.fill(indexes, row, end, run);
            row = end;
        }
        return pick(decoder.read(field.children().get(1), first, first + run), indexes, null, decoder.budget());
    }

    private static long firstRunPast(ArrayDecoder decoder, StoredField runEnds, long row) throws IOException {
        long low = 0;
        for (long high = row == 0 ? 0 : decoder.body().header().length(runEnds); low < high; ) {
            long middle = (low + high) >>> 1;
            if (((FixedColumn) decoder.read(runEnds, middle, middle + 1)).getLong(0) > row) {
                high = middle;
            } else {
                low = middle + 1;
            }
        }
        return low;
    }

    /** Each row has a start and a size, so that lists may overlap and lie in any order. */
    static Column listViews(ArrayDecoder decoder, StoredField field, long from, int count, @Nullable Bits validity)
            throws IOException {
        StoredField child = field.children().get(0);
        int width = field.stored().width();
        BodyBuffer.Span starts = decoder.values(field, 1, from, count);
        BodyBuffer.Span sizes = decoder.values(field, 2, from, count);
        long available = decoder.body().header().length(child);
        int[] offsets = new int[count + 1];
        long first = available;
        long last = 0;
        boolean isInOrder = true;
        for (int row = 0; row < count; row++) {
            long size = validity == null || validity.get(row) ? sizes.integer(row, width) : 0;
            if (size != 0) {
                long start = starts.integer(row, width);
                if (size < 0 || start < 0 || size > available - start) {
                    throw IpcInput.corrupt("a list lies outside its elements");
                }
                decoder.budget().spend(size, Integer.BYTES);
                isInOrder &= offsets[row] == 0 || start == last;
                first = Math.min(first, start);
                last = Math.max(last, start + size);
            }
            offsets[row + 1] = offsets[row] + (int) size;
        }
        int total = offsets[count];
        Column elements;
        if (isInOrder) {
            elements = decoder.read(child, Math.min(first, last), last);
        } else if (last - first > 4L * total + LEAST_WASTE) {
            elements = scattered(decoder, child, starts, width, offsets);
        } else {
            int[] picked = new int[total];
            for (int row = 0; row < count; row++) {
                for (int at = offsets[row]; at < offsets[row + 1]; at++) {
                    picked[at] = (int) (starts.integer(row, width) - first) + at - offsets[row];
                }
            }
            elements = pick(decoder.read(child, first, last), picked, null, decoder.budget());
        }
        return ListColumn.of(field.type(), count, validity, offsets, elements);
    }

    private static Column scattered(
            ArrayDecoder decoder, StoredField child, BodyBuffer.Span starts, int width, int[] offsets)
            throws IOException {
        ColumnBuilder elements = ColumnBuilder.of(child.type());
        for (int row = 0; row + 1 < offsets.length; row++) {
            int size = offsets[row + 1] - offsets[row];
            long start = size == 0 ? 0 : starts.integer(row, width);
            Column list = decoder.read(child, start, start + size);
            decoder.budget().spend(Weights.of(list, 0, size), 1);
            for (int element = 0; element < size; element++) {
                elements.addFrom(list, element);
            }
        }
        return elements.build();
    }
}
