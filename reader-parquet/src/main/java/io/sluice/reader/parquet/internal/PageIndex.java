package io.sluice.reader.parquet.internal;

import io.sluice.spi.RowFilter.Summary;
import io.sluice.support.parquet.ModuleCipher;
import io.sluice.support.parquet.Node;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import shaded.sluice.parquet.crypto.ModuleCipherFactory.ModuleType;
import shaded.sluice.parquet.format.ColumnChunk;
import shaded.sluice.parquet.format.ColumnIndex;
import shaded.sluice.parquet.format.OffsetIndex;
import shaded.sluice.parquet.format.Util;

/**
 * What a chunk's column index and offset index say of each page.
 *
 * @see <a href="https://github.com/apache/parquet-format/blob/master/PageIndex.md">Page Index</a>
 */
record PageIndex(OpenFile file, ChunkStatistics statistics) {
    /** Each page's summary by its first row; none if the index is missing or unsound. */
    NavigableMap<Long, Summary> pagesOf(int rowGroup, Node leaf) throws IOException {
        ColumnChunk chunk = file.describe(rowGroup, leaf);
        NavigableMap<Long, Summary> pages = new TreeMap<>();
        if (!chunk.isSetColumn_index_offset()
                || !chunk.isSetOffset_index_offset()
                || !statistics.hasTypeOrder(leaf)
                || !file.projected().writer().hasSoundStatistics(leaf)) {
            return pages;
        }
        ModuleCipher cipher = file.cipherOf(rowGroup, leaf);
        InputStream columnBytes = indexBytes(
                chunk.getColumn_index_offset(), chunk.getColumn_index_length(), cipher, /* isOffsets= */ false);
        InputStream offsetBytes = indexBytes(
                chunk.getOffset_index_offset(), chunk.getOffset_index_length(), cipher, /* isOffsets= */ true);
        try {
            ColumnIndex index = Util.readColumnIndex(columnBytes);
            OffsetIndex offsets = Util.readOffsetIndex(offsetBytes);
            for (int page = 0; page < offsets.getPage_locationsSize(); page++) {
                pages.put(offsets.getPage_locations().get(page).getFirst_row_index(), ofPage(leaf, index, page));
            }
            return pages.size() == index.getNull_pagesSize() ? pages : new TreeMap<>();
        } catch (IOException | RuntimeException unsound) {
            return new TreeMap<>();
        }
    }

    private Summary ofPage(Node leaf, ColumnIndex index, int page) {
        long nulls = index.isSetNull_counts() ? index.getNull_counts().get(page) : -1;
        if (index.getNull_pages().get(page)) {
            // Writers that keep no statistics for a page, or find only NaN in it, have called it null too.
            return nulls > 0 && !leaf.type().kind().isFloat()
                    ? new Summary(true, false, null, null)
                    : ChunkStatistics.UNKNOWN;
        }
        return new Summary(
                nulls != 0,
                true,
                statistics.boundsOf(
                        leaf,
                        bytesOf(index.getMin_values().get(page)),
                        bytesOf(index.getMax_values().get(page))),
                null);
    }

    private static byte[] bytesOf(ByteBuffer buffer) {
        byte[] bytes = new byte[buffer.remaining()];
        buffer.duplicate().get(bytes);
        return bytes;
    }

    private InputStream indexBytes(long offset, int length, @Nullable ModuleCipher cipher, boolean isOffsets)
            throws IOException {
        boolean isInside =
                offset > 0 && length > 0 && offset + length <= file.footer().dataEnd();
        byte[] bytes =
                isInside ? file.access().read(offset, file.limits().checkCell(length, "a page index")) : new byte[0];
        return new ByteArrayInputStream(
                cipher == null
                        ? bytes
                        : cipher.decrypt(isOffsets ? ModuleType.OffsetIndex : ModuleType.ColumnIndex, bytes));
    }
}
