package io.sluice.reader.hdf5.internal.file;

import io.sluice.spi.Workers;

/** Where a dataset's values lie. */
interface DataLayout {
    /** Fills a zeroed array with rows [from, to). */
    void read(long from, long to, byte[] target, Workers workers);

    default long chunkRows() {
        return 1;
    }

    /** Values that lie in the object's header. */
    static DataLayout compact(Structure values) {
        return (from, to, target, workers) -> values.fresh()
                .skip(from * (target.length / (to - from)))
                .buffer()
                .get(target);
    }
}
