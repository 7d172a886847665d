package io.sluice.support.text;

import io.sluice.data.Type;

/**
 * How to read one column's text.
 *
 * @param doubt what the user should hear about the choice of its type, or empty
 */
public record ScalarPlan(Type type, boolean hasDecimalComma, boolean isDayFirst, String doubt) {
    static ScalarPlan of(Type type) {
        return new ScalarPlan(type, false, false, "");
    }

    static ScalarPlan text(String doubt) {
        return new ScalarPlan(Type.STRING, false, false, doubt);
    }

    public boolean readsLike(ScalarPlan other) {
        return type.equals(other.type) && hasDecimalComma == other.hasDecimalComma && isDayFirst == other.isDayFirst;
    }
}
