package io.sluice.writer.parquet.internal;

import static java.util.Objects.requireNonNullElse;

import io.sluice.spi.DraftOutput;
import io.sluice.support.parquet.Footer;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnIndex;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.ColumnOrder;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.DictionaryPageHeader;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.KeyValue;
import org.apache.parquet.format.OffsetIndex;
import org.apache.parquet.format.PageEncodingStats;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageLocation;
import org.apache.parquet.format.PageType;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.TypeDefinedOrder;
import org.apache.parquet.format.Util;
import org.jspecify.annotations.Nullable;

/** Lays encoded pages out as a file: their headers, then the page index and the footer. */
final class FileLayout {
    private static final String CREATED_BY = "sluice version "
            + requireNonNullElse(FileLayout.class.getPackage().getImplementationVersion(), "0") + " (build release)";

    /** A chunk, and its indexes, which are written after the last row group. */
    private record Indexed(ColumnChunk chunk, @Nullable ColumnIndex bounds, OffsetIndex places) {}

    private final StoredSchema stored;
    private final CompressionCodec codec;
    private final DraftOutput output;
    private final List<RowGroup> groups = new ArrayList<>();
    private final List<Indexed> indexes = new ArrayList<>();
    private long rowCount;

    FileLayout(StoredSchema stored, CompressionCodec codec, DraftOutput output) {
        this.stored = stored;
        this.codec = codec;
        this.output = output;
        for (byte letter : Footer.magic()) {
            output.write(letter);
        }
    }

    void append(long rows, EncodedChunk[] chunks) throws IOException {
        long start = output.position();
        List<ColumnChunk> columns = new ArrayList<>();
        long plainBytes = 0;
        for (EncodedChunk chunk : chunks) {
            ColumnChunk column = append(stored.leaves().get(columns.size()), chunk);
            plainBytes += column.getMeta_data().getTotal_uncompressed_size();
            columns.add(column);
        }
        groups.add(new RowGroup(columns, plainBytes, rows)
                .setFile_offset(start)
                .setTotal_compressed_size(output.position() - start));
        rowCount += rows;
    }

    private ColumnChunk append(StoredSchema.Leaf leaf, EncodedChunk chunk) throws IOException {
        long start = output.position();
        ColumnMetaData column = new ColumnMetaData()
                .setType(leaf.element().getType())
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
                    dictionary,
                    column);
        }
        column.setData_page_offset(output.position());
        List<PageLocation> places = new ArrayList<>();
        long rows = 0;
        long entries = 0;
        for (EncodedChunk.Page page : chunk.pages()) {
            long pageStart = output.position();
            write(
                    new PageHeader()
                            .setType(PageType.DATA_PAGE)
                            .setData_page_header(
                                    new DataPageHeader(page.entries(), page.encoding(), Encoding.RLE, Encoding.RLE)),
                    page.bytes(),
                    column);
            places.add(new PageLocation(pageStart, Math.toIntExact(output.position() - pageStart), rows));
            rows += page.rows();
            entries += page.entries();
        }
        Bounds bounds = new Bounds(leaf);
        column.setNum_values(entries)
                .setTotal_compressed_size(output.position() - start)
                .setStatistics(bounds.statisticsOf(chunk.pages()));
        listEncodings(chunk, column);
        ColumnChunk described = new ColumnChunk(0).setMeta_data(column);
        indexes.add(new Indexed(described, bounds.indexOf(chunk.pages()), new OffsetIndex(places)));
        return described;
    }

    private void write(PageHeader header, EncodedChunk.Compressed page, ColumnMetaData column) throws IOException {
        long start = output.position();
        Util.writePageHeader(
                header.setUncompressed_page_size(page.plainSize())
                        .setCompressed_page_size(page.size())
                        .setCrc(page.checksum()),
                output);
        column.setTotal_uncompressed_size(
                column.getTotal_uncompressed_size() + output.position() - start + page.plainSize());
        for (ByteBuffer piece : page.pieces()) {
            output.write(piece);
        }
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

    void end(Map<String, String> footerKeys) throws IOException {
        writeIndexes();
        FileMetaData metadata = new FileMetaData(1, stored.elements(), rowCount, groups).setCreated_by(CREATED_BY);
        for (Map.Entry<String, String> pair : footerKeys.entrySet()) {
            metadata.addToKey_value_metadata(new KeyValue(pair.getKey()).setValue(pair.getValue()));
        }
        // Every reader knows the type's own order; the newer one for floats makes older readers drop statistics.
        metadata.setColumn_orders(
                Collections.nCopies(stored.leaves().size(), ColumnOrder.TYPE_ORDER(new TypeDefinedOrder())));
        output.write(Footer.encode(metadata));
        output.drain();
    }

    private void writeIndexes() throws IOException {
        for (Indexed each : indexes) {
            long start = output.position();
            if (each.bounds() != null) {
                Util.writeColumnIndex(each.bounds(), output);
                each.chunk().setColumn_index_offset(start).setColumn_index_length((int) (output.position() - start));
            }
        }
        for (Indexed each : indexes) {
            long start = output.position();
            Util.writeOffsetIndex(each.places(), output);
            each.chunk().setOffset_index_offset(start).setOffset_index_length((int) (output.position() - start));
        }
    }
}
