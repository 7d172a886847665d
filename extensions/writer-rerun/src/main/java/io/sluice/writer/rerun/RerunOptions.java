package io.sluice.writer.rerun;

import io.sluice.Option;
import io.sluice.Setting;

/** The options of {@code .rrd} files. */
public final class RerunOptions {
    public static final Option<String> TIME_COLUMN =
            Option.text("timeColumn", "The column of a table's times; by default it is found by its type or name.");
    public static final Option<String> APPLICATION_ID = Option.text(
                    "applicationId", "The name under which the viewer lists the recording.")
            .requiring(name -> !name.isBlank(), "a name")
            .withDefault("sluice");
    public static final Option<String> RECORDING_ID = Option.text(
                    "recordingId",
                    "The recording's id; the viewer merges files that share one. By default it follows from the data.")
            .requiring(id -> !id.isBlank(), "an id");

    /** For reading. */
    public static final Option<String> RECORDING =
            Option.text("recording", "The id of the recording to read, if a file has several.");

    /** For reading. */
    public static final Option<Boolean> ALLOW_TRUNCATED =
            Option.flag("allowTruncated", "Reads the whole chunks of a file that is cut, and says so.");

    private RerunOptions() {}

    public static Setting timeColumn(String name) {
        return TIME_COLUMN.is(name);
    }

    public static Setting applicationId(String name) {
        return APPLICATION_ID.is(name);
    }

    public static Setting recordingId(String id) {
        return RECORDING_ID.is(id);
    }

    public static Setting recording(String id) {
        return RECORDING.is(id);
    }

    public static Setting allowTruncated() {
        return ALLOW_TRUNCATED.is(true);
    }
}
