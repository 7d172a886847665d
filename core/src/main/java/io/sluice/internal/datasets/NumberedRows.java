package io.sluice.internal.datasets;

import io.sluice.DataException;
import io.sluice.data.Schema;
import io.sluice.spi.BlockStream;
import io.sluice.spi.FileFormat;
import io.sluice.spi.FilePart;
import io.sluice.spi.ForwardingStream;
import io.sluice.spi.Input;
import io.sluice.spi.Limits;
import io.sluice.spi.RandomAccess;
import io.sluice.spi.RowFilter;
import io.sluice.spi.RowFormat;
import java.io.IOException;

/** A {@link RowFormat} as a {@link FileFormat}. */
record NumberedRows(RowFormat format, Limits limits) implements FileFormat {
    @Override
    public Schema schema(Input file) throws IOException {
        return format.rowsOf(file).schema();
    }

    @Override
    public boolean isSplittable(Input file) {
        return file.isSeekable();
    }

    @Override
    public BlockStream read(FilePart part, RowFilter filter) throws IOException {
        RowFormat.Rows rows = format.rowsOf(part.file());
        if (rows.count() < 0) {
            throw new DataException("it claims " + rows.count() + " rows; the file is corrupt");
        }
        int rowBytes = limits.checkCell(rows.rowBytes(), "a row");
        RandomAccess file = part.file().isSeekable() ? part.file().openRandom() : RandomAccess.copyOf(part.file());
        BlockStream stream = BlockStream.ofRows(
                part.firstRow(rows.count()),
                part.endRow(rows.count()),
                rowBytes,
                (first, count) -> rows.decoder().decode(file, first, count));
        return new ForwardingStream(stream) {
            @Override
            protected BlockStream wrap(BlockStream piece) {
                return piece;
            }

            @Override
            public void close() throws IOException {
                file.close();
            }
        };
    }
}
