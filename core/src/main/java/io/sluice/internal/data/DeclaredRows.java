package io.sluice.internal.data;

import io.sluice.data.Block;
import io.sluice.data.Schema;
import io.sluice.data.StructColumn;
import io.sluice.data.Type;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Gathers rows for a schema that is fixed. Each is converted as it comes, and one that does not fit leaves no trace. */
public final class DeclaredRows {
    private final Schema schema;
    private final Optional<Consumer<Block>> check;
    /** The row that is being checked. */
    private final GrowingColumn candidate;

    private GrowingColumn rows;

    /** The check is given each row as a block, which it must not keep. */
    public DeclaredRows(Schema schema, Optional<Consumer<Block>> check) {
        this.schema = schema;
        this.check = check;
        candidate = new GrowingColumn(Type.struct(schema.fields()));
        rows = new GrowingColumn(Type.struct(schema.fields()));
    }

    public void add(@Nullable Object row) {
        if (check.isEmpty()) {
            add(row, rows);
            return;
        }
        candidate.truncate(0);
        add(row, candidate);
        StructColumn built = (StructColumn) candidate.build();
        check.get().accept(new Block(schema, 1, built.children()));
        rows.addFrom(built, 0);
    }

    private static void add(@Nullable Object row, GrowingColumn rows) {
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
