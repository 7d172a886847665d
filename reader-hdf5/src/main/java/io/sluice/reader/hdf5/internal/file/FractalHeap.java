package io.sluice.reader.hdf5.internal.file;

import com.google.common.math.LongMath;
import io.sluice.support.bytes.LittleEndian;
import java.math.RoundingMode;

/**
 * Where an object with many links or attributes keeps them: blocks in rows whose size doubles.
 *
 * @see <a href="https://support.hdfgroup.org/documentation/hdf5/latest/_f_m_t3.html#subsec_fmt3_infra_fractalheap">Fractal Heap</a>
 */
final class FractalHeap {
    private static final int MANAGED = 0;
    private static final int HUGE = 1;
    private static final int HAS_BLOCK_CHECKSUMS = 0x02;

    private final FileBytes file;
    private final int idLength;
    private final boolean hasBlockChecksums;
    private final long hugeTree;
    private final int width;
    private final long firstBlockSize;
    private final long largestBlockSize;
    private final int offsetSize;
    private final int lengthSize;
    private final long rootAddress;
    private final int rootRows;

    FractalHeap(FileBytes file, long address) {
        this.file = file;
        int offsets = file.addressBytes();
        int lengths = file.lengthBytes();
        if (file.at(address, 9).expect("FRHP").skip(3).u16() != 0) {
            throw Damage.unsupported("a compressed heap of links");
        }
        Structure header = file.checked(address, 22 + 12L * lengths + 3L * offsets);
        idLength = header.skip(5).u16();
        hasBlockChecksums = (header.skip(2).u8() & HAS_BLOCK_CHECKSUMS) != 0;
        long largestManaged = header.u32();
        hugeTree = header.skip(lengths).address();
        width = header.skip(9L * lengths + offsets).u16();
        firstBlockSize = header.length();
        largestBlockSize = header.length();
        offsetSize = (header.u16() + 7) / Byte.SIZE;
        lengthSize = Math.min((log2(largestBlockSize) + 7) / Byte.SIZE, BTreeV2.bytesFor(largestManaged));
        rootAddress = header.skip(2).address();
        rootRows = header.u16();
    }

    private static int log2(long value) {
        return LongMath.log2(value, RoundingMode.FLOOR);
    }

    Structure object(Structure id) {
        int first = id.u8();
        return switch (first >> 4) {
            case MANAGED -> managed(id.unsigned(offsetSize), id.unsigned(lengthSize));
            case HUGE -> huge(id);
            default -> id.take((first & 0x0F) + 1);
        };
    }

    private Structure managed(long offset, long length) {
        long address = rootAddress;
        long blockSize = firstBlockSize;
        long within = offset;
        int rows = rootRows;
        long firstRowSize = firstBlockSize * width;
        while (rows > 0) {
            int row = within < firstRowSize ? 0 : log2(within / firstRowSize) + 1;
            blockSize = firstBlockSize << Math.max(0, row - 1);
            within -= row == 0 ? 0 : blockSize * width;
            long entry = (long) row * width + within / blockSize;
            address = file.checked(address, prefixSize() + (long) rows * width * file.addressBytes())
                    .skip(prefixSize() + entry * file.addressBytes())
                    .address();
            within %= blockSize;
            rows = blockSize <= largestBlockSize ? 0 : log2(blockSize / firstRowSize) + 1;
        }
        return directBlock(address, blockSize).skip(within).take(length);
    }

    private int prefixSize() {
        return 5 + file.addressBytes() + offsetSize;
    }

    /** Its checksum lies inside it, and counts as zero. */
    private Structure directBlock(long address, long size) {
        return file.wrap(file.cached("heap block", address, size, () -> {
            byte[] block = file.read(address, size);
            file.wrap(block).expect("FHDB");
            if (hasBlockChecksums) {
                int checksum = LittleEndian.getInt(block, prefixSize());
                LittleEndian.putInt(block, prefixSize(), 0);
                FileBytes.verify(block, checksum, address);
            }
            return block;
        }));
    }

    private Structure huge(Structure id) {
        int placeSize = file.addressBytes() + file.lengthBytes();
        Structure place = id;
        if (idLength - 1 < placeSize) {
            long key = id.unsigned(Math.min(idLength - 1, Long.BYTES));
            place = new BTreeV2(file, hugeTree)
                    .find(entry -> Long.compare(entry.skip(placeSize).length(), key));
        }
        if (place == null) {
            throw Damage.of("a heap lacks one of its objects");
        }
        return file.at(place.address(), place.length());
    }
}
