package io.sluice.internal.expr;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import io.sluice.OptionException;
import io.sluice.data.Block;
import io.sluice.data.Column;
import io.sluice.data.Type;
import io.sluice.expr.Expr;
import io.sluice.internal.data.Gather;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** An operation on other expressions. */
public record Call(Op op, List<Expr> operands) implements Expr {
    /** Makes a call, taking any operand that is not an expression as a constant. */
    public static Expr of(Op op, @Nullable Object... operands) {
        List<Expr> all = new ArrayList<>();
        for (Object operand : operands) {
            all.add(operand instanceof Expr expr ? expr : new Literal(operand));
        }
        return new Call(op, List.copyOf(all));
    }

    @Override
    public Column evaluate(Block block) {
        return switch (op) {
            case EQ, NE, LT, LE, GT, GE -> compare(block);
            case IS_IN -> Membership.test(operands.get(0).evaluate(block), operands.subList(1, operands.size()), block);
            case AND, OR -> Conditions.combine(op, operand(0, block), operand(1, block));
            case NOT -> Conditions.not(operand(0, block));
            case IS_NULL -> Conditions.isNull(operand(0, block));
            case COALESCE -> Choices.coalesce(alike(operands, block, Literal::meeting));
            case IF_ELSE -> Choices.ifElse(operand(0, block), alike(operands.subList(1, 3), block, Literal::meeting));
            case PLUS, MINUS, TIMES, DIV, FLOOR_DIV, MOD -> {
                List<Column> sides = alike(operands, block, Literal::beside);
                yield Arithmetic.apply(op, sides.get(0), sides.get(1));
            }
            case ABS, FLOOR, CEIL -> Rounding.apply(op, operand(0, block), 0);
            case ROUND ->
                Rounding.apply(
                        op,
                        operand(0, block),
                        Math.toIntExact(constant(1, Number.class).longValue()));
            case LOWER,
                    UPPER,
                    STRIP,
                    LENGTH,
                    CONTAINS,
                    STARTS_WITH,
                    ENDS_WITH,
                    REPLACE,
                    REGEX_CONTAINS,
                    REGEX_REPLACE ->
                Texts.apply(
                        op,
                        operand(0, block),
                        IntStream.range(1, operands.size())
                                .mapToObj(i -> constant(i, String.class))
                                .toList());
            case YEAR, MONTH, DAY, HOUR, TO_DATE -> Calendars.apply(op, operand(0, block));
        };
    }

    private Column operand(int index, Block block) {
        return operands.get(index).evaluate(block);
    }

    private <T> T constant(int index, Class<T> expected) {
        if (operands.get(index) instanceof Literal literal && expected.isInstance(literal.value())) {
            return requireNonNull(expected.cast(literal.value()));
        }
        throw new OptionException(op.methodName() + " needs a constant "
                + expected.getSimpleName().toLowerCase(Locale.ROOT) + ", not " + operands.get(index));
    }

    private Column compare(Block block) {
        boolean endsInConstant = operands.get(1) instanceof Literal && !(operands.get(0) instanceof Literal);
        Column left = endsInConstant ? operand(0, block) : null;
        List<Column> sides = left == null
                ? alike(operands, block, Literal::meeting)
                : List.of(left, ((Literal) operands.get(1)).meeting(left.type()));
        try {
            return endsInConstant
                    ? Comparisons.withConstant(op, sides.get(0), sides.get(1))
                    : Comparisons.apply(op, sides.get(0), sides.get(1));
        } catch (OptionException e) {
            throw new OptionException(operands.get(0) + " against " + operands.get(1) + ": " + e.getMessage(), e);
        }
    }

    /** Evaluates operands, fitting the constants among them to the first that is not one. */
    private static List<Column> alike(List<Expr> operands, Block block, BiFunction<Literal, Type, Column> fit) {
        Map<Integer, Column> computed = new LinkedHashMap<>();
        for (int i = 0; i < operands.size(); i++) {
            if (!(operands.get(i) instanceof Literal)) {
                computed.put(i, operands.get(i).evaluate(block));
            }
        }
        Type peer = computed.values().stream().map(Column::type).findFirst().orElse(Type.NULL);
        List<Column> columns = new ArrayList<>();
        for (int i = 0; i < operands.size(); i++) {
            columns.add(
                    operands.get(i) instanceof Literal literal
                            ? Gather.repeat(fit.apply(literal, peer), block.rowCount())
                            : requireNonNull(computed.get(i)));
        }
        return columns;
    }

    @Override
    public Set<String> columns() {
        return operands.stream().flatMap(operand -> operand.columns().stream()).collect(Collectors.toUnmodifiableSet());
    }

    @Override
    public String toString() {
        return operands.stream().map(Expr::toString).collect(joining(", ", op.methodName() + "(", ")"));
    }
}
