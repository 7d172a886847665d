package io.sluice.internal.expr;

import io.sluice.OptionException;
import io.sluice.expr.Expr;
import io.sluice.internal.base.OptionText;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;

/** The functions that a parsed expression may call. Their names are those of {@link Expr}'s methods, in either style. */
final class Functions {
    private record Definition(int fewest, int most, Function<List<Expr>, Expr> make) {}

    private static final Map<String, Definition> BY_NAME = definitions();

    private Functions() {}

    private static Map<String, Definition> definitions() {
        Map<String, Definition> all = new TreeMap<>();
        define(
                all,
                1,
                Op.ABS,
                Op.FLOOR,
                Op.CEIL,
                Op.LOWER,
                Op.UPPER,
                Op.STRIP,
                Op.LENGTH,
                Op.YEAR,
                Op.MONTH,
                Op.DAY,
                Op.HOUR,
                Op.TO_DATE);
        define(all, 2, Op.CONTAINS, Op.STARTS_WITH, Op.ENDS_WITH, Op.REGEX_CONTAINS);
        define(all, 3, Op.REPLACE, Op.REGEX_REPLACE, Op.IF_ELSE);
        all.put("coalesce", new Definition(1, Integer.MAX_VALUE, given -> new Call(Op.COALESCE, given)));
        all.put(
                "round",
                new Definition(1, 2, given -> given.size() == 1 ? given.get(0).round() : new Call(Op.ROUND, given)));
        all.put("fill_null", new Definition(2, 2, given -> given.get(0).fillNull(given.get(1))));
        all.put("null_if", new Definition(2, 2, given -> given.get(0).nullIf(given.get(1))));
        all.put("clip", new Definition(3, 3, given -> given.get(0).clip(given.get(1), given.get(2))));
        return all;
    }

    private static void define(Map<String, Definition> all, int arity, Op... ops) {
        for (Op op : ops) {
            all.put(OptionText.spell(op), new Definition(arity, arity, given -> new Call(op, given)));
        }
    }

    static Expr call(String name, List<Expr> arguments) {
        Definition definition = BY_NAME.entrySet().stream()
                .filter(entry -> OptionText.key(entry.getKey()).equals(OptionText.key(name)))
                .map(Map.Entry::getValue)
                .findFirst()
                .orElseThrow(() -> OptionException.unknown("function", name, BY_NAME.keySet()));
        if (arguments.size() < definition.fewest() || arguments.size() > definition.most()) {
            throw new OptionException(name + " takes " + definition.most() + " values, not " + arguments.size());
        }
        return definition.make().apply(List.copyOf(arguments));
    }
}
