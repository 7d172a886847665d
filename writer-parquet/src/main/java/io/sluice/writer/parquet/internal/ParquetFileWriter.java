package io.sluice.writer.parquet.internal;

import static java.util.Objects.requireNonNullElse;

import io.sluice.spi.DraftOutput;
import io.sluice.support.parquet.FileEncryptor;
import io.sluice.support.parquet.Footer;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import shaded.sluice.parquet.format.ColumnChunk;
import shaded.sluice.parquet.format.ColumnOrder;
import shaded.sluice.parquet.format.CompressionCodec;
import shaded.sluice.parquet.format.FileMetaData;
import shaded.sluice.parquet.format.KeyValue;
import shaded.sluice.parquet.format.RowGroup;
import shaded.sluice.parquet.format.TypeDefinedOrder;

/**
 * Lays encoded chunks out as a file: each row group and its Bloom filters, then the page index and the footer.
 *
 * @see <a href="https://github.com/apache/parquet-format/blob/master/README.md#file-format">File format</a>
 */
final class ParquetFileWriter {
    private static final String CREATED_BY = "sluice version "
            + requireNonNullElse(ParquetFileWriter.class.getPackage().getImplementationVersion(), "0")
            + " (build release)";

    private final StoredSchema stored;
    private final CompressionCodec codec;
    private final @Nullable FileEncryptor encryptor;
    private final DraftOutput output;
    private final List<RowGroup> groups = new ArrayList<>();
    private final List<ColumnChunkWriter> written = new ArrayList<>();
    private long rowCount;

    ParquetFileWriter(
            StoredSchema stored, CompressionCodec codec, @Nullable FileEncryptor encryptor, DraftOutput output) {
        this.encryptor = encryptor;
        this.stored = stored;
        this.codec = codec;
        this.output = output;
        for (byte letter : encryptor == null ? Footer.magic() : encryptor.magic()) {
            output.write(letter);
        }
    }

    void append(long rows, EncodedChunk[] chunks, PageStore store) throws IOException {
        long start = output.position();
        List<ColumnChunk> columns = new ArrayList<>();
        long plainBytes = 0;
        for (EncodedChunk chunk : chunks) {
            ColumnChunkWriter writer = new ColumnChunkWriter(
                    output, store, encryptor == null ? null : encryptor.cipherOf(groups.size(), columns.size()));
            ColumnChunk column = writer.writePages(stored.leaves().get(columns.size()), codec, chunk);
            written.add(writer);
            plainBytes += column.getMeta_data().getTotal_uncompressed_size();
            columns.add(column);
        }
        groups.add(new RowGroup(columns, plainBytes, rows)
                .setFile_offset(start)
                .setTotal_compressed_size(output.position() - start));
        rowCount += rows;
        for (int leaf = 0; leaf < chunks.length; leaf++) {
            ByteBuffer bitset = chunks[leaf].bloomFilter();
            if (bitset != null) {
                written.get(written.size() - chunks.length + leaf).writeBloomFilter(bitset);
            }
        }
    }

    void end(Map<String, String> footerKeys) throws IOException {
        for (ColumnChunkWriter chunk : written) {
            chunk.writeColumnIndex();
        }
        for (ColumnChunkWriter chunk : written) {
            chunk.writeOffsetIndex();
        }
        FileMetaData metadata = new FileMetaData(1, stored.elements(), rowCount, groups).setCreated_by(CREATED_BY);
        for (Map.Entry<String, String> pair : footerKeys.entrySet()) {
            metadata.addToKey_value_metadata(new KeyValue(pair.getKey()).setValue(pair.getValue()));
        }
        // Every reader knows the type's own order; the newer one for floats makes older readers drop statistics.
        metadata.setColumn_orders(
                Collections.nCopies(stored.leaves().size(), ColumnOrder.TYPE_ORDER(new TypeDefinedOrder())));
        output.write(encryptor == null ? Footer.encode(metadata) : encryptor.encode(metadata));
        output.drain();
    }
}
