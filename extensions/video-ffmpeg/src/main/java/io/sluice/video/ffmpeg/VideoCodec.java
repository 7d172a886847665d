package io.sluice.video.ffmpeg;

import io.sluice.Experimental;

/** The codecs that a {@link VideoEncoder} writes. */
@Experimental
public enum VideoCodec {
    /** Through SVT-AV1, or through libaom for what that does not take. */
    AV1,
    /** Through OpenH264, which takes only even sizes from 16x16 on. */
    H264
}
