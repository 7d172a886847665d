package io.sluice.support.mp4;

import com.google.common.primitives.Doubles;
import io.sluice.DataException;
import java.util.Arrays;

/** Gathers when the frames of a track are shown. */
public final class FrameTimes {
    /** Three days at 30 frames a second, in 64 MiB. */
    private static final int MOST_FRAMES = 8 << 20;

    private double[] seconds = new double[0];
    private int size;

    void add(long first, long step, long count, long timescale) {
        if (count > MOST_FRAMES - size) {
            throw new DataException("its header lists more than " + MOST_FRAMES + " frames; cut it into several files");
        }
        seconds = Doubles.ensureCapacity(seconds, size + (int) count, size / 2);
        for (long frame = 0; frame < count; frame++) {
            seconds[size++] = (double) (first + frame * step) / timescale;
        }
    }

    /** In seconds from the movie's start, rising. */
    public double[] sorted() {
        double[] sorted = Arrays.copyOf(seconds, size);
        Arrays.sort(sorted);
        return sorted;
    }
}
