package io.sluice.video.ffmpeg.internal;

import static org.bytedeco.ffmpeg.global.avutil.av_frame_get_buffer;
import static org.bytedeco.ffmpeg.global.avutil.av_frame_is_writable;
import static org.bytedeco.ffmpeg.global.avutil.av_frame_unref;
import static org.bytedeco.ffmpeg.global.avutil.av_opt_set;
import static org.bytedeco.ffmpeg.global.swscale.sws_alloc_context;
import static org.bytedeco.ffmpeg.global.swscale.sws_scale_frame;

import io.sluice.DataException;
import java.nio.ByteBuffer;
import org.bytedeco.ffmpeg.avutil.AVFrame;
import org.bytedeco.ffmpeg.global.swscale;
import org.bytedeco.ffmpeg.swscale.SwsContext;

/** Converts pictures between sizes, pixel formats and colours, by what each frame states. */
final class Scaler {
    private final SwsContext context;

    /** @param method one of swscale's, such as {@code bilinear} */
    Scaler(String method, Resources resources) {
        context = resources.own(sws_alloc_context(), swscale::sws_freeContext);
        Ffmpeg.check(av_opt_set(context, "sws_flags", method, 0), "the scaler does not start");
    }

    /** Gives a frame new buffers of a shape, unless it has such that nobody else holds. */
    static void reserve(AVFrame frame, int format, int width, int height) {
        if (frame.format() != format
                || frame.width() != width
                || frame.height() != height
                || av_frame_is_writable(frame) == 0) {
            av_frame_unref(frame);
            frame.format(format).width(width).height(height);
            Ffmpeg.check(av_frame_get_buffer(frame, 0), "a frame does not fit in memory");
        }
    }

    /** The first plane of a frame. */
    static ByteBuffer rowsOf(AVFrame frame) {
        return frame.data(0).capacity((long) frame.linesize(0) * frame.height()).asByteBuffer();
    }

    /** Fills a frame that has its buffers, its matrix and its range. */
    void convert(AVFrame source, AVFrame target) {
        // Were these to differ, it would map tones and gamuts, which no loader does.
        target.color_primaries(source.color_primaries()).color_trc(source.color_trc());
        source.flags(source.flags() & ~AVFrame.AV_FRAME_FLAG_INTERLACED);
        Ffmpeg.forgetErrors();
        int result = sws_scale_frame(context, target, source);
        if (result < 0) {
            throw new DataException(
                    "its pixels do not convert (" + Ffmpeg.reason(result) + "); encode it in a format such as yuv420p");
        }
    }
}
