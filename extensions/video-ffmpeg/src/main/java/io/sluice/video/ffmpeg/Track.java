package io.sluice.video.ffmpeg;

import io.sluice.Experimental;

/**
 * What all packets of one video stream share. Streams with equal tracks can lie end to end in one file.
 *
 * @param codec FFmpeg's name for it, such as {@code av1}
 * @param pixelFormat FFmpeg's name for it, such as {@code yuv420p}
 * @param parameters the codec's own header, in Base64
 */
@Experimental
public record Track(String codec, String pixelFormat, int width, int height, Colours colours, String parameters) {
    /** What samples stand for. All but the range are code points of ITU-T H.273. */
    public record Colours(int matrix, int primaries, int transfer, boolean isFullRange) {}
}
