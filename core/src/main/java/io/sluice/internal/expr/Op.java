package io.sluice.internal.expr;

import static java.util.stream.Collectors.joining;

import com.google.common.base.CaseFormat;
import io.sluice.OptionException;
import io.sluice.data.Column;
import java.util.Arrays;

/** What a {@link Call} does. */
public enum Op {
    EQ,
    NE,
    LT,
    LE,
    GT,
    GE,
    IS_IN,
    AND,
    OR,
    NOT,
    IS_NULL,
    COALESCE,
    IF_ELSE,
    PLUS,
    MINUS,
    TIMES,
    DIV,
    FLOOR_DIV,
    MOD,
    ABS,
    FLOOR,
    CEIL,
    ROUND,
    LOWER,
    UPPER,
    STRIP,
    LENGTH,
    CONTAINS,
    STARTS_WITH,
    ENDS_WITH,
    REPLACE,
    REGEX_CONTAINS,
    REGEX_REPLACE,
    YEAR,
    MONTH,
    DAY,
    HOUR,
    TO_DATE;

    /** The name of the method that makes it. */
    String methodName() {
        return CaseFormat.UPPER_UNDERSCORE.to(CaseFormat.LOWER_CAMEL, name());
    }

    public boolean isComparison() {
        return compareTo(GE) <= 0;
    }

    /** The comparison that holds with its sides swapped. */
    public Op mirrored() {
        return switch (this) {
            case LT -> GT;
            case LE -> GE;
            case GT -> LT;
            case GE -> LE;
            default -> this;
        };
    }

    /** Refuses the types that it was given. */
    OptionException refuse(Column... operands) {
        String types =
                Arrays.stream(operands).map(column -> column.type().toString()).collect(joining(" and "));
        String what = isComparison() ? "cannot compare " + types : methodName() + " cannot take " + types;
        return new OptionException(what + "; text goes in 'single quotes', and dtypes or cast changes a column's type");
    }
}
