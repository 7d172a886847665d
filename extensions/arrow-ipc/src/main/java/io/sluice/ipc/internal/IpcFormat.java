package io.sluice.ipc.internal;

import io.sluice.DataException;
import io.sluice.data.Schema;
import io.sluice.spi.BlockStream;
import io.sluice.spi.FileFormat;
import io.sluice.spi.FilePart;
import io.sluice.spi.Input;
import io.sluice.spi.Limits;
import io.sluice.spi.Projection;
import io.sluice.spi.RandomAccess;
import io.sluice.spi.RowFilter;
import io.sluice.support.arrow.IpcReader;
import io.sluice.support.arrow.IpcSignature;
import io.sluice.support.arrow.ReadTerms;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalLong;

/**
 * Arrow's file and stream formats.
 *
 * @param rowHint the most rows that will be taken
 */
record IpcFormat(ReadTerms terms, long rowHint) implements FileFormat {
    static boolean startsWithSchema(Input file) throws IOException {
        Limits modest = new Limits(0, 16 << 20, Limits.DEFAULT.depth(), Limits.DEFAULT.columns());
        try {
            new IpcFormat(ReadTerms.of(modest, Projection.of(List.of())), 0)
                    .open(file)
                    .close();
            return true;
        } catch (DataException other) {
            return false;
        }
    }

    private IpcReader open(Input file) throws IOException {
        if (file.isSeekable() || isPlainPipe(file)) {
            return IpcReader.open(file.openRandom(), file.size(), terms);
        }
        return IpcReader.open(RandomAccess.copyOf(file), -1, terms);
    }

    private static boolean isPlainPipe(Input file) throws IOException {
        if (file.size() >= 0) {
            return false;
        }
        byte[] head = file.head(Integer.BYTES);
        try (RandomAccess stored = file.openRandom()) {
            return head.length > 0 && Arrays.equals(head, stored.read(0, head.length));
        }
    }

    @Override
    public Schema schema(Input file) throws IOException {
        try (IpcReader reader = open(file)) {
            return reader.schema();
        }
    }

    /** Only a footer tells where a batch starts. */
    @Override
    public boolean isSplittable(Input file) throws IOException {
        return file.isSeekable() && IpcSignature.of(file.head(IpcSignature.BYTES)) == IpcSignature.FILE;
    }

    @Override
    public OptionalLong rowCount(Input file) throws IOException {
        try (IpcReader reader = open(file)) {
            return OptionalLong.of(reader.rowCount(rowHint));
        }
    }

    @Override
    public BlockStream read(FilePart part, RowFilter filter) throws IOException {
        // What is unpacked is longer than its part says.
        return open(part.file()).blocks(part.start(), part.file().isSeekable() ? part.end() : Long.MAX_VALUE);
    }
}
