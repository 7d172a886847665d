package io.sluice.reader.parquet.internal;

import java.util.Arrays;

/**
 * Repetition levels, kept only for the entries that start a list. Every other entry goes on with its innermost list,
 * and so has the leaf's highest level. A long list thus costs no more than a short one.
 */
final class ListStarts {
    private int[] entries = new int[0];
    private int[] levels = new int[0];
    private int size;

    int size() {
        return size;
    }

    int entry(int start) {
        return entries[start];
    }

    int level(int start) {
        return levels[start];
    }

    void clear() {
        size = 0;
    }

    /** Entries must come in order. */
    void add(int entry, int level) {
        if (size == entries.length) {
            reserve(1);
        }
        entries[size] = entry;
        levels[size++] = level;
    }

    /** Adds starts [from, to) of others, with their entries moved by a distance. */
    void addAll(ListStarts others, int from, int to, int distance) {
        reserve(to - from);
        System.arraycopy(others.levels, from, levels, size, to - from);
        for (int start = from; start < to; start++) {
            entries[size++] = others.entries[start] + distance;
        }
    }

    private void reserve(int more) {
        if (size + more > entries.length) {
            int length = Math.max(size + more, 16 + entries.length + entries.length / 2);
            entries = Arrays.copyOf(entries, length);
            levels = Arrays.copyOf(levels, length);
        }
    }

    /** The first start at or after an entry, or {@link #size()}. */
    int firstFrom(int entry) {
        int found = Arrays.binarySearch(entries, 0, size, entry);
        return found < 0 ? -found - 1 : found;
    }

    /** Writes the level of each of so many entries. */
    void expand(int[] target, int count, int highest) {
        Arrays.fill(target, 0, count, highest);
        for (int start = 0; start < size; start++) {
            target[entries[start]] = levels[start];
        }
    }
}
