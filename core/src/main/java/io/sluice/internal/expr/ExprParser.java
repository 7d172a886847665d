package io.sluice.internal.expr;

import static java.util.stream.Collectors.joining;

import io.sluice.OptionException;
import io.sluice.expr.Expr;
import io.sluice.internal.data.FloatSpelling;
import io.sluice.spi.Limits;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads expressions in the manner of SQL. */
public final class ExprParser {
    private static final Map<String, Op> COMPARISONS =
            Map.of("=", Op.EQ, "==", Op.EQ, "!=", Op.NE, "<>", Op.NE, "<", Op.LT, "<=", Op.LE, ">", Op.GT, ">=", Op.GE);
    private static final Map<String, Op> SUMS = Map.of("+", Op.PLUS, "-", Op.MINUS);
    private static final Map<String, Op> PRODUCTS = Map.of("*", Op.TIMES, "/", Op.DIV, "//", Op.FLOOR_DIV, "%", Op.MOD);

    /** A double keeps any number of this many digits. */
    private static final int DOUBLE_DIGITS = 15;

    private final Tokens tokens;
    private int depth;

    private ExprParser(String text) {
        tokens = new Tokens(text);
    }

    public static Expr parse(String text) {
        ExprParser parser = new ExprParser(text);
        Expr expr = parser.disjunction();
        if (parser.tokens.peek().sort() != Tokens.Sort.END) {
            throw parser.tokens.expected("an operator (a name with spaces goes in \"double quotes\")");
        }
        return expr;
    }

    private Expr disjunction() {
        Expr expr = conjunction();
        while (tokens.accept("or", "||")) {
            expr = expr.or(conjunction());
        }
        return expr;
    }

    private Expr conjunction() {
        Expr expr = negation();
        while (tokens.accept("and", "&&")) {
            expr = expr.and(negation());
        }
        return expr;
    }

    private Expr negation() {
        return tokens.accept("not", "!") ? nested(this::negation).not() : comparison();
    }

    private Expr nested(Supplier<Expr> rule) {
        if (++depth > Limits.DEFAULT.depth()) {
            throw tokens.expected("less nesting");
        }
        Expr expr = rule.get();
        depth--;
        return expr;
    }

    private Expr comparison() {
        Expr left = sum();
        Op op = operator(COMPARISONS);
        if (op != null) {
            Expr right = sum();
            if (right instanceof Literal literal && literal.value() == null) {
                throw new OptionException("a comparison with null is never true; write 'is null' or 'is not null'");
            }
            return Call.of(op, left, right);
        }
        if (tokens.accept("is")) {
            boolean negated = tokens.accept("not");
            tokens.expect("null");
            return negated ? left.isNotNull() : left.isNull();
        }
        if (tokens.accept("not")) {
            return postfixTest(left)
                    .orElseThrow(() -> tokens.expected("in, between or like"))
                    .not();
        }
        return postfixTest(left).orElse(left);
    }

    private Optional<Expr> postfixTest(Expr left) {
        if (tokens.accept("in")) {
            tokens.expect("(");
            return Optional.of(left.isIn(arguments()));
        }
        if (tokens.accept("between")) {
            Expr low = sum();
            tokens.expect("and");
            return Optional.of(left.between(low, sum()));
        }
        if (!tokens.accept("like")) {
            return Optional.empty();
        }
        if (tokens.peek().sort() != Tokens.Sort.TEXT) {
            throw tokens.expected("a pattern in 'single quotes'");
        }
        String regex = tokens.take()
                .text()
                .codePoints()
                .mapToObj(ExprParser::likeToRegex)
                .collect(joining("", "(?s)\\A", "\\z"));
        return Optional.of(left.regexContains(regex));
    }

    private static String likeToRegex(int character) {
        return character == '%' ? ".*" : character == '_' ? "." : Pattern.quote(Character.toString(character));
    }

    private @Nullable Op operator(Map<String, Op> operators) {
        Op op = tokens.peek().sort() == Tokens.Sort.SYMBOL
                ? operators.get(tokens.peek().text())
                : null;
        if (op != null) {
            tokens.take();
        }
        return op;
    }

    private Expr chain(Map<String, Op> operators, Supplier<Expr> operand) {
        Expr expr = operand.get();
        for (Op op = operator(operators); op != null; op = operator(operators)) {
            expr = Call.of(op, expr, operand.get());
        }
        return expr;
    }

    private Expr sum() {
        return chain(SUMS, () -> chain(PRODUCTS, this::atom));
    }

    private Expr atom() {
        if (tokens.accept("-")) {
            return tokens.peek().sort() == Tokens.Sort.NUMBER
                    ? number("-" + tokens.take().text())
                    : nested(this::atom).times(-1);
        }
        if (tokens.accept("(")) {
            Expr inner = nested(this::disjunction);
            tokens.expect(")");
            return inner;
        }
        return switch (tokens.peek().sort()) {
            case NUMBER -> number(tokens.take().text());
            case TEXT -> Expr.lit(tokens.take().text());
            case QUOTED_NAME -> Expr.col(tokens.take().text());
            case WORD -> word(tokens.take().text());
            case SYMBOL, END -> throw tokens.expected("a column or a value");
        };
    }

    private static Expr number(String text) {
        BigDecimal exact = new BigDecimal(text);
        if (text.matches("-?[0-9]+")) {
            return exact.toBigInteger().bitLength() < Long.SIZE ? Expr.lit(exact.longValue()) : Expr.lit(exact);
        }
        double nearest = exact.doubleValue();
        boolean isDouble = exact.precision() <= DOUBLE_DIGITS
                || (Double.isFinite(nearest) && new BigDecimal(FloatSpelling.of(nearest)).compareTo(exact) == 0);
        return isDouble ? Expr.lit(nearest) : Expr.lit(exact);
    }

    private Expr word(String word) {
        if (tokens.accept("(")) {
            return Functions.call(word, arguments());
        }
        String keyword = word.toLowerCase(Locale.ROOT);
        if (tokens.peek().sort() == Tokens.Sort.TEXT
                && List.of("date", "time", "timestamp").contains(keyword)) {
            return Expr.lit(tokens.take().text()); // The column that it meets gives it its type.
        }
        return switch (keyword) {
            case "true" -> Expr.lit(true);
            case "false" -> Expr.lit(false);
            case "null" -> Expr.lit(null);
            default -> Expr.col(word);
        };
    }

    private List<Expr> arguments() {
        List<Expr> arguments = new ArrayList<>();
        do {
            arguments.add(nested(this::disjunction));
        } while (tokens.accept(","));
        tokens.expect(")");
        return arguments;
    }
}
