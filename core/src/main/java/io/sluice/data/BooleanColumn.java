package io.sluice.data;

import org.jspecify.annotations.Nullable;

/** Booleans, one bit each. */
public final class BooleanColumn extends Column {
    private final Bits values;

    public BooleanColumn(@Nullable Bits validity, Bits values) {
        super(Type.BOOLEAN, values.size(), validity);
        this.values = values;
    }

    public Bits values() {
        return values;
    }

    public boolean getBoolean(int row) {
        return values.get(row);
    }

    @Override
    public BooleanColumn slice(int from, int to) {
        return new BooleanColumn(sliceValidity(from, to), values.slice(from, to));
    }

    @Override
    public BooleanColumn withValidity(@Nullable Bits newValidity) {
        return new BooleanColumn(newValidity, values);
    }

    @Override
    public long byteSize() {
        return Math.floorDiv(size() + 7L, 8);
    }
}
