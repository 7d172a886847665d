package io.sluice.writer.parquet.internal.layout;

import io.sluice.data.Block;
import io.sluice.data.Field;
import io.sluice.data.Schema;

/** One layout, for one write. */
public interface Arrangement {
    /** The stored columns. Their metadata are the layout's own footer keys. */
    Schema schema();

    /** The rows to store for the next block. */
    Block apply(Block block);

    /** This layout, less one of its columns. */
    default Arrangement without(Field column) {
        Arrangement whole = this;
        Schema schema = schema().withFields(schema().fields().stream()
                .filter(field -> !field.equals(column))
                .toList());
        return new Arrangement() {
            @Override
            public Schema schema() {
                return schema;
            }

            @Override
            public Block apply(Block block) {
                Block all = whole.apply(block);
                return new Block(
                        schema,
                        all.rowCount(),
                        schema.names().stream().map(all::column).toList());
            }
        };
    }

    /** The columns as they are given. */
    static Arrangement plain(Schema given) {
        Schema schema = Schema.of(given.fields());
        return new Arrangement() {
            @Override
            public Schema schema() {
                return schema;
            }

            @Override
            public Block apply(Block block) {
                return block;
            }
        };
    }
}
