package io.sluice.reader.mcap.internal.image;

import java.nio.ByteBuffer;

/**
 * Wilson's <a href="https://doi.org/10.1145/3132272.3134144">run-length and variable-length</a> coding of depths: runs
 * of zeros alternate with runs of differences.
 */
final class Rvl {
    private static final int NIBBLES_IN_WORD = 8;
    private static final int MORE = 0b1000;

    private final ByteBuffer words;
    private int word;
    private int nibblesLeft;

    Rvl(ByteBuffer words) {
        this.words = words;
    }

    short[] decode(int pixels) {
        short[] values = new short[pixels];
        short previous = 0;
        for (int at = 0; at < pixels; ) {
            at += run(pixels - at);
            for (int end = at + run(pixels - at); at < end; at++) {
                int zigzag = number();
                previous = (short) (previous + ((zigzag >>> 1) ^ -(zigzag & 1)));
                values[at] = previous;
            }
        }
        return values;
    }

    private int run(int most) {
        int length = number();
        if (length > most) {
            throw CompressedDepth.damaged("it has more pixels than its size says");
        }
        return length;
    }

    /** Three bits in each nibble, the lowest first. A word gives its highest nibble first. */
    private int number() {
        int value = 0;
        for (int shift = 0; shift < Integer.SIZE - 3; shift += 3) {
            if (nibblesLeft == 0) {
                word = words.getInt();
                nibblesLeft = NIBBLES_IN_WORD;
            }
            int nibble = word >>> (4 * --nibblesLeft);
            value |= (nibble & (MORE - 1)) << shift;
            if ((nibble & MORE) == 0) {
                return value;
            }
        }
        throw CompressedDepth.damaged("a number in it is too long");
    }
}
