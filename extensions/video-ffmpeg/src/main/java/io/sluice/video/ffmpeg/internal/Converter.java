package io.sluice.video.ffmpeg.internal;

import org.bytedeco.ffmpeg.avutil.AVFrame;

/** Copies decoded pictures to the heap. */
public interface Converter<F> {
    F convert(AVFrame picture, double timeS);
}
