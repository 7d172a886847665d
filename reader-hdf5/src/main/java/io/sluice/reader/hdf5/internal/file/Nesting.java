package io.sluice.reader.hdf5.internal.file;

import io.sluice.DataException;

/**
 * The virtual datasets that have led to a dataset, each a source of the one before.
 *
 * @param ways the product of their numbers of mappings, which bounds the work of a read
 */
record Nesting(int levels, long ways) {
    static final Nesting NONE = new Nesting(0, 1);

    /** In a broken file, one may be its own source. */
    private static final int MOST_LEVELS = 8;

    private static final long MOST_WAYS = 1 << 20;

    /** That of the sources of one more. */
    Nesting inside(int mappings) {
        if (levels > MOST_LEVELS) {
            throw Damage.of("virtual datasets lead in a circle");
        }
        if (levels > 0 && ways * mappings > MOST_WAYS) {
            throw new DataException("its virtual datasets are sources of each other in over " + MOST_WAYS
                    + " ways; copy their values into plain ones");
        }
        return new Nesting(levels + 1, ways * mappings);
    }
}
