package io.sluice.support.arrow;

import com.google.common.math.LongMath;
import io.sluice.data.Bits;
import io.sluice.data.BooleanColumn;
import io.sluice.data.Column;
import io.sluice.data.ListColumn;
import io.sluice.data.NullColumn;
import io.sluice.data.StructColumn;
import io.sluice.data.Type;
import io.sluice.spi.Messages;
import io.sluice.support.bytes.LittleEndian;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Makes columns of any run of a batch's rows, and checks all that it takes from the buffers.
 *
 * @see <a href="https://arrow.apache.org/docs/format/Columnar.html#physical-memory-layout">Physical Memory Layout</a>
 */
record ArrayDecoder(BatchBody body, Map<Long, Dictionary.Version> dictionaries, DecodeBudget budget) {
    /** Rows [from, to) of a field. */
    Column read(StoredField field, long from, long to) throws IOException {
        if (from < 0 || to < from || to > body.header().length(field)) {
            throw IpcInput.corrupt("it points past the values of "
                    + Messages.quote(field.field().name()));
        }
        Type type = field.type();
        if (from == to) {
            return Column.nulls(type, 0);
        }
        budget.spend(to - from, Math.max(1, Math.max(field.stored().width(), type.byteWidth())));
        int count = (int) (to - from);
        Bits validity = field.layout().buffers > 0
                        && !field.layout().isUnion()
                        && body.header().hasNulls(field)
                ? validity(field, from, count)
                : null;
        return switch (field.layout()) {
            case NULL -> new NullColumn(count);
            case BOOLEAN -> new BooleanColumn(validity, bits(body.buffer(field, 1), from, count));
            case FIXED -> FixedValues.of(field.stored(), values(field, 1, from, count), count, validity);
            case VARIABLE -> BinaryArrays.withOffsets(this, field, from, count, validity);
            case VIEW -> BinaryArrays.withViews(this, field, from, count, validity);
            case LIST -> {
                Offsets offsets = Offsets.read(this, field, from, count);
                Column elements = read(field.children().get(0), offsets.first, offsets.last);
                yield ListColumn.of(type, count, validity, offsets.rebased, elements);
            }
            case LIST_VIEW -> IndirectArrays.listViews(this, field, from, count, validity);
            case FIXED_LIST -> {
                long first = LongMath.saturatedMultiply(from, type.length());
                long last = LongMath.saturatedMultiply(to, type.length());
                yield ListColumn.ofFixed(type, count, validity, elements(field, first, last, count));
            }
            case STRUCT -> {
                List<Column> children = new ArrayList<>();
                for (StoredField child : field.children()) {
                    children.add(read(child, from, to));
                }
                yield new StructColumn(type, count, validity, children);
            }
            case RUN_END_ENCODED -> IndirectArrays.runs(this, field, from, count);
            case DICTIONARY -> IndirectArrays.indexes(this, field, from, count, validity);
            case SPARSE_UNION, DENSE_UNION -> Unions.read(this, field, from, count);
        };
    }

    private Column elements(StoredField fixedList, long first, long last, int count) throws IOException {
        if (last - first != (long) count * fixedList.type().length()) {
            throw IpcInput.corrupt("its lists have more elements than can be counted");
        }
        return read(fixedList.children().get(0), first, last);
    }

    /** Some values of one of a field's buffers, in the field's width. */
    BodyBuffer.Span values(StoredField field, int buffer, long from, int count) throws IOException {
        return body.buffer(field, buffer).values(from, count, field.stored().width());
    }

    private @Nullable Bits validity(StoredField field, long from, int count) throws IOException {
        Bits bits = bits(body.buffer(field, 0), from, count);
        return bits.count() == count ? null : bits;
    }

    private static Bits bits(BodyBuffer buffer, long from, int count) throws IOException {
        int skipped = (int) (from % Byte.SIZE);
        int bytes = (int) ((skipped + (long) count + 7) / Byte.SIZE);
        BodyBuffer.Span span = buffer.values(from / Byte.SIZE, bytes, 1);
        long[] words = new long[Bits.wordCount(skipped + count)];
        for (int word = 0; word < words.length; word++) {
            words[word] = LittleEndian.getLongPadded(span.bytes, span.start + word * Long.BYTES);
        }
        return Bits.wrap(words, skipped + count).slice(skipped, skipped + count);
    }
}
