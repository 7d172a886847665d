package io.sluice.support.text;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.sluice.spi.Workers;
import io.sluice.support.bytes.BufferPool;
import io.sluice.support.bytes.Utf8;
import io.sluice.support.bytes.Words;
import java.io.IOException;
import java.util.Arrays;
import java.util.function.IntPredicate;
import java.util.function.LongSupplier;

/** Whole records, in a buffer of their own. {@link #PADDING} line feeds follow them, at which any scan stops. */
public final class TextChunk {
    public static final int PADDING = 32;

    static final BufferPool BUFFERS =
            new BufferPool(Math.min(32 << 20, Workers.inline().memoryBudget() / 4));

    private final int lineEnd;
    private final LongSupplier firstLine;
    private final boolean isFirst;
    private final Remainder rest;
    private byte[] data;
    private int start;
    private int end;
    private int countedTo;
    private long countedLines;

    TextChunk(byte[] data, int start, int end, int lineEnd, LongSupplier firstLine, boolean isFirst, Remainder rest) {
        this.data = data;
        this.start = start;
        this.end = end;
        this.lineEnd = lineEnd;
        this.firstLine = firstLine;
        this.isFirst = isFirst;
        this.rest = rest;
        Arrays.fill(data, end, end + PADDING, (byte) '\n');
    }

    /** A chunk of a copy of some bytes, which are all that there is. */
    public static TextChunk of(byte[] bytes, int from, int to) {
        return new TextChunk(
                Arrays.copyOfRange(bytes, from, to + PADDING), 0, to - from, '\n', () -> 1, true, Remainder.NONE);
    }

    public byte[] data() {
        return data;
    }

    public int start() {
        return start;
    }

    public int end() {
        return end;
    }

    /** Whether no record of the file comes before it. */
    public boolean isFirst() {
        return isFirst;
    }

    /** Whether the file ends with it. */
    public boolean isLast() {
        return rest.isEmpty();
    }

    /** Whether every byte of the file after it is of some sort. */
    public boolean isFollowedOnlyBy(IntPredicate isOfSort) throws IOException {
        return rest.hasOnly(isOfSort);
    }

    /** The line of the file, counted from 1, that a place is on. */
    public long lineAt(int position) {
        if (position < countedTo) {
            countedTo = 0;
            countedLines = 0;
        }
        countedLines += Words.count(data, countedTo, position, lineEnd);
        countedTo = position;
        return firstLine.getAsLong() + countedLines;
    }

    /** The bytes between two places as text, without the line end. */
    public String text(int from, int to) {
        int stop = Math.min(to, end);
        while (stop > from && (data[stop - 1] == '\n' || data[stop - 1] == '\r')) {
            stop--;
        }
        // Latin-1 keeps every byte of a record that is not UTF-8.
        return new String(data, from, stop - from, Utf8.firstInvalid(data, from, stop) < 0 ? UTF_8 : ISO_8859_1);
    }

    /** Gives the buffer back. Nothing may read it afterwards. */
    public void release() {
        BUFFERS.give(data);
        data = new byte[0];
        start = 0;
        end = 0;
    }
}
