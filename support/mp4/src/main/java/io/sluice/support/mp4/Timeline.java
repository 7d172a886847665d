package io.sluice.support.mp4;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Sums up the times of a track's frames. They come in runs, so a count in a file never decides how long this takes. */
final class Timeline {
    /** Every run is held against every edit. */
    private static final int MOST_EDITS = 1000;

    private final long timescale;
    private final List<Edit> edits;
    private final boolean followsEdits;
    private final @Nullable FrameTimes times;
    private boolean isFragmented;
    private long clock;
    private long storedFrames;
    private long storedTicks;
    private long gapTicks;
    private long shownFrames;
    private long earliest = Long.MAX_VALUE;
    private long latest = Long.MIN_VALUE;

    Timeline(long timescale, List<Edit> edits, @Nullable FrameTimes times) {
        this.times = times;
        this.timescale = timescale;
        this.edits = edits;
        followsEdits = edits.size() <= MOST_EDITS && edits.stream().allMatch(Edit::hasNormalRate);
    }

    /**
     * Adds the next frames in decoding order.
     *
     * @param step the ticks from each to the next
     * @param offset how much later each is shown than decoded
     */
    void add(long count, long step, long offset) {
        if (count == 0) {
            return;
        }
        long first = Math.addExact(clock, offset);
        long ticks = Math.multiplyExact(count, step);
        if (followsEdits) {
            for (Edit edit : edits) {
                shownFrames = Math.addExact(shownFrames, edit.countShown(first, step, count));
            }
        }
        if (times != null && followsEdits) {
            for (Edit edit : edits.isEmpty() ? List.of(Edit.WHOLE) : edits) {
                times.add(edit.firstShown(first, step, count), step, edit.countShown(first, step, count), timescale);
            }
        }
        earliest = Math.min(earliest, first);
        latest = Math.max(latest, Math.addExact(first, ticks));
        clock = Math.addExact(clock, ticks);
        storedFrames = Math.addExact(storedFrames, count);
        storedTicks = Math.addExact(storedTicks, ticks);
    }

    long clock() {
        return clock;
    }

    long storedFrames() {
        return storedFrames;
    }

    void startFragment(long decodeTime) {
        isFragmented = true;
        if (storedFrames > 0) {
            gapTicks = Math.addExact(gapTicks, Math.subtractExact(decodeTime, clock));
        }
        clock = decodeTime;
    }

    Probe.Timing timing(List<String> warnings) {
        Double fps = storedTicks == 0 ? null : (double) storedFrames * timescale / storedTicks;
        if (edits.isEmpty() || storedFrames == 0) {
            return new Probe.Timing(seconds(Math.addExact(storedTicks, gapTicks)), fps, storedFrames);
        }
        // Players disagree on whether the edits of a fragmented file hide frames.
        if (!followsEdits || (isFragmented && shownFrames != storedFrames)) {
            warnings.add("its edit list leaves open which frames are shown, so duration_s and frame_count are null");
            return new Probe.Timing(null, fps, null);
        }
        long shownTicks = 0;
        for (Edit edit : edits) {
            long ticks = Math.subtractExact(Math.min(edit.end(), latest), Math.max(edit.start(), earliest));
            shownTicks = Math.addExact(shownTicks, Math.max(0, ticks));
        }
        return new Probe.Timing(seconds(shownTicks), fps, shownFrames);
    }

    private double seconds(long ticks) {
        return (double) ticks / timescale;
    }
}
