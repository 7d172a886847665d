package io.sluice.support.text;

import static io.sluice.support.text.Seen.any;

import io.sluice.support.text.Conventions.DateOrder;

/** What the values of one column in one file prove about its decimal separator and the order of its dates. */
public final class Spellings {
    private static final long FRACTIONS = Seen.FRACTION | Seen.LONG_FRACTION;
    private static final long NOT_POINT = Seen.OTHER_STYLE;
    private static final long NOT_COMMA = Seen.OTHER_STYLE << Seen.COMMA_SHIFT;
    private static final long ORDER = Seen.UNORDERED_DATE | Seen.NOT_DAY_FIRST | Seen.NOT_MONTH_FIRST;

    private final long seen;

    public Spellings(Evidence evidence) {
        seen = evidence.seen();
    }

    /** Whether it has dates such as 01/02/2026 or 31.12.2026. */
    public boolean needsDateOrder() {
        return any(seen, Seen.UNORDERED_DATE);
    }

    public DateOrder dateOrder() {
        boolean isDayFirst = any(seen, Seen.NOT_MONTH_FIRST);
        if (isDayFirst == any(seen, Seen.NOT_DAY_FIRST)) {
            return DateOrder.UNKNOWN;
        }
        return isDayFirst ? DateOrder.DAY_FIRST : DateOrder.MONTH_FIRST;
    }

    /** Whether some number has a comma or grouped digits, and is not the same under both separators. */
    public boolean hasLocalNumbers() {
        return any(seen, NOT_POINT | Seen.COMMA_OR_GROUP) || (any(seen, Seen.GROUPED) && any(seen, NOT_COMMA));
    }

    /** Whether some number is not the same under both separators. */
    public boolean hasSeparators() {
        return any(seen, NOT_POINT | NOT_COMMA | Seen.POINT_OR_GROUP | Seen.COMMA_OR_GROUP);
    }

    /** Whether only a decimal point fits, as for 2.5. Numbers such as 1,234,567 fit it alone too, but may be lists. */
    public boolean provesPoint() {
        return fitsOnlyPoint() && any(seen, FRACTIONS);
    }

    public boolean fitsOnlyPoint() {
        return any(seen, NOT_COMMA) && !any(seen, NOT_POINT);
    }

    public boolean fitsOnlyComma() {
        return any(seen, NOT_POINT) && !any(seen, NOT_COMMA);
    }

    /** Whether some value, such as 1.234,5, can be no list. */
    public boolean hasPointsAndComma() {
        return any(seen, Seen.POINTS_AND_COMMA);
    }

    /** Whether every separator is a point with two readings, as in 1.234. */
    public boolean hasOnlyUnclearPoints() {
        return any(seen, Seen.POINT_OR_GROUP) && !any(seen, NOT_POINT | NOT_COMMA | Seen.COMMA_OR_GROUP);
    }

    /** Whether every separator is a comma with two readings, as in 1,234. */
    public boolean hasOnlyUnclearCommas() {
        return any(seen, Seen.COMMA_OR_GROUP) && !any(seen, NOT_POINT | NOT_COMMA | Seen.POINT_OR_GROUP);
    }

    /** The evidence of values that were read by their file's conventions. It then says nothing about another file's. */
    public static Evidence settle(Evidence evidence, Conventions conventions, boolean settlesNumbers) {
        long seen = evidence.seen();
        DateOrder order = conventions.dateOrder();
        if (order != DateOrder.UNKNOWN
                && !any(seen, order == DateOrder.DAY_FIRST ? Seen.NOT_DAY_FIRST : Seen.NOT_MONTH_FIRST)) {
            seen &= ~ORDER;
        }
        if (settlesNumbers && any(seen, Seen.NUMBER)) {
            long numbers = (conventions.hasDecimalComma() ? seen >>> Seen.COMMA_SHIFT : seen) & Seen.STYLE_BITS;
            seen &= ~(Seen.NUMBER | Seen.POINT_OR_GROUP | Seen.COMMA_OR_GROUP);
            seen |= numbers | NOT_COMMA | (conventions.decimalSeparator() == 0 ? NOT_POINT : 0);
        }
        return new Evidence(seen, evidence.wholeDigits(), evidence.scale());
    }
}
