package io.sluice.internal.expr;

import io.sluice.data.Block;
import io.sluice.data.Column;
import io.sluice.expr.Expr;
import io.sluice.internal.data.ColumnPath;
import java.util.Set;

/** A column, or a path into structs. */
public record ColumnRef(String name) implements Expr {
    @Override
    public Column evaluate(Block block) {
        return ColumnPath.resolve(block.schema(), name).read(block);
    }

    @Override
    public Set<String> columns() {
        return Set.of(name);
    }

    @Override
    public String toString() {
        return name;
    }
}
