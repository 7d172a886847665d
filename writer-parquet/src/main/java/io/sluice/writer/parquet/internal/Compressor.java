package io.sluice.writer.parquet.internal;

import com.google.common.base.Suppliers;
import io.sluice.OptionException;
import io.sluice.support.bytes.BufferPool;
import io.sluice.support.bytes.ByteSink;
import io.sluice.support.codec.Codec;
import io.sluice.support.codec.ZstdFrames;
import io.sluice.writer.parquet.ParquetWriteOptions;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.zip.CRC32;
import shaded.sluice.parquet.format.CompressionCodec;

/**
 * Compresses the pages of one write. Thread-safe.
 *
 * @see <a href="https://github.com/apache/parquet-format/blob/master/Compression.md">Compression</a>
 */
final class Compressor {
    private static final int DEFAULT_GZIP_LEVEL = 6;
    private static final int HIGHEST_GZIP_LEVEL = 9;

    private final ParquetWriteOptions.Codec codec;
    private final int level;
    private final BufferPool buffers;
    private final Queue<ByteBuffer> spareSlabs = new ConcurrentLinkedQueue<>();

    Compressor(ParquetWriteOptions.Codec codec, Optional<Long> level, long memoryBudget) {
        buffers = new BufferPool(Math.min(32 << 20, memoryBudget / 4));
        this.codec = codec;
        this.level = level.map(Long::intValue)
                .orElse(
                        codec == ParquetWriteOptions.Codec.GZIP
                                ? DEFAULT_GZIP_LEVEL
                                : ParquetWriteOptions.DEFAULT_ZSTD_LEVEL);
    }

    static void check(ParquetWriteOptions.Codec codec, Optional<Long> level) {
        if (level.isPresent()
                && codec != ParquetWriteOptions.Codec.ZSTD
                && (codec != ParquetWriteOptions.Codec.GZIP || level.get() > HIGHEST_GZIP_LEVEL)) {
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

    /** Takes two runs of bytes. What it returns compresses them as one page, once and on any thread. */
    Supplier<EncodedChunk.Compressed> prepare(ByteSink head, ByteSink body, boolean isNoise, PageStore store) {
        int plainSize = head.size() + body.size();
        return prepare(head, body, isNoise, page -> {
            CRC32 checksum = new CRC32();
            checksum.update(page.duplicate());
            return new EncodedChunk.Compressed(
                    store.keep(page), page.remaining(), plainSize, (int) checksum.getValue());
        });
    }

    int compressedSize(ByteSink bytes) {
        return prepare(new ByteSink(0), bytes, /* isNoise= */ false, ByteBuffer::remaining)
                .get();
    }

    private <T> Supplier<T> prepare(ByteSink head, ByteSink body, boolean isNoise, Function<ByteBuffer, T> user) {
        int length = Math.addExact(head.size(), body.size());
        boolean isHuge = !ZstdFrames.fitsBuffers(length);
        if (codec == ParquetWriteOptions.Codec.ZSTD && !isHuge) {
            // Whoever asks for a higher level wants the smallest file, not the soonest.
            boolean nearOnly = isNoise && level <= ParquetWriteOptions.DEFAULT_ZSTD_LEVEL;
            return ZstdFrames.prepare(head, body, level, nearOnly, user);
        }
        // A page that one cell made huge is not copied: it moves up in its own array, and back afterwards.
        boolean isInPlace = isHuge && body.array().length >= length;
        byte[] plain = isInPlace ? body.array() : buffers.take(length);
        System.arraycopy(body.array(), 0, plain, head.size(), body.size());
        System.arraycopy(head.array(), 0, plain, 0, head.size());
        Supplier<T> work = () -> {
            T result = compress(plain, length, user);
            if (isInPlace) {
                System.arraycopy(plain, head.size(), plain, 0, body.size());
            } else {
                buffers.give(plain);
            }
            return result;
        };
        return isHuge ? Suppliers.ofInstance(work.get()) : work;
    }

    private <T> T compress(byte[] plain, int length, Function<ByteBuffer, T> user) {
        Codec compressing = switch (codec) {
            case ZSTD -> Codec.ZSTD;
            case SNAPPY -> Codec.SNAPPY;
            case GZIP -> Codec.GZIP;
            case LZ4 -> Codec.LZ4_BLOCK;
            case NONE -> null;
        };
        if (compressing == null) {
            return user.apply(ByteBuffer.wrap(plain, 0, length));
        }
        byte[] scratch = buffers.take(Codec.mostCompressedBytes(length));
        try {
            return user.apply(ByteBuffer.wrap(scratch, 0, compressing.compress(plain, length, scratch, level)));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } finally {
            buffers.give(scratch);
        }
    }
}
