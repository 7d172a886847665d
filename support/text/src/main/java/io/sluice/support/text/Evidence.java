package io.sluice.support.text;

import static io.sluice.support.text.Seen.any;

import io.sluice.data.Kind;
import io.sluice.data.Type;
import io.sluice.data.Unit;
import java.io.Serializable;

/**
 * What one column's values say about its type.
 *
 * @param seen bits of {@link Seen}
 * @param wholeDigits the most digits before the point
 * @param scale the most digits after it
 */
public record Evidence(long seen, int wholeDigits, int scale) implements Serializable {
    public static final Evidence NONE = new Evidence(0, 0, 0);
    public static final Evidence TEXT = new Evidence(Seen.TEXT, 0, 0);

    private static final int DECIMAL_DIGITS = 38;

    /** The evidence of both. It is this very object if the other adds nothing. */
    public Evidence merge(Evidence other) {
        if (any(seen, Seen.TEXT)
                || ((seen | other.seen) == seen && other.wholeDigits <= wholeDigits && other.scale <= scale)) {
            return this;
        }
        return any(other.seen, Seen.TEXT)
                ? TEXT
                : new Evidence(
                        seen | other.seen, Math.max(wholeDigits, other.wholeDigits), Math.max(scale, other.scale));
    }

    public boolean isEmpty() {
        return seen == 0;
    }

    /**
     * The narrowest type that changes no value. Numbers count as they read with a decimal point, so any other file's
     * evidence must first pass through {@link Spellings#settle}.
     *
     * @param othersHaveDecimalCommas whether some column has decimal commas in a file that was not taken to
     */
    public ScalarPlan plan(Conventions conventions, boolean othersHaveDecimalCommas) {
        if (any(seen, Seen.DECORATED) && !any(seen, Seen.TEMPORAL | Seen.BOOLEAN)) {
            return ScalarPlan.text(
                    "it has numbers with units, signs such as $ or (3), wide digits, errors or a totals label, all kept as typed; list stray words in nullValues");
        }
        boolean hasNumbers = any(seen, Seen.NUMBER | Seen.NOT_FINITE);
        int families = (hasNumbers ? 1 : 0) + (any(seen, Seen.TEMPORAL) ? 1 : 0) + (any(seen, Seen.BOOLEAN) ? 1 : 0);
        // Only a writer that quotes everything has no other way to leave a number out.
        boolean hasEmptyText = any(seen, Seen.EMPTY_QUOTES) && any(seen, Seen.UNQUOTED);
        if (families != 1 || hasEmptyText || any(seen, Seen.TEXT | Seen.DECORATED)) {
            return ScalarPlan.of(seen == 0 ? Type.NULL : Type.STRING);
        }
        ScalarPlan plan = any(seen, Seen.BOOLEAN)
                ? ScalarPlan.of(Type.BOOLEAN)
                : hasNumbers ? planNumbers(conventions, othersHaveDecimalCommas) : planTimes();
        if (any(seen, Seen.NULL_WORD) && plan.type().kind() != Kind.STRING) {
            return ScalarPlan.text("it would be " + plan.type() + " but for words such as NA; name them in nullValues");
        }
        return plan;
    }

    private ScalarPlan planNumbers(Conventions conventions, boolean othersHaveDecimalCommas) {
        if (any(seen, Seen.OTHER_STYLE) || (othersHaveDecimalCommas && new Spellings(this).hasOnlyUnclearPoints())) {
            return ScalarPlan.text(
                    "its commas or points could part decimals, thousands or the items of a list; if they are numbers, say which is the decimal one with decimalSeparator");
        }
        return ScalarPlan.of(numberType(seen & Seen.STYLE_BITS, conventions));
    }

    private Type numberType(long numbers, Conventions conventions) {
        boolean hasFractions = any(numbers, Seen.FRACTION | Seen.LONG_FRACTION);
        boolean mayBeWords = numbers == 0
                || (!hasFractions
                        && (any(numbers, Seen.BARE_EXPONENT)
                                || (any(seen, Seen.SPACED) && conventions.decimalSeparator() == 0)));
        if (mayBeWords && !conventions.isJson()) {
            return Type.STRING;
        }
        boolean needsFloat = hasFractions || any(numbers, Seen.BARE_EXPONENT) || any(seen, Seen.NOT_FINITE);
        if (needsFloat && !any(numbers, Seen.LONG_FRACTION)) {
            return any(numbers, Seen.INEXACT_AS_DOUBLE) ? Type.STRING : Type.FLOAT64;
        }
        if (!needsFloat && !any(numbers, Seen.PAST_INT64)) {
            return Type.INT64;
        }
        int places = needsFloat ? scale : 0;
        return wholeDigits + places > DECIMAL_DIGITS || any(seen, Seen.NOT_FINITE)
                ? Type.STRING
                : Type.decimal(DECIMAL_DIGITS, places);
    }

    private ScalarPlan planTimes() {
        if (any(seen, Seen.SHORT_YEAR | Seen.UNORDERED_DATE)) {
            return ScalarPlan.text(
                    "the dates of some file do not prove which number is the day, month and year, or not all fit the dateFormat given; set one that they fit, such as dd/MM/yyyy");
        }
        if (any(seen, Seen.ZONED) && any(seen, Seen.DATE | Seen.TIMESTAMP)) {
            return ScalarPlan.text("only some of its times have an offset; state its type with dtypes");
        }
        if (any(seen, Seen.NEEDS_NANOS) && any(seen, Seen.OUTSIDE_NANOS)) {
            return ScalarPlan.text("its times need nanoseconds, which do not reach all of its years");
        }
        Unit unit = any(seen, Seen.NEEDS_NANOS) ? Unit.NANOS : Unit.MICROS;
        Type type = any(seen, Seen.ZONED)
                ? Type.timestamp(unit, "UTC")
                : any(seen, Seen.TIMESTAMP) ? Type.timestamp(unit) : Type.DATE;
        return ScalarPlan.of(type);
    }
}
