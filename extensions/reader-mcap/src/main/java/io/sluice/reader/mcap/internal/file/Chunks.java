package io.sluice.reader.mcap.internal.file;

import io.sluice.DataException;
import io.sluice.spi.Limits;
import io.sluice.spi.Messages;
import io.sluice.support.codec.Codec;
import java.util.zip.CRC32;
import java.util.zip.DataFormatException;

/**
 * Opens chunks.
 *
 * <p>See <a href="https://mcap.dev/spec#chunk-op0x06">MCAP, Chunk</a>.
 */
final class Chunks {
    private Chunks() {}

    /** The records in a chunk, decompressed and checked. */
    static Body recordsOf(Body chunk, Limits limits) {
        chunk.skip(2 * Long.BYTES);
        int size = limits.checkCell(chunk.u64(), "a chunk");
        long crc = chunk.u32();
        String compression = chunk.text();
        byte[] stored = chunk.bytes(chunk.u64());
        byte[] records = switch (compression) {
            case "" -> stored;
            case "zstd" -> decompress(Codec.ZSTD, stored, size);
            case "lz4" -> decompress(Codec.LZ4_FRAME, stored, size);
            default ->
                throw new DataException("the compression " + Messages.quote(compression)
                        + " is not supported; rewrite the file with zstd or lz4");
        };
        if (records.length != size) {
            throw Body.corrupt("a chunk does not hold the " + size + " bytes that it states");
        }
        CRC32 actual = new CRC32();
        actual.update(records, 0, crc == 0 ? 0 : size);
        if (actual.getValue() != crc) {
            throw Body.corrupt("a chunk fails its CRC");
        }
        return new Body(records);
    }

    private static byte[] decompress(Codec codec, byte[] stored, int size) {
        try {
            return codec.decompress(stored, size);
        } catch (DataFormatException e) {
            throw Body.corrupt("a chunk does not decompress (" + e.getMessage() + ")");
        }
    }
}
