package io.sluice.internal.storage;

import io.sluice.spi.RandomAccess;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.SeekableByteChannel;

/** An input that only this process can read: a pipe, or a caller's stream, array or channel. Closing a view leaves it open. */
interface HeldBytes {
    /** Its size, or -1 if that shows only at its end. */
    long size() throws IOException;

    RandomAccess openRandom();

    default InputStream open() throws IOException {
        long size = size();
        return new PositionalStream(openRandom(), position -> size);
    }

    /** Reads bytes that are known to be there. */
    interface Reader {
        void read(long position, byte[] target, int offset, int length) throws IOException;
    }

    /** Gives a size, which may take reading. */
    interface Size {
        long get() throws IOException;
    }

    static HeldBytes of(byte[] bytes) {
        return new Sized(
                () -> bytes.length,
                (position, target, offset, length) -> System.arraycopy(bytes, (int) position, target, offset, length));
    }

    static HeldBytes of(SeekableByteChannel channel) {
        SeekingAccess access = new SeekingAccess(channel);
        return new Sized(access::size, access::read);
    }

    /** Bytes that can be read by position. */
    record Sized(Size extent, Reader reader) implements HeldBytes, RandomAccess {
        @Override
        public long size() throws IOException {
            return extent.get();
        }

        @Override
        public RandomAccess openRandom() {
            return this;
        }

        @Override
        public void read(long position, byte[] target, int offset, int length) throws IOException {
            if (position < 0 || position > size() - length) {
                throw new EOFException("the file ends at byte " + size() + "; it is cut");
            }
            reader.read(position, target, offset, length);
        }

        @Override
        public void close() {}
    }
}
