package io.sluice.reader.hdf5.internal.file;

import org.jspecify.annotations.Nullable;

/**
 * Finds chunks one at a time, reading only the part of the index that leads to each.
 *
 * @see <a href="https://support.hdfgroup.org/documentation/hdf5/latest/_f_m_t3.html#sec_fmt3_appendixc">Types of Indexes for Dataset Chunks</a>
 */
interface ChunkIndex {
    /** A stored chunk. The mask has a bit for each filter that it skipped. */
    record Entry(long address, long size, int skippedFilters) {}

    /** The chunk at a place of the grid, or null if it was never written. */
    @Nullable
    Entry find(long[] place);

    /** Parses an address, which a size and a mask follow if the dataset has filters. */
    static @Nullable Entry parse(Structure element, ChunkGrid grid) {
        long address = element.address();
        if (address == Structure.UNDEFINED) {
            return null;
        }
        return element.remaining() == 0
                ? new Entry(address, grid.chunkBytes(), 0)
                : new Entry(address, element.unsigned(element.remaining() - Integer.BYTES), (int) element.u32());
    }

    /** Whether a page of an array index was ever written. */
    static boolean hasPage(Structure bitmap, long page) {
        return (bitmap.skip(page / Byte.SIZE).u8() & (0x80 >> (page % Byte.SIZE))) != 0;
    }

    /** The index of a dataset that may grow along several axes. Each record ends in its chunk's place. */
    static ChunkIndex inTree(BTreeV2 tree, ChunkGrid grid) {
        int entrySize = tree.recordSize() - Long.BYTES * grid.rank();
        return place -> {
            Structure found = tree.find(entry -> compare(entry.skip(entrySize), place));
            return found == null ? null : parse(found.take(entrySize), grid);
        };
    }

    /** Orders stored coordinates against wanted ones. */
    static int compare(Structure stored, long[] wanted) {
        for (long coordinate : wanted) {
            int side = Long.compare(stored.unsigned(Long.BYTES), coordinate);
            if (side != 0) {
                return side;
            }
        }
        return 0;
    }
}
