package io.sluice.reader.parquet.internal;

import io.sluice.DataException;
import io.sluice.support.bytes.ByteSink;
import io.sluice.support.parquet.CompactReader;
import io.sluice.support.parquet.Footer;
import io.sluice.support.parquet.StoredChunk;
import java.io.IOException;

/** A place in the stored bytes of one column chunk, with a window on those that follow. No byte is read twice. */
final class ChunkBytes extends CompactReader {
    /** What all the columns of a row group together read ahead. */
    private static final int READ_AHEAD_BUDGET = 8 << 20;

    /** One read is cheaper than several for a chunk this small, however wide the file. */
    private static final int SMALL_CHUNK = 64 << 10;

    private static final int LEAST_READ_AHEAD = 4 << 10;
    private static final int USUAL_HEADER = 256;

    private final OpenFile file;
    private final long start;
    private final long claimedEnd;
    private int readAhead;
    private long position;

    /** Holds bytes [windowStart, windowEnd) of the file. */
    private byte[] window = Pages.NO_BYTES;

    private long windowStart;
    private long windowEnd;

    ChunkBytes(OpenFile file, StoredChunk chunk) {
        this.file = file;
        start = chunk.start();
        position = start;
        claimedEnd = position + chunk.storedBytes();
        readAhead = chunk.storedBytes() <= SMALL_CHUNK
                ? SMALL_CHUNK
                : Math.max(LEAST_READ_AHEAD, Math.min(512 << 10, READ_AHEAD_BUDGET / file.leafCount()));
    }

    long position() {
        return position;
    }

    /** Old writers left the dictionary's header out of a chunk's size, so a page may still follow. */
    boolean isAtClaimedEnd() {
        return position >= claimedEnd;
    }

    /** Reads little more than headers from now on, since other threads read the pages. */
    void readOnlyHeaders() {
        readAhead = LEAST_READ_AHEAD;
    }

    /** Reading here keeps file access out of the header parser's loops, which then compile in a fraction of the time. */
    void expectHeader() throws IOException {
        int usual = (int) Math.max(1, Math.min(USUAL_HEADER, claimedEnd - position));
        if (position < windowStart || position > windowEnd - usual) {
            refill((int) Math.max(1, Math.min(usual, file.footer().dataEnd() - position)));
        }
    }

    /** The next bytes, valid until more are read. */
    PageBuffer peek(int length) throws IOException {
        if (position < windowStart || position > windowEnd - length) {
            refill(length);
        }
        int from = (int) (position - windowStart);
        return new PageBuffer(window, from, from + length);
    }

    PageBuffer take(int length) throws IOException {
        PageBuffer bytes = peek(length);
        position += length;
        return bytes;
    }

    /** Passes over the next bytes. Those of them that have been read are copied to an array, and their count is returned. */
    int handOver(int length, byte[] target) {
        int held = (int) Math.max(0, Math.min(length, windowEnd - position));
        System.arraycopy(window, held == 0 ? 0 : (int) (position - windowStart), target, 0, held);
        skipBytes(length);
        return held;
    }

    private void refill(int length) throws IOException {
        checkInside(length);
        // It grows with what has been read, so that a look at a few rows reads little.
        long earned = Math.min(readAhead, SMALL_CHUNK + position - start);
        long ahead = Math.max(0, Math.min(earned, claimedEnd - position - length));
        int size = (int) Math.min(
                Math.min(length + ahead, ByteSink.MAX_SIZE - Pages.PADDING),
                file.footer().dataEnd() - position);
        int kept = (int) Math.max(0, Math.min(size, windowEnd - position));
        byte[] target = window.length >= size + Pages.PADDING ? window : Pages.BUFFERS.take(size + Pages.PADDING);
        System.arraycopy(window, kept == 0 ? 0 : (int) (position - windowStart), target, 0, kept);
        if (target != window) {
            Pages.BUFFERS.give(window);
            window = target;
        }
        windowStart = position;
        windowEnd = position;
        file.access().read(position + kept, window, kept, size - kept);
        windowEnd = position + size;
    }

    void checkInside(long length) {
        if (position < Integer.BYTES || position > file.footer().dataEnd() - length) {
            throw Footer.corrupt("a page lies outside the file's data");
        }
    }

    @Override
    protected byte nextByte() throws IOException {
        if (position >= windowEnd) {
            refill(1);
        }
        return window[(int) (position++ - windowStart)];
    }

    @Override
    protected DataException unreadable() {
        return PageHeader.unreadable();
    }

    @Override
    protected void skipBytes(long count) {
        checkInside(count);
        position += count;
    }

    /** Lets go of a window that one page made large, or that no page follows: a wide file has many of them open. */
    void trim() {
        if (isAtClaimedEnd() || window.length > 3 * readAhead) {
            release();
        }
    }

    /** Leaves an array to the caller, if it is the window. */
    void disown(byte[] array) {
        if (array == window) {
            window = Pages.NO_BYTES;
            windowEnd = 0;
        }
    }

    void release() {
        Pages.BUFFERS.give(window);
        disown(window);
    }
}
