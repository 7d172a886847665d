package io.sluice.data;

import static com.google.common.base.Preconditions.checkArgument;

import org.jspecify.annotations.Nullable;

/** Lists, fixed-size lists or maps. Row {@code i} is {@code elements()[start(i) .. end(i))}. */
public final class ListColumn extends Column {
    /** Null for a fixed-size list. */
    private final int @Nullable [] offsets;

    private final int first;
    private final int fixedLength;
    private final Column elements;

    private ListColumn(
            Type type, int size, @Nullable Bits validity, int @Nullable [] offsets, int first, Column elements) {
        super(type, size, validity);
        checkArgument((offsets == null) == (type.kind() == Kind.FIXED_LIST), "wrong layout for %s", type);
        checkArgument(elements.type().equals(type.element().type()), "%s cannot hold %s", type, elements.type());
        this.offsets = offsets;
        this.first = first;
        this.fixedLength = offsets == null ? type.length() : 0;
        this.elements = elements;
        long end = offsets == null ? (long) (first + size) * fixedLength : offsets[first + size];
        checkArgument(end <= elements.size(), "too few elements for %s rows", size);
    }

    /** Wraps a list or map, given {@code size + 1} ascending offsets into its elements. */
    public static ListColumn of(Type type, int size, @Nullable Bits validity, int[] offsets, Column elements) {
        return new ListColumn(type, size, validity, offsets, 0, elements);
    }

    /** Wraps a fixed-size list. A null row has its elements too. */
    public static ListColumn ofFixed(Type type, int size, @Nullable Bits validity, Column elements) {
        return new ListColumn(type, size, validity, null, 0, elements);
    }

    /** The elements of all rows, and perhaps of rows outside this slice. */
    public Column elements() {
        return elements;
    }

    /** Where a row's elements start; {@code start(size())} is where the last row's end. */
    public int start(int row) {
        return offsets == null ? (first + row) * fixedLength : offsets[first + row];
    }

    public int end(int row) {
        return start(row + 1);
    }

    @Override
    public ListColumn slice(int from, int to) {
        return new ListColumn(type(), to - from, sliceValidity(from, to), offsets, first + from, elements);
    }

    @Override
    public ListColumn withValidity(@Nullable Bits newValidity) {
        return new ListColumn(type(), size(), newValidity, offsets, first, elements);
    }

    @Override
    public long byteSize() {
        long offsetBytes = offsets == null ? 0 : (long) Integer.BYTES * size();
        return offsetBytes + elements.slice(start(0), start(size())).byteSize();
    }
}
