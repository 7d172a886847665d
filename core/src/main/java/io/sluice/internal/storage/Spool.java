package io.sluice.internal.storage;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.sluice.spi.RandomAccess;
import io.sluice.support.bytes.ByteSink;
import io.sluice.support.bytes.TemporaryFiles;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import org.jspecify.annotations.Nullable;

/** Makes a pipe readable many times, by keeping what has been read of it: in memory at first, and then in a temporary file. */
final class Spool implements HeldBytes {
    private static final int PIECE = 64 << 10;

    /** Most uploads are smaller, and never touch the disk. */
    private static final int MOST_IN_MEMORY = 4 << 20;

    /** Opens the pipe when its first byte is needed. */
    interface Opener {
        InputStream open() throws IOException;
    }

    private static final Spool STANDARD_INPUT = new Spool(() -> System.in, /* owns= */ true);

    private final Opener opener;
    private final boolean owns;
    private final byte[] piece = new byte[PIECE];
    private @Nullable InputStream pipe;
    private ByteSink start = new ByteSink(0);

    /** The JDK closes it once the spool is unreachable. */
    private @Nullable FileChannel copy;

    private long length;
    private boolean ended;

    /** A stream that has failed may go on with other bytes, or pass for complete, so it is not asked again. */
    private @Nullable IOException failure;

    /** A pipe that it {@code owns} is closed at its end. */
    Spool(Opener opener, boolean owns) {
        this.opener = opener;
        this.owns = owns;
    }

    static Spool standardInput() {
        return STANDARD_INPUT;
    }

    /** Reads the pipe until it has given this many bytes or ends, and returns how many it has given. */
    @CanIgnoreReturnValue
    private synchronized long fillTo(long wanted) throws IOException {
        while (length < wanted && !ended) {
            if (failure != null) {
                throw failure;
            }
            try {
                readPiece();
            } catch (IOException e) {
                failure = e;
            }
        }
        return length;
    }

    private void readPiece() throws IOException {
        pipe = pipe == null ? opener.open() : pipe;
        int count = pipe.read(piece);
        if (count < 0) {
            ended = true;
            if (owns) {
                pipe.close();
            }
            return;
        }
        if (copy == null && length + count > MOST_IN_MEMORY) {
            FileChannel file = TemporaryFiles.open();
            append(file, start.array(), start.size());
            copy = file;
            start = new ByteSink(0);
        }
        if (copy == null) {
            start.put(piece, 0, count);
        } else {
            append(copy, piece, count);
        }
        length += count;
    }

    private static void append(FileChannel file, byte[] bytes, int count) throws IOException {
        for (int done = 0; done < count; ) {
            done += file.write(ByteBuffer.wrap(bytes, done, Math.min(PIECE, count - done)));
        }
    }

    @Override
    public long size() {
        return -1;
    }

    @Override
    public InputStream open() {
        return new PositionalStream(openRandom(), position -> fillTo(position + 1));
    }

    /** Copies bytes that are in memory, or else returns the file that has them. */
    private synchronized @Nullable FileChannel readHeld(long position, byte[] target, int offset, int count)
            throws IOException {
        if (position < 0 || fillTo(position + count) < position + count) {
            throw new EOFException("the file ends at byte " + length + "; it is cut");
        }
        if (copy == null) {
            System.arraycopy(start.array(), (int) position, target, offset, count);
        }
        return copy;
    }

    @Override
    public RandomAccess openRandom() {
        return new RandomAccess() {
            @Override
            public long size() throws IOException {
                return fillTo(Long.MAX_VALUE);
            }

            @Override
            public void read(long position, byte[] target, int offset, int count) throws IOException {
                FileChannel file = readHeld(position, target, offset, count);
                if (file != null) {
                    new ChannelAccess(file).read(position, target, offset, count);
                }
            }

            @Override
            public void close() {
                // What was read serves later passes.
            }
        };
    }
}
