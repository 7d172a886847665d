package io.sluice.spi;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.sluice.internal.spi.LocalCopy;
import io.sluice.internal.storage.RemoteAccess;
import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.util.List;

/** An open file that is read by position, from any number of threads at once. */
public interface RandomAccess extends Closeable {
    /** Bytes [start, end). */
    record Range(long start, long end) {}

    /** Ranges that were announced. */
    interface Promise {
        /** Gives up whatever of them has not been read. */
        void drop();
    }

    /** A remote file, with retries that resume, read-ahead of announced ranges, and a cache for small reads. */
    static RandomAccess of(RemoteFile file, Retries retries) {
        return new RemoteAccess(file, retries);
    }

    /** The decompressed contents of a file, in a temporary one that goes when this is closed. */
    static RandomAccess copyOf(Input file) throws IOException {
        return LocalCopy.of(file);
    }

    long size() throws IOException;

    /** Announces ranges that will be read once, side by side, after those announced before. A remote file fetches them ahead. */
    @CanIgnoreReturnValue
    default Promise willRead(List<Range> ranges) {
        return () -> {};
    }

    /**
     * Reads exactly {@code length} bytes.
     *
     * @throws EOFException if the file ends first
     */
    void read(long position, byte[] target, int offset, int length) throws IOException;

    /** Reads exactly so many bytes. Check a length that a file states with {@link Limits} first. */
    default byte[] read(long position, int length) throws IOException {
        byte[] bytes = new byte[length];
        read(position, bytes, 0, length);
        return bytes;
    }
}
