package io.sluice.support.codec;

import io.sluice.support.bytes.LittleEndian;
import java.util.Objects;
import java.util.zip.DataFormatException;
import net.jpountz.xxhash.XXHashFactory;

/**
 * Decodes LZ4 frames. The usual MCAP writers link their blocks, which lz4-java refuses.
 *
 * @see <a href="https://github.com/lz4/lz4/blob/dev/doc/lz4_Frame_format.md">LZ4 Frame Format</a>
 */
final class Lz4Frames {
    static final int MAGIC = 0x184D2204;
    static final int HAS_BLOCK_CHECKSUMS = 0x10;
    static final int HAS_CONTENT_SIZE = 0x08;
    static final int HAS_CONTENT_CHECKSUM = 0x04;
    private static final int LONG_LENGTH = 15;
    private static final int SHORTEST_MATCH = 4;

    /** The most that a sequence without long lengths reads or writes, with the slack of copying whole words. */
    private static final int SHORT_SEQUENCE = 40;

    private final byte[] source;
    private final int sourceEnd;
    private final byte[] target;
    private final int targetStart;
    private final int targetEnd;
    private int in;
    private int out;

    Lz4Frames(byte[] source, int from, int length, byte[] target, int at, int room) {
        this.source = source;
        this.target = target;
        in = from;
        sourceEnd = from + length;
        out = at;
        targetStart = at;
        targetEnd = at + room;
    }

    /** Returns how many bytes the frames hold. */
    int decompress() throws DataFormatException {
        while (in < sourceEnd) {
            frame();
        }
        return out - targetStart;
    }

    /** Takes the source for one block, whose matches may reach all of the target before it. Returns its size. */
    int decompressBlock() throws DataFormatException {
        block(sourceEnd, 0);
        return out - targetStart;
    }

    private int nextInt() {
        in = Objects.checkFromIndexSize(in, Integer.BYTES, sourceEnd) + Integer.BYTES;
        return LittleEndian.getInt(source, in - Integer.BYTES);
    }

    private void frame() throws DataFormatException {
        if (nextInt() != MAGIC) {
            throw new DataFormatException("it is not an LZ4 frame");
        }
        int flags = source[in];
        int start = out;
        in += 3 + ((flags & HAS_CONTENT_SIZE) == 0 ? 0 : Long.BYTES);
        for (int header = nextInt(); header != 0; header = nextInt()) {
            int length = header & Integer.MAX_VALUE;
            int from = Objects.checkFromIndexSize(in, length, sourceEnd);
            if (header < 0) {
                literals(length);
            } else {
                block(from + length, start);
            }
            if ((flags & HAS_BLOCK_CHECKSUMS) != 0) {
                verify(source, from, length);
            }
        }
        if ((flags & HAS_CONTENT_CHECKSUM) != 0) {
            verify(target, start, out - start);
        }
    }

    private void verify(byte[] bytes, int from, int length) throws DataFormatException {
        if (nextInt() != XXHashFactory.fastestInstance().hash32().hash(bytes, from, length, 0)) {
            throw new DataFormatException("it fails its LZ4 checksum");
        }
    }

    private void block(int end, int frameStart) throws DataFormatException {
        while (true) {
            shortSequences(end, frameStart);
            int token = source[in++] & 0xFF;
            literals(length(token >>> 4));
            if (in >= end) {
                return;
            }
            int from = out - Short.toUnsignedInt(LittleEndian.getShort(source, in));
            in += Short.BYTES;
            if (from < frameStart || from == out) {
                throw new DataFormatException("a match starts outside its frame");
            }
            // A match may overlap what it writes, so each copy doubles what there is to copy from.
            for (int left = fitting(length(token & LONG_LENGTH) + SHORTEST_MATCH); left > 0; ) {
                int count = Math.min(left, out - from);
                System.arraycopy(target, from, target, out, count);
                out += count;
                left -= count;
            }
        }
    }

    /** Most sequences of a column of numbers are a few bytes, for which an array copy costs more than moving words. */
    private void shortSequences(int end, int frameStart) {
        int read = in;
        int written = out;
        while (read < end - SHORT_SEQUENCE && written < targetEnd - SHORT_SEQUENCE) {
            int literals = (source[read] & 0xFF) >>> 4;
            int match = source[read] & LONG_LENGTH;
            int distance = Short.toUnsignedInt(LittleEndian.getShort(source, read + 1 + literals));
            int from = written + literals - distance;
            if (literals == LONG_LENGTH || match == LONG_LENGTH || distance == 0 || from < frameStart) {
                break;
            }
            LittleEndian.putLong(target, written, LittleEndian.getLong(source, read + 1));
            LittleEndian.putLong(target, written + 8, LittleEndian.getLong(source, read + 9));
            written += literals;
            if (distance < Long.BYTES) {
                for (int i = 0; i < match + SHORTEST_MATCH; i++) {
                    target[written + i] = target[from + i];
                }
            } else {
                LittleEndian.putLong(target, written, LittleEndian.getLong(target, from));
                if (match + SHORTEST_MATCH > Long.BYTES) {
                    LittleEndian.putLong(target, written + 8, LittleEndian.getLong(target, from + 8));
                    LittleEndian.putLong(target, written + 16, LittleEndian.getLong(target, from + 16));
                }
            }
            written += match + SHORTEST_MATCH;
            read += 1 + literals + Short.BYTES;
        }
        in = read;
        out = written;
    }

    private void literals(int count) throws DataFormatException {
        System.arraycopy(source, in, target, out, fitting(count));
        in += count;
        out += count;
    }

    private int length(int first) throws DataFormatException {
        int length = first;
        for (int more = first == LONG_LENGTH ? 0xFF : 0; more == 0xFF; length = fitting(length + more)) {
            more = source[in++] & 0xFF;
        }
        return length;
    }

    private int fitting(int count) throws DataFormatException {
        if (count < 0 || count > targetEnd - out) {
            throw Codec.tooLong(targetEnd - targetStart);
        }
        return count;
    }
}
