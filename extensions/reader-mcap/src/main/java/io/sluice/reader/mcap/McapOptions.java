package io.sluice.reader.mcap;

import io.sluice.Option;
import io.sluice.ReadOptions;
import io.sluice.Setting;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.List;

/** The options of {@code Sluice.readMcap}, beyond those of {@link ReadOptions}. A source is a topic, or a topic followed by {@code .field.path}, in which a list may be followed by {@code [0]} or {@code [name]}. */
public final class McapOptions {
    public static final Option<List<String>> FIELDS =
            Option.list("fields", "The fields of a record, each as source or name=source; by default every leaf.");
    public static final Option<List<String>> VIDEOS =
            Option.list("videos", "Sources of images, each as source or name=source.");
    public static final Option<Boolean> TABLE =
            Option.flag("table", "Makes a row of each frame instead of each episode.");
    public static final Option<String> EPISODE_SPLITTING = Option.text(
                    "episodeSplitting", "single, timeGapS=<seconds> or markerTopic=<topic>.")
            .requiring(
                    text -> text.matches("single|timeGapS=(\\d{1,9}(\\.\\d*)?|\\.\\d+)|markerTopic=.+"),
                    "single, timeGapS=<seconds> or markerTopic=<topic>")
            .withDefault("single");
    public static final Option<BeforeFirstMarker> BEFORE_FIRST_MARKER = Option.choice(
                    "beforeFirstMarker", BeforeFirstMarker.class, "What becomes of messages before the first marker.")
            .withDefault(BeforeFirstMarker.FAIL);
    public static final Option<Boolean> JOIN_FILES =
            Option.toggle("joinFiles", "Whether a folder's files are one recording; by default those of a bag are.");
    public static final Option<String> SYNC_PRIMARY =
            Option.text("syncPrimary", "The field, video or source whose messages are the clock.");
    public static final Option<Double> RATE = Option.of(
                    "rate",
                    "NUMBER",
                    "Resamples to this many records a second, where every selected topic has data.",
                    Double::valueOf)
            .requiring(rate -> rate >= 1e-6 && rate <= 1e6, "a number from 0.000001 to 1000000");
    public static final Option<Clock> CLOCK = Option.choice(
                    "clock", Clock.class, "Whether messages are aligned by their log times or their own stamps.")
            .withDefault(Clock.LOG);
    public static final Option<SyncMethod> SYNC_METHOD = Option.choice(
                    "syncMethod", SyncMethod.class, "How other fields get a value at the clock's times.")
            .withDefault(SyncMethod.NEAREST);
    public static final Option<Boolean> INCLUDE_SKEW = Option.toggle(
                    "includeSkew", "Adds mcap.<name>.timestamp and .skew_ms to aligned fields.")
            .withDefault(true);
    public static final Option<Double> MAX_SKEW_MS = Option.of(
                    "maxSkewMs", "NUMBER", "An aligned value that is staler than this becomes null.", Double::valueOf)
            .requiring(millis -> millis >= 0, "a number of at least 0");
    public static final Option<Double> FPS = Option.of(
                    "fps",
                    "NUMBER",
                    "The nominal rate, which the times must bear out; by default it is measured.",
                    Double::valueOf)
            .requiring(fps -> fps > 0 && Double.isFinite(fps), "a number above 0");
    public static final Option<Boolean> ALLOW_TRUNCATED = Option.flag(
            "allowTruncated", "Reads what is whole of a recording that lacks its footer or a file, and says so.");
    public static final Option<Boolean> SKIP_UNKNOWN_FIELDS =
            Option.flag("skipUnknownFields", "Leaves out the protobuf fields that a message has and its schema lacks.");
    public static final Option<List<String>> MSG_PATH =
            Option.list("msgPath", "Folders of .msg or .idl files, for the types that a bag does not define.");
    public static final Option<Boolean> STREAM_EPISODES =
            Option.flag("streamEpisodes", "Changes nothing, since episodes are always streamed.");
    public static final Option<Boolean> ASSUME_LOG_TIME_ORDER =
            Option.flag("assumeLogTimeOrder", "With maxRows, reads a file without an index only as far as needed.");

    /** The time that a message is aligned by. */
    public enum Clock {
        /** When it was recorded. */
        LOG,
        /** Its {@code header.stamp}, {@code stamp} or {@code timestamp}. */
        HEADER
    }

    /** How a field gets a value at a time of the clock. */
    public enum SyncMethod {
        /** Of two that are equally near, the earlier. */
        NEAREST,
        /** The last at or before that time, or else null. */
        HOLD,
        /** Linear for floats and along the shorter arc for rotations. Everything else is held. */
        INTERPOLATE
    }

    /** What becomes of the messages before a recording's first marker. */
    public enum BeforeFirstMarker {
        FAIL,
        /** They are an episode of their own. */
        KEEP,
        DROP
    }

    private McapOptions() {}

    public static Setting fields(String... selection) {
        return FIELDS.is(List.of(selection));
    }

    public static Setting videos(String... selection) {
        return VIDEOS.is(List.of(selection));
    }

    public static Setting table() {
        return TABLE.is(true);
    }

    public static Setting rate(double recordsPerSecond) {
        return RATE.is(recordsPerSecond);
    }

    public static Setting clock(Clock clock) {
        return CLOCK.is(clock);
    }

    /** Starts an episode after each gap that is longer than this. */
    public static Setting splitAtGaps(Duration longestGap) {
        return EPISODE_SPLITTING.is(
                "timeGapS=" + BigDecimal.valueOf(longestGap.toNanos(), 9).toPlainString());
    }

    /** Starts an episode at each message of a topic. */
    public static Setting splitAtMarkers(String topic) {
        return EPISODE_SPLITTING.is("markerTopic=" + topic);
    }

    public static Setting beforeFirstMarker(BeforeFirstMarker choice) {
        return BEFORE_FIRST_MARKER.is(choice);
    }

    public static Setting joinFiles(boolean areOneRecording) {
        return JOIN_FILES.is(areOneRecording);
    }

    public static Setting msgPath(String... folders) {
        return MSG_PATH.is(List.of(folders));
    }

    public static Setting skipUnknownFields() {
        return SKIP_UNKNOWN_FIELDS.is(true);
    }

    public static Setting syncPrimary(String clock) {
        return SYNC_PRIMARY.is(clock);
    }

    public static Setting syncMethod(SyncMethod method) {
        return SYNC_METHOD.is(method);
    }

    public static Setting includeSkew(boolean isIncluded) {
        return INCLUDE_SKEW.is(isIncluded);
    }

    public static Setting maxSkewMs(double millis) {
        return MAX_SKEW_MS.is(millis);
    }

    public static Setting fps(double framesPerSecond) {
        return FPS.is(framesPerSecond);
    }

    public static Setting allowTruncated() {
        return ALLOW_TRUNCATED.is(true);
    }

    public static Setting assumeLogTimeOrder() {
        return ASSUME_LOG_TIME_ORDER.is(true);
    }
}
