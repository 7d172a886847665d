package io.sluice.data;

import org.jspecify.annotations.Nullable;

/** A column of the null type, which stores no values. */
public final class NullColumn extends Column {
    public NullColumn(int size) {
        super(Type.NULL, size, Bits.wrap(new long[Bits.wordCount(size)], size));
    }

    private NullColumn(int size, @Nullable Bits noneSet) {
        super(Type.NULL, size, noneSet);
    }

    @Override
    public NullColumn slice(int from, int to) {
        return new NullColumn(to - from, sliceValidity(from, to));
    }

    @Override
    public NullColumn withValidity(@Nullable Bits newValidity) {
        return this;
    }

    @Override
    public long byteSize() {
        return size() / 8;
    }
}
