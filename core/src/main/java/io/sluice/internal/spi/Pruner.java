package io.sluice.internal.spi;

import com.google.common.collect.Maps;
import io.sluice.DataException;
import io.sluice.OptionException;
import io.sluice.data.Bits;
import io.sluice.data.Block;
import io.sluice.data.Column;
import io.sluice.data.Field;
import io.sluice.data.Kind;
import io.sluice.data.Schema;
import io.sluice.data.Type;
import io.sluice.expr.Expr;
import io.sluice.internal.data.ColumnPath;
import io.sluice.internal.data.Gather;
import io.sluice.internal.expr.Call;
import io.sluice.internal.expr.ColumnRef;
import io.sluice.internal.expr.Conditions;
import io.sluice.internal.expr.Literal;
import io.sluice.internal.expr.Op;
import io.sluice.spi.RowFilter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Tells from summaries whether a filter can be true. It runs the filter's own kernels on bounds and dictionaries, so
 * it cannot disagree with them about a sign, a unit or a rounding.
 *
 * @param types the type in which the filter will see each column, if a file's own may be narrower
 */
public record Pruner(@Nullable Expr filter, Set<String> columns, Map<String, Type> types) implements RowFilter {
    public static final RowFilter NONE = new Pruner(null, Set.of(), Map.of());

    /** Which values a condition may take in a run of rows, null aside. */
    private record Outcomes(boolean mayBeTrue, boolean mayBeFalse) {
        static final Outcomes ANY = new Outcomes(true, true);

        Outcomes negated() {
            return new Outcomes(/* mayBeTrue= */ mayBeFalse, /* mayBeFalse= */ mayBeTrue);
        }

        Outcomes or(Outcomes other) {
            return new Outcomes(mayBeTrue || other.mayBeTrue, mayBeFalse && other.mayBeFalse);
        }
    }

    /**
     * A pruner for a scan of this schema, or of a source's own if that is null.
     *
     * @param isChanged tells the columns in which the filter will see other values than the stored ones
     */
    public static RowFilter of(@Nullable Expr filter, Predicate<String> isChanged, @Nullable Schema schema) {
        if (filter == null) {
            return NONE;
        }
        Set<String> columns =
                filter.columns().stream().filter(isChanged.negate()).collect(Collectors.toUnmodifiableSet());
        Map<String, Type> types = new HashMap<>();
        if (schema != null) {
            columns.forEach(name -> ColumnPath.find(schema.fields(), name)
                    .ifPresent(path -> types.put(name, path.field().type())));
        }
        return new Pruner(filter, columns, types);
    }

    @Override
    public boolean mayMatch(Map<String, Summary> summaries) {
        return filter == null || outcomesOf(filter, summaries).mayBeTrue();
    }

    @Override
    public Optional<Bits> rowsThatMayMatch(Map<String, Column> values) {
        return Optional.ofNullable(filter == null ? null : rowsWhere(filter, values));
    }

    private @Nullable Bits rowsWhere(Expr expr, Map<String, Column> values) {
        if (expr instanceof Call call && call.op() == Op.AND) {
            return Gather.bothValid(
                    rowsWhere(call.operands().get(0), values),
                    rowsWhere(call.operands().get(1), values));
        }
        Set<String> read = expr.columns();
        if (read.isEmpty() || !columns.containsAll(read) || !values.keySet().containsAll(read)) {
            return null;
        }
        try {
            return Conditions.where(expr.evaluate(blockOf(Maps.filterKeys(values, read::contains))), true);
        } catch (DataException | OptionException e) {
            return null; // The filter itself says so.
        }
    }

    private Outcomes outcomesOf(Expr expr, Map<String, Summary> summaries) {
        Set<String> read = expr.columns();
        String only = read.size() == 1 ? read.iterator().next() : null;
        Summary summary = only != null && columns.contains(only) ? summaries.get(only) : null;
        try {
            if (only != null && summary != null && summary.dictionary() != null) {
                return onEveryValue(expr, only, summary.dictionary(), summary);
            }
            if (expr instanceof Call call && (call.op() == Op.AND || call.op() == Op.OR || call.op() == Op.NOT)) {
                Outcomes first = outcomesOf(call.operands().get(0), summaries);
                if (call.op() == Op.NOT) {
                    return first.negated();
                }
                Outcomes second = outcomesOf(call.operands().get(1), summaries);
                return call.op() == Op.OR
                        ? first.or(second)
                        : first.negated().or(second.negated()).negated();
            }
            if (only == null || summary == null) {
                return Outcomes.ANY;
            }
            return onBounds(expr instanceof ColumnRef ? expr.eq(true) : expr, only, summary);
        } catch (DataException | OptionException e) {
            return Outcomes.ANY; // If real rows fail so too, the filter itself says so.
        }
    }

    private Block blockOf(Map<String, Column> values) {
        List<Field> fields = new ArrayList<>();
        List<Column> seen = new ArrayList<>();
        values.forEach((name, stored) -> {
            Column cast = stored.cast(types.getOrDefault(name, stored.type()));
            fields.add(Field.of(name, cast.type()));
            seen.add(cast);
        });
        return new Block(Schema.of(fields), seen.get(0).size(), seen);
    }

    private Outcomes onEveryValue(Expr expr, String name, Column dictionary, Summary summary) {
        int[] rows = IntStream.range(summary.mayHaveNull() ? -1 : 0, summary.mayHaveValue() ? dictionary.size() : 0)
                .toArray();
        Column results = expr.evaluate(blockOf(Map.of(name, dictionary.take(rows))));
        return new Outcomes(
                Conditions.where(results, true).count() > 0,
                Conditions.where(results, false).count() > 0);
    }

    private Outcomes onBounds(Expr expr, String name, Summary summary) {
        if (!(expr instanceof Call call)) {
            return Outcomes.ANY;
        }
        List<Expr> operands = call.operands();
        List<Expr> others = operands.subList(1, operands.size());
        boolean leadsWithColumn =
                operands.get(0) instanceof ColumnRef && others.stream().allMatch(Literal.class::isInstance);
        if (leadsWithColumn && call.op() == Op.IS_NULL) {
            return new Outcomes(summary.mayHaveNull(), summary.mayHaveValue());
        }
        if (leadsWithColumn && call.op() == Op.IS_IN) {
            return others.stream()
                    .map(value -> compared(Op.EQ, name, value, summary))
                    .reduce(new Outcomes(false, true), Outcomes::or);
        }
        if (leadsWithColumn && call.op().isComparison()) {
            return compared(call.op(), name, others.get(0), summary);
        }
        if (call.op().isComparison() && operands.get(0) instanceof Literal && others.get(0) instanceof ColumnRef) {
            return compared(call.op().mirrored(), name, operands.get(0), summary);
        }
        return Outcomes.ANY;
    }

    private Outcomes compared(Op op, String name, Expr constant, Summary summary) {
        Outcomes outcomes = comparedWithBounds(op, name, constant, summary);
        boolean mayBeEqual = op == Op.EQ ? outcomes.mayBeTrue() : op == Op.NE && outcomes.mayBeFalse();
        return mayBeEqual && summary.values() != null && lacks(summary.values(), name, constant)
                ? new Outcomes(/* mayBeTrue= */ op == Op.NE, /* mayBeFalse= */ op == Op.EQ)
                : outcomes;
    }

    /** Comparisons are exact, so if the kernel finds one stored value equal to a constant, no different one is. */
    private boolean lacks(ValueSet values, String name, Expr constant) {
        Kind stored = values.type().kind();
        Kind seen = types.getOrDefault(name, values.type()).kind();
        if (seen != stored && !(seen.isInteger() && stored.isInteger())) {
            return false;
        }
        Column value;
        try {
            value = constant.evaluate(new Block(Schema.of(List.of()), 1, List.of()))
                    .cast(values.type());
        } catch (DataException | OptionException doesNotFit) {
            return false;
        }
        Column isEqual = Call.of(Op.EQ, new ColumnRef(name), constant).evaluate(blockOf(Map.of(name, value)));
        return Conditions.where(isEqual, true).get(0) && !values.mayContain(value);
    }

    private Outcomes comparedWithBounds(Op op, String name, Expr constant, Summary summary) {
        Column stored = summary.bounds();
        if (!summary.mayHaveValue()) {
            return new Outcomes(false, false);
        }
        if (stored == null) {
            return Outcomes.ANY;
        }
        Block bounds = blockOf(Map.of(name, stored));
        Kind kind = bounds.column(0).type().kind();
        if (kind != stored.type().kind() && (kind == Kind.STRING || kind == Kind.BINARY)) {
            return Outcomes.ANY;
        }
        Function<Op, Bits> holds = test ->
                Conditions.where(Call.of(test, new ColumnRef(name), constant).evaluate(bounds), true);
        boolean below = holds.apply(Op.LT).get(0);
        boolean above = holds.apply(Op.GT).get(1);
        boolean equal = holds.apply(Op.LE).get(0) && holds.apply(Op.GE).get(1);
        // Bounds say nothing of NaN, and a NaN constant is unordered with every value.
        boolean unordered = kind.isFloat() || !(below || above || equal);
        return switch (op) {
            case EQ -> new Outcomes(equal, below || above || unordered);
            case NE -> new Outcomes(below || above || unordered, equal);
            case LT -> new Outcomes(below, equal || above || unordered);
            case LE -> new Outcomes(below || equal, above || unordered);
            case GT -> new Outcomes(above, below || equal || unordered);
            default -> new Outcomes(above || equal, below || unordered);
        };
    }
}
