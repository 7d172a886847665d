package io.sluice.data;

import static com.google.common.base.Preconditions.checkArgument;

import io.sluice.support.bytes.Float16;
import io.sluice.support.bytes.LittleEndian;
import org.jspecify.annotations.Nullable;

/**
 * Values of one width, side by side: numbers, dates and times in little-endian order, decimals as unscaled
 * little-endian two's complement, UUIDs and fixed binary as their bytes.
 */
public final class FixedColumn extends Column {
    private final byte[] data;
    private final int offset;
    private final int width;

    /** Wraps values without copying them, so the array must not be changed afterwards. */
    public FixedColumn(Type type, int size, @Nullable Bits validity, byte[] data) {
        this(type, size, validity, data, 0);
    }

    /** Wraps values that start at a byte offset. */
    public FixedColumn(Type type, int size, @Nullable Bits validity, byte[] data, int offset) {
        super(type, size, validity);
        width = type.byteWidth();
        checkArgument(width > 0, "%s has no fixed width", type);
        checkArgument(offset >= 0 && offset + (long) size * width <= data.length, "too few bytes for %s rows", size);
        this.data = data;
        this.offset = offset;
    }

    /** The backing array, which other columns may share. It must not be changed. */
    public byte[] data() {
        return data;
    }

    /** Where a row starts in {@link #data()}. */
    public int start(int row) {
        return offset + row * width;
    }

    /** An integer, or the count of a date, time, timestamp or duration. A uint64 comes as its 64 bits. */
    public long getLong(int row) {
        int at = start(row);
        if (width == Long.BYTES) {
            return LittleEndian.getLong(data, at);
        }
        return switch (type().kind()) {
            case INT32, DATE -> LittleEndian.getInt(data, at);
            case UINT32 -> Integer.toUnsignedLong(LittleEndian.getInt(data, at));
            case INT16 -> LittleEndian.getShort(data, at);
            case UINT16 -> Short.toUnsignedLong(LittleEndian.getShort(data, at));
            case INT8 -> data[at];
            case UINT8 -> Byte.toUnsignedLong(data[at]);
            default -> throw new IllegalStateException(type() + " is not an integer");
        };
    }

    /** A float of any width, exactly. */
    public double getDouble(int row) {
        int at = start(row);
        return switch (type().kind()) {
            case FLOAT64 -> Double.longBitsToDouble(LittleEndian.getLong(data, at));
            case FLOAT32 -> Float.intBitsToFloat(LittleEndian.getInt(data, at));
            case FLOAT16 -> Float16.toFloat(LittleEndian.getShort(data, at));
            default -> throw new IllegalStateException(type() + " is not a float");
        };
    }

    @Override
    public FixedColumn slice(int from, int to) {
        return new FixedColumn(type(), to - from, sliceValidity(from, to), data, start(from));
    }

    @Override
    public FixedColumn withValidity(@Nullable Bits newValidity) {
        return new FixedColumn(type(), size(), newValidity, data, offset);
    }

    @Override
    public long byteSize() {
        return (long) size() * width;
    }
}
