package io.sluice.reader.parquet.internal;

import io.sluice.spi.RandomAccess;
import io.sluice.spi.Workers;
import io.sluice.support.parquet.Node;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayDeque;
import org.jspecify.annotations.Nullable;

/** The pages of a chunk that other threads are reading, checking and decompressing, so that one column uses every core. */
final class PageQueue {
    /** A page whose header has been read. Its bytes are null if they are left to the decoder, and still lie ahead. */
    record Page(PageHeader header, Workers.@Nullable Task<PageBuffer> bytes) {}

    /** Reads the next header of the chunk. */
    interface Headers {
        PageHeader next() throws IOException;
    }

    private final RandomAccess file;
    private final Node leaf;
    private final ChunkBytes chunk;
    private final Headers headers;
    private final PageUnpacker unpacker;
    private final ArrayDeque<Page> pages = new ArrayDeque<>();
    private long queuedBytes;

    /** It waits its turn, since the decoder may never get so far. */
    private @Nullable RuntimeException failure;

    PageQueue(RandomAccess file, Node leaf, ChunkBytes chunk, Headers headers, PageUnpacker unpacker) {
        this.file = file;
        this.leaf = leaf;
        this.chunk = chunk;
        this.headers = headers;
        this.unpacker = unpacker;
        chunk.readOnlyHeaders();
    }

    /** The next page, or null if none is queued and the chunk's place is at a header. */
    @Nullable
    Page next(@Nullable Lookahead lookahead) {
        if (lookahead != null) {
            fill(lookahead);
        }
        if (pages.isEmpty() && failure != null) {
            throw failure;
        }
        Page page = pages.pollFirst();
        if (page != null && page.bytes() != null) {
            queuedBytes -= bytesOf(page.header());
        }
        return page;
    }

    private static long bytesOf(PageHeader header) {
        return (long) header.storedSize() + header.plainSize();
    }

    private void fill(Lookahead lookahead) {
        try {
            while (failure == null
                    && pages.size() <= lookahead.pages()
                    && queuedBytes < lookahead.bytes()
                    && !chunk.isAtClaimedEnd()
                    && (pages.isEmpty() || pages.getLast().bytes() != null)) {
                PageHeader header = headers.next();
                long largest =
                        Math.min(lookahead.largestPage(), unpacker.limits().cellBytes());
                boolean isHeld = header.type != PageHeader.Type.OTHER
                        && Math.min(header.storedSize(), header.plainSize()) >= 0
                        && Math.max(header.storedSize(), header.plainSize()) <= largest;
                pages.addLast(new Page(header, isHeld ? start(header, lookahead.workers()) : null));
            }
        } catch (IOException e) {
            failure = new UncheckedIOException(e);
        } catch (RuntimeException e) {
            failure = e;
        }
    }

    private Workers.Task<PageBuffer> start(PageHeader header, Workers workers) {
        int size = header.storedSize();
        long position = chunk.position();
        chunk.checkInside(size);
        byte[] stored = Pages.BUFFERS.take(size + Pages.PADDING);
        int held = chunk.handOver(size, stored);
        queuedBytes += bytesOf(header);
        return workers.submitBackground(() -> {
            try {
                file.read(position + held, stored, held, size - held);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
            return unpack(header, new PageBuffer(stored, 0, size), position);
        });
    }

    private PageBuffer unpack(PageHeader header, PageBuffer stored, long position) {
        PageBuffer page = unpacker.verify(header, stored, position);
        if (unpacker.isCompressed(header)) {
            page = unpacker.decompress(header, page, Pages.BUFFERS.take(unpacker.roomFor(header)));
            Pages.BUFFERS.give(stored.data);
        }
        page.isValidText = PlainText.isValid(leaf, header, page);
        return page;
    }
}
