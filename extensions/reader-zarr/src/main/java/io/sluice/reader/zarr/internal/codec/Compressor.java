package io.sluice.reader.zarr.internal.codec;

import io.sluice.spi.Limits;
import io.sluice.support.bytes.ByteSink;
import io.sluice.support.bytes.LittleEndian;
import io.sluice.support.codec.Codec;
import java.util.Locale;
import java.util.zip.DataFormatException;

/** A compressor that keeps what it needs in its own header. */
record Compressor(Codec codec) implements ByteCodec {
    @Override
    public byte[] undo(byte[] source, int size, Limits limits) {
        try {
            if (codec == Codec.LZ4_BLOCK) {
                return lz4(source, size, limits);
            }
            if (size != UNKNOWN) {
                return codec.decompress(source, size);
            }
            ByteSink all = new ByteSink(0);
            codec.decompressInto(all, source, 0, source.length, limits, "a chunk");
            return all.toArray();
        } catch (DataFormatException e) {
            throw Faults.undecodable(
                    codec == Codec.LZ4_BLOCK ? "lz4" : codec.name().toLowerCase(Locale.ROOT), e);
        }
    }

    /** numcodecs puts the size before a bare block. */
    private static byte[] lz4(byte[] source, int size, Limits limits) throws DataFormatException {
        if (source.length < Integer.BYTES) {
            throw new DataFormatException("it ends too soon");
        }
        int stated = LittleEndian.getInt(source, 0);
        Faults.expectSize(stated, size);
        byte[] target = new byte[limits.checkCell(stated, "a chunk")];
        Codec.LZ4_BLOCK.decompress(source, Integer.BYTES, source.length - Integer.BYTES, target, 0, stated);
        return target;
    }
}
