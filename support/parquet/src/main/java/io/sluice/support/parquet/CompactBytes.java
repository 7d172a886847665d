package io.sluice.support.parquet;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.sluice.DataException;
import java.io.IOException;

/** Reads Thrift's compact protocol from an array. */
public final class CompactBytes extends CompactReader {
    private final byte[] bytes;
    private final String what;
    int position;

    /** A place in a footer. */
    CompactBytes(byte[] bytes, int position) {
        this(bytes, "its footer");
        this.position = position;
    }

    /** The start of what errors call {@code what}. */
    public CompactBytes(byte[] bytes, String what) {
        this.bytes = bytes;
        this.what = what;
    }

    @Override
    protected byte nextByte() {
        if (position >= bytes.length) {
            throw unreadable();
        }
        return bytes[position++];
    }

    @Override
    protected void skipBytes(long count) {
        if (count > bytes.length - position) {
            throw unreadable();
        }
        position += (int) count;
    }

    @Override
    protected DataException unreadable() {
        return Footer.corrupt(what + " cannot be parsed");
    }

    String text() throws IOException {
        int length = (int) varint() & Integer.MAX_VALUE;
        skipBytes(length);
        return new String(bytes, position - length, length, UTF_8);
    }
}
