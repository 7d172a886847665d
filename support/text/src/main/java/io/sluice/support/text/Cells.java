package io.sluice.support.text;

import io.sluice.data.Bits;
import io.sluice.data.FlatBytesColumn;
import io.sluice.data.Type;
import io.sluice.support.bytes.ByteSink;
import io.sluice.support.bytes.LittleEndian;
import io.sluice.support.bytes.Words;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Where one column's values lie in a chunk, and of what sort each is. The arrays are open to the loops that fill and read them. */
public final class Cells {
    public static final byte ABSENT = 0;

    /** Text as it stands, which may be a number or anything else. */
    public static final byte BARE = 1;

    /** The text between quotes, as it stands. */
    public static final byte QUOTED = 2;

    /** The text between quotes, with escapes still in it. */
    public static final byte ESCAPED = 3;

    public static final byte OBJECT = 4;
    public static final byte ARRAY = 5;

    public byte[] sorts = new byte[0];
    public int[] starts = new int[0];
    public int[] ends = new int[0];

    /** Makes room for slots. New ones are absent. */
    public void reserve(int slots) {
        if (slots > sorts.length) {
            int capacity = Math.max(slots, Math.max(16, 2 * sorts.length));
            sorts = Arrays.copyOf(sorts, capacity);
            starts = Arrays.copyOf(starts, capacity);
            ends = Arrays.copyOf(ends, capacity);
        }
    }

    public void set(int slot, byte sort, int start, int end) {
        sorts[slot] = sort;
        starts[slot] = start;
        ends[slot] = end;
    }

    /** The slots that are not absent, or null if none is. */
    public @Nullable Bits validity(int size) {
        if (Words.indexOf(sorts, 0, size, ABSENT) < 0) {
            return null;
        }
        long[] words = new long[Bits.wordCount(size)];
        for (int at = 0; at < size; at += Long.BYTES) {
            long present = ~Words.allEqual(LittleEndian.getLongPadded(sorts, at), 0) >>> 7;
            words[at >>> 6] |= Words.gatherLowBits(present) << at;
        }
        return Bits.wrap(words, size);
    }

    /** Writes the text of a cell that cannot just be copied. */
    public interface Speller {
        void spell(int slot, ByteSink out);
    }

    /** The cells as strings. Those up to a sort are copied, and the rest are spelled. */
    public FlatBytesColumn toStrings(byte[] data, int size, byte lastCopiedSort, Speller speller) {
        long total = 0;
        for (int slot = 0; slot < size; slot++) {
            total += sorts[slot] == ABSENT ? 0 : ends[slot] - starts[slot];
        }
        ByteSink out = new ByteSink((int) total + 2 * Long.BYTES);
        int[] offsets = new int[size + 1];
        for (int slot = 0; slot < size; slot++) {
            if (sorts[slot] > lastCopiedSort) {
                speller.spell(slot, out);
            } else if (sorts[slot] != ABSENT) {
                copy(data, starts[slot], ends[slot] - starts[slot], out);
            }
            offsets[slot + 1] = out.size();
        }
        return new FlatBytesColumn(Type.STRING, size, validity(size), offsets, out.array());
    }

    /** Two words are quicker to move than a call is to make, and a chunk's padding makes them safe to read. */
    private static void copy(byte[] data, int from, int length, ByteSink out) {
        if (length > 2 * Long.BYTES) {
            out.put(data, from, length);
            return;
        }
        byte[] target = out.reserve(2 * Long.BYTES);
        LittleEndian.putLong(target, out.size(), LittleEndian.getLong(data, from));
        LittleEndian.putLong(target, out.size() + Long.BYTES, LittleEndian.getLong(data, from + Long.BYTES));
        out.resize(out.size() + length);
    }
}
