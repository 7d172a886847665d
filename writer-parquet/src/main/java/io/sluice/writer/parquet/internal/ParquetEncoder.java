package io.sluice.writer.parquet.internal;

import io.sluice.data.Block;
import io.sluice.data.Schema;
import io.sluice.spi.DraftOutput;
import io.sluice.spi.FileEncoder;
import io.sluice.spi.RandomAccess;
import java.io.IOException;

/** One Parquet file. A shard ends with a row group. */
final class ParquetEncoder implements FileEncoder.Grouping {
    private final RowGroupWriter groups;
    private Schema declared;
    private long rows;

    ParquetEncoder(Schema schema, FileFactory factory, DraftOutput output) {
        declared = schema;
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
        FooterFacts facts = FooterFacts.read(file);
        facts.expect(declared, rows);
        return facts;
    }
}
