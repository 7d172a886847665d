package io.sluice.internal.datasets;

import com.google.common.math.LongMath;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Numbers the items of several owners in one run, as the units of several datasets. */
final class Numbering implements Serializable {
    private static final long serialVersionUID = 1;

    private final long[] firsts;

    Numbering(long[] counts) {
        firsts = new long[counts.length + 1];
        for (int owner = 0; owner < counts.length; owner++) {
            firsts[owner + 1] = LongMath.saturatedAdd(firsts[owner], counts[owner]);
        }
    }

    /** The number of an owner's first item. */
    long first(int owner) {
        return firsts[owner];
    }

    long total() {
        return firsts[firsts.length - 1];
    }

    int ownerOf(long item) {
        int found = Arrays.binarySearch(firsts, item);
        int owner = found >= 0 ? found : -found - 2;
        while (firsts[owner + 1] <= item) {
            owner++;
        }
        return owner;
    }

    /** Items [from, to) of one owner, by its own count. */
    record Slice(int owner, long from, long to) {}

    /** Items [from, to), parted by their owners. */
    List<Slice> slices(long from, long to) {
        List<Slice> slices = new ArrayList<>();
        long item = from;
        while (item < to) {
            int owner = ownerOf(item);
            long end = Math.min(to, firsts[owner + 1]);
            slices.add(new Slice(owner, item - firsts[owner], end - firsts[owner]));
            item = end;
        }
        return slices;
    }
}
