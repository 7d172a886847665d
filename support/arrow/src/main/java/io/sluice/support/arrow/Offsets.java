package io.sluice.support.arrow;

import java.io.IOException;

/** The offsets of some rows, which are known to ascend. */
final class Offsets {
    final long first;
    final long last;

    /** Counted from the first. They are right once {@code last - first} has been held to the budget. */
    final int[] rebased;

    private Offsets(long first, long last, int[] rebased) {
        this.first = first;
        this.last = last;
        this.rebased = rebased;
    }

    static Offsets read(ArrayDecoder decoder, StoredField field, long from, int count) throws IOException {
        int width = field.stored().width();
        BodyBuffer.Span span = decoder.values(field, 1, from, count + 1);
        long first = span.integer(0, width);
        int[] rebased = new int[count + 1];
        long previous = first;
        long signs = first;
        for (int row = 1; row <= count; row++) {
            long offset = span.integer(row, width);
            signs |= offset | (offset - previous);
            rebased[row] = (int) (offset - first);
            previous = offset;
        }
        if (signs < 0) {
            throw IpcInput.corrupt("its offsets go backwards");
        }
        return new Offsets(first, previous, rebased);
    }
}
