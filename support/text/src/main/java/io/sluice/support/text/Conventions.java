package io.sluice.support.text;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * How one file spells one column's values.
 *
 * @param decimalSeparator {@code .} or {@code ,} if the user said which or the file proves it, and otherwise 0
 * @param quotesNulls whether {@code ""} is how a null is written, as it is where it would leave a line empty
 */
public record Conventions(
        boolean isJson,
        char decimalSeparator,
        DateOrder dateOrder,
        @Nullable String dateFormat,
        boolean quotesNulls) implements Serializable {
    public static final Conventions JSON = new Conventions(true, '.', DateOrder.UNKNOWN, null, false);

    /** Which number is the day in a date such as 01/02/2026. */
    public enum DateOrder {
        UNKNOWN,
        DAY_FIRST,
        MONTH_FIRST
    }

    public Conventions withDecimalSeparator(char separator) {
        return new Conventions(isJson, separator, dateOrder, dateFormat, quotesNulls);
    }

    public Conventions withDateOrder(DateOrder order) {
        return new Conventions(isJson, decimalSeparator, order, dateFormat, quotesNulls);
    }

    boolean hasDecimalComma() {
        return decimalSeparator == ',';
    }

    boolean isDayFirst() {
        return dateOrder == DateOrder.DAY_FIRST;
    }
}
