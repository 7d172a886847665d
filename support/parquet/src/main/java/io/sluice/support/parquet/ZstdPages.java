package io.sluice.support.parquet;

import static java.util.Objects.requireNonNullElseGet;

import com.github.luben.zstd.ZstdCompressCtx;
import com.github.luben.zstd.ZstdDecompressCtx;
import io.sluice.support.bytes.ByteSink;
import java.nio.ByteBuffer;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Function;

/** zstd with contexts that are kept, since making one costs more than a small page does. */
public final class ZstdPages {
    private static final int LARGEST_STAGED = 2 << 20;
    private static final int WINDOW_OF_LEVEL = 0;
    private static final int NEAR_WINDOW_LOG = 16;
    private static final Queue<ZstdDecompressCtx> DECOMPRESSORS = new ConcurrentLinkedQueue<>();
    private static final Queue<Staging> STAGINGS = new ConcurrentLinkedQueue<>();

    private ZstdPages() {}

    public static int decompress(byte[] source, int from, int length, byte[] target, int at, int room) {
        ZstdDecompressCtx context = DECOMPRESSORS.poll();
        if (context == null) {
            context = new ZstdDecompressCtx();
        }
        try {
            return context.decompressByteArray(target, at, room, source, from, length);
        } finally {
            DECOMPRESSORS.add(context);
        }
    }

    /** Whether a page is small enough for {@link #compress(ByteSink, ByteSink, int, boolean, Function)}. */
    public static boolean canStage(long length) {
        return length <= LARGEST_STAGED;
    }

    /**
     * Compresses two runs of bytes as one, and lends the result. Native code that holds
     * an array stops every thread's garbage collection, so the work is done outside the heap.
     *
     * @param nearOnly whether to look for repeats only in the last 64 KiB
     */
    public static <T> T compress(
            ByteSink head, ByteSink body, int level, boolean nearOnly, Function<ByteBuffer, T> borrower) {
        Staging staging = requireNonNullElseGet(STAGINGS.poll(), Staging::new);
        staging.input.put(0, head.array(), 0, head.size()).put(head.size(), body.array(), 0, body.size());
        int size = staging.context
                .setLevel(level)
                .setWindowLog(nearOnly ? NEAR_WINDOW_LOG : WINDOW_OF_LEVEL)
                .compressDirectByteBuffer(
                        staging.output, 0, staging.output.capacity(), staging.input, 0, head.size() + body.size());
        T result = borrower.apply(staging.output.slice(0, size));
        STAGINGS.add(staging);
        return result;
    }

    /** Compresses a page of any size, and returns the size. */
    public static int compress(byte[] source, int length, byte[] target, int level) {
        try (ZstdCompressCtx context = new ZstdCompressCtx()) {
            return context.setLevel(level).compressByteArray(target, 0, target.length, source, 0, length);
        }
    }

    private static final class Staging {
        private final ZstdCompressCtx context = new ZstdCompressCtx();
        private final ByteBuffer input = ByteBuffer.allocateDirect(LARGEST_STAGED);
        private final ByteBuffer output = ByteBuffer.allocateDirect(LARGEST_STAGED + LARGEST_STAGED / 64);
    }
}
