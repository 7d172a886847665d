package io.sluice.reader.zarr.internal.codec;

import io.sluice.spi.Limits;
import java.io.Serializable;
import java.util.List;

/** One step of a chunk's encoding, which can be undone: a compressor, a checksum, or a filter of numcodecs. */
public interface ByteCodec extends Serializable {
    /** Stands for a size that metadata does not tell. */
    int UNKNOWN = -1;

    /** What so many bytes take once it has been applied, or {@link #UNKNOWN}. */
    default long encodedSize(long size) {
        return UNKNOWN;
    }

    /**
     * Undoes it, perhaps in place.
     *
     * @param size that of the result, or {@link #UNKNOWN}
     */
    byte[] undo(byte[] source, int size, Limits limits);

    /** What so many bytes take once the codecs have been applied, or {@link #UNKNOWN}. */
    static long encodedSize(List<ByteCodec> codecs, long size) {
        long encoded = size;
        for (ByteCodec codec : codecs) {
            encoded = encoded == UNKNOWN ? UNKNOWN : codec.encodedSize(encoded);
        }
        return encoded;
    }

    /** Undoes codecs, last first, and checks the size of each result that is known. */
    static byte[] decode(List<ByteCodec> codecs, byte[] stored, int size, Limits limits) {
        byte[] bytes = stored;
        for (int step = codecs.size() - 1; step >= 0; step--) {
            long before = encodedSize(codecs.subList(0, step), size);
            bytes = codecs.get(step)
                    .undo(bytes, before == UNKNOWN ? UNKNOWN : limits.checkCell(before, "a chunk"), limits);
        }
        Faults.expectSize(bytes.length, size);
        return bytes;
    }
}
