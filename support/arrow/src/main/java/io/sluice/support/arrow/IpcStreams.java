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
import java.util.Set;

/**
 * One block as an IPC stream in memory, as other formats embed it. Field and schema metadata go both ways, and an
 * extension is its storage type with {@link SchemaWriter#EXTENSION_NAME} in the field's metadata.
 */
public final class IpcStreams {
    private IpcStreams() {}

    /** An uncompressed stream with the rows of some blocks in one record batch. Without any block it has only the schema. */
    public static byte[] encode(Schema schema, List<Block> blocks) {
        long bytes = blocks.stream()
                .mapToLong(block -> Weights.of(block, block.rowCount()))
                .sum();
        ByteArrayOutputStream out = new ByteArrayOutputStream((int) Math.min(bytes + 4096, 1 << 24));
        try {
            Schema indexed = IpcWriter.withIndexes(schema, /* areAllSufficient= */ false);
            IpcWriter writer = new IpcWriter(indexed, out, IpcWriter.Form.EMBEDDED, Workers.inline());
            blocks.forEach(writer::add);
            if (!blocks.isEmpty()) {
                writer.endBatch();
            }
            writer.finish();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return out.toByteArray();
    }

    /**
     * Decodes some columns of a stream or file with at most one record batch. The block may share the array. A union
     * is a struct of its members, of which each row sets one.
     *
     * @throws DataException if it is corrupt, has more batches, or Sluice has no type for a wanted column
     */
    public static Block decode(byte[] bytes, Projection columns, Limits limits) {
        ReadTerms terms = new ReadTerms(limits, columns, Set.of(), false, false, false, /* readsUnions= */ true);
        try (IpcReader reader = IpcReader.open(new InMemory(bytes), bytes.length, terms)) {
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
