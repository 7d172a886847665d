package io.sluice.support.mp4;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.google.common.primitives.Ints;
import java.nio.ByteBuffer;

/** Reads the big-endian fields of one box in turn, and never past its end. */
final class Fields {
    private final Box box;
    private final ByteBuffer bytes;
    private int version;
    private int flags;

    Fields(Box box, ByteBuffer bytes) {
        this.box = box;
        this.bytes = bytes;
    }

    /** Reads the version and flags that start a full box. */
    Fields versioned() {
        int word = int32();
        version = word >>> 24;
        flags = word & 0xFFFFFF;
        if (version > 1) {
            throw box.corrupt("has the unknown version " + version);
        }
        return this;
    }

    boolean hasFlag(int flag) {
        return (flags & flag) != 0;
    }

    void skip(int count) {
        need(count).position(bytes.position() + count);
    }

    /** Skips the times of creation and change, which start the headers of a movie, a track and its media. */
    Fields afterDates() {
        skip(2 * timeBytes());
        return this;
    }

    int uint8() {
        return Byte.toUnsignedInt(need(Byte.BYTES).get());
    }

    int uint16() {
        return Short.toUnsignedInt(need(Short.BYTES).getShort());
    }

    int int32() {
        return need(Integer.BYTES).getInt();
    }

    long uint32() {
        return Integer.toUnsignedLong(int32());
    }

    /** Times have 64 bits in a box of version 1. */
    int timeBytes() {
        return version == 1 ? Long.BYTES : Integer.BYTES;
    }

    long time() {
        return version == 1 ? need(Long.BYTES).getLong() : uint32();
    }

    long signedTime() {
        return version == 1 ? time() : int32();
    }

    String code() {
        return new String(Ints.toByteArray(int32()), ISO_8859_1);
    }

    /** Reads the length of a table, which must fit in the box. */
    long entryCount(int entryBytes) {
        long count = uint32();
        if (count * entryBytes > bytes.remaining()) {
            throw box.corrupt("claims " + count + " entries in " + bytes.remaining() + " bytes");
        }
        return count;
    }

    private ByteBuffer need(int count) {
        if (bytes.remaining() < count) {
            throw box.corrupt("ends inside a field");
        }
        return bytes;
    }
}
