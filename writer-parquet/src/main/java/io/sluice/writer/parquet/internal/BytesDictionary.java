package io.sluice.writer.parquet.internal;

import io.sluice.support.bytes.ByteSink;
import io.sluice.support.bytes.LittleEndian;
import java.util.Arrays;

/** The distinct strings of one chunk, kept as the plain page that they will be, under an open-addressed table. */
final class BytesDictionary {
    private static final long MIXER = 0x9E3779B97F4A7C15L;

    private final ByteSink plain = new ByteSink(0);

    /** Where each entry's length stands in the page; one more marks the end. */
    private int[] starts = new int[9];

    /** Each entry's hash. That of a value of up to seven bytes is the value itself, with its length. */
    private long[] hashes = new long[8];

    /** An entry's index plus one, or 0 for a free slot. */
    private int[] slots = new int[32];

    private int size;

    int size() {
        return size;
    }

    ByteSink plain() {
        return plain;
    }

    /** Where an entry's length and bytes start in {@link #plain()}. */
    int start(int index) {
        return starts[index];
    }

    /** Forgets the later entries. Nothing can be looked up afterwards. */
    void truncate(int newSize) {
        size = newSize;
        plain.resize(starts[newSize]);
    }

    /** The index of a value, which is added if it is new. */
    int indexOf(byte[] data, int from, int to) {
        long hash = hash(data, from, to);
        int mask = slots.length - 1;
        int slot = slotOf(hash, mask);
        for (int found = slots[slot]; found != 0; found = slots[slot]) {
            if (hashes[found - 1] == hash && (to - from < Long.BYTES || holds(found - 1, data, from, to))) {
                return found - 1;
            }
            slot = (slot + 1) & mask;
        }
        return add(slot, hash, data, from, to);
    }

    private static int slotOf(long hash, int mask) {
        return (int) (((hash ^ (hash >>> 29)) * MIXER) >>> 40) & mask;
    }

    private boolean holds(int index, byte[] data, int from, int to) {
        return Arrays.equals(plain.array(), starts[index] + Integer.BYTES, starts[index + 1], data, from, to);
    }

    /** Negative for long values, so that none is taken for a short one. */
    private static long hash(byte[] data, int from, int to) {
        int length = to - from;
        if (length < Long.BYTES) {
            return (LittleEndian.getLongPadded(data, from) & ((1L << (Byte.SIZE * length)) - 1))
                    | ((long) length << 56);
        }
        long hash = length;
        for (int at = from; at < to - Long.BYTES; at += Long.BYTES) {
            hash = Long.rotateLeft((hash ^ LittleEndian.getLong(data, at)) * MIXER, 31);
        }
        return ((hash ^ LittleEndian.getLong(data, to - Long.BYTES)) * MIXER) | Long.MIN_VALUE;
    }

    private int add(int slot, long hash, byte[] data, int from, int to) {
        plain.putInt(to - from);
        plain.put(data, from, to - from);
        hashes[size++] = hash;
        starts[size] = plain.size();
        slots[slot] = size;
        if (size == hashes.length) {
            grow();
        }
        return size - 1;
    }

    private void grow() {
        hashes = Arrays.copyOf(hashes, 2 * size);
        starts = Arrays.copyOf(starts, 2 * size + 1);
        slots = new int[8 * size];
        int mask = slots.length - 1;
        for (int index = 0; index < size; index++) {
            int slot = slotOf(hashes[index], mask);
            while (slots[slot] != 0) {
                slot = (slot + 1) & mask;
            }
            slots[slot] = index + 1;
        }
    }
}
