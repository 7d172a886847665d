package io.sluice.video.ffmpeg.internal;

import org.jspecify.annotations.Nullable;

/** The frames of one video's range. */
interface FrameSource<F> {
    /** The next frame, or null at the end. */
    @Nullable
    F next();
}
