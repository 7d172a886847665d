package io.sluice.writer.rerun.internal.chunk;

import io.sluice.DataException;
import io.sluice.support.codec.Codec;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.zip.DataFormatException;

/** Rerun's one compression: a bare LZ4 block, whose size is stated beside it. */
public final class Lz4 {
    private static final long HIGHEST_RATIO = 255;

    private Lz4() {}

    public static byte[] compress(byte[] plain) {
        byte[] packed = new byte[Codec.mostCompressedBytes(plain.length)];
        try {
            return Arrays.copyOf(packed, Codec.LZ4_BLOCK.compress(plain, plain.length, packed, 0));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static byte[] decompress(byte[] packed, int size) {
        if (size > HIGHEST_RATIO * packed.length) {
            throw new DataException(
                    "a chunk of " + packed.length + " bytes claims to hold " + size + "; the file is corrupt");
        }
        try {
            return Codec.LZ4_BLOCK.decompress(packed, size);
        } catch (DataFormatException e) {
            throw new DataException("a chunk does not decompress (" + e.getMessage() + "); the file is corrupt", e);
        }
    }
}
