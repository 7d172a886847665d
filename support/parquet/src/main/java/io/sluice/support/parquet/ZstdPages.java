package io.sluice.support.parquet;

import com.github.luben.zstd.ZstdCompressCtx;
import com.github.luben.zstd.ZstdDecompressCtx;
import java.nio.ByteBuffer;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;

/** zstd with contexts that are kept, since making one costs more than a small page does. */
public final class ZstdPages {
    private static final int LARGEST_STAGED = 2 << 20;
    private static final Queue<ZstdDecompressCtx> DECOMPRESSORS = new ConcurrentLinkedQueue<>();
    private static final Queue<Compressor> COMPRESSORS = new ConcurrentLinkedQueue<>();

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

    public static int bound(int length) {
        return Math.toIntExact(length + (length >>> 7) + 1024L);
    }

    /** Compresses into a target of at least {@link #bound} bytes, and returns the size. */
    public static int compress(byte[] source, int length, byte[] target, int level) {
        Compressor compressor = COMPRESSORS.poll();
        if (compressor == null) {
            compressor = new Compressor();
        }
        int size = compressor.compress(source, length, target, level);
        COMPRESSORS.add(compressor);
        return size;
    }

    /** Native code that holds an array stops every thread's garbage collection, so ordinary pages are copied out first. */
    private static final class Compressor {
        private final ZstdCompressCtx context = new ZstdCompressCtx();
        private final ByteBuffer input = ByteBuffer.allocateDirect(LARGEST_STAGED);
        private final ByteBuffer output = ByteBuffer.allocateDirect(bound(LARGEST_STAGED));

        int compress(byte[] source, int length, byte[] target, int level) {
            context.setLevel(level);
            if (length > LARGEST_STAGED) {
                return context.compressByteArray(target, 0, target.length, source, 0, length);
            }
            input.put(0, source, 0, length);
            int size = context.compressDirectByteBuffer(output, 0, output.capacity(), input, 0, length);
            output.get(0, target, 0, size);
            return size;
        }
    }
}
