package io.sluice.writer.parquet.internal;

import java.nio.ByteBuffer;
import java.util.List;
import org.jspecify.annotations.Nullable;
import shaded.sluice.parquet.format.Encoding;

/** One leaf's pages for one row group, and the bitset of any Bloom filter, ready for the disk. */
record EncodedChunk(
        @Nullable Compressed dictionary,
        int dictionaryEntries,
        List<Page> pages,
        @Nullable ByteBuffer bloomFilter) {
    /** A page's bytes in a {@link PageStore}. */
    record Compressed(List<ByteBuffer> pieces, int size, int plainSize, int checksum) {}

    /** A data page. Its entries are its values, nulls and empty lists. */
    record Page(Compressed bytes, int entries, int rows, long nulls, Range range, Encoding encoding) {}

    /** The size of its pages, without their headers. */
    long compressedBytes() {
        long bytes = dictionary == null ? 0 : dictionary.size();
        for (Page page : pages) {
            bytes += page.bytes().size();
        }
        return bytes;
    }
}
