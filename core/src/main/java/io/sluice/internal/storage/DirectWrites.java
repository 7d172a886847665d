package io.sluice.internal.storage;

import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.LinkOption;
import java.nio.file.OpenOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Queue;
import java.util.concurrent.ArrayBlockingQueue;
import org.jspecify.annotations.Nullable;

/**
 * Appends to a file past the system's cache, which takes longer to fill than a fast disk does. On a slow disk the cache
 * lets encoding go on meanwhile, so there, and wherever the file system refuses, this gives up.
 */
final class DirectWrites implements Closeable {
    /** Each write is this long, and starts at a multiple of it. */
    static final int PIECE_BYTES = 2 << 20;

    private static final int ALIGNMENT = 64 << 10;

    /** 200 MB a second. Giving up is dear: the kernel spends four times as long on writes through its cache. */
    private static final long SLOWEST_NANOS_PER_PIECE = 5L * PIECE_BYTES;

    /** One stall says little about a disk. */
    private static final long PATIENCE_NANOS = 100_000_000;

    private static final Queue<ByteBuffer> SPARE_BUFFERS = new ArrayBlockingQueue<>(4);

    private final FileChannel channel;
    private final ByteBuffer piece;
    private long position;
    private long nanosBehind;

    private DirectWrites(FileChannel channel, long position) {
        this.channel = channel;
        this.position = position;
        ByteBuffer spare = SPARE_BUFFERS.poll();
        piece = spare != null
                ? spare
                : ByteBuffer.allocateDirect(PIECE_BYTES + ALIGNMENT)
                        .alignedSlice(ALIGNMENT)
                        .slice(0, PIECE_BYTES);
    }

    /** Null where the system has no such writes. */
    static @Nullable DirectWrites open(Path file, long position) {
        if (!"Linux".equals(System.getProperty("os.name"))) {
            return null;
        }
        try {
            // The option is in a module that a trimmed runtime may lack.
            OpenOption direct = (OpenOption) Class.forName("com.sun.nio.file.ExtendedOpenOption")
                    .getField("DIRECT")
                    .get(null);
            return new DirectWrites(
                    FileChannel.open(file, StandardOpenOption.WRITE, LinkOption.NOFOLLOW_LINKS, direct), position);
        } catch (ReflectiveOperationException | IOException | UnsupportedOperationException e) {
            return null;
        }
    }

    /** Takes all the bytes, or returns false once it has given up. */
    boolean write(ByteBuffer bytes) {
        while (bytes.hasRemaining()) {
            int taken = Math.min(bytes.remaining(), piece.remaining());
            piece.put(bytes.slice(bytes.position(), taken));
            bytes.position(bytes.position() + taken);
            if (!piece.hasRemaining() && !writePiece()) {
                return false;
            }
        }
        return true;
    }

    private boolean writePiece() {
        long start = System.nanoTime();
        try {
            if (channel.write(piece.slice(0, PIECE_BYTES), position) < PIECE_BYTES) {
                return false;
            }
        } catch (IOException e) {
            // The piece is written again the usual way, which reports a full or failing disk.
            return false;
        }
        piece.clear();
        position += PIECE_BYTES;
        nanosBehind = Math.max(0, nanosBehind + System.nanoTime() - start - SLOWEST_NANOS_PER_PIECE);
        return nanosBehind < PATIENCE_NANOS;
    }

    /** Where the bytes that are surely written end. */
    long position() {
        return position;
    }

    /** What was taken and belongs at the position. It is valid until {@link #recycle()}. */
    ByteBuffer unwritten() {
        return piece.slice(0, piece.position());
    }

    @Override
    public void close() throws IOException {
        channel.close();
    }

    /** Leaves the buffer to another file. */
    void recycle() {
        SPARE_BUFFERS.offer(piece.clear());
    }
}
