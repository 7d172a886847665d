package io.sluice.internal.storage;

import static java.util.Objects.requireNonNull;

import io.sluice.spi.RandomAccess;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import org.jspecify.annotations.Nullable;

/** Makes a pipe readable many times, by keeping what has been read of it in a temporary file that has no name. */
final class Spool {
    private static final int PIECE = 64 << 10;

    /** Opens the pipe when its first byte is needed. */
    interface Opener {
        InputStream open() throws IOException;
    }

    private static final Spool STANDARD_INPUT = new Spool(() -> System.in);

    private final Opener opener;
    private final byte[] piece = new byte[PIECE];
    private @Nullable InputStream pipe;
    private @Nullable FileChannel copy;
    private long length;
    private boolean ended;

    Spool(Opener opener) {
        this.opener = opener;
    }

    static Spool standardInput() {
        return STANDARD_INPUT;
    }

    /** Reads the pipe until it has given this many bytes or ends, and returns how many it has given. */
    private synchronized long fillTo(long wanted) throws IOException {
        if (pipe == null || copy == null) {
            pipe = opener.open();
            Path file = Files.createTempFile("sluice-", ".spool");
            copy = FileChannel.open(
                    file, StandardOpenOption.READ, StandardOpenOption.WRITE, StandardOpenOption.DELETE_ON_CLOSE);
        }
        while (length < wanted && !ended) {
            int count = pipe.read(piece);
            ended = count < 0;
            ByteBuffer unwritten = ByteBuffer.wrap(piece, 0, Math.max(count, 0));
            while (unwritten.hasRemaining()) {
                length += copy.write(unwritten, length);
            }
        }
        if (ended) {
            pipe.close();
        }
        return length;
    }

    InputStream open() {
        return new PositionalStream(openRandom(), position -> fillTo(position + 1));
    }

    RandomAccess openRandom() {
        return new RandomAccess() {
            @Override
            public long size() throws IOException {
                return fillTo(Long.MAX_VALUE);
            }

            @Override
            public void read(long position, byte[] target, int offset, int count) throws IOException {
                fillTo(position + count);
                new ChannelAccess(requireNonNull(copy)).read(position, target, offset, count);
            }

            @Override
            public void close() {
                // The copy serves later passes. The JDK closes it once the spool is unreachable.
            }
        };
    }
}
