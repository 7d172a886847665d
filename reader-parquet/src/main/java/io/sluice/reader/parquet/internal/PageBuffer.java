package io.sluice.reader.parquet.internal;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.sluice.support.bytes.LittleEndian;
import io.sluice.support.parquet.Footer;

/** Bytes being consumed from the front. The array has {@link Pages#PADDING} bytes to spare after the end. */
final class PageBuffer {
    final byte[] data;
    final int end;
    int position;

    /** Whether it holds plain strings that are known to be UTF-8. */
    boolean isValidText;

    PageBuffer(byte[] data, int from, int end) {
        this.data = data;
        this.end = end;
        position = from;
    }

    int remaining() {
        return end - position;
    }

    /** Consumes bytes, and returns where they start. */
    @CanIgnoreReturnValue
    int take(long length) {
        if (length < 0 || length > end - position) {
            throw Footer.corrupt("a page ends before its values do");
        }
        int start = position;
        position += (int) length;
        return start;
    }

    int takeInt() {
        return LittleEndian.getInt(data, take(Integer.BYTES));
    }

    RleBitPackingHybridDecoder takeRuns(int length, int width) {
        int start = take(length);
        return new RleBitPackingHybridDecoder(data, start, start + length, width);
    }

    long takeVarint() {
        long value = 0;
        for (int shift = 0; shift < Long.SIZE; shift += 7) {
            byte next = data[take(1)];
            value |= (next & 0x7FL) << shift;
            if (next >= 0) {
                return value;
            }
        }
        throw Footer.corrupt("a number in a page is too long");
    }

    long takeZigzag() {
        long value = takeVarint();
        return (value >>> 1) ^ -(value & 1);
    }
}
