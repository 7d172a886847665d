package io.sluice.data;

import static com.google.common.base.Preconditions.checkArgument;

import org.jspecify.annotations.Nullable;

/** Strings or binary values as indexes into a dictionary, which consecutive blocks often share. */
public final class DictionaryColumn extends BytesColumn {
    private final FlatBytesColumn dictionary;
    private final int[] indexes;
    private final int first;

    /** Worked out when first asked for. Threads may race, but to the same value. */
    private volatile long byteSize;

    /** Wraps indexes. Those of null rows must be in range too, and the dictionary holds no null. */
    public DictionaryColumn(int size, @Nullable Bits validity, int[] indexes, FlatBytesColumn dictionary) {
        this(size, validity, indexes, 0, dictionary);
    }

    private DictionaryColumn(int size, @Nullable Bits validity, int[] indexes, int first, FlatBytesColumn dictionary) {
        super(dictionary.type(), size, validity);
        checkArgument(first + size <= indexes.length, "too few indexes for %s rows", size);
        checkArgument(dictionary.size() > 0 && dictionary.validity() == null, "a dictionary has values, and no null");
        this.dictionary = dictionary;
        this.indexes = indexes;
        this.first = first;
    }

    public FlatBytesColumn dictionary() {
        return dictionary;
    }

    /** The dictionary entry of a row. */
    public int index(int row) {
        return indexes[first + row];
    }

    @Override
    public byte[] data() {
        return dictionary.data();
    }

    @Override
    public int start(int row) {
        return dictionary.start(index(row));
    }

    @Override
    public int end(int row) {
        return dictionary.end(index(row));
    }

    @Override
    public DictionaryColumn slice(int from, int to) {
        return new DictionaryColumn(to - from, sliceValidity(from, to), indexes, first + from, dictionary);
    }

    @Override
    public DictionaryColumn withValidity(@Nullable Bits newValidity) {
        return new DictionaryColumn(size(), newValidity, indexes, first, dictionary);
    }

    @Override
    public long byteSize() {
        if (byteSize == 0) {
            long bytes = (long) Integer.BYTES * size();
            for (int row = 0; row < size(); row++) {
                bytes += end(row) - start(row);
            }
            byteSize = bytes;
        }
        return byteSize;
    }
}
