package io.sluice.writer.parquet.internal;

import io.sluice.data.Block;
import io.sluice.data.Schema;
import io.sluice.spi.DraftOutput;
import io.sluice.spi.FileEncoder;
import io.sluice.spi.RandomAccess;
import io.sluice.support.parquet.DecryptionProperties;
import java.io.IOException;

/** One Parquet file. A shard ends with a row group. */
final class ParquetEncoder implements FileEncoder.Grouping {
    private final RowGroupWriter groups;
    private final DecryptionProperties keys;
    private Schema declared;
    private long rows;

    ParquetEncoder(Schema schema, FileFactory factory, DraftOutput output) {
        declared = schema;
        keys = factory.plan().decryption();
        groups = new RowGroupWriter(schema, new StoredSchema(schema), factory, output);
    }

    @Override
    public int write(Block block, long sizeLimit) {
        int taken = groups.write(block, sizeLimit);
        rows += taken;
        return taken;
    }

    @Override
    public long size() {
        return groups.compressedBytes();
    }

    @Override
    public void flush() {
        groups.flush();
    }

    @Override
    public void finish() throws IOException {
        declared = groups.finish();
    }

    @Override
    public FooterFacts verify(RandomAccess file) throws IOException {
        FooterFacts facts = FooterFacts.read(file, keys);
        facts.expect(declared, rows);
        return facts;
    }
}
