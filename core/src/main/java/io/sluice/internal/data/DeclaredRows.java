package io.sluice.internal.data;

import io.sluice.data.Block;
import io.sluice.data.Schema;
import io.sluice.data.StructColumn;
import io.sluice.data.Type;
import org.jspecify.annotations.Nullable;

/** Gathers rows for a schema that is fixed. Each is converted as it comes, and one that does not fit leaves no trace. */
public final class DeclaredRows {
    private final Schema schema;
    private GrowingColumn rows;

    public DeclaredRows(Schema schema) {
        this.schema = schema;
        rows = new GrowingColumn(Type.struct(schema.fields()));
    }

    public void add(@Nullable Object row) {
        int before = rows.size();
        try {
            rows.add(Snapshots.ofRow(row));
            rows.checkRequired(before, before + 1);
        } catch (RuntimeException e) {
            rows.truncate(before);
            throw e;
        }
    }

    public int size() {
        return rows.size();
    }

    /** Roughly the memory that they take. */
    public long byteSize() {
        return rows.byteSize();
    }

    /** Hands over the rows so far. */
    public Block drain() {
        StructColumn built = (StructColumn) rows.build();
        rows = new GrowingColumn(built.type());
        return new Block(schema, built.size(), built.children());
    }
}
