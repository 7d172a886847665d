package io.sluice.support.mp4;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a header says of a file's first video track. What it leaves open is null.
 *
 * @param warnings why values are null
 */
public record Probe(Coding coding, Timing timing, List<String> warnings) {
    public static final Probe NOTHING = new Probe(Coding.UNKNOWN, Timing.UNKNOWN, List.of());

    /** The size is the stored one, before any rotation or stretching for display. */
    public record Coding(
            @Nullable Integer width,
            @Nullable Integer height,
            @Nullable String codec) {
        static final Coding UNKNOWN = new Coding(null, null, null);
    }

    public record Timing(
            @Nullable Double durationS,
            @Nullable Double fps,
            @Nullable Long frameCount) {
        static final Timing UNKNOWN = new Timing(null, null, null);
    }

    static Probe unknown(String reason) {
        return new Probe(Coding.UNKNOWN, Timing.UNKNOWN, List.of(reason + ", so its probed columns are null"));
    }
}
