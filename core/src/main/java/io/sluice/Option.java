package io.sluice;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import io.sluice.internal.base.OptionText;
import java.util.List;
import java.util.Optional;
import java.util.function.BinaryOperator;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * One thing that a plugin lets its users choose. The declaration drives validation and help.
 *
 * @param <T> the type of its values
 */
public final class Option<T> {
    private final String name;
    private final String valueHint;
    private final String description;
    private final Function<String, T> parser;
    private final @Nullable T defaultValue;
    private final Consumer<T> check;
    private final @Nullable BinaryOperator<T> merger;
    private final @Nullable String bareText;

    private Option(String name, String valueHint, String description, Function<String, T> parser) {
        this.name = name;
        this.valueHint = valueHint;
        this.description = description;
        this.parser = parser;
        defaultValue = null;
        check = value -> {};
        merger = null;
        bareText = null;
    }

    private Option(
            Option<T> base,
            @Nullable T defaultValue,
            Consumer<T> check,
            @Nullable BinaryOperator<T> merger,
            @Nullable String bareText) {
        name = base.name;
        valueHint = base.valueHint;
        description = base.description;
        parser = base.parser;
        this.defaultValue = defaultValue;
        this.check = check;
        this.merger = merger;
        this.bareText = bareText;
    }

    /**
     * An option of any type, with no default.
     *
     * @param name in camelCase
     * @param valueHint how help shows the value, such as {@code CHARSET}
     * @param parser reads the value from text, and throws {@code IllegalArgumentException} saying what it expects
     */
    public static <T> Option<T> of(String name, String valueHint, String description, Function<String, T> parser) {
        return new Option<>(name, valueHint, description, parser);
    }

    /** A switch that is off by default. */
    public static Option<Boolean> flag(String name, String description) {
        return toggle(name, description).withDefault(false);
    }

    /** A switch without a default, which the command line also takes as {@code --no-name}. */
    public static Option<Boolean> toggle(String name, String description) {
        return of(name, "true|false", description, OptionText::parseBoolean);
    }

    public static Option<String> text(String name, String description) {
        return of(name, "TEXT", description, text -> text);
    }

    /** A list of texts, which the command line parts with commas. */
    public static Option<List<String>> list(String name, String description) {
        return of(name, "A,B", description, OptionText::parseList);
    }

    /** A whole number within inclusive bounds. */
    public static Option<Long> number(String name, long min, long max, String description) {
        String expected = max == Long.MAX_VALUE ? "a number of at least " + min : "a number from " + min + " to " + max;
        return of(name, "N", description, OptionText::parseLong)
                .requiring(value -> value >= min && value <= max, expected);
    }

    /** One of an enum's constants, spelled in any case. */
    public static <E extends Enum<E>> Option<E> choice(String name, Class<E> choices, String description) {
        List<E> constants = List.of(choices.getEnumConstants());
        String hint = constants.stream().map(OptionText::spell).collect(joining("|"));
        return of(name, hint, description, text -> OptionText.parseChoice(text, constants));
    }

    public Option<T> withDefault(T value) {
        return new Option<>(this, value, check, merger, bareText);
    }

    /** This option, such that values given one after another add up instead of replacing each other. */
    public Option<T> repeatable(BinaryOperator<T> merge) {
        return new Option<>(this, defaultValue, check, merge, bareText);
    }

    /** This option, such that a flag for it may stand alone and mean this text. Another value is then written {@code --name=value}. */
    public Option<T> withBareText(String text) {
        return new Option<>(this, defaultValue, check, merger, text);
    }

    /** This option with one more rule, described as what it expects: {@code "one character"}. */
    public Option<T> requiring(Predicate<T> rule, String expected) {
        Consumer<T> both = check.andThen(value -> checkArgument(rule.test(value), "expected %s", expected));
        return new Option<>(this, defaultValue, both, merger, bareText);
    }

    public String name() {
        return name;
    }

    public String valueHint() {
        return valueHint;
    }

    public String description() {
        return description;
    }

    public Optional<T> defaultValue() {
        return Optional.ofNullable(defaultValue);
    }

    public boolean isRepeatable() {
        return merger != null;
    }

    public Optional<String> bareText() {
        return Optional.ofNullable(bareText);
    }

    @SuppressWarnings("unchecked") // Both were made by this option.
    Object merge(Object earlier, Object later) {
        return merger == null ? later : merger.apply((T) earlier, (T) later);
    }

    /**
     * Gives this option a value.
     *
     * @throws OptionException if the value breaks one of its rules
     */
    public Setting is(T value) {
        try {
            check.accept(requireNonNull(value, name));
        } catch (IllegalArgumentException e) {
            throw refuse(e);
        }
        return new Setting(name, this, value);
    }

    Setting parse(String text) {
        T value;
        try {
            OptionText.checkHoldsNoStorageOptions(text);
            value = parser.apply(text);
        } catch (IllegalArgumentException e) {
            throw refuse(e);
        }
        return is(value);
    }

    /** Neither the value nor the cause goes along, since a slip of the hand puts a credential into any option. */
    private OptionException refuse(IllegalArgumentException why) {
        String expected = why instanceof NumberFormatException ? "expected a number" : why.getMessage();
        return new OptionException("bad value for " + name + ": " + expected);
    }

    @Override
    public String toString() {
        return name;
    }
}
