package io.sluice.support.codec;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.sluice.support.bytes.LittleEndian;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.util.zip.DataFormatException;
import net.jpountz.xxhash.StreamingXXHash32;
import net.jpountz.xxhash.XXHashFactory;

/** Decodes LZ4 frames a block at a time, linked blocks too. */
final class Lz4FrameStream extends InputStream {
    /** A match reaches no further back. */
    private static final int REACH = 64 << 10;

    private static final XXHashFactory HASHES = XXHashFactory.safeInstance();

    private final InputStream in;
    private final StreamingXXHash32 checksum = HASHES.newStreamingHash32(0);

    /** What a match may reach, and then the latest block. */
    private byte[] window = new byte[0];

    private int delivered;
    private int filled;
    private int flags;

    /** The most that a block of this frame holds, or 0 between frames. */
    private int blockBytes;

    private Lz4FrameStream(InputStream in) {
        this.in = in;
    }

    static InputStream of(InputStream stored) {
        return new Lz4FrameStream(stored);
    }

    @Override
    public int read() throws IOException {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
    }

    @Override
    public int read(byte[] target, int at, int length) throws IOException {
        while (delivered == filled) {
            if (blockBytes == 0 && !startFrame()) {
                return -1;
            }
            nextBlock();
        }
        int count = Math.min(length, filled - delivered);
        System.arraycopy(window, delivered, target, at, count);
        delivered += count;
        return count;
    }

    private boolean startFrame() throws IOException {
        byte[] header = in.readNBytes(7);
        if (header.length == 0) {
            return false;
        }
        if (header.length < 7 || LittleEndian.getInt(header, 0) != Lz4Frames.MAGIC) {
            throw new IOException("it is not an LZ4 frame");
        }
        flags = header[4];
        blockBytes = 1 << (8 + 2 * ((header[5] >> 4) & 7));
        take((flags & Lz4Frames.HAS_CONTENT_SIZE) == 0 ? 0 : Long.BYTES);
        window = window.length < REACH + blockBytes ? new byte[REACH + blockBytes] : window;
        delivered = 0;
        filled = 0;
        checksum.reset();
        return true;
    }

    private void nextBlock() throws IOException {
        int header = LittleEndian.getInt(take(Integer.BYTES), 0);
        if (header == 0) {
            if ((flags & Lz4Frames.HAS_CONTENT_CHECKSUM) != 0) {
                verify(checksum.getValue());
            }
            blockBytes = 0;
            return;
        }
        int length = header & Integer.MAX_VALUE;
        if (length > blockBytes) {
            throw new IOException("a block is larger than its frame allows");
        }
        byte[] block = take(length);
        if ((flags & Lz4Frames.HAS_BLOCK_CHECKSUMS) != 0) {
            verify(HASHES.hash32().hash(block, 0, length, 0));
        }
        delivered = Math.min(filled, REACH);
        System.arraycopy(window, filled - delivered, window, 0, delivered);
        if (header < 0) {
            System.arraycopy(block, 0, window, delivered, length);
        }
        filled = delivered + (header < 0 ? length : decompress(block));
        if ((flags & Lz4Frames.HAS_CONTENT_CHECKSUM) != 0) {
            checksum.update(window, delivered, filled - delivered);
        }
    }

    private int decompress(byte[] block) throws IOException {
        try {
            return new Lz4Frames(block, 0, block.length, window, delivered, blockBytes).decompressBlock();
        } catch (DataFormatException e) {
            throw new IOException(e.getMessage(), e);
        } catch (IndexOutOfBoundsException e) {
            throw new IOException("a block ends too soon", e);
        }
    }

    private void verify(int found) throws IOException {
        if (LittleEndian.getInt(take(Integer.BYTES), 0) != found) {
            throw new IOException("it fails its LZ4 checksum");
        }
    }

    @CanIgnoreReturnValue
    private byte[] take(int count) throws IOException {
        byte[] bytes = new byte[count];
        if (in.readNBytes(bytes, 0, count) < count) {
            throw new EOFException("it ends too soon");
        }
        return bytes;
    }

    @Override
    public void close() throws IOException {
        in.close();
    }
}
