package io.sluice.internal.storage;

import io.sluice.spi.RandomAccess;
import java.io.IOException;
import java.io.InputStream;

/** Reads a {@link RandomAccess} from start to end. */
final class PositionalStream extends InputStream {
    /** Tells how many bytes there are so far, waiting if need be for the one at a position. */
    interface Extent {
        long reaching(long position) throws IOException;
    }

    private final RandomAccess file;
    private final Extent extent;
    private long position;

    PositionalStream(RandomAccess file, Extent extent) {
        this.file = file;
        this.extent = extent;
    }

    @Override
    public int read() throws IOException {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
    }

    @Override
    public int read(byte[] target, int offset, int length) throws IOException {
        if (length == 0) {
            return 0;
        }
        int count = (int) Math.min(length, extent.reaching(position) - position);
        if (count <= 0) {
            return -1;
        }
        file.read(position, target, offset, count);
        position += count;
        return count;
    }

    @Override
    public void close() throws IOException {
        file.close();
    }

    @Override
    public long skip(long count) throws IOException {
        long skipped = count <= 0 ? 0 : Math.min(count, extent.reaching(position + count - 1) - position);
        position += skipped;
        return skipped;
    }
}
