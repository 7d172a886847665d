package io.sluice.support.bytes;

import java.nio.ByteBuffer;
import java.util.Arrays;

/**
 * Finds a JPEG or PNG picture at the start of a cell of bytes, which may be padded to a common length.
 *
 * @see <a href="https://www.w3.org/Graphics/JPEG/itu-t81.pdf">JPEG, Annex B</a>
 * @see <a href="https://www.w3.org/TR/png-3/#5DataRep">PNG, Datastream structure</a>
 */
public final class EncodedPictures {
    /** No whole picture is shorter. */
    public static final int SHORTEST = 32;

    private static final long PNG_SIGNATURE = 0x89504E470D0A1A0AL;
    private static final int IHDR = 0x49484452;
    private static final int IEND = 0x49454E44;
    /** A chunk's length, type and checksum. */
    private static final int CHUNK_FRAME = 12;

    private static final int MARKER = 0xFF;
    private static final int START_OF_IMAGE = 0xD8;
    private static final int END_OF_IMAGE = 0xD9;
    private static final int START_OF_SCAN = 0xDA;

    private EncodedPictures() {}

    /** Whether the bytes start as a picture does, which proves nothing. */
    public static boolean hasSignature(byte[] bytes, int from, int length) {
        ByteBuffer cell = ByteBuffer.wrap(bytes, from, length).slice();
        return length >= SHORTEST && (cell.getLong(0) == PNG_SIGNATURE || isJpeg(cell));
    }

    /** Whether the bytes start with a picture that is whole, from its signature to its end mark. */
    public static boolean startsWithOne(byte[] bytes, int from, int length) {
        return endOf(bytes, from, length) > 0;
    }

    /**
     * The length without padding, which is one byte repeated from the picture's end mark on. Anything else that follows
     * a picture may belong to it, and so the cell keeps its length, as does one that holds no picture.
     */
    public static int unpaddedLength(byte[] bytes, int from, int length) {
        int end = endOf(bytes, from, length);
        boolean isPadded = end > 0
                && end < length
                && Arrays.equals(bytes, from + end, from + length - 1, bytes, from + end + 1, from + length);
        return isPadded ? end : length;
    }

    private static int endOf(byte[] bytes, int from, int length) {
        if (!hasSignature(bytes, from, length)) {
            return -1;
        }
        ByteBuffer cell = ByteBuffer.wrap(bytes, from, length).slice();
        return isJpeg(cell) ? endOfJpeg(bytes, from, from + length) : endOfPng(cell);
    }

    private static boolean isJpeg(ByteBuffer cell) {
        return cell.getInt(0) >>> Byte.SIZE == (MARKER << 16 | START_OF_IMAGE << 8 | MARKER);
    }

    private static int endOfPng(ByteBuffer cell) {
        long at = Long.BYTES;
        int type = 0;
        while (type != IEND && at + CHUNK_FRAME <= cell.limit()) {
            type = cell.getInt((int) at + Integer.BYTES);
            if (at == Long.BYTES && type != IHDR) {
                return -1;
            }
            at += CHUNK_FRAME + Integer.toUnsignedLong(cell.getInt((int) at));
        }
        return type == IEND && at <= cell.limit() ? (int) at : -1;
    }

    /** Segments are stepped over, since a thumbnail or a comment may hold an end mark of its own. */
    private static int endOfJpeg(byte[] bytes, int from, int to) {
        boolean hasFrame = false;
        boolean hasScan = false;
        int at = from + 2;
        while (at + 1 < to && (bytes[at] & 0xFF) == MARKER) {
            int marker = bytes[at + 1] & 0xFF;
            if (marker == END_OF_IMAGE) {
                return hasFrame && hasScan ? at + 2 - from : -1;
            }
            if (marker == MARKER) {
                at++;
                continue;
            }
            int size = at + 3 < to ? (bytes[at + 2] & 0xFF) << 8 | (bytes[at + 3] & 0xFF) : 0;
            if (size < 2 || size > to - at - 2) {
                return -1;
            }
            at += 2 + size;
            hasFrame |= startsFrame(marker);
            if (marker == START_OF_SCAN) {
                hasScan = true;
                at = endOfScan(bytes, at, to);
            }
        }
        return -1;
    }

    private static boolean startsFrame(int marker) {
        return marker >> 4 == 0xC && marker != 0xC4 && marker != 0xC8 && marker != 0xCC;
    }

    /** In coded data, 0xFF is followed by a zero or a restart marker. */
    private static int endOfScan(byte[] bytes, int from, int to) {
        for (int at = from; at + 1 < to; at++) {
            if (bytes[at] == -1 && bytes[at + 1] != 0 && bytes[at + 1] != -1 && (bytes[at + 1] & 0xF8) != 0xD0) {
                return at;
            }
        }
        return to;
    }
}
