package io.sluice.video.ffmpeg;

import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A decoded depth map, as it is stored: not rotated or stretched for display.
 *
 * @param timeS seconds since the first frame of the file or sequence; NaN in a sequence that has no fps
 * @param depths one for each pixel, row by row from the top: metres if the video has a scale, or else the stored
 *     numbers. The caller owns the array
 */
@SuppressWarnings("ArrayRecordComponent") // A copy of every picture would cost more than it protects.
public record DepthFrame(double timeS, int width, int height, float[] depths) {
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof DepthFrame frame
                && Double.compare(timeS, frame.timeS) == 0
                && width == frame.width
                && height == frame.height
                && Arrays.equals(depths, frame.depths);
    }

    @Override
    public int hashCode() {
        return Objects.hash(timeS, width, height, Arrays.hashCode(depths));
    }

    @Override
    public String toString() {
        return width + "x" + height + " at " + timeS + " s";
    }
}
