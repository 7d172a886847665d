package io.sluice.internal.storage;

import io.sluice.spi.RandomAccess;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.SeekableByteChannel;

/** Reads a channel that has only one position, a thread at a time. */
final class SeekingAccess implements RandomAccess {
    private final SeekableByteChannel channel;

    SeekingAccess(SeekableByteChannel channel) {
        this.channel = channel;
    }

    @Override
    public synchronized long size() throws IOException {
        return channel.size();
    }

    @Override
    public synchronized void read(long position, byte[] target, int offset, int length) throws IOException {
        ByteBuffer rest = ByteBuffer.wrap(target, offset, length);
        channel.position(position);
        while (rest.hasRemaining()) {
            if (channel.read(rest) < 0) {
                throw new EOFException("the file ends at byte " + channel.size() + "; it is cut");
            }
        }
    }

    @Override
    public void close() throws IOException {
        channel.close();
    }
}
