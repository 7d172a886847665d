package io.sluice.support.arrow;

import io.sluice.data.Bits;
import io.sluice.support.bytes.ByteSink;
import java.util.Arrays;

/** A growing bitmap. */
final class BitSink {
    private long[] words = new long[1];
    private int size;

    private void add(long word, int count) {
        int at = size >>> 6;
        if (at + 1 >= words.length) {
            words = Arrays.copyOf(words, 2 * words.length);
        }
        words[at] |= word << size;
        if ((size & 63) != 0) {
            words[at + 1] = word >>> -size;
        }
        size = Math.addExact(size, count);
    }

    void add(Bits bits) {
        for (int word = 0; word < Bits.wordCount(bits.size()); word++) {
            add(bits.word(word), Math.min(Long.SIZE, bits.size() - word * Long.SIZE));
        }
    }

    void repeat(boolean bit, int count) {
        for (int left = count; left > 0; left -= Long.SIZE) {
            int taken = Math.min(Long.SIZE, left);
            add(bit ? -1L >>> -taken : 0, taken);
        }
    }

    /** Moves its bytes into an empty sink. */
    void drainTo(ByteSink sink) {
        for (int word = 0; word < Bits.wordCount(size); word++) {
            sink.putLong(words[word]);
        }
        sink.resize((size + 7) >>> 3);
        Arrays.fill(words, 0);
        size = 0;
    }
}
