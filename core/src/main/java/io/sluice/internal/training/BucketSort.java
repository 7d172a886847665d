package io.sluice.internal.training;

import io.sluice.internal.data.PackedRows;
import io.sluice.internal.spill.Bucket;

/** Sorts a bucket in linear time. Its keys are evenly spread, so their next bits put each within a few places of its own. */
final class BucketSort implements Bucket.Visitor {
    private final long[] keys;
    private final byte[][] arrays;
    private final int[] starts;
    private final int[] lengths;
    private int count;

    private BucketSort(int records) {
        keys = new long[records];
        arrays = new byte[records][];
        starts = new int[records];
        lengths = new int[records];
    }

    /** Drains a bucket whose keys share some leading bits, and gives its records in the unsigned order of those. */
    static PackedRows sort(Bucket bucket, int sharedBits) {
        BucketSort records = new BucketSort(Math.toIntExact(bucket.count()));
        bucket.drain(records);
        return records.gather(records.order(sharedBits), Math.toIntExact(bucket.bytes()));
    }

    @Override
    public void visit(long key, byte[] bytes, int from, int length) {
        keys[count] = key;
        arrays[count] = bytes;
        starts[count] = from;
        lengths[count++] = length;
    }

    private int[] order(int sharedBits) {
        int shift = Long.numberOfLeadingZeros(count);
        int[] nextOfSlot = new int[(int) (-1L >>> shift) + 2];
        for (long key : keys) {
            nextOfSlot[(int) (key << sharedBits >>> shift) + 1]++;
        }
        for (int slot = 1; slot < nextOfSlot.length; slot++) {
            nextOfSlot[slot] += nextOfSlot[slot - 1];
        }
        int[] order = new int[count];
        for (int record = 0; record < count; record++) {
            order[nextOfSlot[(int) (keys[record] << sharedBits >>> shift)]++] = record;
        }
        for (int end = 1; end < count; end++) {
            int record = order[end];
            int at = end;
            // The keys share their sign, so a signed comparison will do.
            for (; at > 0 && keys[order[at - 1]] > keys[record]; at--) {
                order[at] = order[at - 1];
            }
            order[at] = record;
        }
        return order;
    }

    private PackedRows gather(int[] order, int size) {
        byte[] bytes = new byte[size];
        int[] offsets = new int[count + 1];
        for (int row = 0; row < count; row++) {
            int record = order[row];
            System.arraycopy(arrays[record], starts[record], bytes, offsets[row], lengths[record]);
            offsets[row + 1] = offsets[row] + lengths[record];
        }
        return new PackedRows(bytes, offsets, count);
    }
}
