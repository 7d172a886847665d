package io.sluice.reader.parquet.internal;

import io.sluice.spi.RandomAccess;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;

/** A range of a file as a stream. The storage's failures are unchecked, so that none is taken for a codec's. */
final class StoredBytes extends InputStream {
    private static final int BUFFER_BYTES = 1 << 20;

    private final RandomAccess access;
    private final long end;
    private final byte[] buffer;
    private long next;
    private int position;
    private int filled;

    StoredBytes(RandomAccess access, long start, long end) {
        this.access = access;
        this.end = end;
        next = start;
        buffer = new byte[(int) Math.min(BUFFER_BYTES, end - start)];
    }

    private boolean refill() {
        position = 0;
        filled = (int) Math.min(buffer.length, end - next);
        if (filled == 0) {
            return false;
        }
        try {
            access.read(next, buffer, 0, filled);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        next += filled;
        return true;
    }

    @Override
    public int read() {
        return position < filled || refill() ? buffer[position++] & 0xFF : -1;
    }

    @Override
    public int read(byte[] target, int at, int length) {
        if (position == filled && !refill()) {
            return -1;
        }
        int taken = Math.min(length, filled - position);
        System.arraycopy(buffer, position, target, at, taken);
        position += taken;
        return taken;
    }

    /** Gzip asks this to find out whether another member follows. */
    @Override
    public int available() {
        return (int) (end - next) + filled - position;
    }
}
