package io.sluice.writer.parquet.internal;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Interner;
import com.google.common.collect.Interners;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.sluice.DataException;
import io.sluice.data.Schema;
import io.sluice.data.Unit;
import io.sluice.spi.EncodedFile;
import io.sluice.spi.Limits;
import io.sluice.spi.RandomAccess;
import io.sluice.spi.Staging;
import io.sluice.support.bytes.ByteSink;
import io.sluice.support.parquet.DecryptionProperties;
import io.sluice.support.parquet.FileSchema;
import io.sluice.support.parquet.Footer;
import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import shaded.sluice.parquet.format.ColumnChunk;
import shaded.sluice.parquet.format.ColumnMetaData;

/**
 * What the footer of a finished file says.
 *
 * @param plainBytes the size of its chunks before compression
 * @param chunkBytes and after
 * @param refusedBySpark the columns whose encoding or values Spark refuses
 */
record FooterFacts(Schema schema, long rows, long plainBytes, long chunkBytes, List<String> refusedBySpark)
        implements Serializable {
    private static final Limits NO_LIMITS =
            new Limits(Integer.MAX_VALUE, ByteSink.MAX_SIZE, Integer.MAX_VALUE, Integer.MAX_VALUE);

    /** Thousands of files have the same schema, which may be large. */
    private static final Interner<Schema> SCHEMAS = Interners.newWeakInterner();

    static FooterFacts of(EncodedFile file) {
        return (FooterFacts) requireNonNull(file.details());
    }

    static FooterFacts read(RandomAccess file, DecryptionProperties keys) throws IOException {
        Footer footer = footerOf(file, keys);
        if (footer.rowCount() != footer.metadata().getNum_rows()) {
            throw new DataException("its row groups do not add up to its rows");
        }
        FileSchema stored = new FileSchema(footer, NO_LIMITS, Unit.MICROS);
        List<ColumnMetaData> chunks = footer.rowGroups().stream()
                .flatMap(group -> group.getColumns().stream())
                .map(ColumnChunk::getMeta_data)
                .toList();
        Schema schema = SCHEMAS.intern(stored.schemaOf(stored.columns()));
        return new FooterFacts(
                schema,
                footer.rowCount(),
                chunks.stream()
                        .mapToLong(ColumnMetaData::getTotal_uncompressed_size)
                        .sum(),
                chunks.stream()
                        .mapToLong(ColumnMetaData::getTotal_compressed_size)
                        .sum(),
                SparkRefusals.inChunks(footer, schema));
    }

    /** Reopens a file that was staged without an encoder, and holds it to what was written. */
    @CanIgnoreReturnValue
    static FooterFacts verify(
            Staging staging, String name, Schema schema, long rows, long bytes, DecryptionProperties keys)
            throws IOException {
        try (RandomAccess file = staging.open(name)) {
            if (file.size() != bytes) {
                throw new DataException("it has " + file.size() + " of the " + bytes + " bytes written");
            }
            FooterFacts facts = read(file, keys);
            facts.expect(schema, rows);
            return facts;
        }
    }

    static Footer footerOf(RandomAccess file, DecryptionProperties keys) throws IOException {
        return Footer.read(file, NO_LIMITS, keys);
    }

    void expect(Schema writtenSchema, long writtenRows) {
        if (!schema.equals(writtenSchema)) {
            throw new DataException("it reads back as (" + schema + "), not as (" + writtenSchema + ")");
        }
        if (rows != writtenRows) {
            throw new DataException("it has " + rows + " rows, not " + writtenRows);
        }
    }

    /** Copies from other machines share their schema too. */
    private Object readResolve() {
        return new FooterFacts(SCHEMAS.intern(schema), rows, plainBytes, chunkBytes, refusedBySpark);
    }
}
