package io.sluice.writer.parquet.internal;

import com.google.common.collect.Interner;
import com.google.common.collect.Interners;
import io.sluice.DataException;
import io.sluice.data.Schema;
import io.sluice.data.Unit;
import io.sluice.spi.Limits;
import io.sluice.spi.Messages;
import io.sluice.spi.RandomAccess;
import io.sluice.spi.Staging;
import io.sluice.support.bytes.ByteSink;
import io.sluice.support.parquet.FileSchema;
import io.sluice.support.parquet.Footer;
import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;

/**
 * A finished file, as it was found on reopening it.
 *
 * @param name its name in the staging
 * @param sha256 empty if nothing needs it
 * @param plainBytes the size of its chunks before compression
 * @param chunkBytes and after
 * @param refusedBySpark the columns whose encoding or values Spark refuses
 */
record StagedFile(
        String name,
        Schema schema,
        long rows,
        long bytes,
        String sha256,
        long plainBytes,
        long chunkBytes,
        List<String> refusedBySpark)
        implements Serializable {
    private static final Limits NO_LIMITS =
            new Limits(Integer.MAX_VALUE, ByteSink.MAX_SIZE, Integer.MAX_VALUE, Integer.MAX_VALUE);

    /** Thousands of files have the same schema, which may be large. */
    private static final Interner<Schema> SCHEMAS = Interners.newWeakInterner();

    static StagedFile reopen(Staging staging, String name, String sha256) throws IOException {
        try (RandomAccess file = staging.open(name)) {
            Footer footer = footerOf(file);
            if (footer.rowCount() != footer.metadata().getNum_rows()) {
                throw new DataException("its row groups do not add up to its rows");
            }
            FileSchema stored = new FileSchema(footer, NO_LIMITS, Unit.MICROS);
            List<ColumnMetaData> chunks = footer.rowGroups().stream()
                    .flatMap(group -> group.getColumns().stream())
                    .map(ColumnChunk::getMeta_data)
                    .toList();
            Schema schema = SCHEMAS.intern(stored.schemaOf(stored.columns()));
            return new StagedFile(
                    name,
                    schema,
                    footer.rowCount(),
                    file.size(),
                    sha256,
                    chunks.stream()
                            .mapToLong(ColumnMetaData::getTotal_uncompressed_size)
                            .sum(),
                    chunks.stream()
                            .mapToLong(ColumnMetaData::getTotal_compressed_size)
                            .sum(),
                    SparkRefusals.inChunks(footer, schema));
        }
    }

    static Footer footerOf(RandomAccess file) throws IOException {
        return Footer.read(file, NO_LIMITS);
    }

    static DataException failedCheck(String file, DataException finding) {
        return finding.at(Messages.printable(file) + " was not written, since it failed its check");
    }

    void expect(Schema writtenSchema, long writtenRows, long writtenBytes) {
        if (!schema.equals(writtenSchema)) {
            throw new DataException("it reads back as (" + schema + "), not as (" + writtenSchema + ")");
        }
        if (rows != writtenRows || bytes != writtenBytes) {
            throw new DataException(
                    "it has " + rows + " rows in " + bytes + " bytes, not " + writtenRows + " in " + writtenBytes);
        }
    }

    /** Copies from other machines share their schema too. */
    private Object readResolve() {
        return new StagedFile(
                name, SCHEMAS.intern(schema), rows, bytes, sha256, plainBytes, chunkBytes, refusedBySpark);
    }

    /** Its path inside the output folder. */
    String path() {
        return name.substring(1);
    }
}
