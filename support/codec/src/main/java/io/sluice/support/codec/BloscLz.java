package io.sluice.support.codec;

import java.util.zip.DataFormatException;

/** Blosc's own compressor. Each control byte starts a run of literals, or a copy of earlier output. */
final class BloscLz {
    private static final int LOW_BITS = 31;
    private static final int LENGTH_SHIFT = 5;
    private static final int LENGTH_CONTINUES = 7;
    private static final int DISTANCE_CONTINUES = 8191;

    private BloscLz() {}

    /** Returns the number of bytes written. */
    static int decompress(byte[] source, int from, int to, byte[] target, int start, int end)
            throws DataFormatException {
        int in = from;
        int out = start;
        while (in < to) {
            // The first byte always starts literals; its high bits hold the level.
            int control = source[in] & (in == from ? LOW_BITS : 0xFF);
            in++;
            long length = (long) control >>> LENGTH_SHIFT;
            if (length == 0) {
                int literals = control + 1;
                check(literals <= to - in && literals <= end - out);
                System.arraycopy(source, in, target, out, literals);
                in += literals;
                out += literals;
                continue;
            }
            boolean continues = length == LENGTH_CONTINUES;
            while (continues) {
                int more = source[in++] & 0xFF;
                length += more;
                continues = more == 0xFF;
            }
            length += 2;
            int distance = (control & LOW_BITS) << Byte.SIZE | (source[in++] & 0xFF);
            if (distance == DISTANCE_CONTINUES) {
                distance += (source[in] & 0xFF) << Byte.SIZE | (source[in + 1] & 0xFF);
                in += 2;
            }
            check(in <= to && distance < out - start && length <= end - out);
            repeat(target, out - distance - 1, out, out + (int) length);
            out += (int) length;
        }
        return out - start;
    }

    /** A copy may reach into its own output, so it grows by what is already there. */
    private static void repeat(byte[] bytes, int origin, int from, int to) {
        int at = from;
        while (at < to) {
            int count = Math.min(at - origin, to - at);
            System.arraycopy(bytes, origin, bytes, at, count);
            at += count;
        }
    }

    private static void check(boolean isInside) throws DataFormatException {
        if (!isInside) {
            throw new DataFormatException("a run leaves its block");
        }
    }
}
