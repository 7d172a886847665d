package io.sluice.video.ffmpeg;

import io.sluice.Experimental;
import io.sluice.data.Type;

/** A picture to look at or to encode. One from a decoder is good only during the call that hands it over. */
@Experimental
public interface Picture {
    /**
     * The shape of a picture's {@link #pixels}.
     *
     * @param channels 1 for grey or depth, 2 for grey and alpha, 3 for RGB, 4 for RGBA
     * @param sample a type of integer or float
     */
    record Layout(int width, int height, int channels, Type sample) {
        public int pixelBytes() {
            return channels * sample.byteWidth();
        }

        @Override
        public String toString() {
            return height + "x" + width + "x" + channels + " " + sample;
        }
    }

    Layout layout();

    /** Every so many pixels of every so many rows, on the heap. A step of 1 gives them all. */
    Pixels pixels(int step);
}
