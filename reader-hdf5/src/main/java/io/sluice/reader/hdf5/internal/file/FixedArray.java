package io.sluice.reader.hdf5.internal.file;

import com.google.common.math.LongMath;
import java.math.RoundingMode;
import org.jspecify.annotations.Nullable;

/**
 * Indexes the chunks of a dataset with a greatest size.
 *
 * @see <a href="https://support.hdfgroup.org/documentation/hdf5/latest/_f_m_t3.html#subsec_fmt3_appendixc_fixedarr">Fixed Array Index</a>
 */
final class FixedArray implements ChunkIndex {
    private final FileBytes file;
    private final ChunkGrid grid;
    private final int entrySize;
    private final long pageEntries;
    private final long entries;
    private final long block;

    FixedArray(FileBytes file, long address, ChunkGrid grid) {
        this.file = file;
        this.grid = grid;
        Structure header = file.checked(address, 8 + file.lengthBytes() + file.addressBytes());
        entrySize = header.expect("FAHD").skip(2).u8();
        pageEntries = 1L << header.u8();
        entries = header.length();
        block = header.address();
    }

    @Override
    public @Nullable Entry find(long[] place) {
        long ordinal = grid.ordinal(place, 0);
        Structure page = block == Structure.UNDEFINED ? null : page(ordinal / pageEntries);
        return page == null
                ? null
                : ChunkIndex.parse(page.skip(ordinal % pageEntries * entrySize).take(entrySize), grid);
    }

    private @Nullable Structure page(long page) {
        int prefixSize = 6 + file.addressBytes();
        if (entries <= pageEntries) {
            return file.checked(block, prefixSize + entries * entrySize).skip(prefixSize);
        }
        long headSize = prefixSize + LongMath.divide(entries, pageEntries * Byte.SIZE, RoundingMode.UP);
        if (!ChunkIndex.hasPage(file.checked(block, headSize).skip(prefixSize), page)) {
            return null;
        }
        long address = block + headSize + page * pageEntries * entrySize + (page + 1) * Structure.CHECKSUM_BYTES;
        return file.checked(address, Math.min(pageEntries, entries - page * pageEntries) * entrySize);
    }
}
