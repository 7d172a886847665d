package io.sluice.reader.zarr.internal.codec;

import io.sluice.spi.Limits;
import io.sluice.support.bytes.ByteSink;
import io.sluice.support.bytes.LittleEndian;
import io.sluice.support.codec.Codec;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.zip.CRC32C;
import java.util.zip.DataFormatException;

/** A compressor or a checksum. Each keeps what it needs in its own header, so none has settings. */
public enum ByteCodec {
    BLOSC,
    CRC32C,
    GZIP,
    LZ4,
    ZLIB,
    ZSTD;

    /** Stands for a size that metadata does not tell. */
    public static final int UNKNOWN = -1;

    /** The codec with a name of version 3 or an id of version 2. */
    public static ByteCodec named(String name) {
        for (ByteCodec codec : values()) {
            String id = codec.name().toLowerCase(Locale.ROOT);
            if (name.equals(id) || name.equals("numcodecs." + id)) {
                return codec;
            }
        }
        throw Faults.unsupported("codec", name);
    }

    /** What so many bytes take once the codecs have been applied, or {@link #UNKNOWN}. */
    public static long encodedSize(List<ByteCodec> codecs, long size) {
        boolean isKnown = size != UNKNOWN && codecs.stream().allMatch(codec -> codec == CRC32C);
        return isKnown ? size + (long) Integer.BYTES * codecs.size() : UNKNOWN;
    }

    /** Undoes codecs, last first, and checks the size of the result if it is known. */
    public static byte[] decode(List<ByteCodec> codecs, byte[] stored, int size, Limits limits) {
        byte[] bytes = stored;
        for (int step = codecs.size() - 1; step >= 0; step--) {
            bytes = codecs.get(step).undo(bytes, (int) encodedSize(codecs.subList(0, step), size), limits);
        }
        Faults.expectSize(bytes.length, size);
        return bytes;
    }

    private byte[] undo(byte[] source, int size, Limits limits) {
        try {
            return switch (this) {
                case BLOSC -> decompress(Codec.BLOSC, source, size, limits);
                case CRC32C -> withoutChecksum(source);
                case GZIP -> decompress(Codec.GZIP, source, size, limits);
                case LZ4 -> lz4(source, size, limits);
                case ZLIB -> decompress(Codec.ZLIB, source, size, limits);
                case ZSTD -> decompress(Codec.ZSTD, source, size, limits);
            };
        } catch (DataFormatException e) {
            throw Faults.undecodable(name().toLowerCase(Locale.ROOT), e);
        }
    }

    private static byte[] withoutChecksum(byte[] source) {
        int length = source.length - Integer.BYTES;
        if (length < 0 || checksum(source, length) != LittleEndian.getInt(source, length)) {
            throw Faults.corrupt("it fails its CRC-32C");
        }
        return Arrays.copyOf(source, length);
    }

    private static int checksum(byte[] source, int length) {
        CRC32C crc = new CRC32C();
        crc.update(source, 0, length);
        return (int) crc.getValue();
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

    private static byte[] decompress(Codec codec, byte[] source, int size, Limits limits) throws DataFormatException {
        if (size != UNKNOWN) {
            return codec.decompress(source, size);
        }
        ByteSink all = new ByteSink(0);
        codec.decompressInto(all, source, 0, source.length, limits, "a chunk");
        return all.toArray();
    }
}
