package io.sluice.internal.training;

import io.sluice.support.bytes.LittleEndian;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** A set of byte strings, in an open-addressed table over a few large arrays. Keys are compared in full. */
final class KeySet {
    private static final int PAGE_BITS = 18;
    private static final int ADDRESS_BITS = 40;
    private static final long ADDRESS_MASK = (1L << ADDRESS_BITS) - 1;
    private static final int HEADER_BYTES = Long.BYTES + Integer.BYTES;

    /** The table stays below the longest array, and an address within its bits. */
    private static final long MOST_BYTES = 4L << 30;

    private final long mostBytes;

    /** Each key is its hash, its length and its bytes. No key spans two pages. */
    private final List<byte[]> pages = new ArrayList<>();

    /** Some bits of a key's hash above its address plus one; 0 is a free slot. */
    private long[] slots = new long[16];

    private int size;
    private int pageUsed;
    private long pageBytes;

    KeySet(long mostBytes) {
        this.mostBytes = Math.min(MOST_BYTES, mostBytes);
    }

    /** A hash whose collisions nobody can foresee without the seed. */
    static long hash(long seed, byte[] bytes, int from, int length) {
        long hash = seed + length;
        int at = from;
        for (; at <= from + length - Long.BYTES; at += Long.BYTES) {
            hash = fold(hash ^ LittleEndian.getLong(bytes, at), seed | 1);
        }
        long tail = LittleEndian.getLongPadded(bytes, at) & ((1L << (Byte.SIZE * (from + length - at))) - 1);
        return RowNumbers.mix(hash ^ tail);
    }

    private static long fold(long first, long second) {
        return (first * second) ^ Math.multiplyHigh(first, second);
    }

    /** Whether it should take no more. It always takes one. Room for doubling the table is counted. */
    boolean isFull() {
        return size > 0 && pageBytes + 2L * Long.BYTES * slots.length > mostBytes;
    }

    boolean contains(long hash, byte[] bytes, int from, int length) {
        return slots[slotOf(hash, bytes, from, length)] != 0;
    }

    /** Returns whether the key is new. */
    boolean add(long hash, byte[] bytes, int from, int length) {
        int slot = slotOf(hash, bytes, from, length);
        if (slots[slot] != 0) {
            return false;
        }
        slots[slot] = tagOf(hash) | (store(hash, bytes, from, length) + 1);
        if (++size > slots.length / 2) {
            grow();
        }
        return true;
    }

    /** The leading bits choose a bucket and the last a slot, so those between tell most. */
    private static long tagOf(long hash) {
        return (hash << 14) & ~ADDRESS_MASK;
    }

    private int slotOf(long hash, byte[] bytes, int from, int length) {
        int mask = slots.length - 1;
        int slot = (int) hash & mask;
        for (long tag = tagOf(hash); slots[slot] != 0; slot = (slot + 1) & mask) {
            if ((slots[slot] & ~ADDRESS_MASK) == tag && isAt(slots[slot], bytes, from, length)) {
                break;
            }
        }
        return slot;
    }

    private byte[] pageOf(long entry) {
        return pages.get((int) (((entry & ADDRESS_MASK) - 1) >>> PAGE_BITS));
    }

    private static int offsetOf(long entry) {
        return (int) (entry - 1) & ((1 << PAGE_BITS) - 1);
    }

    private boolean isAt(long entry, byte[] bytes, int from, int length) {
        byte[] page = pageOf(entry);
        int start = offsetOf(entry) + HEADER_BYTES;
        return LittleEndian.getInt(page, start - Integer.BYTES) == length
                && Arrays.equals(page, start, start + length, bytes, from, from + length);
    }

    private long store(long hash, byte[] bytes, int from, int length) {
        if (pages.isEmpty() || pages.get(pages.size() - 1).length - pageUsed < HEADER_BYTES + length) {
            // Pages start small, since most buckets are.
            int pageSize = (int) Math.max(HEADER_BYTES + (long) length, Math.min(1 << PAGE_BITS, 256 + pageBytes));
            pages.add(new byte[pageSize]);
            pageBytes += pageSize;
            pageUsed = 0;
        }
        byte[] page = pages.get(pages.size() - 1);
        int at = pageUsed;
        LittleEndian.putLong(page, at, hash);
        LittleEndian.putInt(page, at + Long.BYTES, length);
        System.arraycopy(bytes, from, page, at + HEADER_BYTES, length);
        pageUsed += HEADER_BYTES + length;
        return (long) (pages.size() - 1) << PAGE_BITS | at;
    }

    private void grow() {
        long[] old = slots;
        slots = new long[2 * old.length];
        int mask = slots.length - 1;
        for (long entry : old) {
            if (entry != 0) {
                int slot = (int) LittleEndian.getLong(pageOf(entry), offsetOf(entry)) & mask;
                while (slots[slot] != 0) {
                    slot = (slot + 1) & mask;
                }
                slots[slot] = entry;
            }
        }
    }
}
