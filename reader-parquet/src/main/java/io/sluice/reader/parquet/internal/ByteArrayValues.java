package io.sluice.reader.parquet.internal;

import static java.util.Objects.requireNonNull;

import io.sluice.DataException;
import io.sluice.data.Bits;
import io.sluice.data.Column;
import io.sluice.data.DictionaryColumn;
import io.sluice.data.FlatBytesColumn;
import io.sluice.data.Kind;
import io.sluice.data.Type;
import io.sluice.support.bytes.ByteSink;
import io.sluice.support.bytes.LittleEndian;
import io.sluice.support.bytes.Utf8;
import io.sluice.support.parquet.Footer;
import io.sluice.support.parquet.Node;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Values of any length. They stay indexes for as long as every page of a block uses the dictionary.
 *
 * @see <a href="https://github.com/apache/parquet-format/blob/master/Encodings.md#PLAIN">Plain</a>
 */
final class ByteArrayValues extends Values {
    /** Entries up to this length are not weighed: the count of rows bounds them well enough. */
    private static final int LIGHT_ENTRY = 64;

    private final Node leaf;
    private final Type type;
    private @Nullable FlatBytesColumn dictionary;
    private @Nullable LargeDictionary large;
    private int[] entryOffsets = new int[0];
    private int heaviestEntry;
    private long weight;

    /** Dictionary indexes while there is no data, and offsets into it afterwards. */
    private int[] numbers = new int[0];

    private @Nullable ByteSink data;
    private int count;

    /** Whether all the values so far are known to be UTF-8. */
    private boolean isChecked;

    /** The most that is set aside on a guess. Once a block had more, the next may have as much. */
    private long largestGuess = GroupSizes.LARGEST_ARRAY;

    ByteArrayValues(Node leaf) {
        this.leaf = leaf;
        type = leaf.type().kind() == Kind.STRING ? Type.STRING : Type.BINARY;
    }

    @Override
    void begin(int slots) {
        numbers = new int[slots + 1];
        data = null;
        count = 0;
        weight = 0;
        isChecked = true;
    }

    private void reserve(int values) {
        if (values >= numbers.length) {
            numbers = Arrays.copyOf(numbers, Math.max(values + 1, numbers.length + numbers.length / 2));
        }
    }

    @Override
    void setDictionary(PageBuffer page, int entries) {
        checkEntries(entries, page.remaining());
        int[] offsets = new int[entries + 1];
        ByteSink bytes = new ByteSink(0);
        copyPlain(page, entries, offsets, 0, bytes, entries);
        replaceDictionary(offsets);
        if (entries > 0) {
            dictionary = new FlatBytesColumn(type, entries, null, offsets, bytes.array());
            if (!page.isValidText) {
                checkText(dictionary);
            }
        }
    }

    void setDictionary(LargeDictionary entries) {
        replaceDictionary(entries.offsets());
        large = entries;
    }

    static void checkEntries(int entries, int pageBytes) {
        if (entries < 0 || entries > pageBytes / Integer.BYTES) {
            throw Footer.corrupt("a dictionary claims " + entries + " values");
        }
    }

    private void replaceDictionary(int[] offsets) {
        if (data == null && count > 0) {
            data = expandIndexes();
        }
        release();
        entryOffsets = offsets;
        int longest = 0;
        for (int entry = 1; entry < offsets.length; entry++) {
            longest = Math.max(longest, offsets[entry] - offsets[entry - 1]);
        }
        heaviestEntry = longest > LIGHT_ENTRY ? longest : 0;
    }

    @Override
    void release() {
        if (large != null) {
            large.close();
        }
        large = null;
        dictionary = null;
    }

    @Override
    long weight() {
        return weight;
    }

    @Override
    int heaviestEntry() {
        return heaviestEntry;
    }

    @Override
    void addPlain(PageBuffer page, int more) {
        reserve(count + more);
        ByteSink bytes = data == null ? expandIndexes() : data;
        int before = bytes.size();
        copyPlain(page, more, numbers, count, bytes, numbers.length - 1 - count);
        isChecked &= page.isValidText;
        weight += bytes.size() - before;
        count += more;
    }

    /** Walks the lengths first, so that just enough is allocated for so many such values as are expected. */
    private void copyPlain(PageBuffer page, int values, int[] offsets, int first, ByteSink bytes, int expected) {
        int from = page.position;
        for (int i = 0; i < values; i++) {
            page.take(page.takeInt());
        }
        byte[] source = page.data;
        long size = page.position - from - (long) Integer.BYTES * values;
        long likely = first == 0 && expected > values ? size * expected / values * 9 / 8 : 0;
        byte[] target = bytes.reserve(Math.max(size, Math.min(likely, largestGuess * 9 / 8)) + Pages.PADDING);
        int at = bytes.size();
        for (int i = 0; i < values; i++) {
            int length = LittleEndian.getInt(source, from);
            from += Integer.BYTES;
            if (length <= 2 * Long.BYTES) {
                LittleEndian.putLong(target, at, LittleEndian.getLong(source, from));
                LittleEndian.putLong(target, at + Long.BYTES, LittleEndian.getLong(source, from + Long.BYTES));
            } else {
                System.arraycopy(source, from, target, at, length);
            }
            from += length;
            at += length;
            offsets[first + i + 1] = at;
        }
        bytes.resize(at);
    }

    private ByteSink expandIndexes() {
        int[] indexes = Arrays.copyOf(numbers, count);
        ByteSink bytes = new ByteSink(0);
        data = bytes;
        numbers[0] = 0;
        count = 0;
        addEntries(indexes, bytes);
        return bytes;
    }

    private void addEntries(int[] indexes, ByteSink bytes) {
        for (int index : indexes) {
            if (large != null) {
                large.appendTo(bytes, index);
                isChecked &= large.isValidText();
            } else {
                FlatBytesColumn entries = requireNonNull(dictionary);
                bytes.put(entries.data(), entries.start(index), entries.end(index) - entries.start(index));
            }
            numbers[++count] = bytes.size();
        }
    }

    @Override
    void addIndexed(RleBitPackingHybridDecoder decoder, int more) {
        if (dictionary == null && large == null) {
            throw noDictionary();
        }
        if (large != null && data == null) {
            data = expandIndexes();
        }
        reserve(count + more);
        int[] indexes = data == null ? numbers : new int[more];
        int from = data == null ? count : 0;
        decoder.read(indexes, from, more, entryOffsets.length - 1);
        long added = heaviestEntry == 0 ? 0 : lengthOf(indexes, from, from + more);
        weight += added;
        if (data == null) {
            count += more;
        } else {
            data.reserve(added);
            addEntries(indexes, data);
        }
    }

    private long lengthOf(int[] indexes, int from, int to) {
        long length = 0;
        for (int i = from; i < to; i++) {
            length += entryOffsets[indexes[i] + 1] - entryOffsets[indexes[i]];
        }
        return length;
    }

    @Override
    Column finish(int slots, @Nullable Bits validity) {
        reserve(slots);
        if (isMostlyEmpty(numbers.length, slots)) {
            numbers = Arrays.copyOf(numbers, slots + 1);
        }
        if (data == null && dictionary != null) {
            spreadIndexes(slots, validity);
            return Conversions.fromBytes(leaf, new DictionaryColumn(slots, validity, numbers, dictionary));
        }
        spreadOffsets(slots, validity);
        largestGuess = Math.max(GroupSizes.LARGEST_ARRAY, Math.min(GroupSizes.BLOCK_BYTES, numbers[slots]));
        FlatBytesColumn column =
                new FlatBytesColumn(type, slots, validity, numbers, data == null ? Pages.NO_BYTES : data.array());
        if (!isChecked) {
            checkText(column);
        }
        return Conversions.fromBytes(leaf, column);
    }

    private void spreadIndexes(int slots, @Nullable Bits validity) {
        int left = count;
        for (int slot = slots - 1; validity != null && slot >= left; slot--) {
            numbers[slot] = validity.get(slot) ? numbers[--left] : 0;
        }
    }

    private void spreadOffsets(int slots, @Nullable Bits validity) {
        int left = count;
        for (int slot = slots; validity != null && slot > left; slot--) {
            numbers[slot] = numbers[left];
            left -= validity.get(slot - 1) ? 1 : 0;
        }
    }

    /** Text is valid if all of it is, end to end, and no value starts inside a character. */
    private void checkText(FlatBytesColumn column) {
        int end = column.start(column.size());
        int firstHigh = type.kind() == Kind.STRING ? Utf8.firstNonAscii(column.data(), 0, end) : end;
        if (firstHigh == end) {
            return;
        }
        boolean isValid = Utf8.firstInvalid(column.data(), firstHigh, end) < 0;
        for (int row = 0; row < column.size() && isValid; row++) {
            isValid = column.start(row) == end || !Utf8.isContinuation(column.data()[column.start(row)]);
        }
        if (!isValid) {
            throw new DataException("a string is not valid UTF-8; read the column as bytes with dtypes=NAME=binary");
        }
    }
}
