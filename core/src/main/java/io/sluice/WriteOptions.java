package io.sluice;

import io.sluice.internal.base.OptionText;
import java.util.List;
import java.util.Map;

/** The options that every writer takes. */
public final class WriteOptions {
    public static final Option<Boolean> OVERWRITE = Option.flag("overwrite", "Replaces an output that exists.");

    public static final Option<Map<String, String>> OUTPUT_STORAGE = Option.of(
            "outputStorage",
            "KEY=VALUE,...",
            "The storage options of the output; by default those of the input.",
            OptionText::parseSecrets);

    public static final Option<Boolean> FOLDER =
            Option.flag("folder", "Takes the output as a folder, as a final slash does. A Path cannot have one.");

    private WriteOptions() {}

    public static Setting outputStorage(Map<String, String> options) {
        return OUTPUT_STORAGE.is(Map.copyOf(options));
    }

    /** Every option here. */
    public static List<Option<?>> all() {
        return List.of(OVERWRITE, OUTPUT_STORAGE, FOLDER);
    }

    public static Setting folder() {
        return FOLDER.is(true);
    }

    public static Setting overwrite() {
        return OVERWRITE.is(true);
    }
}
