package io.sluice.reader.parquet.internal;

import java.nio.ByteBuffer;
import shaded.sluice.parquet.column.values.bitpacking.BytePacker;
import shaded.sluice.parquet.column.values.bitpacking.Packer;

/**
 * The deprecated BIT_PACKED levels, which run from the highest bit down. parquet-column turns them round.
 *
 * @see <a href="https://github.com/apache/parquet-format/blob/master/Encodings.md#BITPACKED">Bit-packed (Deprecated)</a>
 */
final class BitPackedLevels {
    private BitPackedLevels() {}

    static int bytesOf(int count, int width) {
        return Math.toIntExact(((long) count * width + 7) / Byte.SIZE);
    }

    static RleBitPackingHybridDecoder take(PageBuffer page, int count, int width) {
        int length = bytesOf(count, width);
        int start = page.take(length);
        BytePacker stored = Packer.BIG_ENDIAN.newBytePacker(width);
        BytePacker hybrid = Packer.LITTLE_ENDIAN.newBytePacker(width);
        byte[] packed = new byte[length + width + Pages.PADDING];
        System.arraycopy(page.data, start, packed, 0, length);
        int[] group = new int[Byte.SIZE];
        ByteBuffer source = ByteBuffer.wrap(packed);
        for (int at = 0; at < length; at += width) {
            stored.unpack8Values(source, at, group, 0);
            hybrid.pack8Values(group, 0, packed, at);
        }
        return RleBitPackingHybridDecoder.packed(packed, 0, length, width);
    }
}
