package io.sluice.internal.spi;

import io.sluice.spi.Input;
import io.sluice.spi.RandomAccess;
import io.sluice.support.bytes.TemporaryFiles;
import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;

/** A file's contents in a temporary file, which goes when it is closed. */
public final class LocalCopy implements RandomAccess {
    private final FileChannel channel;

    private LocalCopy(FileChannel channel) {
        this.channel = channel;
    }

    public static RandomAccess of(Input file) throws IOException {
        FileChannel channel = TemporaryFiles.open();
        try (InputStream in = new BufferedInputStream(file.open(), 8 << 20)) {
            in.transferTo(Channels.newOutputStream(channel));
            return new LocalCopy(channel);
        } catch (IOException | RuntimeException e) {
            channel.close();
            throw e;
        }
    }

    @Override
    public long size() throws IOException {
        return channel.size();
    }

    @Override
    public void read(long position, byte[] target, int offset, int length) throws IOException {
        ByteBuffer rest = ByteBuffer.wrap(target, offset, length);
        while (rest.hasRemaining()) {
            if (channel.read(rest, position + length - rest.remaining()) < 0) {
                throw new EOFException("the file is cut");
            }
        }
    }

    @Override
    public void close() throws IOException {
        channel.close();
    }
}
