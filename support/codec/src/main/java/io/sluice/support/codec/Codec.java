package io.sluice.support.codec;

import io.sluice.SluiceException;
import io.sluice.spi.Limits;
import io.sluice.support.bytes.ByteSink;
import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.function.Supplier;
import java.util.zip.DataFormatException;
import org.brotli.dec.BrotliInputStream;

/**
 * A compressed form of bytes. Nothing is written past the room that is given, every checksum of the form is verified,
 * and whatever a library throws at damaged data becomes a {@link DataFormatException}, which the format then words.
 *
 * <p>Each library is behind a class of its own, and so loads only when it is needed. Thread-safe.
 */
public enum Codec {
    BLOSC,
    BROTLI,
    /** With neither header nor checksum, as in a zip archive. */
    DEFLATE,
    GZIP,
    LZ4_BLOCK,
    LZ4_FRAME,
    /** Blocks with their sizes before them, or the bare block that other writers stored under the same name. */
    LZ4_HADOOP,
    SNAPPY,
    ZLIB,
    ZSTD;

    private static final int STEP_BYTES = 64 << 10;

    /** Decompresses into at most so much room, and returns the size. */
    public int decompressUpTo(byte[] source, int from, int length, byte[] target, int at, int room)
            throws DataFormatException {
        try {
            return switch (this) {
                case BLOSC -> new Blosc(source, from, length).decompress(target, at, room);
                case BROTLI, GZIP -> drain(open(new ByteArrayInputStream(source, from, length)), target, at, room);
                case DEFLATE, ZLIB -> Deflate.decompress(source, from, length, target, at, room, this == DEFLATE);
                case LZ4_BLOCK -> Lz4Blocks.decompress(source, from, length, target, at, room);
                case LZ4_FRAME -> new Lz4Frames(source, from, length, target, at, room).decompress();
                case LZ4_HADOOP -> Lz4Blocks.decompressHadoop(source, from, length, target, at, room);
                case SNAPPY -> SnappyBlocks.decompress(source, from, length, target, at, room);
                case ZSTD -> ZstdFrames.decompress(source, from, length, target, at, room);
            };
        } catch (IOException | RuntimeException e) {
            throw damaged(e);
        }
    }

    /** Decompresses what must have exactly this size. */
    public void decompress(byte[] source, int from, int length, byte[] target, int at, int size)
            throws DataFormatException {
        int found = decompressUpTo(source, from, length, target, at, size);
        if (found != size) {
            throw new DataFormatException("it holds " + found + " bytes, not " + size);
        }
    }

    /** The same into a new array. A size that a file states must have been checked against the limits. */
    public byte[] decompress(byte[] source, int size) throws DataFormatException {
        byte[] target = new byte[size];
        decompress(source, 0, source.length, target, 0, size);
        return target;
    }

    /**
     * Appends what has no known size, and stops as soon as the sink passes the limit on a cell. For Blosc, and the
     * codecs that have an end of their own: Brotli, deflate, gzip, zlib and zstd.
     *
     * @param what such as {@code "a chunk"}
     */
    public void decompressInto(ByteSink sink, byte[] source, int from, int length, Limits limits, String what)
            throws DataFormatException {
        try {
            if (this == BLOSC) {
                long stated = new Blosc(source, from, length).size();
                int end = limits.checkCell(sink.size() + stated, what);
                decompress(source, from, length, sink.reserve(stated), sink.size(), (int) stated);
                sink.resize(end);
                return;
            }
            try (InputStream in = open(new ByteArrayInputStream(source, from, length))) {
                for (int count = 0; count >= 0; count = in.read(sink.reserve(STEP_BYTES), sink.size(), STEP_BYTES)) {
                    sink.resize(limits.checkCell((long) sink.size() + count, what));
                }
            }
        } catch (SluiceException pastLimit) {
            throw pastLimit;
        } catch (IOException | RuntimeException e) {
            throw damaged(e);
        }
    }

    /** Whether {@link #decompressing} works. */
    public boolean streams() {
        return this != BLOSC && this != LZ4_HADOOP;
    }

    /**
     * Decompresses as it is read, in little memory. The stream must be closed.
     *
     * @param stored opens the compressed bytes at their start, perhaps more than once
     * @param size that of the output
     */
    public InputStream decompressing(Supplier<InputStream> stored, int size) throws IOException {
        return this == SNAPPY || this == LZ4_BLOCK
                ? new LzStream(stored, this == SNAPPY, size)
                : new BufferedInputStream(open(stored.get()));
    }

    private InputStream open(InputStream stored) throws IOException {
        return switch (this) {
            case BROTLI -> Brotli.decompressing(stored);
            case DEFLATE, ZLIB -> Deflate.decompressing(stored, this == DEFLATE);
            case GZIP -> Deflate.gunzipping(stored);
            case ZSTD -> ZstdFrames.decompressing(stored);
            case LZ4_FRAME -> Lz4FrameStream.of(stored);
            case BLOSC, LZ4_BLOCK, LZ4_HADOOP, SNAPPY ->
                throw new AssertionError(this + " cannot be read without its size");
        };
    }

    /** The room that {@link #compress} may need. Snappy's worst case, a sixth more, is the worst of all. */
    public static int mostCompressedBytes(int length) {
        return Math.toIntExact(length + length / 6 + 1024L);
    }

    /**
     * Compresses the start of an array with gzip, LZ4 as a block or a frame, Snappy or zstd, and returns the size.
     *
     * @param level counts for gzip and zstd
     */
    public int compress(byte[] source, int length, byte[] target, int level) throws IOException {
        return switch (this) {
            case GZIP -> Deflate.gzip(source, length, target, level);
            case LZ4_BLOCK -> Lz4Blocks.compress(source, length, target);
            case SNAPPY -> SnappyBlocks.compress(source, length, target);
            case ZSTD -> ZstdFrames.compress(source, length, target, level);
            case LZ4_FRAME -> Lz4Blocks.compressAsFrame(source, length, target);
            case BLOSC, BROTLI, DEFLATE, LZ4_HADOOP, ZLIB ->
                throw new UnsupportedOperationException("no format is written with " + this);
        };
    }

    /** Reads to the end, where a checksum is compared. */
    private static int drain(InputStream in, byte[] target, int at, int room) throws IOException, DataFormatException {
        try (in) {
            int size = in.readNBytes(target, at, room);
            if (in.read() >= 0) {
                throw tooLong(room);
            }
            return size;
        }
    }

    static DataFormatException tooLong(int room) {
        return new DataFormatException("it holds more than " + room + " bytes");
    }

    private static DataFormatException damaged(Exception cause) {
        boolean isCut = cause.getMessage() == null || cause instanceof IndexOutOfBoundsException;
        DataFormatException damaged = new DataFormatException(isCut ? "it ends too soon" : cause.getMessage());
        damaged.initCause(cause);
        return damaged;
    }

    private static final class Brotli {
        static InputStream decompressing(InputStream stored) throws IOException {
            return new BrotliInputStream(stored);
        }
    }
}
