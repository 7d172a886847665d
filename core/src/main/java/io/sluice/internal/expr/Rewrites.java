package io.sluice.internal.expr;

import io.sluice.expr.Expr;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** Takes expressions apart, and puts them together again. */
public final class Rewrites {
    private Rewrites() {}

    /** The conditions that must all be true for this one to be. */
    public static List<Expr> conjunctsOf(Expr condition) {
        return condition instanceof Call call && call.op() == Op.AND
                ? call.operands().stream()
                        .flatMap(operand -> conjunctsOf(operand).stream())
                        .toList()
                : List.of(condition);
    }

    /** The same expression on other columns. Empty if one of them has no counterpart, or the user implemented a part. */
    public static Optional<Expr> withColumns(Expr expr, Function<String, Optional<String>> counterpart) {
        if (expr instanceof ColumnRef column) {
            return counterpart.apply(column.name()).map(ColumnRef::new);
        }
        if (!(expr instanceof Call call)) {
            return Optional.of(expr).filter(Literal.class::isInstance);
        }
        List<Expr> operands = new ArrayList<>();
        call.operands().forEach(operand -> withColumns(operand, counterpart).ifPresent(operands::add));
        return operands.size() < call.operands().size()
                ? Optional.empty()
                : Optional.of(new Call(call.op(), List.copyOf(operands)));
    }
}
