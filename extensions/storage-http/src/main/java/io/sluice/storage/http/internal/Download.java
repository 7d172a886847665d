package io.sluice.storage.http.internal;

import io.sluice.spi.Retries;
import io.sluice.support.bytes.TemporaryFiles;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;

/** A whole file in a temporary one that has no name. The JDK closes that once the run lets go of it. */
record Download(FileChannel copy, long size) {
    /**
     * Copies a body, and closes it.
     *
     * @param expected its size, or -1
     */
    static Download of(InputStream body, long expected) throws IOException {
        FileChannel copy = TemporaryFiles.open();
        try (body) {
            OutputStream out = Channels.newOutputStream(copy);
            byte[] buffer = new byte[256 << 10];
            for (int count = readSome(body, buffer); count >= 0; count = readSome(body, buffer)) {
                out.write(buffer, 0, count);
            }
            if (expected >= 0 && copy.size() != expected) {
                throw new Retries.Transient("the connection was dropped", null);
            }
            return new Download(copy, copy.size());
        } catch (IOException e) {
            copy.close();
            throw e;
        }
    }

    /** A failure of the network may pass; one of the disk will not. */
    private static int readSome(InputStream body, byte[] buffer) throws Retries.Transient {
        try {
            return body.read(buffer);
        } catch (IOException e) {
            throw Retries.Transient.broken(e);
        }
    }

    InputStream from(long start) {
        return new InputStream() {
            private long position = start;

            @Override
            public int read() throws IOException {
                byte[] one = new byte[1];
                return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
            }

            @Override
            public int read(byte[] target, int offset, int length) throws IOException {
                int count = copy.read(ByteBuffer.wrap(target, offset, Math.min(length, 256 << 10)), position);
                position += Math.max(count, 0);
                return count;
            }
        };
    }
}
