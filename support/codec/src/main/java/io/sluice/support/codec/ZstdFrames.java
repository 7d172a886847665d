package io.sluice.support.codec;

import static java.util.Objects.requireNonNullElseGet;

import com.github.luben.zstd.Zstd;
import com.github.luben.zstd.ZstdCompressCtx;
import com.github.luben.zstd.ZstdDecompressCtx;
import com.github.luben.zstd.ZstdInputStream;
import io.sluice.support.bytes.ByteSink;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.Deque;
import java.util.concurrent.LinkedBlockingDeque;
import java.util.function.Function;
import java.util.function.Supplier;

/** zstd with contexts that are kept, since making one costs more than a small page does. */
public final class ZstdFrames {
    private static final int WINDOW_OF_LEVEL = 0;
    private static final int NEAR_WINDOW_LOG = 16;
    private static final Deque<ZstdDecompressCtx> DECOMPRESSORS = new LinkedBlockingDeque<>(CodecBuffers.MOST_IDLE);
    private static final Deque<ZstdCompressCtx> COMPRESSORS = new LinkedBlockingDeque<>(CodecBuffers.MOST_IDLE);
    private static volatile boolean hasWindows = true;

    private ZstdFrames() {}

    static int decompress(byte[] source, int from, int length, byte[] target, int at, int room) {
        ZstdDecompressCtx context = requireNonNullElseGet(DECOMPRESSORS.poll(), ZstdDecompressCtx::new);
        try {
            if (!fitsBuffers(length) || !fitsBuffers(room)) {
                return context.decompressByteArray(target, at, room, source, from, length);
            }
            try (CodecBuffers buffers = CodecBuffers.borrow(length, room)) {
                buffers.input().put(0, source, from, length);
                int size = context.decompressDirectByteBuffer(buffers.output(), 0, room, buffers.input(), 0, length);
                buffers.output().get(0, target, at, size);
                return size;
            }
        } finally {
            if (!DECOMPRESSORS.offerFirst(context)) {
                context.close();
            }
        }
    }

    /** The size that the first frame states, or 0 if it states none. */
    @SuppressWarnings("deprecation") // Spark 3.5's zstd-jni has nothing newer.
    public static long statedSize(byte[] source) {
        return Math.max(0, Zstd.decompressedSize(source));
    }

    static InputStream decompressing(InputStream stored) throws IOException {
        return new ZstdInputStream(stored);
    }

    /** Whether a page is small enough for {@link #prepare}. */
    public static boolean fitsBuffers(long length) {
        return CodecBuffers.fits(length);
    }

    /**
     * Copies two runs of bytes. What it returns compresses them as one, once and on any thread, and lends the result.
     *
     * @param nearOnly whether to look for repeats only in the last 64 KiB
     */
    public static <T> Supplier<T> prepare(
            ByteSink head, ByteSink body, int level, boolean nearOnly, Function<ByteBuffer, T> borrower) {
        int length = head.size() + body.size();
        int room = (int) Zstd.compressBound(length);
        CodecBuffers buffers = CodecBuffers.borrow(length, room);
        buffers.input().put(0, head.array(), 0, head.size()).put(head.size(), body.array(), 0, body.size());
        return () -> {
            ZstdCompressCtx context = requireNonNullElseGet(COMPRESSORS.poll(), ZstdCompressCtx::new);
            try (buffers) {
                setWindow(context, nearOnly ? NEAR_WINDOW_LOG : WINDOW_OF_LEVEL);
                int size = context.setLevel(level)
                        .compressDirectByteBuffer(buffers.output(), 0, room, buffers.input(), 0, length);
                return borrower.apply(buffers.output().slice(0, size));
            } finally {
                if (!COMPRESSORS.offerFirst(context)) {
                    context.close();
                }
            }
        };
    }

    /** On Spark, zstd-jni is Spark's own, and that of 3.5 has no such setting. It only saves time. */
    private static void setWindow(ZstdCompressCtx context, int log) {
        try {
            if (hasWindows) {
                context.setWindowLog(log);
            }
        } catch (NoSuchMethodError tooOld) {
            hasWindows = false;
        }
    }

    /** Compresses a page of any size, and returns the size. */
    static int compress(byte[] source, int length, byte[] target, int level) {
        try (ZstdCompressCtx context = new ZstdCompressCtx()) {
            return context.setLevel(level).compressByteArray(target, 0, target.length, source, 0, length);
        }
    }
}
