package io.sluice.reader.parquet.internal;

import io.sluice.DataException;
import io.sluice.support.parquet.Footer;
import io.sluice.support.parquet.SnappyPages;
import io.sluice.support.parquet.ZstdPages;
import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.function.Supplier;
import java.util.zip.GZIPInputStream;
import net.jpountz.lz4.LZ4Exception;
import net.jpountz.lz4.LZ4Factory;
import net.jpountz.lz4.LZ4SafeDecompressor;
import org.apache.parquet.format.CompressionCodec;
import org.brotli.dec.BrotliInputStream;

/**
 * Undoes each of Parquet's codecs.
 *
 * @see <a href="https://github.com/apache/parquet-format/blob/master/Compression.md">Compression</a>
 */
final class Decompression {
    private static final int HADOOP_HEADER = 8;

    private Decompression() {}

    /** Decompresses a source that must fill its target exactly. */
    static void run(CompressionCodec codec, PageBuffer source, PageBuffer target) {
        int size;
        try {
            size = switch (codec) {
                case ZSTD ->
                    ZstdPages.decompress(
                            source.data,
                            source.position,
                            source.remaining(),
                            target.data,
                            target.position,
                            target.remaining());
                case SNAPPY ->
                    SnappyPages.decompress(
                            source.data,
                            source.position,
                            source.remaining(),
                            target.data,
                            target.position,
                            target.remaining());
                case GZIP -> drain(new GZIPInputStream(streamOf(source), 1 << 16), target);
                case BROTLI -> drain(new BrotliInputStream(streamOf(source)), target);
                case LZ4_RAW -> Lz4.block(source, target);
                case LZ4 -> Lz4.framedOrBlock(source, target);
                default ->
                    throw new DataException(
                            "its codec, " + codec + ", is not supported; write the file again with zstd or Snappy");
            };
        } catch (DataException e) {
            throw e;
        } catch (IOException | RuntimeException e) {
            throw failed(codec, e);
        }
        if (size != target.remaining()) {
            throw wrongSize(codec, target.remaining());
        }
    }

    static DataException failed(CompressionCodec codec, Exception cause) {
        return new DataException(
                "a " + codec + " page does not decompress; the file is corrupt, so fetch or write it again", cause);
    }

    static DataException wrongSize(CompressionCodec codec, int claimed) {
        return Footer.corrupt("a " + codec + " page does not have the " + claimed + " bytes that it claims");
    }

    /** The deprecated LZ4 has two forms, which only decompressing all of a page tells apart. */
    static boolean streams(CompressionCodec codec) {
        return codec != CompressionCodec.LZ4 && codec != CompressionCodec.LZO;
    }

    /** Decompresses as it is read, for a codec that {@link #streams}. */
    static InputStream stream(CompressionCodec codec, Supplier<InputStream> stored, int size) {
        try {
            return switch (codec) {
                case UNCOMPRESSED -> stored.get();
                case ZSTD -> new BufferedInputStream(ZstdPages.decompressing(stored.get()));
                case GZIP -> new BufferedInputStream(new GZIPInputStream(stored.get(), 1 << 16));
                case BROTLI -> new BufferedInputStream(new BrotliInputStream(stored.get()));
                case SNAPPY, LZ4_RAW -> new LzStream(stored, codec == CompressionCodec.SNAPPY, size);
                case LZ4, LZO -> throw new IllegalArgumentException(codec + " does not stream");
            };
        } catch (IOException e) {
            throw failed(codec, e);
        }
    }

    private static InputStream streamOf(PageBuffer source) {
        return new ByteArrayInputStream(source.data, source.position, source.remaining());
    }

    private static int drain(InputStream in, PageBuffer target) throws IOException {
        try (in) {
            int size = in.readNBytes(target.data, target.position, target.remaining());
            return in.read() < 0 ? size : -1;
        }
    }

    /** A class of its own, so that the library loads only for files that need it. */
    private static final class Lz4 {
        private static final LZ4SafeDecompressor DECOMPRESSOR =
                LZ4Factory.fastestInstance().safeDecompressor();

        static int block(PageBuffer source, PageBuffer target) {
            return DECOMPRESSOR.decompress(
                    source.data, source.position, source.remaining(), target.data, target.position, target.remaining());
        }

        /** Under one name, Hadoop wrote blocks with their sizes before them, and others a bare block. */
        static int framedOrBlock(PageBuffer source, PageBuffer target) {
            ByteBuffer frames = ByteBuffer.wrap(source.data, source.position, source.remaining());
            int written = 0;
            try {
                while (frames.remaining() >= HADOOP_HEADER) {
                    int size = frames.getInt();
                    int stored = frames.getInt();
                    boolean fits = size >= 0
                            && size <= target.remaining() - written
                            && stored >= 0
                            && stored <= frames.remaining();
                    if (!fits
                            || DECOMPRESSOR.decompress(
                                            source.data,
                                            frames.position(),
                                            stored,
                                            target.data,
                                            target.position + written,
                                            size)
                                    != size) {
                        return block(source, target);
                    }
                    frames.position(frames.position() + stored);
                    written += size;
                }
            } catch (LZ4Exception notFramed) {
                return block(source, target);
            }
            return written == target.remaining() ? written : block(source, target);
        }
    }
}
