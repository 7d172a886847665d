package io.sluice.writer.parquet.internal;

import io.sluice.OptionException;
import io.sluice.support.bytes.BufferPool;
import io.sluice.support.bytes.ByteSink;
import io.sluice.support.parquet.ZstdPages;
import io.sluice.writer.parquet.ParquetWriteOptions;
import io.sluice.writer.parquet.ParquetWriteOptions.Codec;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Function;
import java.util.zip.CRC32;
import java.util.zip.GZIPOutputStream;
import net.jpountz.lz4.LZ4Factory;
import org.apache.parquet.format.CompressionCodec;
import org.xerial.snappy.Snappy;

/**
 * Compresses the pages of one write. Thread-safe.
 *
 * @see <a href="https://github.com/apache/parquet-format/blob/master/Compression.md">Compression</a>
 */
final class Compressor {
    private static final int DEFAULT_GZIP_LEVEL = 6;
    private static final int HIGHEST_GZIP_LEVEL = 9;

    private final Codec codec;
    private final int level;
    private final BufferPool buffers =
            new BufferPool(Math.min(32 << 20, Runtime.getRuntime().maxMemory() / 16));
    private final Queue<ByteBuffer> spareSlabs = new ConcurrentLinkedQueue<>();

    Compressor(Codec codec, Optional<Long> level) {
        this.codec = codec;
        this.level = level.map(Long::intValue)
                .orElse(codec == Codec.GZIP ? DEFAULT_GZIP_LEVEL : ParquetWriteOptions.DEFAULT_ZSTD_LEVEL);
    }

    static void check(Codec codec, Optional<Long> level) {
        if (level.isPresent() && codec != Codec.ZSTD && (codec != Codec.GZIP || level.get() > HIGHEST_GZIP_LEVEL)) {
            throw new OptionException("compressionLevel " + level.get() + " does not go with " + WritePlan.nameOf(codec)
                    + ": zstd takes 1 to 22, gzip 1 to 9, and the others none");
        }
    }

    CompressionCodec codecName() {
        return switch (codec) {
            case ZSTD -> CompressionCodec.ZSTD;
            case SNAPPY -> CompressionCodec.SNAPPY;
            case GZIP -> CompressionCodec.GZIP;
            case LZ4 -> CompressionCodec.LZ4_RAW;
            case NONE -> CompressionCodec.UNCOMPRESSED;
        };
    }

    PageStore newStore() {
        return new PageStore(spareSlabs);
    }

    /** Compresses two runs of bytes as one page. */
    EncodedChunk.Compressed compress(ByteSink head, ByteSink body, boolean isNoise, PageStore store) {
        return withCompressed(head, body, isNoise, page -> {
            CRC32 checksum = new CRC32();
            checksum.update(page.duplicate());
            return new EncodedChunk.Compressed(
                    store.keep(page), page.remaining(), head.size() + body.size(), (int) checksum.getValue());
        });
    }

    int compressedSize(ByteSink bytes) {
        return withCompressed(new ByteSink(0), bytes, /* isNoise= */ false, ByteBuffer::remaining);
    }

    private <T> T withCompressed(ByteSink head, ByteSink body, boolean isNoise, Function<ByteBuffer, T> user) {
        int length = Math.addExact(head.size(), body.size());
        if (codec == Codec.ZSTD && ZstdPages.fitsBuffers(length)) {
            // Whoever asks for a higher level wants the smallest file, not the soonest.
            boolean nearOnly = isNoise && level <= ParquetWriteOptions.DEFAULT_ZSTD_LEVEL;
            return ZstdPages.compress(head, body, level, nearOnly, user);
        }
        // A page that one cell made huge is not copied: it moves up in its own array, and back afterwards.
        boolean isInPlace = !ZstdPages.fitsBuffers(length) && body.array().length >= length;
        byte[] plain = isInPlace ? body.array() : buffers.take(length);
        System.arraycopy(body.array(), 0, plain, head.size(), body.size());
        System.arraycopy(head.array(), 0, plain, 0, head.size());
        // Snappy's worst case, a sixth more, is the worst of all.
        byte[] scratch = buffers.take(codec == Codec.NONE ? 0 : Math.toIntExact(length + length / 6 + 1024L));
        T result = user.apply(
                codec == Codec.NONE
                        ? ByteBuffer.wrap(plain, 0, length)
                        : ByteBuffer.wrap(scratch, 0, compress(plain, length, scratch)));
        if (isInPlace) {
            System.arraycopy(plain, head.size(), plain, 0, body.size());
        } else {
            buffers.give(plain);
        }
        buffers.give(scratch);
        return result;
    }

    private int compress(byte[] plain, int length, byte[] target) {
        try {
            return switch (codec) {
                case ZSTD -> ZstdPages.compress(plain, length, target, level);
                case SNAPPY -> Snappy.compress(plain, 0, length, target, 0);
                case LZ4 ->
                    LZ4Factory.fastestInstance().fastCompressor().compress(plain, 0, length, target, 0, target.length);
                case GZIP, NONE -> gzip(plain, length, target);
            };
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private int gzip(byte[] plain, int length, byte[] target) throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        try (OutputStream gzip = new LevelledGzip(out, level)) {
            gzip.write(plain, 0, length);
        }
        System.arraycopy(out.toByteArray(), 0, target, 0, out.size());
        return out.size();
    }

    private static final class LevelledGzip extends GZIPOutputStream {
        LevelledGzip(OutputStream out, int level) throws IOException {
            super(out, 1 << 16);
            def.setLevel(level);
        }
    }
}
