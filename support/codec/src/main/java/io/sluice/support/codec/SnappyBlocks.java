package io.sluice.support.codec;

import java.io.IOException;
import java.util.zip.DataFormatException;
import org.xerial.snappy.Snappy;

/** Bare Snappy blocks, from snappy-java. */
final class SnappyBlocks {
    private SnappyBlocks() {}

    static int decompress(byte[] source, int from, int length, byte[] target, int at, int room)
            throws IOException, DataFormatException {
        // The native code takes the length from the data, and does not look at the target's.
        int size = Snappy.uncompressedLength(source, from, length);
        if (size < 0 || size > room) {
            throw Codec.tooLong(room);
        }
        // A block that hardly shrank is decoded as fast as it could be copied.
        if (!CodecBuffers.fits(size) || length >= size - size / 8) {
            return Snappy.uncompress(source, from, length, target, at);
        }
        try (CodecBuffers buffers = CodecBuffers.borrow(length, size)) {
            Snappy.uncompress(buffers.input().put(0, source, from, length), buffers.output());
            buffers.output().get(0, target, at, size);
            return size;
        }
    }

    static int compress(byte[] source, int length, byte[] target) throws IOException {
        return Snappy.compress(source, 0, length, target, 0);
    }
}
