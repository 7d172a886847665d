package io.sluice.support.arrow;

import io.sluice.DataException;
import io.sluice.data.BytesColumn;
import io.sluice.data.DictionaryColumn;
import io.sluice.data.Field;
import io.sluice.data.FlatBytesColumn;
import io.sluice.data.Type;
import io.sluice.spi.Messages;
import io.sluice.support.bytes.ByteSink;
import io.sluice.support.bytes.LittleEndian;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Numbers the distinct values of a categorical. An ordered one starts with all its categories, and takes no others. */
final class DictionaryEncoder {
    /** A column's own dictionary up to this size is kept whole, so that unused categories survive. */
    private static final int MOST_ADOPTED_BYTES = 64 << 10;

    private final Field field;
    private final Type index;
    private final boolean isOrdered;
    private final Map<ByteBuffer, Integer> numbers = new LinkedHashMap<>();
    private long bytes;
    private boolean hasChanged = true;

    /** The dictionary of the latest encoded column, and for each of its entries one more than our number, or 0. */
    private @Nullable FlatBytesColumn source;

    private int[] renumbered = new int[0];

    DictionaryEncoder(Field field, Type index) {
        this.field = field;
        this.index = index;
        Optional<List<String>> categories = field.categories();
        for (String category : categories.orElse(List.of())) {
            byte[] value = category.getBytes(OrderedCategories.charsetOf(field.type()));
            numbers.putIfAbsent(ByteBuffer.wrap(value), numbers.size());
        }
        isOrdered = categories.isPresent();
    }

    /** How many values indexes of a type can tell apart, as far as a Java array can. */
    static int capacityOf(Type index) {
        int bits = Byte.SIZE * index.byteWidth() - (index.kind().isSigned() ? 1 : 0);
        return bits < Integer.SIZE - 1 ? 1 << bits : Integer.MAX_VALUE;
    }

    /** Appends the indexes of rows [from, to), none of which is null. */
    void encode(BytesColumn column, int from, int to, ByteSink indexes) {
        int width = index.byteWidth();
        byte[] target = indexes.reserve((long) width * (to - from));
        int at = indexes.size();
        DictionaryColumn encoded = column instanceof DictionaryColumn given ? given : null;
        if (encoded != null && !encoded.dictionary().equals(source)) {
            follow(encoded.dictionary());
        }
        for (int row = from; row < to; row++, at += width) {
            int number = encoded == null ? -1 : renumbered[encoded.index(row)] - 1;
            if (number < 0) {
                number = numberOf(column, row);
                if (encoded != null) {
                    renumbered[encoded.index(row)] = number + 1;
                }
            }
            LittleEndian.put(target, at, width, number);
        }
        indexes.resize(at);
    }

    private void follow(FlatBytesColumn entries) {
        source = entries;
        renumbered = new int[entries.size()];
        if (!isOrdered
                && numbers.isEmpty()
                && entries.byteSize() <= MOST_ADOPTED_BYTES
                && entries.size() <= capacityOf(index)) {
            Arrays.setAll(renumbered, entry -> 1 + numberOf(entries, entry));
        }
    }

    private int numberOf(BytesColumn column, int row) {
        int start = column.start(row);
        int end = column.end(row);
        Integer known = numbers.get(ByteBuffer.wrap(column.data(), start, end - start));
        if (known != null) {
            return known;
        }
        if (isOrdered || numbers.size() == capacityOf(index) || bytes + end - start > ByteSink.MAX_SIZE) {
            String problem = isOrdered
                    ? Messages.quote(column.text(row)) + ", which is not among its ordered categories"
                    : "more distinct values than a dictionary with " + index + " indexes holds";
            throw new DataException("the categorical " + Messages.quote(field.name()) + " has " + problem
                    + "; read it as plain " + field.type() + " with dtypes");
        }
        int number = numbers.size();
        numbers.put(ByteBuffer.wrap(Arrays.copyOfRange(column.data(), start, end)), number);
        bytes += end - start;
        hasChanged = true;
        return number;
    }

    /** Whether it differs from what {@link #values} last gave. */
    boolean hasChanged() {
        return hasChanged;
    }

    FlatBytesColumn values() {
        int[] offsets = new int[numbers.size() + 1];
        ByteSink data = new ByteSink((int) bytes);
        numbers.forEach((value, number) -> {
            data.put(value.array(), value.arrayOffset(), value.remaining());
            offsets[number + 1] = data.size();
        });
        hasChanged = false;
        return new FlatBytesColumn(field.type(), numbers.size(), null, offsets, data.array());
    }

    /** A stream repeats a dictionary whenever it grows, so a large one starts afresh with the next batch. */
    void forgetIfLarge() {
        if (!isOrdered && bytes + (long) Integer.BYTES * numbers.size() > MOST_ADOPTED_BYTES) {
            numbers.clear();
            bytes = 0;
            source = null;
            hasChanged = true;
        }
    }
}
