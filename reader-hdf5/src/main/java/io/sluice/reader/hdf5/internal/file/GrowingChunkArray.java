package io.sluice.reader.hdf5.internal.file;

import com.google.common.math.LongMath;
import java.math.RoundingMode;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The "extensible array" that indexes the chunks of a dataset with one unlimited axis. After a few entries in its root
 * come tiers, each with twice the entries of the last: in turn, its blocks are twice as long or twice as many.
 */
final class GrowingChunkArray implements ChunkIndex {
    private final FileBytes file;
    private final ChunkGrid grid;
    private final int unlimitedAxis;
    private final int entrySize;
    private final int rootEntries;
    private final int smallestBlock;
    private final long pageEntries;
    private final int rootPrefix;
    private final int blockPrefix;
    /** The first tiers have their blocks listed in the root. */
    private final int rootTiers;

    private final int rootBlocks;
    private final @Nullable Structure root;

    GrowingChunkArray(FileBytes file, long address, ChunkGrid grid) {
        this.file = file;
        this.grid = grid;
        unlimitedAxis = grid.unlimitedAxis();
        Structure header = file.checked(address, 12 + 6L * file.lengthBytes() + file.addressBytes());
        entrySize = header.expect("EAHD").skip(2).u8();
        int ordinalBits = header.u8();
        rootEntries = header.u8();
        smallestBlock = header.u8();
        int fewestBlocks = header.u8();
        pageEntries = 1L << header.u8();
        rootPrefix = 6 + file.addressBytes();
        blockPrefix = rootPrefix + (ordinalBits + 7) / Byte.SIZE;
        rootTiers = 2 * Integer.numberOfTrailingZeros(fewestBlocks);
        rootBlocks = 2 * (fewestBlocks - 1);

        long rootAddress = header.skip(6L * file.lengthBytes()).address();
        int tiers = 1 + ordinalBits - Integer.numberOfTrailingZeros(smallestBlock);
        long rootSize = rootPrefix + (long) rootEntries * entrySize + addresses(rootBlocks + tiers - rootTiers);
        root = rootAddress == Structure.UNDEFINED ? null : file.checked(rootAddress, rootSize);
    }

    private long addresses(long count) {
        return count * file.addressBytes();
    }

    @Override
    public @Nullable Entry find(long[] place) {
        if (root == null) {
            return null;
        }
        long ordinal = grid.ordinal(place, unlimitedAxis);
        Structure entries = root.fresh().skip(rootPrefix);
        Structure entry = ordinal < rootEntries
                ? entries.skip(ordinal * entrySize)
                : inTiers(entries.skip((long) rootEntries * entrySize), ordinal - rootEntries);
        return entry == null ? null : ChunkIndex.parse(entry.take(entrySize), grid);
    }

    private @Nullable Structure inTiers(Structure rootAddresses, long ordinal) {
        int tier = LongMath.log2(ordinal / smallestBlock + 1, RoundingMode.FLOOR);
        long inTier = ordinal - smallestBlock * ((1L << tier) - 1);
        long blockEntries = (long) smallestBlock << ((tier + 1) / 2);
        long block = inTier / blockEntries;
        long inBlock = inTier % blockEntries;
        if (tier < rootTiers) {
            long blocksBefore = IntStream.range(0, tier)
                    .mapToLong(GrowingChunkArray::blocksIn)
                    .sum();
            return inBlock(rootAddresses.skip(addresses(blocksBefore + block)).address(), blockEntries, inBlock);
        }
        long tierAddress =
                rootAddresses.skip(addresses(rootBlocks + tier - rootTiers)).address();
        if (tierAddress == Structure.UNDEFINED) {
            return null;
        }
        long pages = blockEntries > pageEntries ? blockEntries / pageEntries : 0;
        long bitmapSize = blocksIn(tier) * ((pages + 7) / Byte.SIZE);
        Structure listing = file.checked(tierAddress, blockPrefix + bitmapSize + addresses(blocksIn(tier)));
        Structure bitmap = listing.skip(blockPrefix).take(bitmapSize);
        if (pages > 0 && !ChunkIndex.hasPage(bitmap, block * pages + inBlock / pageEntries)) {
            return null;
        }
        return inBlock(listing.skip(addresses(block)).address(), blockEntries, inBlock);
    }

    private static long blocksIn(int tier) {
        return 1L << (tier / 2);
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
