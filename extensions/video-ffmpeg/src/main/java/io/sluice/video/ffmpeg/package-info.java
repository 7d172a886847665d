/** Decodes the frames of video values, and encodes and copies videos. Start at {@link io.sluice.video.ffmpeg.Frames}. */
@NullMarked
package io.sluice.video.ffmpeg;

import org.jspecify.annotations.NullMarked;
