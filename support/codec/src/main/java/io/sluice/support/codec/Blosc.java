package io.sluice.support.codec;

import io.sluice.support.bytes.LittleEndian;
import java.util.zip.DataFormatException;

/**
 * The container of Blosc 1: a header, the offsets of blocks, and the blocks. A block is shuffled, perhaps cut into a
 * stream for each byte of the element, and compressed. The Java binding of c-blosc has no library for Linux on Arm.
 *
 * @see <a href="https://github.com/Blosc/c-blosc/blob/main/README_CHUNK_FORMAT.rst">Blosc Chunk Format</a>
 */
final class Blosc {
    private static final int HEADER_BYTES = 16;
    private static final int VERSION = 2;

    private static final int BYTE_SHUFFLE = 0x01;
    private static final int UNCOMPRESSED = 0x02;
    private static final int BIT_SHUFFLE = 0x04;
    private static final int ONE_STREAM = 0x10;
    private static final int COMPRESSOR_SHIFT = 5;

    private static final int BLOSCLZ = 0;
    private static final int LZ4 = 1;
    private static final int SNAPPY = 2;
    private static final int ZLIB = 3;
    private static final int ZSTD = 4;

    private static final int MOST_STREAMS = 16;
    private static final int SHORTEST_STREAM = 128;

    private final byte[] source;
    private final int start;
    private final int end;
    private final int flags;
    private final int width;
    private final int size;
    private final int blockBytes;

    Blosc(byte[] source, int from, int length) throws DataFormatException {
        if (length < HEADER_BYTES || LittleEndian.getInt(source, from + 12) != length) {
            throw new DataFormatException("its " + length + " bytes are not what its header states");
        }
        if (source[from] != VERSION) {
            throw new DataFormatException(
                    "its format version is " + source[from] + ", and only that of Blosc 1 is read");
        }
        this.source = source;
        start = from;
        end = from + length;
        flags = Byte.toUnsignedInt(source[from + 2]);
        width = Byte.toUnsignedInt(source[from + 3]);
        size = LittleEndian.getInt(source, from + 4);
        blockBytes = LittleEndian.getInt(source, from + 8);
    }

    long size() {
        return Integer.toUnsignedLong(size);
    }

    int decompress(byte[] target, int at, int room) throws DataFormatException {
        if (size() > room) {
            throw Codec.tooLong(room);
        }
        if (has(UNCOMPRESSED)) {
            check(end - start - HEADER_BYTES == size);
            System.arraycopy(source, start + HEADER_BYTES, target, at, size);
            return size;
        }
        check(width > 0 && blockBytes > 0);
        boolean isByteShuffled = has(BYTE_SHUFFLE) && width > 1;
        byte[] shuffled = new byte[isByteShuffled || has(BIT_SHUFFLE) ? Math.min(blockBytes, size) : 0];
        for (int block = 0; (long) block * blockBytes < size; block++) {
            int offset = at + block * blockBytes;
            int length = Math.min(blockBytes, size - block * blockBytes);
            if (isByteShuffled) {
                decodeBlock(block, shuffled, 0, length);
                ByteShuffle.undo(shuffled, length, width, target, offset);
            } else if (has(BIT_SHUFFLE) && length / width % Byte.SIZE == 0) {
                // Blosc leaves a block as it is unless its elements come in eights.
                decodeBlock(block, shuffled, 0, length);
                BitShuffle.undo(shuffled, length, width, target, offset);
            } else {
                decodeBlock(block, target, offset, length);
            }
        }
        return size;
    }

    private boolean has(int flag) {
        return (flags & flag) != 0;
    }

    private void decodeBlock(int block, byte[] target, int offset, int length) throws DataFormatException {
        boolean isCut =
                !has(ONE_STREAM) && length == blockBytes && width <= MOST_STREAMS && length / width >= SHORTEST_STREAM;
        int streams = isCut ? width : 1;
        int streamBytes = length / streams;
        check(streams * streamBytes == length && HEADER_BYTES + Integer.BYTES * (block + 1L) <= end - start);
        int at = start + LittleEndian.getInt(source, start + HEADER_BYTES + Integer.BYTES * block);
        for (int stream = 0; stream < streams; stream++) {
            check(at >= start);
            int stored = LittleEndian.getInt(source, at);
            at += Integer.BYTES;
            check(stored > 0 && stored <= end - at);
            decodeStream(at, stored, target, offset + stream * streamBytes, streamBytes);
            at += stored;
        }
    }

    private void decodeStream(int at, int stored, byte[] target, int offset, int length) throws DataFormatException {
        int compressor = flags >>> COMPRESSOR_SHIFT;
        if (stored == length) {
            System.arraycopy(source, at, target, offset, length);
        } else if (compressor == BLOSCLZ) {
            check(BloscLz.decompress(source, at, at + stored, target, offset, offset + length) == length);
        } else {
            Codec codec = switch (compressor) {
                case LZ4 -> Codec.LZ4_BLOCK;
                case SNAPPY -> Codec.SNAPPY;
                case ZLIB -> Codec.ZLIB;
                case ZSTD -> Codec.ZSTD;
                default -> throw new DataFormatException("its compressor, number " + compressor + ", is unknown");
            };
            codec.decompress(source, at, stored, target, offset, length);
        }
    }

    private static void check(boolean fits) throws DataFormatException {
        if (!fits) {
            throw new DataFormatException("its blocks do not fit its header");
        }
    }
}
