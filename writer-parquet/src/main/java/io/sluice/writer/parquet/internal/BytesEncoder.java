package io.sluice.writer.parquet.internal;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import io.sluice.data.BytesColumn;
import io.sluice.data.Column;
import io.sluice.data.DictionaryColumn;
import io.sluice.data.Field;
import io.sluice.data.FlatBytesColumn;
import io.sluice.data.Kind;
import io.sluice.support.bytes.ByteSink;
import io.sluice.support.bytes.LittleEndian;
import io.sluice.support.bytes.Utf8;
import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import shaded.sluice.parquet.format.Encoding;

/**
 * Strings and binary: indexes while a dictionary pays, and plain from then on. A reader's own dictionary is only renumbered.
 * A categorical's dictionary starts with all its categories, since Arrow's readers take them and their order from it.
 *
 * @see <a href="https://github.com/apache/parquet-format/blob/master/Encodings.md#DICTIONARY">Dictionary Encoding</a>
 */
final class BytesEncoder implements ValueEncoder {
    /** A larger dictionary of a categorical without order is not repeated in every chunk. */
    private static final int MOST_UNORDERED_BYTES = 64 << 10;

    /** A page's buffer that one cell made larger than this is not kept. */
    private static final int LARGEST_KEPT_PAGE = 4 << 20;

    /** Room after a large cell for the page's levels, so that adding them copies nothing. */
    private static final int LEVELS_ROOM = 128 << 10;

    private final boolean isCategorical;
    private final @Nullable List<byte[]> ordered;

    /** How many of the dictionary's first entries are categories, and so are written whether used or not. */
    private int categoryCount;

    private boolean sawNewCategory;
    private ByteSink page = new ByteSink(0);
    private BytesDictionary dictionary = new BytesDictionary();
    private boolean isIndexed = true;
    private int[] indexes = new int[0];
    private int count;
    private long plainBytes;

    /** The entries that earlier pages use. */
    private int entriesInUse;

    private @Nullable FlatBytesColumn foreign;

    /** For each entry of the foreign dictionary, its index in ours plus one; 0 until it is met. */
    private int[] renumbered = new int[0];

    BytesEncoder(Field field) {
        Charset charset = field.type().kind() == Kind.STRING ? UTF_8 : ISO_8859_1;
        isCategorical = field.metadata().containsKey(Field.DICTIONARY);
        ordered = field.categories()
                .map(all -> all.stream().map(text -> text.getBytes(charset)).toList())
                .orElse(null);
        addOrderedCategories();
    }

    private void addOrderedCategories() {
        for (byte[] category : requireNonNullElse(ordered, List.<byte[]>of())) {
            categoryCount = Math.max(categoryCount, 1 + dictionary.indexOf(category, 0, category.length));
        }
        entriesInUse = categoryCount;
    }

    private void addUnorderedCategories(FlatBytesColumn entries) {
        for (int entry = 0; entry < entries.size(); entry++) {
            renumbered[entry] = 1 + dictionary.indexOf(entries.data(), entries.start(entry), entries.end(entry));
        }
        categoryCount = dictionary.size();
        entriesInUse = categoryCount;
    }

    private boolean holdsOnlyCategories() {
        return dictionary.size() == categoryCount;
    }

    @Override
    public boolean sawNewCategory() {
        return sawNewCategory;
    }

    @Override
    public void add(Column column, int from, int to) {
        BytesColumn values = (BytesColumn) column;
        boolean isHuge = to - from == 1 && values.end(from) - values.start(from) > LARGEST_KEPT_PAGE;
        if (isHuge && isIndexed && !isCategorical && ordered == null) {
            // The dictionary would be given up as soon as it had copied the value.
            giveUpDictionary();
        }
        if (isHuge && !isIndexed) {
            page.reserve((long) values.end(from) - values.start(from) + LEVELS_ROOM);
        }
        if (!isIndexed) {
            addPlain(values, from, to);
            return;
        }
        if (count + to - from > indexes.length) {
            indexes = Arrays.copyOf(indexes, Math.max(count + to - from, 2 * indexes.length));
        }
        if (values instanceof DictionaryColumn encoded) {
            addEncoded(encoded, from, to);
        } else {
            addFlat((FlatBytesColumn) values, from, to);
        }
        if (holdsOnlyCategories()) {
            return;
        }
        sawNewCategory |= ordered != null;
        if (DictionaryFallbackPolicy.givesUp(dictionary.plain().size(), count, dictionary.size() - entriesInUse)) {
            giveUpDictionary();
        }
    }

    private void addFlat(FlatBytesColumn values, int from, int to) {
        byte[] data = values.data();
        for (int row = from; row < to; row++) {
            indexes[count++] = dictionary.indexOf(data, values.start(row), values.end(row));
        }
        plainBytes += values.start(to) - values.start(from) + (long) Integer.BYTES * (to - from);
    }

    @SuppressWarnings("ReferenceEquality") // Blocks of one chunk share the very same dictionary.
    private void addEncoded(DictionaryColumn values, int from, int to) {
        FlatBytesColumn entries = values.dictionary();
        if (entries != foreign) {
            foreign = entries;
            renumbered = new int[entries.size()];
            if (isCategorical
                    && ordered == null
                    && dictionary.size() == 0
                    && entries.byteSize() <= MOST_UNORDERED_BYTES) {
                addUnorderedCategories(entries);
            }
        }
        for (int row = from; row < to; row++) {
            int entry = values.index(row);
            if (renumbered[entry] == 0) {
                renumbered[entry] = 1 + dictionary.indexOf(entries.data(), entries.start(entry), entries.end(entry));
            }
            indexes[count++] = renumbered[entry] - 1;
            plainBytes += entries.end(entry) - entries.start(entry) + Integer.BYTES;
        }
    }

    private void addPlain(BytesColumn values, int from, int to) {
        byte[] data = values.data();
        for (int row = from; row < to; row++) {
            int start = values.start(row);
            int length = values.end(row) - start;
            page.putInt(length);
            page.put(data, start, length);
        }
        plainBytes = page.size();
    }

    /** Spells out the page so far. Earlier pages keep the entries that they use. */
    private void giveUpDictionary() {
        page.reserve(plainBytes);
        for (int i = 0; i < count; i++) {
            int start = dictionary.start(indexes[i]);
            page.put(dictionary.plain().array(), start, dictionary.start(indexes[i] + 1) - start);
        }
        dictionary.truncate(entriesInUse);
        isIndexed = false;
    }

    @Override
    public long pageBytes() {
        return plainBytes;
    }

    @Override
    public Encoded endPage() {
        if (plainBytes == 0 && isIndexed && categoryCount > 0) {
            // Arrow takes the categories only from a chunk that has a page of indexes.
            RleBitPackingHybridEncoder.putIndexes(indexes, 0, entriesInUse, page);
            return new Encoded(page, Range.NONE, Encoding.RLE_DICTIONARY);
        }
        if (plainBytes == 0) {
            return new Encoded(page, Range.NONE, Encoding.PLAIN);
        }
        if (isIndexed
                && !holdsOnlyCategories()
                && !DictionaryFallbackPolicy.pays(
                        dictionary.plain().size() - dictionary.start(entriesInUse),
                        dictionary.size(),
                        count,
                        plainBytes)) {
            giveUpDictionary();
        }
        if (!isIndexed) {
            return new Encoded(page, rangeOfPlain(), Encoding.PLAIN);
        }
        entriesInUse = dictionary.size();
        RleBitPackingHybridEncoder.putIndexes(indexes, count, entriesInUse, page);
        return new Encoded(page, rangeOfIndexed(), Encoding.RLE_DICTIONARY);
    }

    private Range rangeOfPlain() {
        Extremes extremes = new Extremes(page.array(), 0);
        for (int at = 0; at < page.size(); at += Integer.BYTES + LittleEndian.getInt(page.array(), at)) {
            extremes.include(at);
        }
        return extremes.toRange();
    }

    private Range rangeOfIndexed() {
        boolean[] occurs = new boolean[dictionary.size()];
        for (int i = 0; i < count; i++) {
            occurs[indexes[i]] = true;
        }
        Extremes extremes = new Extremes(dictionary.plain().array(), dictionary.start(indexes[0]));
        for (int index = 0; index < occurs.length; index++) {
            if (occurs[index]) {
                extremes.include(dictionary.start(index));
            }
        }
        return extremes.toRange();
    }

    @Override
    public void startPage() {
        if (page.array().length > LARGEST_KEPT_PAGE) {
            page = new ByteSink(0);
        }
        page.resize(0);
        count = 0;
        plainBytes = 0;
    }

    @Override
    public Dictionary endChunk() {
        Dictionary finished = new Dictionary(dictionary.plain(), entriesInUse);
        dictionary = new BytesDictionary();
        isIndexed = true;
        categoryCount = 0;
        foreign = null;
        addOrderedCategories();
        return finished;
    }

    /** The least and greatest of plain values, each known by where its length stands. */
    private static final class Extremes {
        /** Bounds are cut shorter than this in the end, and a page's are kept until the file is closed. */
        private static final int LONGEST_KEPT = 1024;

        private final byte[] plain;
        private int min;
        private int max;

        Extremes(byte[] plain, int first) {
            this.plain = plain;
            min = first;
            max = first;
        }

        void include(int at) {
            if (compare(at, max) > 0) {
                max = at;
            } else if (compare(at, min) < 0) {
                min = at;
            }
        }

        private int compare(int first, int second) {
            return Arrays.compareUnsigned(
                    plain, first + Integer.BYTES, endOf(first), plain, second + Integer.BYTES, endOf(second));
        }

        private int endOf(int at) {
            return at + Integer.BYTES + LittleEndian.getInt(plain, at);
        }

        Range toRange() {
            return new Range(start(min), start(max), 0);
        }

        /** A long value's start gives the same cut bound as the whole, as long as it ends between characters and can be raised. */
        private byte[] start(int at) {
            int from = at + Integer.BYTES;
            int end = Math.min(endOf(at), from + LONGEST_KEPT);
            while (end < endOf(at) && Utf8.isContinuation(plain[end])) {
                end++;
            }
            boolean canBeRaised = end > from && (plain[from] & 0xFF) < 0xF4;
            return Arrays.copyOfRange(plain, from, canBeRaised ? end : endOf(at));
        }
    }
}
