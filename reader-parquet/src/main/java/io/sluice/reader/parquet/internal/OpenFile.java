package io.sluice.reader.parquet.internal;

import io.sluice.DataException;
import io.sluice.data.Schema;
import io.sluice.spi.Limits;
import io.sluice.spi.Messages;
import io.sluice.spi.RandomAccess;
import io.sluice.support.parquet.Footer;
import io.sluice.support.parquet.Node;
import java.util.List;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.RowGroup;

/** A file being read, with the columns that are wanted of it. Its row groups share it. */
record OpenFile(RandomAccess access, Footer footer, Schema schema, List<Node> columns, int leafCount, Limits limits) {
    ColumnChunk chunk(int rowGroup, Node leaf) {
        RowGroup group = footer.rowGroups().get(rowGroup);
        if (group.getColumnsSize() != leafCount) {
            throw Footer.corrupt("it has " + group.getColumnsSize() + " columns, but the schema has " + leafCount);
        }
        ColumnChunk chunk = group.getColumns().get(leaf.column());
        if (chunk.isSetCrypto_metadata()) {
            throw Footer.encrypted("the column " + Messages.quote(leaf.field().name()));
        }
        if (chunk.isSetFile_path() && !chunk.getFile_path().isEmpty() && footer.dataEnd() <= Integer.BYTES) {
            throw new DataException(
                    "it only summarises other files, such as " + Messages.quote(chunk.getFile_path()) + "; read those");
        }
        if (!chunk.isSetMeta_data()
                || chunk.getMeta_data().getType() != leaf.stored().getType()) {
            throw Footer.corrupt(
                    "the metadata of column " + Messages.quote(leaf.field().name()) + " does not match the schema");
        }
        return chunk;
    }
}
