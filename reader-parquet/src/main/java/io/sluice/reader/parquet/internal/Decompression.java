package io.sluice.reader.parquet.internal;

import io.sluice.DataException;
import io.sluice.support.codec.Codec;
import io.sluice.support.parquet.Footer;
import java.io.IOException;
import java.io.InputStream;
import java.util.function.Supplier;
import java.util.zip.DataFormatException;
import shaded.sluice.parquet.format.CompressionCodec;

/**
 * Undoes each of Parquet's codecs.
 *
 * @see <a href="https://github.com/apache/parquet-format/blob/master/Compression.md">Compression</a>
 */
final class Decompression {
    private Decompression() {}

    private static Codec codecOf(CompressionCodec stated) {
        return switch (stated) {
            case ZSTD -> Codec.ZSTD;
            case SNAPPY -> Codec.SNAPPY;
            case GZIP -> Codec.GZIP;
            case BROTLI -> Codec.BROTLI;
            case LZ4_RAW -> Codec.LZ4_BLOCK;
            case LZ4 -> Codec.LZ4_HADOOP;
            case LZO, UNCOMPRESSED ->
                throw new DataException(
                        "its codec, " + stated + ", is not supported; write the file again with zstd or Snappy");
        };
    }

    /** Decompresses a source that must have exactly so many bytes. */
    static void run(CompressionCodec codec, PageBuffer source, byte[] target, int at, int size) {
        try {
            if (codecOf(codec).decompressUpTo(source.data, source.position, source.remaining(), target, at, size)
                    != size) {
                throw wrongSize(codec, size);
            }
        } catch (DataFormatException e) {
            throw failed(codec, e);
        }
    }

    static DataException failed(CompressionCodec codec, Exception cause) {
        return new DataException(
                "a " + codec + " page does not decompress; the file is corrupt, so fetch or write it again", cause);
    }

    static DataException wrongSize(CompressionCodec codec, int claimed) {
        return Footer.corrupt("a " + codec + " page does not have the " + claimed + " bytes that it claims");
    }

    static boolean streams(CompressionCodec codec) {
        return codec == CompressionCodec.UNCOMPRESSED || codecOf(codec).streams();
    }

    /** Decompresses as it is read, for a codec that {@link #streams}. */
    static InputStream stream(CompressionCodec codec, Supplier<InputStream> stored, int size) {
        try {
            return codec == CompressionCodec.UNCOMPRESSED
                    ? stored.get()
                    : codecOf(codec).decompressing(stored, size);
        } catch (IOException e) {
            throw failed(codec, e);
        }
    }
}
