package io.sluice.support.array;

import io.sluice.support.bytes.LittleEndian;

/** Rearranges the bytes of elements of one width. */
public final class ElementBytes {
    private ElementBytes() {}

    /** Repeats a fill value through a zeroed array. An empty one stands for zero. */
    public static void fill(byte[] target, byte[] value) {
        System.arraycopy(value, 0, target, 0, value.length);
        int done = value.length;
        while (done > 0 && done < target.length) {
            int more = Math.min(done, target.length - done);
            System.arraycopy(target, 0, target, done, more);
            done += more;
        }
    }

    /** Reverses the byte order of values of 1, 2, 4 or 8 bytes. */
    public static void swap(byte[] values, int size, int count) {
        for (int at = 0; at < count * size; at += size) {
            long reversed = Long.reverseBytes(LittleEndian.getLongPadded(values, at));
            LittleEndian.put(values, at, size, reversed >>> (Long.SIZE - Byte.SIZE * size));
        }
    }
}
