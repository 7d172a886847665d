package io.sluice.support.mp4;

import java.io.IOException;
import java.util.List;

/**
 * Reads the times of the frames that {@code moof} boxes list (8.8).
 *
 * <p>See <a href="https://www.iso.org/standard/83102.html">ISO/IEC 14496-12, 8.8, Movie fragments</a>.
 */
final class Fragments {
    private static final int HEADER_HAS_BASE_OFFSET = 0x1;
    private static final int HEADER_HAS_DESCRIPTION = 0x2;
    private static final int HEADER_HAS_STEP = 0x8;

    private static final int RUN_HAS_DATA_OFFSET = 0x1;
    private static final int RUN_HAS_FIRST_FLAGS = 0x4;
    private static final int FRAME_HAS_STEP = 0x100;
    private static final int FRAME_HAS_SIZE = 0x200;
    private static final int FRAME_HAS_FLAGS = 0x400;
    private static final int FRAME_HAS_OFFSET = 0x800;

    private Fragments() {}

    static void addTo(Timeline timeline, Box movie, Box track, List<Box> fragments) throws IOException {
        int trackId = track.require("tkhd").fields().versioned().afterDates().int32();
        long trackStep = defaultStep(movie.require("mvex"), trackId);
        for (Box fragment : fragments) {
            for (Box part = fragment.first(); part != null; part = fragment.after(part)) {
                if (part.is("traf")) {
                    addPart(timeline, part, trackId, trackStep);
                }
            }
        }
    }

    private static long defaultStep(Box defaults, int trackId) throws IOException {
        for (Box box = defaults.first(); box != null; box = defaults.after(box)) {
            if (box.is("trex")) {
                Fields fields = box.fields().versioned();
                if (fields.int32() == trackId) {
                    fields.skip(Integer.BYTES);
                    return fields.uint32();
                }
            }
        }
        throw defaults.corrupt("has no 'trex' box for track " + trackId);
    }

    private static void addPart(Timeline timeline, Box part, int trackId, long trackStep) throws IOException {
        Fields header = part.require("tfhd").fields().versioned();
        if (header.int32() != trackId) {
            return;
        }
        header.skip(header.hasFlag(HEADER_HAS_BASE_OFFSET) ? Long.BYTES : 0);
        header.skip(bytesIf(header, HEADER_HAS_DESCRIPTION));
        long step = header.hasFlag(HEADER_HAS_STEP) ? header.uint32() : trackStep;
        Box start = part.find("tfdt");
        timeline.startFragment(
                start == null ? timeline.clock() : start.fields().versioned().time());
        for (Box box = part.first(); box != null; box = part.after(box)) {
            if (box.is("trun")) {
                addRun(timeline, box.fields().versioned(), step);
            }
        }
    }

    private static void addRun(Timeline timeline, Fields run, long defaultStep) {
        if (!run.hasFlag(FRAME_HAS_STEP | FRAME_HAS_OFFSET)) {
            int frameBytes = bytesIf(run, FRAME_HAS_SIZE) + bytesIf(run, FRAME_HAS_FLAGS);
            timeline.add(run.entryCount(frameBytes), defaultStep, /* offset= */ 0);
            return;
        }
        long count = run.entryCount(Integer.BYTES);
        run.skip(bytesIf(run, RUN_HAS_DATA_OFFSET) + bytesIf(run, RUN_HAS_FIRST_FLAGS));
        for (long frame = 0; frame < count; frame++) {
            long step = run.hasFlag(FRAME_HAS_STEP) ? run.uint32() : defaultStep;
            run.skip(bytesIf(run, FRAME_HAS_SIZE) + bytesIf(run, FRAME_HAS_FLAGS));
            timeline.add(1, step, run.hasFlag(FRAME_HAS_OFFSET) ? run.int32() : 0);
        }
    }

    private static int bytesIf(Fields fields, int flag) {
        return fields.hasFlag(flag) ? Integer.BYTES : 0;
    }
}
