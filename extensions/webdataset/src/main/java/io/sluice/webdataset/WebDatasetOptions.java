package io.sluice.webdataset;

import io.sluice.Option;
import io.sluice.ReadOptions;
import io.sluice.Setting;

/** The options of the {@code webdataset} reader, beyond those of {@link ReadOptions}. The writer has none of its own. */
public final class WebDatasetOptions {
    /** What the members of one key are that do not lie together in their shard. */
    public enum ScatteredKeys {
        /** One sample, at the place of its first member. */
        MERGE,
        /** A sample for each run of them, as to the {@code webdataset} library. */
        APART
    }

    public static final Option<ScatteredKeys> SCATTERED_KEYS = Option.choice(
            "scatteredKeys",
            ScatteredKeys.class,
            "For a key that comes back later in its shard with other suffixes: one row, or a row each time. Otherwise it is an error.");
    public static final Option<Boolean> SKIP_OTHER_MEMBERS =
            Option.flag("skipOtherMembers", "Leaves out links, and files without a suffix, instead of failing.");

    private WebDatasetOptions() {}

    public static Setting scatteredKeys(ScatteredKeys reading) {
        return SCATTERED_KEYS.is(reading);
    }

    public static Setting skipOtherMembers() {
        return SKIP_OTHER_MEMBERS.is(true);
    }
}
