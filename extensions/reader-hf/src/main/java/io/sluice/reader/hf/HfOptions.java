package io.sluice.reader.hf;

import io.sluice.Option;
import io.sluice.ReadOptions;
import io.sluice.Setting;

/** The options of {@code Sluice.readHfDataset}, beyond those of {@link ReadOptions}. */
public final class HfOptions {
    public static final Option<String> CONFIG =
            Option.text("config", "The subset; by default the dataset's own default, or its only one.");
    public static final Option<String> SPLIT =
            Option.text("split", "The split; by default train, or the only one of a saved folder.");
    public static final Option<Long> TIMEOUT =
            Option.number("timeout", 1, 86_400, "Seconds to wait for each request; by default 30.");
    public static final Option<Boolean> SPLIT_ROW_GROUPS =
            Option.flag("splitRowGroups", "Lets shards cut inside row groups.");
    public static final Option<Boolean> USE_CONVERSION =
            Option.flag("useConversion", "Reads the Hub's Parquet conversion, whichever commit it was made from.");
    public static final Option<String> VIEWER_ENDPOINT = Option.text(
            "viewerEndpoint",
            "The dataset viewer, which tells the commit of a conversion; by default the public Hub's.");

    private HfOptions() {}

    public static Setting config(String name) {
        return CONFIG.is(name);
    }

    public static Setting split(String name) {
        return SPLIT.is(name);
    }

    public static Setting timeout(int seconds) {
        return TIMEOUT.is((long) seconds);
    }

    public static Setting useConversion() {
        return USE_CONVERSION.is(true);
    }

    public static Setting splitRowGroups() {
        return SPLIT_ROW_GROUPS.is(true);
    }
}
