package io.sluice.reader.parquet.internal;

import io.sluice.DataException;
import io.sluice.support.bytes.BufferPool;
import io.sluice.support.bytes.ByteSink;
import io.sluice.support.parquet.CompactReader;
import io.sluice.support.parquet.Footer;
import io.sluice.support.parquet.StoredChunk;
import java.io.IOException;
import java.util.zip.CRC32;
import org.apache.parquet.format.CompressionCodec;

/** Walks the pages of one column chunk. A page's bytes are valid until the next header is read. */
final class Pages extends CompactReader implements AutoCloseable {
    /** Spare bytes after any page, so that decoders may load whole words. */
    static final int PADDING = 16;

    /** What all the columns of a row group together read ahead. */
    private static final int READ_AHEAD_BUDGET = 8 << 20;

    /** One read is cheaper than several for a chunk this small, however wide the file. */
    private static final int SMALL_CHUNK = 64 << 10;

    private static final int USUAL_HEADER = 256;
    private static final byte[] NONE = new byte[0];

    static final BufferPool BUFFERS =
            new BufferPool(Math.min(64 << 20, Runtime.getRuntime().maxMemory() / 8));

    private final OpenFile file;
    private final CompressionCodec codec;
    private final long claimedEnd;
    private final int readAhead;
    private long position;

    /** Holds bytes [windowStart, windowEnd) of the file. */
    private byte[] window = NONE;

    private long windowStart;
    private long windowEnd;
    private byte[] decompressed = NONE;

    Pages(OpenFile file, StoredChunk chunk) {
        this.file = file;
        codec = chunk.codec();
        position = chunk.start();
        claimedEnd = position + chunk.storedBytes();
        readAhead = chunk.storedBytes() <= SMALL_CHUNK
                ? SMALL_CHUNK
                : Math.max(4 << 10, Math.min(512 << 10, READ_AHEAD_BUDGET / file.leafCount()));
    }

    /** Consumes the next bytes, and returns where they start in the window. */
    private int fetch(int length) throws IOException {
        if (position < windowStart || position > windowEnd - length) {
            refill(length);
        }
        int start = (int) (position - windowStart);
        position += length;
        return start;
    }

    private void refill(int length) throws IOException {
        checkInside(length);
        long ahead = Math.max(0, Math.min(readAhead, claimedEnd - position - length));
        int size = (int) Math.min(
                Math.min(length + ahead, ByteSink.MAX_SIZE - PADDING),
                file.footer().dataEnd() - position);
        int kept = (int) Math.max(0, Math.min(size, windowEnd - position));
        byte[] target = window.length >= size + PADDING ? window : BUFFERS.take(size + PADDING);
        System.arraycopy(window, kept == 0 ? 0 : (int) (position - windowStart), target, 0, kept);
        if (target != window) {
            BUFFERS.give(window);
            window = target;
        }
        windowStart = position;
        windowEnd = position;
        file.access().read(position + kept, window, kept, size - kept);
        windowEnd = position + size;
    }

    /** The chunk's own size is not held against it, since old writers left the dictionary's header out of that. */
    private void checkInside(long length) {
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

    PageHeader nextHeader() throws IOException {
        // Reading here keeps file access out of the parser's loops, which then compile in a fraction of the time.
        int usual = (int) Math.max(1, Math.min(USUAL_HEADER, claimedEnd - position));
        if (position < windowStart || position > windowEnd - usual) {
            refill((int) Math.max(1, Math.min(usual, file.footer().dataEnd() - position)));
        }
        return new PageHeader(this);
    }

    void skipPage(PageHeader header) {
        skipBytes(file.limits().checkCell(header.storedSize(), "a page"));
    }

    /** The page after a header, checked and decompressed. */
    Span read(PageHeader header) throws IOException {
        int stored = file.limits().checkCell(header.storedSize(), "a page");
        int start = fetch(stored);
        if (header.hasChecksum()) {
            CRC32 crc = new CRC32();
            crc.update(window, start, stored);
            if ((int) crc.getValue() != header.checksum()) {
                throw Footer.corrupt("the checksum of the page at byte " + (position - stored) + " does not match");
            }
        }
        Span page = new Span(window, start, start + stored);
        return codec == CompressionCodec.UNCOMPRESSED || !header.isCompressed() ? page : decompress(header, page);
    }

    private Span decompress(PageHeader header, Span page) {
        int size = file.limits().checkCell(header.plainSize(), "a page");
        long levels = (long) header.repetitionBytes() + header.definitionBytes();
        if (levels < 0 || levels > Math.min(page.remaining(), size)) {
            throw Footer.corrupt("a page's levels are longer than the page");
        }
        boolean isLast = position >= claimedEnd;
        // A dictionary's buffer is often far larger than the pages after it need.
        if (decompressed.length < size + PADDING || decompressed.length / (isLast ? 2 : 4) > size + PADDING) {
            BUFFERS.give(decompressed);
            decompressed = BUFFERS.take(size + PADDING);
        }
        System.arraycopy(page.data, page.take(levels), decompressed, 0, (int) levels);
        if (size > levels) {
            Decompression.run(codec, page, new Span(decompressed, (int) levels, size));
        }
        if (isLast || window.length > 3 * readAhead) {
            // A wide file has many of these open, and none needs its compressed bytes again.
            releaseWindow();
        }
        return new Span(decompressed, 0, size);
    }

    private void releaseWindow() {
        BUFFERS.give(window);
        window = NONE;
        windowEnd = 0;
    }

    @Override
    public void close() {
        releaseWindow();
        BUFFERS.give(decompressed);
        decompressed = NONE;
    }
}
