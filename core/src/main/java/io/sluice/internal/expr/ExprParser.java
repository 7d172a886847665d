package io.sluice.internal.expr;

import static java.util.stream.Collectors.joining;

import io.sluice.OptionException;
import io.sluice.expr.Expr;
import io.sluice.internal.base.OptionText;
import io.sluice.internal.data.FloatSpelling;
import io.sluice.spi.Messages;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.BinaryOperator;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads expressions in the manner of SQL. */
public final class ExprParser {
    private static final Map<String, Op> COMPARISONS =
            Map.of("=", Op.EQ, "==", Op.EQ, "!=", Op.NE, "<>", Op.NE, "<", Op.LT, "<=", Op.LE, ">", Op.GT, ">=", Op.GE);
    private static final Map<String, Op> SUMS = Map.of("+", Op.PLUS, "-", Op.MINUS);
    private static final Map<String, Op> PRODUCTS = Map.of("*", Op.TIMES, "/", Op.DIV, "//", Op.FLOOR_DIV, "%", Op.MOD);

    /** A double keeps any number of this many digits. */
    private static final int DOUBLE_DIGITS = 15;

    private static final int MOST_TERMS = 1 << 18;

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
        checkSize(expr);
        return expr;
    }

    /** Each operator of a long sum is a level of recursion too, and {@code between} evaluates its operand twice. */
    private static void checkSize(Expr root) {
        List<Expr> level = List.of(root);
        for (int height = 0; !level.isEmpty(); height++) {
            if (height > OptionText.MOST_LEVELS || level.size() > MOST_TERMS) {
                throw new OptionException(
                        "the expression has too many operations inside one another; group its terms with brackets, or simplify it");
            }
            level = level.stream()
                    .flatMap(expr -> expr instanceof Call call ? call.operands().stream() : Stream.empty())
                    .filter(Call.class::isInstance)
                    .toList();
        }
    }

    private Expr disjunction() {
        return joined(this::conjunction, Expr::or, "or", "||");
    }

    private Expr conjunction() {
        return joined(this::negation, Expr::and, "and", "&&");
    }

    private Expr joined(Supplier<Expr> term, BinaryOperator<Expr> join, String... words) {
        List<Expr> terms = new ArrayList<>();
        do {
            terms.add(term.get());
        } while (tokens.accept(words));
        return balanced(terms, join);
    }

    /** Programs write thousands of alternatives, which in a chain would be as many levels. */
    private static Expr balanced(List<Expr> terms, BinaryOperator<Expr> join) {
        int half = (terms.size() + 1) / 2;
        return terms.size() == 1
                ? terms.get(0)
                : join.apply(balanced(terms.subList(0, half), join), balanced(terms.subList(half, terms.size()), join));
    }

    private Expr negation() {
        return tokens.accept("not", "!") ? nested(this::negation).not() : comparison();
    }

    private Expr nested(Supplier<Expr> rule) {
        if (++depth > OptionText.MOST_LEVELS) {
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
        if (text.matches("-?[0-9]+")) {
            BigDecimal exact = new BigDecimal(text);
            return exact.toBigInteger().bitLength() < Long.SIZE ? Expr.lit(exact.longValue()) : Expr.lit(exact);
        }
        double nearest = Double.parseDouble(text);
        if (text.matches("-?[0.]+([eE].*)?")) {
            return Expr.lit(0.0);
        }
        if (nearest == 0 || Double.isInfinite(nearest)) {
            throw new OptionException(Messages.quote(text) + " is outside the range of float64; check its exponent");
        }
        BigDecimal exact = new BigDecimal(text);
        boolean isDouble =
                exact.precision() <= DOUBLE_DIGITS || new BigDecimal(FloatSpelling.of(nearest)).compareTo(exact) == 0;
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
