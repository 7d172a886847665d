package io.sluice.support.codec;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import net.jpountz.lz4.LZ4Exception;
import net.jpountz.lz4.LZ4Factory;
import net.jpountz.lz4.LZ4FrameOutputStream;

/** Bare LZ4 blocks, from lz4-java. */
final class Lz4Blocks {
    private static final int HADOOP_HEADER_BYTES = 8;
    private static final LZ4Factory LZ4 = LZ4Factory.fastestInstance();

    private Lz4Blocks() {}

    static int decompress(byte[] source, int from, int length, byte[] target, int at, int room) {
        return LZ4.safeDecompressor().decompress(source, from, length, target, at, room);
    }

    /** Only decompressing all of it tells Hadoop's form from a bare block. */
    static int decompressHadoop(byte[] source, int from, int length, byte[] target, int at, int size) {
        return fillsAsHadoop(source, from, length, target, at, size)
                ? size
                : decompress(source, from, length, target, at, size);
    }

    private static boolean fillsAsHadoop(byte[] source, int from, int length, byte[] target, int at, int size) {
        ByteBuffer blocks = ByteBuffer.wrap(source, from, length);
        int written = 0;
        try {
            while (blocks.remaining() >= HADOOP_HEADER_BYTES) {
                int plain = blocks.getInt();
                int stored = blocks.getInt();
                boolean fits = plain >= 0 && plain <= size - written && stored >= 0 && stored <= blocks.remaining();
                if (!fits || decompress(source, blocks.position(), stored, target, at + written, plain) != plain) {
                    return false;
                }
                blocks.position(blocks.position() + stored);
                written += plain;
            }
        } catch (LZ4Exception notHadoop) {
            return false;
        }
        return written == size;
    }

    static int compress(byte[] source, int length, byte[] target) {
        return LZ4.fastCompressor().compress(source, 0, length, target, 0, target.length);
    }

    static int compressAsFrame(byte[] source, int length, byte[] target) throws IOException {
        ByteBuffer frame = ByteBuffer.wrap(target);
        OutputStream filling = new OutputStream() {
            @Override
            public void write(int oneByte) {
                frame.put((byte) oneByte);
            }

            @Override
            public void write(byte[] bytes, int from, int count) {
                frame.put(bytes, from, count);
            }
        };
        try (OutputStream out = new LZ4FrameOutputStream(filling, LZ4FrameOutputStream.BLOCKSIZE.SIZE_64KB)) {
            out.write(source, 0, length);
        }
        return frame.position();
    }
}
