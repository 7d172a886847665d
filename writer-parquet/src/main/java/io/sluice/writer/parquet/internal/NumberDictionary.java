package io.sluice.writer.parquet.internal;

import io.sluice.support.bytes.ByteSink;
import io.sluice.support.bytes.LittleEndian;
import java.util.Arrays;

/** The distinct bit patterns of one chunk of 4- or 8-byte numbers, in an open-addressed table. */
final class NumberDictionary {
    private static final int STRIDE = 1024;
    private static final long MIXER = 0x9E3779B97F4A7C15L;

    private final int width;
    private long[] entries = new long[0];

    /** An entry's index plus one, or 0 for a free slot. */
    private int[] slots = new int[0];

    private int size;

    NumberDictionary(int width) {
        this.width = width;
    }

    /** Rewrites a page of plain values as indexes, or leaves both page and entries as they were if that does not pay. */
    boolean replaceByIndexes(ByteSink page, int count, int mostEntries) {
        int sizeBefore = size;
        int[] indexes = new int[Math.min(count, DictionaryFallbackPolicy.TRIAL_VALUES)];
        boolean worthwhile = true;
        for (int from = 0; from < count && worthwhile; from += STRIDE) {
            int to = Math.min(count, from + STRIDE);
            makeRoom(to - from);
            indexes = to <= indexes.length ? indexes : Arrays.copyOf(indexes, count);
            lookUp(page.array(), from, to, indexes);
            worthwhile = size <= mostEntries
                    && !DictionaryFallbackPolicy.givesUp((long) size * width, to, size - sizeBefore);
        }
        if (!worthwhile
                || !DictionaryFallbackPolicy.pays((long) (size - sizeBefore) * width, size, count, page.size())) {
            size = sizeBefore;
            entries = Arrays.copyOf(entries, size);
            slots = new int[0];
            return false;
        }
        page.resize(0);
        RleBitPackingHybridEncoder.putIndexes(indexes, count, size, page);
        return true;
    }

    private void makeRoom(int more) {
        if (size + more <= entries.length) {
            return;
        }
        entries = Arrays.copyOf(entries, 2 * Integer.highestOneBit(size + more));
        slots = new int[4 * entries.length];
        for (int index = 0; index < size; index++) {
            slots[slotOf(entries[index], slots, entries)] = index + 1;
        }
    }

    private static int slotOf(long value, int[] slots, long[] entries) {
        int mask = slots.length - 1;
        int slot = (int) (((value ^ (value >>> 29)) * MIXER) >>> 40) & mask;
        while (slots[slot] != 0 && entries[slots[slot] - 1] != value) {
            slot = (slot + 1) & mask;
        }
        return slot;
    }

    private void lookUp(byte[] plain, int from, int to, int[] indexes) {
        int[] table = slots;
        long[] values = entries;
        for (int i = from; i < to; i++) {
            long value = width == Long.BYTES
                    ? LittleEndian.getLong(plain, i * Long.BYTES)
                    : LittleEndian.getInt(plain, i * Integer.BYTES);
            int slot = slotOf(value, table, values);
            if (table[slot] == 0) {
                values[size++] = value;
                table[slot] = size;
            }
            indexes[i] = table[slot] - 1;
        }
    }

    /** Hands over the entries, and forgets them. */
    ValueEncoder.Dictionary drain() {
        ByteSink bytes = new ByteSink(size * width);
        for (int index = 0; index < size; index++) {
            LittleEndian.put(bytes.array(), index * width, width, entries[index]);
        }
        bytes.resize(size * width);
        ValueEncoder.Dictionary dictionary = new ValueEncoder.Dictionary(bytes, size);
        size = 0;
        entries = new long[0];
        slots = new int[0];
        return dictionary;
    }
}
