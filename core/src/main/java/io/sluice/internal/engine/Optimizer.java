package io.sluice.internal.engine;

import com.google.common.collect.Lists;
import com.google.common.math.LongMath;
import io.sluice.expr.Expr;
import io.sluice.internal.datasets.Scan;
import io.sluice.internal.expr.Rewrites;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Works out how little a reader may read. No step is moved or removed: what is pushed down only lets the reader leave out
 * columns that no step uses, and rows that a step would drop.
 */
final class Optimizer {
    private Optimizer() {}

    /** The paths that the scan and the steps use; null for all. A callback may use any. */
    static @Nullable Set<String> columnsFor(Scan scan, List<Step> steps) {
        Set<String> needed = null;
        for (Step step : Lists.reverse(steps)) {
            needed = step.needs(needed);
        }
        for (ColumnStep step : Lists.reverse(stepsOf(scan))) {
            needed = step.needs(needed);
        }
        return needed;
    }

    /** How many rows some steps take of their input at most, if a limit among them says so. */
    static OptionalLong rowsFor(List<Step> steps) {
        long rows = Long.MAX_VALUE;
        for (Step step : Lists.reverse(steps)) {
            if (step instanceof RowStep.Range range) {
                rows = Math.min(range.to(), LongMath.saturatedAdd(range.from(), rows));
            } else if (!step.keepsRows()) {
                rows = Long.MAX_VALUE;
            }
        }
        // Text needs a row to have columns.
        return rows == Long.MAX_VALUE ? OptionalLong.empty() : OptionalLong.of(Math.max(1, rows));
    }

    /** A condition on the stored columns that every row which is kept must meet. */
    static Optional<Expr> conditionFor(Scan scan, List<ColumnStep> steps) {
        List<ColumnStep> all = stepsOf(scan);
        // maxRows counts rows before the steps drop any.
        all.addAll(scan.isCapped() ? List.of() : steps);
        List<Expr> pushed = new ArrayList<>();
        for (int at = 0; at < all.size(); at++) {
            if (all.get(at) instanceof ColumnStep.Filter filter) {
                List<ColumnStep> before = Lists.reverse(all.subList(0, at));
                for (Expr part : at == 0 ? List.of(filter.condition()) : Rewrites.conjunctsOf(filter.condition())) {
                    Rewrites.withColumns(part, path -> originOf(path, before)).ifPresent(pushed::add);
                }
            }
        }
        return pushed.stream().reduce(Expr::and);
    }

    private static Optional<String> originOf(String path, List<ColumnStep> lastFirst) {
        Optional<String> origin = Optional.of(path);
        for (ColumnStep step : lastFirst) {
            origin = origin.flatMap(step::originOf);
        }
        return origin;
    }

    /** The reader's own filter and columns, as the steps that they amount to. */
    static List<ColumnStep> stepsOf(Scan scan) {
        List<ColumnStep> steps = new ArrayList<>();
        Optional.ofNullable(scan.filter()).map(ColumnStep.Filter::new).ifPresent(steps::add);
        Optional.ofNullable(scan.columns()).map(ColumnStep.Select::new).ifPresent(steps::add);
        return steps;
    }
}
