package io.sluice.reader.mcap.internal.file;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.sluice.DataException;
import io.sluice.spi.Limits;
import io.sluice.spi.Messages;
import io.sluice.support.bytes.LittleEndian;
import io.sluice.support.codec.Codec;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.function.Consumer;
import java.util.zip.DataFormatException;
import shaded.sluice.commons.compress.compressors.bzip2.BZip2CompressorInputStream;

/**
 * A record of a ROS 1 bag: a header of named fields, and data. Each has its length before it.
 *
 * <p>See <a href="https://wiki.ros.org/Bags/Format/2.0">ROS, Bag format 2.0</a>.
 */
final class Ros1Record {
    static final int MESSAGE = 2;
    static final int BAG_HEADER = 3;
    static final int INDEX_DATA = 4;
    static final int CHUNK = 5;
    static final int CHUNK_INFO = 6;
    static final int CONNECTION = 7;

    private static final long NANOS_PER_SECOND = 1_000_000_000;

    private final byte[] bytes;
    private final int headerStart;
    private final int headerEnd;
    private final int end;

    private Ros1Record(byte[] bytes, int headerStart, int headerEnd, int end) {
        this.bytes = bytes;
        this.headerStart = headerStart;
        this.headerEnd = headerEnd;
        this.end = end;
    }

    static Ros1Record firstIn(byte[] bytes) {
        return at(bytes, 0, bytes.length);
    }

    private static Ros1Record at(byte[] bytes, int position, int limit) {
        int headerEnd = endOfSized(bytes, position, limit);
        return new Ros1Record(bytes, position + Integer.BYTES, headerEnd, endOfSized(bytes, headerEnd, limit));
    }

    /** Fields without data, such as a header that was read alone. */
    static Ros1Record ofFields(byte[] fields) {
        return new Ros1Record(fields, 0, fields.length, fields.length);
    }

    static void forEachIn(byte[] records, Consumer<Ros1Record> visitor) {
        forEachIn(records, 0, records.length, visitor);
    }

    private static void forEachIn(byte[] records, int from, int to, Consumer<Ros1Record> visitor) {
        for (int at = from; at < to; ) {
            Ros1Record record = at(records, at, to);
            visitor.accept(record);
            at = record.end;
        }
    }

    static DataException corrupt(String what) {
        return new DataException(what + "; the file is corrupt, so copy it again or mend it with 'rosbag reindex'");
    }

    private static int endOfSized(byte[] bytes, int at, int limit) {
        int length = limit - at < Integer.BYTES ? -1 : LittleEndian.getInt(bytes, at);
        if (length < 0 || length > limit - at - Integer.BYTES) {
            throw corrupt("a record or field runs past what holds it");
        }
        return at + Integer.BYTES + length;
    }

    /** Where a field starts, at its length, or -1. */
    private int find(String name) {
        for (int at = headerStart; at < headerEnd; ) {
            int fieldEnd = endOfSized(bytes, at, headerEnd);
            int from = at + Integer.BYTES;
            boolean isNamed = fieldEnd - from > name.length() && bytes[from + name.length()] == '=';
            for (int i = 0; isNamed && i < name.length(); i++) {
                isNamed = bytes[from + i] == name.charAt(i);
            }
            if (isNamed) {
                return at;
            }
            at = fieldEnd;
        }
        return -1;
    }

    private int valueOf(String name, int width) {
        int field = find(name);
        if (field < 0 || LittleEndian.getInt(bytes, field) != name.length() + 1 + width) {
            throw corrupt("a record lacks its field " + Messages.quote(name));
        }
        return field + Integer.BYTES + name.length() + 1;
    }

    int op() {
        return bytes[valueOf("op", 1)];
    }

    int int32(String name) {
        return LittleEndian.getInt(bytes, valueOf(name, Integer.BYTES));
    }

    long int64(String name) {
        return LittleEndian.getLong(bytes, valueOf(name, Long.BYTES));
    }

    /** In nanoseconds. */
    long time(String name) {
        long both = int64(name);
        return (both & 0xFFFFFFFFL) * NANOS_PER_SECOND + (both >>> Integer.SIZE);
    }

    /** Empty if there is no such field. */
    String text(String name) {
        return new String(value(name), UTF_8);
    }

    private byte[] value(String name) {
        int field = find(name);
        return field < 0
                ? new byte[0]
                : Arrays.copyOfRange(
                        bytes, field + Integer.BYTES + name.length() + 1, endOfSized(bytes, field, headerEnd));
    }

    byte[] data() {
        return Arrays.copyOfRange(bytes, headerEnd + Integer.BYTES, end);
    }

    /** A connection's topic is that of the record. The one in its data is what the publisher called it. */
    Channel toChannel() {
        Ros1Record connection = ofFields(data());
        return new Channel(
                int32("conn"),
                text("topic"),
                "ros1",
                new Channel.Definition(
                        connection.text("type"),
                        "ros1msg",
                        new String(connection.value("message_definition"), ISO_8859_1)));
    }

    void offerTo(Span.Sink sink) {
        if (op() == MESSAGE) {
            int channel = int32("conn");
            long time = time("time");
            if (sink.wants(channel, time)) {
                sink.add(channel, time, data());
            }
        }
    }

    /** Visits the records in this chunk. */
    void forEachInChunk(Limits limits, Consumer<Ros1Record> visitor) {
        int size = limits.checkCell(Integer.toUnsignedLong(int32("size")), "a chunk");
        int from = headerEnd + Integer.BYTES;
        String compression = text("compression");
        if (compression.equals("none")) {
            if (end - from != size) {
                throw corrupt("a chunk does not hold the " + size + " bytes that it states");
            }
            forEachIn(bytes, from, end, visitor);
            return;
        }
        byte[] records = new byte[size];
        try {
            switch (compression) {
                case "lz4" -> Codec.LZ4_FRAME.decompress(bytes, from, end - from, records, 0, size);
                case "bz2" -> Bzip2.decompress(new ByteArrayInputStream(bytes, from, end - from), records);
                default -> throw corrupt("a chunk has the unknown compression " + Messages.quote(compression));
            }
        } catch (DataFormatException | IOException e) {
            throw corrupt("a chunk does not decompress (" + e.getMessage() + ")");
        }
        forEachIn(records, visitor);
    }

    /** A class of its own, so that the library loads only when it is needed. */
    private static final class Bzip2 {
        static void decompress(InputStream stored, byte[] target) throws IOException {
            try (InputStream in = new BZip2CompressorInputStream(stored)) {
                if (in.readNBytes(target, 0, target.length) < target.length || in.read() >= 0) {
                    throw new IOException("it does not hold " + target.length + " bytes");
                }
            }
        }
    }
}
