package io.sluice.support.bytes;

/**
 * The grammar of UTF-8 as a state machine that takes two bytes a step, with no branch. A state is a count of bits, and
 * each pair of bytes has a word that holds, at each such count, the next state. So a step is a load and a shift.
 *
 * @see <a href="https://www.rfc-editor.org/rfc/rfc3629#section-4">Syntax of UTF-8 Byte Sequences</a>
 */
final class Utf8Automaton {
    private static final int STATE_BITS = 6;
    private static final int STATE_MASK = (1 << STATE_BITS) - 1;

    static final int INVALID = 0;
    static final int BETWEEN_CHARACTERS = STATE_BITS;
    private static final int ONE_OWED = 2 * STATE_BITS;
    private static final int TWO_OWED = 3 * STATE_BITS;
    private static final int THREE_OWED = 4 * STATE_BITS;
    private static final int AFTER_E0 = 5 * STATE_BITS;
    private static final int AFTER_ED = 6 * STATE_BITS;
    private static final int AFTER_F0 = 7 * STATE_BITS;
    private static final int AFTER_F4 = 8 * STATE_BITS;

    private static final long[] BY_PAIR = byPair();

    private Utf8Automaton() {}

    /** The state after an even number of bytes that start with a character. */
    static int run(byte[] bytes, int from, int to) {
        long state = BETWEEN_CHARACTERS;
        for (int at = from; at < to; at += Short.BYTES) {
            // A shift looks only at the low bits of its count, so the other states need no masking.
            state = BY_PAIR[LittleEndian.getShort(bytes, at) & 0xFFFF] >>> state;
        }
        return (int) state & STATE_MASK;
    }

    private static int next(int state, int value) {
        boolean continues = Utf8.isContinuation((byte) value);
        return switch (state) {
            case BETWEEN_CHARACTERS -> afterLead(value);
            case ONE_OWED, TWO_OWED, THREE_OWED -> continues ? state - STATE_BITS : INVALID;
            case AFTER_E0 -> continues && value >= 0xA0 ? ONE_OWED : INVALID;
            case AFTER_ED -> continues && value < 0xA0 ? ONE_OWED : INVALID;
            case AFTER_F0 -> continues && value >= 0x90 ? TWO_OWED : INVALID;
            case AFTER_F4 -> continues && value < 0x90 ? TWO_OWED : INVALID;
            default -> INVALID;
        };
    }

    private static int afterLead(int value) {
        if (value < 0xC2 || value > 0xF4) {
            return value < 0x80 ? BETWEEN_CHARACTERS : INVALID;
        }
        return switch (value) {
            case 0xE0 -> AFTER_E0;
            case 0xED -> AFTER_ED;
            case 0xF0 -> AFTER_F0;
            case 0xF4 -> AFTER_F4;
            default -> value < 0xE0 ? ONE_OWED : value < 0xF0 ? TWO_OWED : THREE_OWED;
        };
    }

    /** Neighbouring bytes mostly act alike, so most of the table is copied. */
    private static long[] byPair() {
        long[] byByte = new long[256];
        for (int value = 0; value < 256; value++) {
            for (int state = BETWEEN_CHARACTERS; state <= AFTER_F4; state += STATE_BITS) {
                byByte[value] |= (long) next(state, value) << state;
            }
        }
        long[] byPair = new long[256 * 256];
        for (int second = 0; second < 256; second++) {
            if (second > 0 && byByte[second] == byByte[second - 1]) {
                System.arraycopy(byPair, 256 * (second - 1), byPair, 256 * second, 256);
                continue;
            }
            for (int first = 0, at = 256 * second; first < 256; first++, at++) {
                boolean isAlike = first > 0 && byByte[first] == byByte[first - 1];
                byPair[at] = isAlike ? byPair[at - 1] : inTurn(byByte[first], byByte[second]);
            }
        }
        return byPair;
    }

    private static long inTurn(long first, long second) {
        long both = 0;
        for (int state = BETWEEN_CHARACTERS; state <= AFTER_F4; state += STATE_BITS) {
            both |= (second >>> (first >>> state) & STATE_MASK) << state;
        }
        return both;
    }
}
