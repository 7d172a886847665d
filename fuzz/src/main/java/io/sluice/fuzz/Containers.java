package io.sluice.fuzz;

import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.US_ASCII;

import com.google.common.hash.Hashing;
import com.google.common.primitives.Bytes;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** Wraps payloads in sound containers, since a fuzzer would spend its time on their lengths and checksums. */
final class Containers {
    private static final byte[] MCAP_MAGIC = {(byte) 0x89, 'M', 'C', 'A', 'P', '0', '\r', '\n'};
    private static final byte[] ID = {1, 0};
    private static final byte[] NOTHING = sized(new byte[0]);
    private static final int HEADER = 1;
    private static final int FOOTER = 2;
    private static final int SCHEMA = 3;
    private static final int CHANNEL = 4;
    private static final int MESSAGE = 5;
    private static final int DATA_END = 15;
    private static final int CRC_MASK = 0xa282ead8;
    private static final int TAR_BLOCK = 512;
    private static final int TAR_CHECKSUM = 148;
    private static final int TAR_MAGIC = 257;

    private Containers() {}

    /** Takes a message encoding, a schema's name, encoding and data, and then messages. */
    static byte[] mcapOf(Parts parts) {
        return mcapOf(
                parts.text(0),
                parts.text(1),
                parts.text(2),
                parts.text(3),
                IntStream.range(4, parts.size()).mapToObj(parts::bytes).toList());
    }

    /** Takes an image's format and data, or a raw one's encoding, data, and width, height, step and byte order. */
    static byte[] cameraOf(Parts parts) {
        boolean isRaw = parts.size() > 2;
        String fields = isRaw
                ? "uint32 width\nuint32 height\nuint32 step\nuint8 is_bigendian\nstring encoding\nuint8[] data"
                : "string format\nuint8[] data";
        byte[] layout = Arrays.copyOf(parts.bytes(2), isRaw ? 3 * Integer.BYTES + 1 : 0);
        return mcapOf(
                "ros1",
                "d/Image",
                "ros1msg",
                fields,
                List.of(Bytes.concat(layout, sized(parts.bytes(0)), sized(parts.bytes(1)))));
    }

    private static byte[] mcapOf(String encoding, String type, String language, String schema, List<byte[]> messages) {
        byte[] file = Bytes.concat(
                MCAP_MAGIC,
                mcapRecord(HEADER, NOTHING, NOTHING),
                mcapRecord(SCHEMA, ID, sized(type), sized(language), sized(schema)),
                mcapRecord(CHANNEL, ID, ID, sized("/t"), sized(encoding), NOTHING));
        for (int at = 0; at < messages.size(); at++) {
            file = Bytes.concat(file, mcapRecord(MESSAGE, ID, intOf(0), longOf(at), longOf(at), messages.get(at)));
        }
        return Bytes.concat(
                file, mcapRecord(DATA_END, intOf(0)), mcapRecord(FOOTER, longOf(0), longOf(0), intOf(0)), MCAP_MAGIC);
    }

    private static byte[] mcapRecord(int opcode, byte[]... fields) {
        byte[] body = Bytes.concat(fields);
        return Bytes.concat(new byte[] {(byte) opcode}, longOf(body.length), body);
    }

    static byte[] tfrecordOf(byte[] payload) {
        byte[] length = longOf(payload.length);
        return Bytes.concat(length, maskedCrc(length), payload, maskedCrc(payload));
    }

    /** Ends the archive, and gives each block that looks like a header its checksum. */
    static byte[] tarOf(byte[] input) {
        byte[] tar = Arrays.copyOf(input, (input.length / TAR_BLOCK + 2) * TAR_BLOCK);
        for (int header = 0; header < tar.length; header += TAR_BLOCK) {
            if (tar[header + TAR_MAGIC] == 'u') {
                Arrays.fill(tar, header + TAR_CHECKSUM, header + TAR_CHECKSUM + 8, (byte) ' ');
                int sum = IntStream.range(header, header + TAR_BLOCK)
                        .map(at -> tar[at] & 0xFF)
                        .sum();
                System.arraycopy("%06o".formatted(sum).getBytes(US_ASCII), 0, tar, header + TAR_CHECKSUM, 6);
            }
        }
        return tar;
    }

    private static byte[] maskedCrc(byte[] bytes) {
        return intOf(Integer.rotateRight(Hashing.crc32c().hashBytes(bytes).asInt(), 15) + CRC_MASK);
    }

    private static byte[] sized(String text) {
        return sized(text.getBytes(ISO_8859_1));
    }

    private static byte[] sized(byte[] bytes) {
        return Bytes.concat(intOf(bytes.length), bytes);
    }

    private static byte[] intOf(int value) {
        return ByteBuffer.allocate(Integer.BYTES)
                .order(LITTLE_ENDIAN)
                .putInt(value)
                .array();
    }

    private static byte[] longOf(long value) {
        return ByteBuffer.allocate(Long.BYTES)
                .order(LITTLE_ENDIAN)
                .putLong(value)
                .array();
    }
}
