package io.sluice.support.text;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * How a file spells its values.
 *
 * @param decimalSeparator {@code .} or {@code ,} if the user said which, and otherwise 0
 * @param favoursComma whether the file is of the kind that has decimal commas
 */
public record Conventions(
        boolean isJson,
        char decimalSeparator,
        boolean favoursComma,
        @Nullable String dateFormat) implements Serializable {
    public static final Conventions JSON = new Conventions(true, '.', false, null);

    public Conventions withDecimalComma() {
        return new Conventions(isJson, ',', favoursComma, dateFormat);
    }
}
