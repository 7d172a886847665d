package io.sluice.reader.parquet.internal;

import com.google.common.io.ByteStreams;
import io.sluice.spi.Workers;
import io.sluice.support.bytes.BufferPool;
import io.sluice.support.bytes.ByteSink;
import io.sluice.support.bytes.NotInlined;
import io.sluice.support.parquet.ModuleCipher;
import io.sluice.support.parquet.Node;
import io.sluice.support.parquet.StoredChunk;
import java.io.IOException;
import java.io.InputStream;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import org.jspecify.annotations.Nullable;
import shaded.sluice.parquet.format.CompressionCodec;

/**
 * Walks the pages of one column chunk. A page's bytes are valid until the next header is read.
 *
 * @see <a href="https://github.com/apache/parquet-format/blob/master/README.md#column-chunks">Column chunks</a>
 */
final class Pages implements AutoCloseable {
    /** Spare bytes after any page, so that decoders may load whole words. */
    static final int PADDING = 16;

    static final byte[] NO_BYTES = new byte[0];

    static final BufferPool BUFFERS =
            new BufferPool(Math.min(64 << 20, Runtime.getRuntime().maxMemory() / 8));

    private final OpenFile file;
    private final Node leaf;
    private final ChunkBytes chunk;
    private final PageUnpacker unpacker;
    private @Nullable Lookahead lookahead;
    private @Nullable PageQueue queue;

    /** The page after the last header, if another thread has it. */
    private Workers.@Nullable Task<PageBuffer> queued;

    private byte[] decompressed = NO_BYTES;
    private @Nullable StreamedPage streamed;

    Pages(OpenFile file, int rowGroup, Node leaf) {
        StoredChunk stored = file.chunk(rowGroup, leaf);
        ModuleCipher cipher = file.cipherOf(rowGroup, leaf);
        this.file = file;
        this.leaf = leaf;
        chunk = new ChunkBytes(file, stored);
        unpacker = new PageUnpacker(
                stored.codec(), cipher == null ? null : new PageDecryptor(cipher, stored), file.limits());
    }

    /** Has other threads read the pages that follow, or stops that. */
    void lookAhead(@Nullable Lookahead wanted) {
        lookahead = wanted;
        if (wanted != null && queue == null) {
            queue = new PageQueue(file.access(), leaf, chunk, this::readHeader, unpacker);
        }
    }

    PageHeader nextHeader() throws IOException {
        closeStreamed();
        PageQueue.Page page = queue == null ? null : queue.next(lookahead);
        queued = page == null ? null : page.bytes();
        return page == null ? readHeader() : page.header();
    }

    private PageHeader readHeader() throws IOException {
        chunk.expectHeader();
        PageDecryptor decryptor = unpacker.decryptor();
        if (decryptor == null) {
            return NotInlined.call(() -> new PageHeader(chunk, 0));
        }
        long length =
                Integer.BYTES + Integer.toUnsignedLong(chunk.peek(Integer.BYTES).takeInt());
        chunk.checkInside(length);
        PageBuffer module = chunk.take(file.limits().checkCell(length, "a page header"));
        return decryptor.nextHeader(module.data, module.position, module.remaining());
    }

    void skipPage(PageHeader header) {
        if (queued == null) {
            chunk.skipBytes(checkUnheld(header.storedSize()));
        }
    }

    /** Checks the size of a page that need not fit in the heap. */
    private int checkUnheld(int size) {
        return size >= 0 && size <= file.limits().cellBytes()
                ? size
                : file.limits().checkCell(size, "a page");
    }

    /** No byte of an encrypted page is used before all of it is authenticated. */
    boolean canStream() {
        return unpacker.decryptor() == null && Decompression.streams(unpacker.codec());
    }

    /** The page after a header, less any levels of version 2, which are added to a sink. Its checksum is checked first. */
    StreamedPage stream(PageHeader header, ByteSink levels) throws IOException {
        int stored = checkUnheld(header.storedSize());
        long start = chunk.position();
        long end = start + stored;
        chunk.skipBytes(stored);
        close();
        if (header.hasChecksum()) {
            CheckedInputStream all = new CheckedInputStream(new StoredBytes(file.access(), start, end), new CRC32());
            ByteStreams.exhaust(all);
            PageUnpacker.checkSum(header, all.getChecksum(), start);
        }
        CompressionCodec used = header.isCompressed() ? unpacker.codec() : CompressionCodec.UNCOMPRESSED;
        int size = used == CompressionCodec.UNCOMPRESSED ? stored : checkUnheld(header.plainSize());
        int levelBytes =
                file.limits().checkCell(PageUnpacker.levelBytes(header, Math.min(stored, size)), "a page's levels");
        if (levelBytes > 0) {
            file.access().read(start, levels.reserve((long) levelBytes + PADDING), 0, levelBytes);
            levels.resize(levelBytes);
        }
        InputStream in = Decompression.stream(
                used, () -> new StoredBytes(file.access(), start + levelBytes, end), size - levelBytes);
        streamed = new StreamedPage(
                lookahead == null ? in : new BackgroundStream(in, lookahead.workers()),
                used,
                size - levelBytes,
                file.limits());
        return streamed;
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
        if (queued != null) {
            BUFFERS.give(decompressed);
            // It is the pool's now, even if the page fails.
            decompressed = NO_BYTES;
            PageBuffer page = queued.join();
            decompressed = page.data;
            return page;
        }
        long position = chunk.position();
        PageBuffer page =
                unpacker.verify(header, chunk.take(file.limits().checkCell(header.storedSize(), "a page")), position);
        if (!unpacker.isCompressed(header)) {
            return page;
        }
        int room = unpacker.roomFor(header);
        // A dictionary's buffer is often far larger than the pages after it need.
        if (decompressed.length < room || decompressed.length / (chunk.isAtClaimedEnd() ? 2 : 4) > room) {
            BUFFERS.give(decompressed);
            decompressed = BUFFERS.take(room);
        }
        PageBuffer plain = NotInlined.call(() -> unpacker.decompress(header, page, decompressed));
        chunk.trim();
        return plain;
    }

    /** Leaves the array of the last page to the caller, who may give it to {@link #BUFFERS} in the end. */
    void disown(PageBuffer page) {
        chunk.disown(page.data);
        if (page.data == decompressed) {
            decompressed = NO_BYTES;
        }
    }

    @Override
    public void close() {
        closeStreamed();
        chunk.release();
        BUFFERS.give(decompressed);
        decompressed = NO_BYTES;
    }
}
