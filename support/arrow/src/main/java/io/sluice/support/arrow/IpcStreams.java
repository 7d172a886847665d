package io.sluice.support.arrow;

import io.sluice.DataException;
import io.sluice.data.Block;
import io.sluice.data.Column;
import io.sluice.data.Field;
import io.sluice.data.Schema;
import io.sluice.spi.Limits;
import io.sluice.spi.Projection;
import io.sluice.spi.RandomAccess;
import io.sluice.spi.Workers;
import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;

/**
 * One block as an IPC stream in memory, as other formats embed it. Field and schema metadata go both ways, and an
 * extension is its storage type with {@link SchemaWriter#EXTENSION_NAME} in the field's metadata.
 */
public final class IpcStreams {
    private IpcStreams() {}

    /** An uncompressed stream with exactly one record batch. */
    public static byte[] encode(Block block) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        try {
            IpcWriter writer = new IpcWriter(block.schema(), out, IpcWriter.Form.PLAIN_STREAM, Workers.inline());
            writer.add(block);
            writer.endBatch();
            writer.finish();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return out.toByteArray();
    }

    /**
     * Decodes some columns of a stream or file with at most one record batch. The block may share the array.
     *
     * @throws DataException if it is corrupt, has more batches, or Sluice has no type for a wanted column
     */
    public static Block decode(byte[] bytes, Projection columns, Limits limits) {
        try (IpcReader reader = IpcReader.open(new InMemory(bytes), bytes.length, ReadTerms.of(limits, columns))) {
            IpcReader.Batches batches = reader.batches(0, Long.MAX_VALUE);
            try (RecordBatch batch = batches.nextBatch()) {
                if (batch == null) {
                    Schema all = reader.schema();
                    List<Field> fields = columns.prune(all.fields());
                    return new Block(
                            all.withFields(fields),
                            0,
                            fields.stream()
                                    .map(field -> Column.nulls(field.type(), 0))
                                    .toList());
                }
                if (batches.nextBatch() != null) {
                    throw new DataException("an Arrow stream holds more than the one record batch that is expected");
                }
                return batch.whole();
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static final class InMemory implements RandomAccess {
        private final byte[] bytes;

        InMemory(byte[] bytes) {
            this.bytes = bytes;
        }

        @Override
        public long size() {
            return bytes.length;
        }

        @Override
        public void read(long position, byte[] target, int offset, int length) throws EOFException {
            if (position > bytes.length - length) {
                throw new EOFException("the stream ends at byte " + bytes.length);
            }
            System.arraycopy(bytes, (int) position, target, offset, length);
        }

        @Override
        public void close() {}
    }
}
