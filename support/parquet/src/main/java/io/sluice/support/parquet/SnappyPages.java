package io.sluice.support.parquet;

import java.io.IOException;
import org.xerial.snappy.Snappy;

/** Decompresses Snappy pages. */
public final class SnappyPages {
    private SnappyPages() {}

    /** Returns the page's own size, and writes nothing unless that is the size expected. */
    public static int decompress(byte[] source, int from, int length, byte[] target, int at, int expected)
            throws IOException {
        // The native code takes the length from the data, and does not look at the target's.
        int size = Snappy.uncompressedLength(source, from, length);
        if (size != expected) {
            return size;
        }
        // A page that hardly shrank is decoded as fast as it could be copied.
        if (size > CodecBuffers.LARGEST_PAGE || length >= size - size / 8) {
            return Snappy.uncompress(source, from, length, target, at);
        }
        try (CodecBuffers buffers = CodecBuffers.borrow(length, size)) {
            Snappy.uncompress(buffers.input().put(0, source, from, length), buffers.output());
            buffers.output().get(0, target, at, size);
            return size;
        }
    }
}
