package io.sluice.writer.parquet.internal;

import io.sluice.spi.DraftOutput;
import io.sluice.support.parquet.BloomFilters;
import io.sluice.support.parquet.ModuleCipher;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.zip.CRC32;
import org.jspecify.annotations.Nullable;
import shaded.sluice.parquet.crypto.ModuleCipherFactory.ModuleType;
import shaded.sluice.parquet.format.ColumnChunk;
import shaded.sluice.parquet.format.ColumnIndex;
import shaded.sluice.parquet.format.ColumnMetaData;
import shaded.sluice.parquet.format.CompressionCodec;
import shaded.sluice.parquet.format.DataPageHeader;
import shaded.sluice.parquet.format.DictionaryPageHeader;
import shaded.sluice.parquet.format.Encoding;
import shaded.sluice.parquet.format.OffsetIndex;
import shaded.sluice.parquet.format.PageEncodingStats;
import shaded.sluice.parquet.format.PageHeader;
import shaded.sluice.parquet.format.PageLocation;
import shaded.sluice.parquet.format.PageType;
import shaded.sluice.parquet.format.Util;

/**
 * Writes one chunk's pages after their headers and, later, its Bloom filter and its indexes. With a cipher, each is
 * encrypted on its way.
 *
 * @see <a href="https://github.com/apache/parquet-format/blob/master/README.md#column-chunks">Column chunks</a>
 */
final class ColumnChunkWriter {
    private final DraftOutput output;
    private final PageStore store;
    private final @Nullable ModuleCipher cipher;
    private final ColumnMetaData column;
    private final ColumnChunk described;
    private final List<PageLocation> places = new ArrayList<>();
    private @Nullable ColumnIndex index;

    /** Thrift's generated code for one struct. */
    private interface Serializer {
        void writeTo(OutputStream out) throws IOException;
    }

    ColumnChunkWriter(DraftOutput output, PageStore store, @Nullable ModuleCipher cipher) {
        this.output = output;
        this.store = store;
        this.cipher = cipher;
        column = new ColumnMetaData();
        described = new ColumnChunk(0).setMeta_data(column);
    }

    /** Returns the chunk's entry in the footer, which the later writes add to. */
    ColumnChunk writePages(StoredSchema.Leaf leaf, CompressionCodec codec, EncodedChunk chunk) throws IOException {
        long start = output.position();
        column.setType(leaf.element().getType())
                .setPath_in_schema(leaf.storedPath())
                .setCodec(codec);
        EncodedChunk.Compressed dictionary = chunk.dictionary();
        if (dictionary != null) {
            column.setDictionary_page_offset(start);
            write(
                    new PageHeader()
                            .setType(PageType.DICTIONARY_PAGE)
                            .setDictionary_page_header(
                                    new DictionaryPageHeader(chunk.dictionaryEntries(), Encoding.PLAIN)),
                    dictionary);
        }
        column.setData_page_offset(output.position());
        long rows = 0;
        long entries = 0;
        for (EncodedChunk.Page page : chunk.pages()) {
            long pageStart = output.position();
            write(
                    new PageHeader()
                            .setType(PageType.DATA_PAGE)
                            .setData_page_header(
                                    new DataPageHeader(page.entries(), page.encoding(), Encoding.RLE, Encoding.RLE)),
                    page.bytes());
            places.add(new PageLocation(pageStart, Math.toIntExact(output.position() - pageStart), rows));
            rows += page.rows();
            entries += page.entries();
        }
        Bounds bounds = new Bounds(leaf);
        column.setNum_values(entries)
                .setTotal_compressed_size(output.position() - start)
                .setStatistics(bounds.statisticsOf(chunk.pages()));
        listEncodings(chunk, column);
        index = bounds.indexOf(chunk.pages());
        return described;
    }

    private void write(PageHeader header, EncodedChunk.Compressed page) throws IOException {
        long start = output.position();
        header.setUncompressed_page_size(page.plainSize());
        List<ByteBuffer> pieces = page.pieces();
        if (cipher == null) {
            Util.writePageHeader(header.setCompressed_page_size(page.size()).setCrc(page.checksum()), output);
        } else {
            pieces = List.of(writeEncrypted(header, page, cipher));
        }
        column.setTotal_uncompressed_size(
                column.getTotal_uncompressed_size() + output.position() - start + page.plainSize());
        for (ByteBuffer piece : pieces) {
            output.write(piece);
        }
        store.free(page.pieces());
    }

    /** Writes the header, and returns the page. The checksum is that of the encrypted bytes, so it guards CTR's too. */
    private ByteBuffer writeEncrypted(PageHeader header, EncodedChunk.Compressed page, ModuleCipher key)
            throws IOException {
        boolean isData = header.getType() == PageType.DATA_PAGE;
        ByteBuffer plain = ByteBuffer.allocate(page.size());
        page.pieces().forEach(plain::put);
        byte[] module =
                key.encrypt(isData ? ModuleType.DataPage : ModuleType.DictionaryPage, places.size(), plain.array());
        CRC32 checksum = new CRC32();
        checksum.update(module);
        header.setCompressed_page_size(module.length).setCrc((int) checksum.getValue());
        output.write(key.encrypt(
                isData ? ModuleType.DataPageHeader : ModuleType.DictionaryPageHeader,
                places.size(),
                bytesOf(out -> Util.writePageHeader(header, out))));
        return ByteBuffer.wrap(module);
    }

    private static byte[] bytesOf(Serializer struct) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        struct.writeTo(bytes);
        return bytes.toByteArray();
    }

    private static void listEncodings(EncodedChunk chunk, ColumnMetaData column) {
        Map<Encoding, Integer> pageCounts = new EnumMap<>(Encoding.class);
        for (EncodedChunk.Page page : chunk.pages()) {
            pageCounts.put(page.encoding(), pageCounts.getOrDefault(page.encoding(), 0) + 1);
        }
        Set<Encoding> used = EnumSet.of(Encoding.RLE);
        if (chunk.dictionary() != null) {
            used.add(Encoding.PLAIN);
            column.addToEncoding_stats(new PageEncodingStats(PageType.DICTIONARY_PAGE, Encoding.PLAIN, 1));
        }
        for (Map.Entry<Encoding, Integer> pages : pageCounts.entrySet()) {
            used.add(pages.getKey());
            column.addToEncoding_stats(new PageEncodingStats(PageType.DATA_PAGE, pages.getKey(), pages.getValue()));
        }
        column.setEncodings(new ArrayList<>(used));
    }

    void writeBloomFilter(ByteBuffer filter) throws IOException {
        byte[] bitset = new byte[filter.remaining()];
        filter.get(0, bitset);
        byte[] stored = BloomFilters.encode(bitset, cipher);
        column.setBloom_filter_offset(output.position()).setBloom_filter_length(stored.length);
        output.write(stored);
    }

    void writeColumnIndex() throws IOException {
        ColumnIndex bounds = index;
        if (bounds == null) {
            return;
        }
        long start = output.position();
        if (cipher == null) {
            Util.writeColumnIndex(bounds, output);
        } else {
            output.write(cipher.encrypt(ModuleType.ColumnIndex, bytesOf(out -> Util.writeColumnIndex(bounds, out))));
        }
        described.setColumn_index_offset(start).setColumn_index_length((int) (output.position() - start));
    }

    void writeOffsetIndex() throws IOException {
        OffsetIndex offsets = new OffsetIndex(places);
        long start = output.position();
        if (cipher == null) {
            Util.writeOffsetIndex(offsets, output);
        } else {
            output.write(cipher.encrypt(ModuleType.OffsetIndex, bytesOf(out -> Util.writeOffsetIndex(offsets, out))));
        }
        described.setOffset_index_offset(start).setOffset_index_length((int) (output.position() - start));
    }
}
