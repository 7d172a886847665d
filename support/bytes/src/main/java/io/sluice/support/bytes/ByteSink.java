package io.sluice.support.bytes;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;

/** A growing byte array whose contents are open to bulk writers. Not thread-safe. */
public final class ByteSink {
    /** The longest array that every JVM allocates. */
    public static final int MAX_SIZE = Integer.MAX_VALUE - 16;

    /** Larger arrays grow by a quarter, since a writer holds one for each column. */
    /** A little over a page of Parquet, which is what many sinks grow to. */
    private static final int DOUBLES_UP_TO = 9 << 17;

    private byte[] bytes;
    private int size;

    public ByteSink(int capacity) {
        bytes = new byte[capacity];
    }

    /** The backing array, valid until the next write. */
    public byte[] array() {
        return bytes;
    }

    public int size() {
        return size;
    }

    /** Sets the size, after a bulk write into {@link #array()} or to forget the tail. */
    public void resize(int newSize) {
        size = newSize;
    }

    /** Makes room for more bytes, and returns the backing array. */
    public byte[] reserve(long more) {
        if (more > bytes.length - size) {
            grow(more);
        }
        return bytes;
    }

    private void grow(long more) {
        long needed = size + more;
        if (needed > MAX_SIZE) {
            throw new OutOfMemoryError("one block needs a buffer of over 2 GiB");
        }
        long ample = Math.max(Math.min(2L * bytes.length, DOUBLES_UP_TO), bytes.length + bytes.length / 4L);
        bytes = Arrays.copyOf(bytes, (int) Math.min(MAX_SIZE, Math.max(needed, ample)));
    }

    public void put(int oneByte) {
        reserve(1)[size++] = (byte) oneByte;
    }

    public void put(byte[] source) {
        put(source, 0, source.length);
    }

    public void put(byte[] source, int from, int length) {
        System.arraycopy(source, from, reserve(length), size, length);
        size += length;
    }

    public void putInt(int value) {
        LittleEndian.putInt(reserve(Integer.BYTES), size, value);
        size += Integer.BYTES;
    }

    public void putLong(long value) {
        LittleEndian.putLong(reserve(Long.BYTES), size, value);
        size += Long.BYTES;
    }

    public void putZeros(int count) {
        Arrays.fill(reserve(count), size, size + count, (byte) 0);
        size += count;
    }

    public void putAscii(String text) {
        byte[] target = reserve(text.length());
        for (int i = 0; i < text.length(); i++) {
            target[size++] = (byte) text.charAt(i);
        }
    }

    public byte[] toArray() {
        return Arrays.copyOf(bytes, size);
    }

    /** The contents as UTF-8 text. */
    @Override
    public String toString() {
        return new String(bytes, 0, size, UTF_8);
    }
}
