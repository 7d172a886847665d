package io.sluice.spi;

import io.sluice.data.Block;
import io.sluice.data.Column;
import io.sluice.data.Field;
import io.sluice.data.Schema;
import java.io.IOException;
import java.io.Serializable;

/**
 * Decodes files in which any row can be found by its number. The format only reads a file's header; core opens,
 * unpacks and closes the file, cuts it into shards, and decodes runs of rows on all cores.
 *
 * <pre>{@code
 * // Each file is nothing but little-endian floats.
 * return Source.ofRows(request, file -> Rows.packed(Field.of("value", Type.FLOAT32), file.size() / 4, 0, 4));
 * }</pre>
 */
public interface RowFormat extends Serializable {
    /** Reads a file's header. It may be asked more than once, and on any thread. */
    Rows rowsOf(Input file) throws IOException;

    /** Decodes a run of rows from the unpacked file. It is called on many threads at once. */
    interface Decoder {
        Block decode(RandomAccess file, long firstRow, int rowCount) throws IOException;
    }

    /**
     * What a file holds.
     *
     * @param rowBytes roughly what one row takes. Core checks it against {@link Limits}
     */
    record Rows(Schema schema, long count, long rowBytes, Decoder decoder) {
        /** One column whose values lie end to end from a byte on, as {@link Column#wrap} takes them. */
        public static Rows packed(Field field, long count, long start, long rowBytes) {
            Schema schema = Schema.of(field);
            return new Rows(schema, count, rowBytes, (file, first, rows) -> {
                byte[] bytes = file.read(start + first * rowBytes, Math.toIntExact(rows * rowBytes));
                return Block.of(schema, Column.wrap(field.type(), rows, bytes));
            });
        }
    }
}
