package io.sluice.reader.tfrecord.internal;

import io.sluice.DataException;

/**
 * A cursor over the fields of one protobuf message. It is aimed again for each, so that parsing makes no objects.
 *
 * <p>See <a href="https://protobuf.dev/programming-guides/encoding/">Protocol Buffers, Encoding</a>.
 */
final class Wire {
    static final int VARINT = 0;
    static final int DELIMITED = 2;
    static final int FIXED32 = 5;
    private static final int TYPE_BITS = 3;

    private byte[] bytes = new byte[0];
    private int position;
    private int end;

    static int tag(int field, int wireType) {
        return (field << TYPE_BITS) | wireType;
    }

    static DataException malformed() {
        return new DataException("it is not a valid Example or SequenceExample, which are all that can be read");
    }

    void aim(byte[] message, int from, int to) {
        bytes = message;
        position = from;
        end = to;
    }

    byte[] bytes() {
        return bytes;
    }

    int position() {
        return position;
    }

    int remaining() {
        return end - position;
    }

    boolean hasMore() {
        return position < end;
    }

    long varint() {
        long value = 0;
        for (int shift = 0; shift < Long.SIZE && position < end; shift += 7) {
            byte next = bytes[position++];
            value |= (next & 0x7FL) << shift;
            if (next >= 0) {
                return value;
            }
        }
        throw malformed();
    }

    /** Passes over bytes, and returns where they start. */
    int take(long length) {
        if (length < 0 || length > remaining()) {
            throw malformed();
        }
        int start = position;
        position += (int) length;
        return start;
    }

    /** Passes over a delimited value whose tag has been read, aiming another cursor at it. */
    void enter(Wire inner) {
        int start = take(varint());
        inner.aim(bytes, start, position);
    }

    /** Reads the tag of a delimited field, and returns its number. A field past the last known one would be lost, so it is refused. */
    int delimitedField(int lastKnown) {
        long tag = varint();
        long field = tag >>> TYPE_BITS;
        if (field < 1 || field > lastKnown || tag != tag((int) field, DELIMITED)) {
            throw malformed();
        }
        return (int) field;
    }
}
