package io.sluice.reader.parquet.internal;

import com.google.common.io.ByteStreams;
import io.sluice.DataException;
import io.sluice.support.bytes.BufferPool;
import io.sluice.support.bytes.ByteSink;
import io.sluice.support.bytes.LittleEndian;
import io.sluice.support.parquet.CompactReader;
import io.sluice.support.parquet.Footer;
import io.sluice.support.parquet.ModuleCipher;
import io.sluice.support.parquet.StoredChunk;
import java.io.IOException;
import java.io.InputStream;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import java.util.zip.Checksum;
import org.apache.parquet.format.CompressionCodec;
import org.jspecify.annotations.Nullable;

/**
 * Walks the pages of one column chunk. A page's bytes are valid until the next header is read.
 *
 * @see <a href="https://github.com/apache/parquet-format/blob/master/README.md#column-chunks">Column chunks</a>
 */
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
    private final @Nullable PageDecryptor decryptor;
    private long position;

    /** Holds bytes [windowStart, windowEnd) of the file. */
    private byte[] window = NONE;

    private long windowStart;
    private long windowEnd;
    private byte[] decompressed = NONE;
    private @Nullable StreamedPage streamed;

    Pages(OpenFile file, StoredChunk chunk, @Nullable ModuleCipher cipher) {
        this.file = file;
        decryptor = cipher == null ? null : new PageDecryptor(cipher, chunk);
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
        closeStreamed();
        // Reading here keeps file access out of the parser's loops, which then compile in a fraction of the time.
        int usual = (int) Math.max(1, Math.min(USUAL_HEADER, claimedEnd - position));
        if (position < windowStart || position > windowEnd - usual) {
            refill((int) Math.max(1, Math.min(usual, file.footer().dataEnd() - position)));
        }
        return decryptor == null ? new PageHeader(this, 0) : nextHeader(decryptor);
    }

    private PageHeader nextHeader(PageDecryptor encrypted) throws IOException {
        int at = fetch(Integer.BYTES);
        long length = Integer.BYTES + Integer.toUnsignedLong(LittleEndian.getInt(window, at));
        position -= Integer.BYTES;
        checkInside(length);
        int start = fetch(file.limits().checkCell(length, "a page header"));
        return encrypted.nextHeader(window, start, (int) length);
    }

    void skipPage(PageHeader header) {
        skipBytes(checkUnheld(header.storedSize()));
    }

    /** Checks the size of a page that need not fit in the heap. */
    private int checkUnheld(int size) {
        return size >= 0 && size <= file.limits().cellBytes()
                ? size
                : file.limits().checkCell(size, "a page");
    }

    /** No byte of an encrypted page is used before all of it is authenticated. */
    boolean canStream() {
        return decryptor == null && Decompression.streams(codec);
    }

    /** The page after a header, less any levels of version 2, which are added to a sink. Its checksum is checked first. */
    StreamedPage stream(PageHeader header, ByteSink levels) throws IOException {
        int stored = checkUnheld(header.storedSize());
        checkInside(stored);
        long start = position;
        long end = start + stored;
        position = end;
        close();
        if (header.hasChecksum()) {
            CheckedInputStream all = new CheckedInputStream(new StoredBytes(file.access(), start, end), new CRC32());
            ByteStreams.exhaust(all);
            checkSum(header, all.getChecksum(), start);
        }
        CompressionCodec used = header.isCompressed() ? codec : CompressionCodec.UNCOMPRESSED;
        int size = used == CompressionCodec.UNCOMPRESSED ? stored : checkUnheld(header.plainSize());
        int levelBytes = file.limits().checkCell(levelBytes(header, Math.min(stored, size)), "a page's levels");
        if (levelBytes > 0) {
            file.access().read(start, levels.reserve((long) levelBytes + PADDING), 0, levelBytes);
            levels.resize(levelBytes);
        }
        InputStream in = Decompression.stream(
                used, () -> new StoredBytes(file.access(), start + levelBytes, end), size - levelBytes);
        streamed = new StreamedPage(in, used, size - levelBytes, file.limits());
        return streamed;
    }

    private static void checkSum(PageHeader header, Checksum found, long start) {
        if ((int) found.getValue() != header.checksum()) {
            throw Footer.corrupt("the checksum of the page at byte " + start + " does not match");
        }
    }

    private static int levelBytes(PageHeader header, int most) {
        long levels = (long) header.repetitionBytes() + header.definitionBytes();
        if (levels < 0 || levels > most) {
            throw Footer.corrupt("a page's levels are longer than the page");
        }
        return (int) levels;
    }

    /** Has the codec check a streamed page, of which values were used, to its end. */
    void finishStreamed() {
        if (streamed != null) {
            streamed.finish();
        }
    }

    private void closeStreamed() {
        if (streamed != null) {
            streamed.close();
            streamed = null;
        }
    }

    /** The page after a header, checked and decompressed. */
    PageBuffer read(PageHeader header) throws IOException {
        int stored = file.limits().checkCell(header.storedSize(), "a page");
        int start = fetch(stored);
        if (header.hasChecksum()) {
            CRC32 crc = new CRC32();
            crc.update(window, start, stored);
            checkSum(header, crc, position - stored);
        }
        PageBuffer page = new PageBuffer(window, start, start + stored);
        if (decryptor != null) {
            page = decryptor.decrypt(header, page, levelBytes(header, stored));
        }
        return codec == CompressionCodec.UNCOMPRESSED || !header.isCompressed() ? page : decompress(header, page);
    }

    private PageBuffer decompress(PageHeader header, PageBuffer page) {
        int size = file.limits().checkCell(header.plainSize(), "a page");
        int levels = levelBytes(header, Math.min(page.remaining(), size));
        boolean isLast = position >= claimedEnd;
        // A dictionary's buffer is often far larger than the pages after it need.
        if (decompressed.length < size + PADDING || decompressed.length / (isLast ? 2 : 4) > size + PADDING) {
            BUFFERS.give(decompressed);
            decompressed = BUFFERS.take(size + PADDING);
        }
        System.arraycopy(page.data, page.take(levels), decompressed, 0, levels);
        if (size > levels) {
            Decompression.run(codec, page, new PageBuffer(decompressed, levels, size));
        }
        if (isLast || window.length > 3 * readAhead) {
            // A wide file has many of these open, and none needs its compressed bytes again.
            releaseWindow();
        }
        return new PageBuffer(decompressed, 0, size);
    }

    private void releaseWindow() {
        BUFFERS.give(window);
        window = NONE;
        windowEnd = 0;
    }

    @Override
    public void close() {
        closeStreamed();
        releaseWindow();
        BUFFERS.give(decompressed);
        decompressed = NONE;
    }
}
