package io.sluice.support.text;

import io.sluice.support.bytes.LittleEndian;

/**
 * The values of the short cells that a column has had lately. Codes, counts and prices repeat, and a repeat says nothing
 * new about the column's type, so it needs no parsing.
 */
final class KnownNumbers {
    private static final int MOST_ENTRIES = 4096;
    private static final int LONGEST_TEXT = Long.BYTES - 1;
    private static final long MIXER = 0x9E3779B97F4A7C15L;

    private final byte[] data;
    private final Cells cells;
    private final int size;

    /** Each key, and then its value. No key is zero. */
    private final long[] table;

    private int misses;
    private boolean isGivenUp;

    KnownNumbers(byte[] data, Cells cells, int size) {
        this.data = data;
        this.cells = cells;
        this.size = size;
        table = new long[2 * Math.min(MOST_ENTRIES, Integer.highestOneBit(size / 2 + 1))];
    }

    /** Fills in the values from a slot on, and returns the first slot that may need parsing. */
    int fill(byte[] values, int from) {
        if (isGivenUp) {
            return from;
        }
        int unknown = fill(data, cells.sorts, cells.starts, cells.ends, table, values, from, size);
        misses++;
        isGivenUp = unknown > size / 8 && misses > unknown - unknown / 4;
        return unknown;
    }

    /** Static, since the compiler would load each field again after every store through a VarHandle. */
    private static int fill(
            byte[] data, byte[] sorts, int[] starts, int[] ends, long[] table, byte[] values, int from, int to) {
        for (int slot = from; slot < to; slot++) {
            if (sorts[slot] == Cells.ABSENT) {
                continue;
            }
            int length = ends[slot] - starts[slot];
            long key = keyOf(data, starts[slot], length, sorts[slot]);
            int place = placeOf(key, table);
            if (table[place] != key || length > LONGEST_TEXT) {
                return slot;
            }
            LittleEndian.putLong(values, Long.BYTES * slot, table[place + 1]);
        }
        return to;
    }

    void remember(int slot, long value) {
        int length = cells.ends[slot] - cells.starts[slot];
        if (!isGivenUp && length <= LONGEST_TEXT) {
            long key = keyOf(data, cells.starts[slot], length, cells.sorts[slot]);
            int place = placeOf(key, table);
            table[place] = key;
            table[place + 1] = value;
        }
    }

    /** The text in the highest bytes, and its sort and length in the lowest. */
    private static long keyOf(byte[] data, int start, int length, byte sort) {
        long text = LittleEndian.getLong(data, start) << (Byte.SIZE * (LONGEST_TEXT - length)) << Byte.SIZE;
        return text | (sort << 3 | length);
    }

    private static int placeOf(long key, long[] table) {
        return (int) (((key ^ key >>> 32) * MIXER) >>> 50) & (table.length - 2);
    }
}
