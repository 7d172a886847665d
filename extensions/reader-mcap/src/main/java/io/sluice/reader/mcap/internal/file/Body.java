package io.sluice.reader.mcap.internal.file;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.sluice.DataException;
import io.sluice.support.bytes.LittleEndian;
import io.sluice.support.codec.Codec;
import java.util.Arrays;
import java.util.zip.CRC32;
import java.util.zip.DataFormatException;

/**
 * Reads the fields of a record, or a run of records, and never past its end.
 *
 * <p>See <a href="https://mcap.dev/spec#serialization">MCAP, Serialization</a>.
 */
final class Body {
    /** An opcode and a length. */
    static final int HEADER_BYTES = 9;

    /** Hears each record of a run. */
    interface Visitor {
        void visit(int opcode, Body body);
    }

    private final byte[] bytes;
    private final int end;
    private int at;

    Body(byte[] bytes) {
        this(bytes, 0, bytes.length);
    }

    Body(byte[] bytes, int from, int to) {
        this.bytes = bytes;
        at = from;
        end = to;
    }

    static DataException corrupt(String what) {
        return new DataException(what + "; the file is corrupt, so copy it again or mend it with 'mcap recover'");
    }

    private int take(long length) {
        if (length < 0 || length > end - at) {
            throw corrupt(
                    "a record needs " + Long.toUnsignedString(length) + " bytes where " + (end - at) + " are left");
        }
        at += (int) length;
        return at - (int) length;
    }

    boolean hasMore() {
        return at < end;
    }

    void skip(int length) {
        take(length);
    }

    int u16() {
        return Short.toUnsignedInt(LittleEndian.getShort(bytes, take(Short.BYTES)));
    }

    long u32() {
        return Integer.toUnsignedLong(LittleEndian.getInt(bytes, take(Integer.BYTES)));
    }

    long u64() {
        long value = LittleEndian.getLong(bytes, take(Long.BYTES));
        if (value < 0) {
            throw corrupt("a time or length is " + Long.toUnsignedString(value));
        }
        return value;
    }

    byte[] bytes(long length) {
        int from = take(length);
        return Arrays.copyOfRange(bytes, from, at);
    }

    byte[] rest() {
        return bytes(end - at);
    }

    String text() {
        return new String(bytes(u32()), UTF_8);
    }

    Body part(long length) {
        int from = take(length);
        return new Body(bytes, from, at);
    }

    /** What is left of it, which must be of this size once it is decompressed. */
    Body decompressed(Codec codec, int size) throws DataFormatException {
        byte[] plain = new byte[size];
        codec.decompress(bytes, at, end - at, plain, 0, size);
        return new Body(plain);
    }

    int remaining() {
        return end - at;
    }

    /** That of what is left. */
    long crc() {
        CRC32 crc = new CRC32();
        crc.update(bytes, at, end - at);
        return crc.getValue();
    }

    void forEachRecord(Visitor visitor) {
        while (hasMore()) {
            int opcode = bytes[take(1)] & 0xFF;
            visitor.visit(opcode, part(u64()));
        }
    }
}
