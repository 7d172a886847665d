package io.sluice.reader.hdf5.internal.file;

import com.google.common.math.LongMath;
import java.math.RoundingMode;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Indexes the chunks of a dataset with one unlimited axis. After a few entries in its index block come secondary
 * blocks, each with twice the entries of the last: in turn, its data blocks are twice as long or twice as many.
 *
 * @see <a href="https://support.hdfgroup.org/documentation/hdf5/latest/_f_m_t3.html#subsec_fmt3_appendixc_extarr">Extensible Array Index</a>
 */
final class ExtensibleArray implements ChunkIndex {
    private final FileBytes file;
    private final ChunkGrid grid;
    private final int unlimitedAxis;
    private final int entrySize;
    private final int indexEntries;
    private final int smallestBlock;
    private final long pageEntries;
    private final int indexPrefix;
    private final int blockPrefix;
    /** The first secondary blocks are not stored: the index block lists their data blocks. */
    private final int inlineSecondaries;

    private final int inlineDataBlocks;
    private final @Nullable Structure indexBlock;

    ExtensibleArray(FileBytes file, long address, ChunkGrid grid) {
        this.file = file;
        this.grid = grid;
        unlimitedAxis = grid.unlimitedAxis();
        Structure header = file.checked(address, 12 + 6L * file.lengthBytes() + file.addressBytes());
        entrySize = header.expect("EAHD").skip(2).u8();
        int ordinalBits = header.u8();
        indexEntries = header.u8();
        smallestBlock = header.u8();
        int fewestBlocks = header.u8();
        pageEntries = 1L << header.u8();
        indexPrefix = 6 + file.addressBytes();
        blockPrefix = indexPrefix + (ordinalBits + 7) / Byte.SIZE;
        inlineSecondaries = 2 * Integer.numberOfTrailingZeros(fewestBlocks);
        inlineDataBlocks = 2 * (fewestBlocks - 1);

        long indexAddress = header.skip(6L * file.lengthBytes()).address();
        int secondaries = 1 + ordinalBits - Integer.numberOfTrailingZeros(smallestBlock);
        long indexSize = indexPrefix
                + (long) indexEntries * entrySize
                + addresses(inlineDataBlocks + secondaries - inlineSecondaries);
        indexBlock = indexAddress == Structure.UNDEFINED ? null : file.checked(indexAddress, indexSize);
    }

    private long addresses(long count) {
        return count * file.addressBytes();
    }

    @Override
    public @Nullable Entry find(long[] place) {
        if (indexBlock == null) {
            return null;
        }
        long ordinal = grid.ordinal(place, unlimitedAxis);
        Structure entries = indexBlock.fresh().skip(indexPrefix);
        Structure entry = ordinal < indexEntries
                ? entries.skip(ordinal * entrySize)
                : inSecondaries(entries.skip((long) indexEntries * entrySize), ordinal - indexEntries);
        return entry == null ? null : ChunkIndex.parse(entry.take(entrySize), grid);
    }

    private @Nullable Structure inSecondaries(Structure blockAddresses, long ordinal) {
        int secondary = LongMath.log2(ordinal / smallestBlock + 1, RoundingMode.FLOOR);
        long inSecondary = ordinal - smallestBlock * ((1L << secondary) - 1);
        long blockEntries = (long) smallestBlock << ((secondary + 1) / 2);
        long block = inSecondary / blockEntries;
        long inBlock = inSecondary % blockEntries;
        if (secondary < inlineSecondaries) {
            long blocksBefore = IntStream.range(0, secondary)
                    .mapToLong(ExtensibleArray::blocksIn)
                    .sum();
            return inBlock(blockAddresses.skip(addresses(blocksBefore + block)).address(), blockEntries, inBlock);
        }
        long secondaryAddress = blockAddresses
                .skip(addresses(inlineDataBlocks + secondary - inlineSecondaries))
                .address();
        if (secondaryAddress == Structure.UNDEFINED) {
            return null;
        }
        long pages = blockEntries > pageEntries ? blockEntries / pageEntries : 0;
        long bitmapSize = blocksIn(secondary) * ((pages + 7) / Byte.SIZE);
        Structure listing = file.checked(secondaryAddress, blockPrefix + bitmapSize + addresses(blocksIn(secondary)));
        Structure bitmap = listing.skip(blockPrefix).take(bitmapSize);
        if (pages > 0 && !ChunkIndex.hasPage(bitmap, block * pages + inBlock / pageEntries)) {
            return null;
        }
        return inBlock(listing.skip(addresses(block)).address(), blockEntries, inBlock);
    }

    private static long blocksIn(int secondary) {
        return 1L << (secondary / 2);
    }

    private @Nullable Structure inBlock(long address, long blockEntries, long index) {
        if (address == Structure.UNDEFINED) {
            return null;
        }
        if (blockEntries <= pageEntries) {
            return file.checked(address, blockPrefix + blockEntries * entrySize).skip(blockPrefix + index * entrySize);
        }
        long page = index / pageEntries;
        long pageSize = pageEntries * entrySize;
        return file.checked(address + blockPrefix + page * pageSize + (page + 1) * Structure.CHECKSUM_BYTES, pageSize)
                .skip(index % pageEntries * entrySize);
    }
}
