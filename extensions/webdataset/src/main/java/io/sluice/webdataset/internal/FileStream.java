package io.sluice.webdataset.internal;

import io.sluice.spi.RandomAccess;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;

/** Reads a file from some place on. Unlike {@code Input.open}, it fetches nothing ahead that is then skipped. */
final class FileStream extends InputStream {
    /** A few headers, with the small members between them. */
    private static final int BUFFER = 4 << 10;

    private final RandomAccess file;
    private final long size;
    private long position;

    private FileStream(RandomAccess file, long position) throws IOException {
        this.file = file;
        this.position = position;
        size = file.size();
    }

    /** The stream needs no closing, and leaves the file open. */
    static InputStream of(RandomAccess file, long position) throws IOException {
        return new BufferedInputStream(new FileStream(file, position), BUFFER);
    }

    @Override
    public int read() throws IOException {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
    }

    @Override
    public int read(byte[] target, int offset, int length) throws IOException {
        if (position >= size) {
            return -1;
        }
        int count = (int) Math.min(length, size - position);
        file.read(position, target, offset, count);
        position += count;
        return count;
    }

    @Override
    public long skip(long count) {
        long skipped = Math.max(0, Math.min(count, size - position));
        position += skipped;
        return skipped;
    }
}
