package io.sluice.reader.json;

import io.sluice.Option;
import io.sluice.ReadOptions;
import io.sluice.Setting;

/** The options of {@code Sluice.readJson}, beyond those of {@link ReadOptions}. */
public final class JsonOptions {
    public static final Option<Boolean> LINES =
            Option.flag("lines", "Reads one object on each line, as the jsonl reader does.");

    private JsonOptions() {}

    public static Setting lines() {
        return LINES.is(true);
    }
}
