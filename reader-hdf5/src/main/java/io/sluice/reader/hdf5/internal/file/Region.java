package io.sluice.reader.hdf5.internal.file;

/** Some elements of a dataset, in order. An offset counts the dataset's elements in row-major order. */
interface Region {
    long count();

    /** The offset of the element with this place in the region. */
    long offsetOf(long index);

    /** How many elements, from this one on, follow each other in the dataset too. */
    long runAt(long index);

    /** The lengths of its axes if it is a grid, or else its count. */
    default long[] shape() {
        return new long[] {count()};
    }

    /** How many of its elements lie before an offset. They must be in the dataset's order, which points need not be. */
    default long countBefore(long offset) {
        long low = 0;
        long high = count();
        if (high == 0 || offsetOf(0) >= offset) {
            return 0;
        }
        if (offsetOf(high - 1) < offset) {
            return high;
        }
        while (low < high) {
            long middle = (low + high) >>> 1;
            if (offsetOf(middle) < offset) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }
}
