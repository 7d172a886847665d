package io.sluice.support.text;

import io.sluice.data.Type;

/**
 * The type of one column's text.
 *
 * @param doubt why it stays text, if the user should hear of that; or empty
 */
public record ScalarPlan(Type type, String doubt) {
    public static ScalarPlan of(Type type) {
        return new ScalarPlan(type, "");
    }

    static ScalarPlan text(String doubt) {
        return new ScalarPlan(Type.STRING, doubt);
    }
}
