package io.sluice.support.arrow;

import io.sluice.spi.RandomAccess;
import io.sluice.support.bytes.LittleEndian;
import java.io.IOException;

/** One buffer of a batch, uncompressed: in memory, or in a file that is read as its bytes are asked for. */
sealed interface BodyBuffer {
    /** Bytes that start somewhere in an array, which must not be changed. */
    final class Span {
        final byte[] bytes;
        final int start;

        Span(byte[] bytes, int start) {
            this.bytes = bytes;
            this.start = start;
        }

        /** The signed integer of a row, in values of 4 or 8 bytes. */
        long integer(int row, int width) {
            return width == Long.BYTES
                    ? LittleEndian.getLong(bytes, start + row * Long.BYTES)
                    : LittleEndian.getInt(bytes, start + row * Integer.BYTES);
        }
    }

    long size();

    /** Bytes that are known to be there. */
    Span fetch(long from, int length) throws IOException;

    /** So many values of a width. Their size must have been checked against the limits. */
    default Span values(long first, long count, int width) throws IOException {
        if (first < 0 || count < 0 || count > size() / width - first) {
            throw IpcInput.corrupt("its values lie outside their buffer");
        }
        return fetch(first * width, Math.toIntExact(count * width));
    }

    record Held(Span span, long size) implements BodyBuffer {
        static final BodyBuffer EMPTY = new Held(new Span(new byte[0], 0), 0);

        @Override
        public Span fetch(long from, int length) {
            return new Span(span.bytes, span.start + (int) from);
        }
    }

    record Stored(RandomAccess file, long start, long size) implements BodyBuffer {
        @Override
        public Span fetch(long from, int length) throws IOException {
            return new Span(length == 0 ? new byte[0] : file.read(start + from, length), 0);
        }
    }
}
