package io.sluice.reader.hdf5.internal.file;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The version 1 B-tree that indexes chunks unless a file asks for a newer format. Keys count elements.
 *
 * @see <a href="https://support.hdfgroup.org/documentation/hdf5/latest/_f_m_t3.html#subsubsec_fmt3_infra_btrees_v1">Version 1 B-trees</a>
 */
final class ChunkBTreeV1 implements ChunkIndex {
    private static final int SIZE_AND_MASK = 8;

    private final FileBytes file;
    private final long root;
    private final ChunkGrid grid;
    private final int keySize;
    private final int entrySize;

    ChunkBTreeV1(FileBytes file, long root, ChunkGrid grid) {
        this.file = file;
        this.root = root;
        this.grid = grid;
        keySize = SIZE_AND_MASK + Long.BYTES * (grid.rank() + 1);
        entrySize = keySize + file.addressBytes();
    }

    @Override
    public @Nullable Entry find(long[] place) {
        long[] corner = new long[place.length];
        Arrays.setAll(corner, axis -> place[axis] * grid.chunkLength(axis));
        int prefixSize = 8 + 2 * file.addressBytes();
        long address = root;
        int levelAbove = Integer.MAX_VALUE;
        while (true) {
            Structure prefix = file.at(address, prefixSize).expect("TREE").skip(1);
            int level = prefix.u8();
            if (level >= levelAbove) {
                throw Damage.of("the index of its chunks runs in a circle");
            }
            Structure entry = lastUpTo(corner, file.at(address + prefixSize, (long) prefix.u16() * entrySize));
            if (entry == null) {
                return null;
            }
            address = entry.fresh().skip(keySize).address();
            if (level == 0) {
                Entry chunk = new Entry(address, entry.u32(), (int) entry.u32());
                return ChunkIndex.compare(entry, corner) == 0 ? chunk : null;
            }
            levelAbove = level;
        }
    }

    private @Nullable Structure lastUpTo(long[] corner, Structure entries) {
        int low = 0;
        int high = entries.remaining() / entrySize;
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (ChunkIndex.compare(entries.fresh().skip((long) middle * entrySize + SIZE_AND_MASK), corner) <= 0) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low == 0 ? null : entries.skip((low - 1L) * entrySize).take(entrySize);
    }
}
