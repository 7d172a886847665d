package io.sluice.internal.datasets;

import io.sluice.ReadOptions;
import io.sluice.Settings;
import io.sluice.data.Block;
import io.sluice.expr.Expr;
import io.sluice.internal.data.Columns;
import io.sluice.internal.data.Conform;
import io.sluice.internal.expr.Conditions;
import io.sluice.spi.BlockStream;
import java.io.Serializable;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The read options that core applies to whatever a reader returns, in order: types, filter, columns, row cap.
 *
 * @param columns null for all
 * @param maxRows -1 for no cap
 */
public record Scan(
        Dtypes dtypes, @Nullable Expr filter, @Nullable List<String> columns, long maxRows) implements Serializable {
    public static Scan of(Settings settings) {
        return new Scan(
                Dtypes.of(settings),
                settings.find(ReadOptions.FILTER).orElse(null),
                settings.find(ReadOptions.COLUMNS_TO_READ).orElse(null),
                settings.find(ReadOptions.MAX_ROWS).orElse(-1L));
    }

    public Scan selecting(List<String> names) {
        return new Scan(dtypes, filter, names, maxRows);
    }

    public boolean isCapped() {
        return maxRows >= 0;
    }

    public Block apply(Block stored) {
        Block block = Conform.to(dtypes.applyTo(stored.schema()), stored, Map.of());
        Block selected = columns == null ? block : Columns.select(block, columns);
        return filter == null ? selected : Conditions.keep(selected, filter.evaluate(block));
    }

    /** Caps a stream whose blocks have been through {@link #apply}. */
    public BlockStream cap(BlockStream stream) {
        return isCapped() ? new CappedStream(stream, maxRows, filter != null) : stream;
    }
}
