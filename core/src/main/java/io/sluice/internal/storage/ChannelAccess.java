package io.sluice.internal.storage;

import io.sluice.spi.RandomAccess;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;

/** Positional reads of a local file. */
final class ChannelAccess implements RandomAccess {
    /** The JDK stages each transfer in a native buffer of the same size, which it keeps; this one stays in the cache. */
    static final int LARGEST_TRANSFER = 256 << 10;

    private final FileChannel channel;

    ChannelAccess(FileChannel channel) {
        this.channel = channel;
    }

    @Override
    public long size() throws IOException {
        return channel.size();
    }

    @Override
    public void read(long position, byte[] target, int offset, int length) throws IOException {
        int done = 0;
        while (done < length) {
            ByteBuffer piece = ByteBuffer.wrap(target, offset + done, Math.min(length - done, LARGEST_TRANSFER));
            int count = channel.read(piece, position + done);
            if (count < 0) {
                throw new EOFException(
                        "the file ends at byte " + (position + done) + "; it is cut, or changed while being read");
            }
            done += count;
        }
    }

    @Override
    public void close() throws IOException {
        channel.close();
    }
}
