package io.sluice.webdataset.internal;

import com.google.common.hash.Hashing;

/** The keys of one shard so far, with the columns that each had. It keeps fingerprints, since there may be millions. */
final class SeenKeys {
    /** Pairs of a fingerprint and a bit for each column, the 65th sharing the first one's. A free slot has no bit. */
    private long[] slots = new long[64];

    private int size;

    /**
     * Notes a sample. Returns whether its key was seen with only other columns, as the scattered members of one sample
     * are. A key that repeats a column is another sample's.
     */
    boolean addIsScattered(String key, long columns) {
        long fingerprint =
                Hashing.farmHashFingerprint64().hashUnencodedChars(key).asLong();
        int slot = slotOf(fingerprint);
        long before = slots[slot + 1];
        slots[slot] = fingerprint;
        slots[slot + 1] |= columns;
        if (before == 0 && 3L * ++size > slots.length) {
            grow();
        }
        return before != 0 && (before & columns) == 0;
    }

    private int slotOf(long fingerprint) {
        int slot = (int) fingerprint & (slots.length - 2);
        while (slots[slot + 1] != 0 && slots[slot] != fingerprint) {
            slot = (slot + 2) & (slots.length - 2);
        }
        return slot;
    }

    private void grow() {
        long[] old = slots;
        slots = new long[2 * old.length];
        for (int at = 0; at < old.length; at += 2) {
            if (old[at + 1] != 0) {
                System.arraycopy(old, at, slots, slotOf(old[at]), 2);
            }
        }
    }
}
