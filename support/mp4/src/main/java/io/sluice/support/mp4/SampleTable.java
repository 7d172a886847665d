package io.sluice.support.mp4;

import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * Reads the times of the frames that {@code moov} lists: runs of steps (8.6.1.2) and of offsets (8.6.1.3).
 *
 * <p>See <a href="https://www.iso.org/standard/83102.html">ISO/IEC 14496-12, 8.5 to 8.7, Sample tables</a>.
 */
final class SampleTable {
    private static final int RUN_BYTES = 8;
    private static final int SIZES_HEADER_BYTES = 12;

    private final Timeline timeline;
    private final @Nullable Fields offsets;
    private long offsetRunsLeft;
    private long framesWithOffset;
    private int offset;

    private SampleTable(Timeline timeline, @Nullable Fields offsets) {
        this.timeline = timeline;
        this.offsets = offsets;
        offsetRunsLeft = offsets == null ? 0 : offsets.entryCount(RUN_BYTES);
    }

    static void addTo(Timeline timeline, Box samples) throws IOException {
        Box offsets = samples.find("ctts");
        SampleTable table = new SampleTable(
                timeline, offsets == null ? null : offsets.fields().versioned());
        Box times = samples.require("stts");
        Fields steps = times.fields().versioned();
        for (long left = steps.entryCount(RUN_BYTES); left > 0; left--) {
            long count = steps.uint32();
            table.addRun(count, steps.uint32());
        }
        long sized = countSizes(samples);
        if (sized != timeline.storedFrames()) {
            throw times.corrupt("has times for " + timeline.storedFrames() + " frames, but the track has " + sized);
        }
    }

    private void addRun(long count, long step) {
        long left = count;
        while (left > 0) {
            if (framesWithOffset == 0) {
                nextOffsetRun();
            }
            long alike = Math.min(left, framesWithOffset);
            timeline.add(alike, step, offset);
            left -= alike;
            framesWithOffset -= alike;
        }
    }

    private void nextOffsetRun() {
        if (offsets == null || offsetRunsLeft == 0) {
            framesWithOffset = Long.MAX_VALUE;
            offset = 0;
            return;
        }
        offsetRunsLeft--;
        framesWithOffset = offsets.uint32();
        // Version 0 is unsigned on paper, but QuickTime writes negative offsets in it.
        offset = offsets.int32();
    }

    /** Both forms of the table of sizes (8.7.3) have the count at one place. */
    private static long countSizes(Box samples) throws IOException {
        Box compact = samples.find("stz2");
        Box sizes = compact == null ? samples.require("stsz") : compact;
        Fields header = sizes.firstFields(SIZES_HEADER_BYTES).versioned();
        header.skip(Integer.BYTES);
        return header.uint32();
    }
}
