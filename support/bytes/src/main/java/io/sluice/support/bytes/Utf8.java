package io.sluice.support.bytes;

/** Checks UTF-8 as RFC 3629 defines it: no overlong forms, no surrogates, nothing past U+10FFFF. */
public final class Utf8 {
    /** Between blocks, any ASCII is passed over more quickly. */
    private static final int BLOCK = 2048;

    private static final int SHORTEST_BLOCK = 32;

    private Utf8() {}

    /** The start of a character before which all is valid. Text that mixes scripts would mispredict a branch on each. */
    private static int endOfValidBlocks(byte[] bytes, int from, int to) {
        int at = firstNonAscii(bytes, from, to);
        while (to - at >= SHORTEST_BLOCK) {
            int end = at + (Math.min(BLOCK, to - at) & -Short.BYTES);
            int state = Utf8Automaton.run(bytes, at, end);
            if (state == Utf8Automaton.INVALID) {
                break;
            }
            // A character that goes on past the block is judged again.
            if (state != Utf8Automaton.BETWEEN_CHARACTERS) {
                do {
                    end--;
                } while (isContinuation(bytes[end]));
            }
            at = firstNonAscii(bytes, end, to);
        }
        return at;
    }

    /** The place of the first byte in [from, to) that starts no valid character, or -1. */
    public static int firstInvalid(byte[] bytes, int from, int to) {
        int at = firstNonAscii(bytes, endOfValidBlocks(bytes, from, to), to);
        while (at < to) {
            int length = multiByteLength(bytes, at, to);
            if (length == 0) {
                return at;
            }
            at += length;
            if (at < to && bytes[at] >= 0) {
                at = firstNonAscii(bytes, at, to);
            }
        }
        return -1;
    }

    /** The place of the first byte above 127 in [from, to), or {@code to}. */
    public static int firstNonAscii(byte[] bytes, int from, int to) {
        int at = from;
        for (; at <= to - 2 * Long.BYTES; at += 2 * Long.BYTES) {
            long both = LittleEndian.getLong(bytes, at) | LittleEndian.getLong(bytes, at + Long.BYTES);
            if ((both & Words.HIGH_BITS) != 0) {
                break;
            }
        }
        while (at < to && bytes[at] >= 0) {
            at++;
        }
        return at;
    }

    /** The length of the valid character of two to four bytes that starts here, or 0 if there is none. */
    public static int multiByteLength(byte[] bytes, int at, int to) {
        int lead = bytes[at] & 0xFF;
        int length = lead >= 0xF0 ? 4 : lead >= 0xE0 ? 3 : 2;
        if (lead < 0xC2 || lead > 0xF4 || length > to - at) {
            return 0;
        }
        int second = bytes[at + 1] & 0xFF;
        int lowest = lead == 0xE0 ? 0xA0 : lead == 0xF0 ? 0x90 : 0x80;
        int highest = lead == 0xED ? 0x9F : lead == 0xF4 ? 0x8F : 0xBF;
        if (second < lowest || second > highest) {
            return 0;
        }
        for (int i = 2; i < length; i++) {
            if (!isContinuation(bytes[at + i])) {
                return 0;
            }
        }
        return length;
    }

    public static boolean isContinuation(byte value) {
        return (value & 0xC0) == 0x80;
    }
}
