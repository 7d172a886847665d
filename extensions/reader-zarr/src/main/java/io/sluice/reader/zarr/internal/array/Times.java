package io.sluice.reader.zarr.internal.array;

import com.fasterxml.jackson.databind.JsonNode;
import io.sluice.data.Column;
import io.sluice.data.Type;
import io.sluice.reader.zarr.internal.codec.Faults;
import io.sluice.support.array.NumpyTime;

/** The elements of NumPy's datetime64 and timedelta64. */
record Times(NumpyTime time, Numbers ticks) implements Element {
    private static final long NOT_A_TIME = Long.MIN_VALUE;

    static Times of(boolean isInstant, String symbol, int scale, boolean isBigEndian) {
        return new Times(
                NumpyTime.of(isInstant, symbol, scale)
                        .orElseThrow(() -> Faults.unsupported("unit of time", scale == 1 ? symbol : scale + symbol)),
                new Numbers(Type.INT64, isBigEndian));
    }

    @Override
    public Type type() {
        return time.type();
    }

    @Override
    public int size() {
        return Long.BYTES;
    }

    @Override
    public Column decode(byte[] bytes, int count) {
        return time.decode(ticks.decode(bytes, count));
    }

    @Override
    public byte[] encode(JsonNode fill) {
        return fill.asText().equals("NaT") ? ticks.stored(NOT_A_TIME) : ticks.encode(fill);
    }

    @Override
    public byte[] fill(JsonNode fill) {
        return fill.isNull() || fill.isMissingNode() ? ticks.stored(NOT_A_TIME) : encode(fill);
    }
}
