package io.sluice;

import io.sluice.internal.base.OptionText;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Settings that have been checked against a plugin's options. Not serializable: a source keeps the values it needs. */
public final class Settings {
    private final Map<Option<?>, Object> values;

    private Settings(Map<Option<?>, Object> values) {
        this.values = values;
    }

    /**
     * Checks settings. Of two for one option, the later wins, unless the option is repeatable.
     *
     * @param owner names the plugin in errors, such as {@code csv reader}
     * @throws OptionException for an unknown option or a bad value
     */
    public static Settings of(String owner, List<Option<?>> options, List<Setting> settings) {
        Map<String, Option<?>> byKey = new HashMap<>();
        options.forEach(option -> byKey.put(OptionText.key(option.name()), option));
        Map<Option<?>, Object> values = new HashMap<>();
        for (Setting setting : settings) {
            Option<?> option = byKey.get(OptionText.key(setting.name()));
            if (option == null) {
                throw OptionException.unknownOption(
                        owner + " option",
                        setting.name(),
                        options.stream().map(Option::name).toList());
            }
            values.merge(option, setting.valueFor(option, "the " + owner), option::merge);
        }
        return new Settings(values);
    }

    /** The value that was given, or else the default, if there is one. */
    @SuppressWarnings("unchecked") // Each value was made by the option that it is filed under.
    public <T> Optional<T> find(Option<T> option) {
        T value = (T) values.get(option);
        return value == null ? option.defaultValue() : Optional.of(value);
    }

    /** The value of an option that has a default or must be given. */
    public <T> T get(Option<T> option) {
        return find(option).orElseThrow(() -> new OptionException("the option " + option + " needs a value"));
    }

    /** Whether the option was given, if only with its default value. */
    public boolean isGiven(Option<?> option) {
        return values.containsKey(option);
    }
}
