package io.sluice;

import java.util.List;

/** The options that every writer takes. */
public final class WriteOptions {
    public static final Option<Boolean> OVERWRITE = Option.flag("overwrite", "Replaces an output that exists.");

    private WriteOptions() {}

    /** Every option here. */
    public static List<Option<?>> all() {
        return List.of(OVERWRITE);
    }

    public static Setting overwrite() {
        return OVERWRITE.is(true);
    }
}
