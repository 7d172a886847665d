package io.sluice.reader.tfrecord.internal;

import io.sluice.support.bytes.LittleEndian;
import java.util.zip.CRC32C;

/**
 * What surrounds a record: its length and the length's checksum before it, and its own checksum after.
 *
 * <p>See <a href="https://www.tensorflow.org/tutorials/load_data/tfrecord#tfrecords_format_details">TFRecords format details</a>.
 */
final class Framing {
    static final int HEADER_BYTES = Long.BYTES + Integer.BYTES;
    static final int FOOTER_BYTES = Integer.BYTES;
    private static final int MASK_ROTATION = 15;
    private static final int MASK_DELTA = 0xA282EAD8;

    private Framing() {}

    static boolean isHeader(byte[] bytes) {
        return bytes.length >= HEADER_BYTES && isIntact(bytes, 0, Long.BYTES);
    }

    /** Whether bytes [from, to) match the checksum that follows them. */
    static boolean isIntact(byte[] bytes, int from, int to) {
        CRC32C crc = new CRC32C();
        crc.update(bytes, from, to - from);
        return Integer.rotateRight((int) crc.getValue(), MASK_ROTATION) + MASK_DELTA == LittleEndian.getInt(bytes, to);
    }
}
