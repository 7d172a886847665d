package io.sluice.support.parquet;

import static java.util.Objects.requireNonNullElseGet;

import com.github.luben.zstd.ZstdCompressCtx;
import com.github.luben.zstd.ZstdDecompressCtx;
import io.sluice.support.bytes.ByteSink;
import java.nio.ByteBuffer;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Function;

/**
 * zstd with contexts that are kept, since making one costs more than a small page does. Pages of a usual size are staged
 * outside the heap: native code that holds an array stops garbage collection, and other threads then fill the old
 * generation.
 */
public final class ZstdPages {
    private static final int LARGEST_STAGED = 2 << 20;
    private static final int WINDOW_OF_LEVEL = 0;
    private static final int NEAR_WINDOW_LOG = 16;
    private static final Queue<Staging> STAGINGS = new ConcurrentLinkedQueue<>();

    private ZstdPages() {}

    public static int decompress(byte[] source, int from, int length, byte[] target, int at, int room) {
        Staging staging = requireNonNullElseGet(STAGINGS.poll(), Staging::new);
        try {
            if (!canStage(length) || !canStage(room)) {
                return staging.decompressor.decompressByteArray(target, at, room, source, from, length);
            }
            staging.input.put(0, source, from, length);
            int size =
                    staging.decompressor.decompressDirectByteBuffer(staging.output, 0, room, staging.input, 0, length);
            staging.output.get(0, target, at, size);
            return size;
        } finally {
            STAGINGS.add(staging);
        }
    }

    /** Whether a page is small enough for {@link #compress(ByteSink, ByteSink, int, boolean, Function)}. */
    public static boolean canStage(long length) {
        return length <= LARGEST_STAGED;
    }

    /**
     * Compresses two runs of bytes as one, and lends the result.
     *
     * @param nearOnly whether to look for repeats only in the last 64 KiB
     */
    public static <T> T compress(
            ByteSink head, ByteSink body, int level, boolean nearOnly, Function<ByteBuffer, T> borrower) {
        Staging staging = requireNonNullElseGet(STAGINGS.poll(), Staging::new);
        try {
            staging.input.put(0, head.array(), 0, head.size()).put(head.size(), body.array(), 0, body.size());
            int size = staging.compressor
                    .setLevel(level)
                    .setWindowLog(nearOnly ? NEAR_WINDOW_LOG : WINDOW_OF_LEVEL)
                    .compressDirectByteBuffer(
                            staging.output, 0, staging.output.capacity(), staging.input, 0, head.size() + body.size());
            return borrower.apply(staging.output.slice(0, size));
        } finally {
            STAGINGS.add(staging);
        }
    }

    /** Compresses a page of any size, and returns the size. */
    public static int compress(byte[] source, int length, byte[] target, int level) {
        try (ZstdCompressCtx context = new ZstdCompressCtx()) {
            return context.setLevel(level).compressByteArray(target, 0, target.length, source, 0, length);
        }
    }

    private static final class Staging {
        private final ZstdCompressCtx compressor = new ZstdCompressCtx();
        private final ZstdDecompressCtx decompressor = new ZstdDecompressCtx();
        private final ByteBuffer input = ByteBuffer.allocateDirect(LARGEST_STAGED);
        private final ByteBuffer output = ByteBuffer.allocateDirect(LARGEST_STAGED + LARGEST_STAGED / 64);
    }
}
