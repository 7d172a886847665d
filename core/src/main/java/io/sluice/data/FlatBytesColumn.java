package io.sluice.data;

import static com.google.common.base.Preconditions.checkArgument;

import org.jspecify.annotations.Nullable;

/** Strings or binary values that lie end to end. */
public final class FlatBytesColumn extends BytesColumn {
    private final int[] offsets;
    private final int first;
    private final byte[] data;

    /** Wraps {@code size + 1} ascending offsets into the data. */
    public FlatBytesColumn(Type type, int size, @Nullable Bits validity, int[] offsets, byte[] data) {
        this(type, size, validity, offsets, 0, data);
    }

    private FlatBytesColumn(Type type, int size, @Nullable Bits validity, int[] offsets, int first, byte[] data) {
        super(type, size, validity);
        checkArgument(first + size < offsets.length && offsets[first + size] <= data.length, "offsets out of range");
        this.offsets = offsets;
        this.first = first;
        this.data = data;
    }

    @Override
    public byte[] data() {
        return data;
    }

    @Override
    public int start(int row) {
        return offsets[first + row];
    }

    @Override
    public int end(int row) {
        return offsets[first + row + 1];
    }

    @Override
    public FlatBytesColumn slice(int from, int to) {
        return new FlatBytesColumn(type(), to - from, sliceValidity(from, to), offsets, first + from, data);
    }

    @Override
    public FlatBytesColumn withValidity(@Nullable Bits newValidity) {
        return new FlatBytesColumn(type(), size(), newValidity, offsets, first, data);
    }

    @Override
    public long byteSize() {
        return start(size()) - start(0) + (long) Integer.BYTES * size();
    }
}
