package io.sluice.reader.parquet.internal;

import io.sluice.DataException;
import io.sluice.support.bytes.BufferPool;
import io.sluice.support.parquet.Footer;
import java.io.IOException;
import java.io.InputStream;
import java.util.zip.CRC32;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.Util;
import org.jspecify.annotations.Nullable;

/** Walks the pages of one column chunk. A page's bytes are valid until the next header is read. */
final class Pages implements AutoCloseable {
    /** Spare bytes after any page, so that decoders may load whole words. */
    static final int PADDING = 16;

    private static final int READ_AHEAD = 16 << 10;
    private static final byte[] NONE = new byte[0];
    private static final BufferPool BUFFERS =
            new BufferPool(Math.min(64 << 20, Runtime.getRuntime().maxMemory() / 16));

    private final OpenFile file;
    private final CompressionCodec codec;
    private final long claimedEnd;
    private long position;

    /** Holds bytes [windowStart, windowEnd) of the file. */
    private byte[] window = NONE;

    private long windowStart;
    private long windowEnd;
    private byte[] decompressed = NONE;

    Pages(OpenFile file, ColumnMetaData chunk) {
        this.file = file;
        codec = chunk.getCodec();
        position = startOf(chunk);
        claimedEnd = position + chunk.getTotal_compressed_size();
    }

    /** Some writers put 0, or nothing, for the offset of a dictionary. */
    static long startOf(ColumnMetaData chunk) {
        long dictionary = chunk.getDictionary_page_offset();
        long data = chunk.getData_page_offset();
        return dictionary > 0 && (dictionary < data || data == 0) ? dictionary : data;
    }

    /** Brings the next bytes into the window, and returns where they start in it. */
    private int fetch(int length) throws IOException {
        // The chunk's own size is not held against it, since old writers left the dictionary's header out of it.
        if (position < Integer.BYTES || position + length > file.footer().dataEnd()) {
            throw Footer.corrupt("a page lies outside the file's data");
        }
        if (position + length > windowEnd) {
            int size = (int) Math.min(
                    length + Math.max(0, Math.min(READ_AHEAD, claimedEnd - position - length)),
                    file.footer().dataEnd() - position);
            int kept = (int) Math.max(0, windowEnd - position);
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
        int start = (int) (position - windowStart);
        position += length;
        return start;
    }

    PageHeader nextHeader() throws IOException {
        HeaderBytes bytes = new HeaderBytes();
        try {
            return Util.readPageHeader(bytes);
        } catch (IOException | RuntimeException e) {
            if (bytes.failure != null) {
                throw bytes.failure;
            }
            throw new DataException(
                    "a page header cannot be parsed; the file is corrupt, so fetch or write it again", e);
        }
    }

    void skip(PageHeader header) {
        position += file.limits().checkCell(header.getCompressed_page_size(), "a page");
    }

    /** The page after a header, checked and decompressed. */
    Span read(PageHeader header) throws IOException {
        int stored = file.limits().checkCell(header.getCompressed_page_size(), "a page");
        int start = fetch(stored);
        if (header.isSetCrc()) {
            CRC32 crc = new CRC32();
            crc.update(window, start, stored);
            if ((int) crc.getValue() != header.getCrc()) {
                throw Footer.corrupt("the checksum of the page at byte " + (position - stored) + " does not match");
            }
        }
        boolean isV2 = header.isSetData_page_header_v2();
        if (codec == CompressionCodec.UNCOMPRESSED
                || (isV2 && !header.getData_page_header_v2().isIs_compressed())) {
            return new Span(window, start, start + stored);
        }
        int size = file.limits().checkCell(header.getUncompressed_page_size(), "a page");
        long levels = isV2
                ? (long) header.getData_page_header_v2().getRepetition_levels_byte_length()
                        + header.getData_page_header_v2().getDefinition_levels_byte_length()
                : 0;
        if (levels < 0 || levels > Math.min(stored, size)) {
            throw Footer.corrupt("a page's levels are longer than the page");
        }
        if (decompressed.length < size + PADDING) {
            BUFFERS.give(decompressed);
            decompressed = BUFFERS.take(size + PADDING);
        }
        int plain = (int) levels;
        System.arraycopy(window, start, decompressed, 0, plain);
        if (size > plain) {
            Decompression.run(
                    codec, new Span(window, start + plain, start + stored), new Span(decompressed, plain, size));
        }
        if (window.length > 4 * READ_AHEAD) {
            // A wide file has many of these open, and none needs its compressed bytes again.
            BUFFERS.give(window);
            window = NONE;
            windowEnd = 0;
        }
        return new Span(decompressed, 0, size);
    }

    @Override
    public void close() {
        BUFFERS.give(window);
        BUFFERS.give(decompressed);
        window = NONE;
        decompressed = NONE;
        windowEnd = 0;
    }

    /** A header does not say how long it is, so the parser draws its bytes as it goes. */
    private final class HeaderBytes extends InputStream {
        private @Nullable IOException failure;

        @Override
        public int read() throws IOException {
            byte[] one = new byte[1];
            return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
        }

        @Override
        public int read(byte[] target, int offset, int length) throws IOException {
            try {
                int start = fetch(length);
                System.arraycopy(window, start, target, offset, length);
                return length;
            } catch (IOException e) {
                failure = e;
                throw e;
            }
        }
    }
}
