package io.sluice.video.ffmpeg.internal;

import static org.bytedeco.ffmpeg.global.avutil.AVCOL_RANGE_JPEG;
import static org.bytedeco.ffmpeg.global.avutil.AV_PIX_FMT_RGB24;
import static org.bytedeco.ffmpeg.global.avutil.av_frame_alloc;
import static org.bytedeco.ffmpeg.global.avutil.av_frame_get_buffer;
import static org.bytedeco.ffmpeg.global.avutil.av_pix_fmt_desc_get;
import static org.bytedeco.ffmpeg.global.swscale.SWS_BICUBIC;
import static org.bytedeco.ffmpeg.global.swscale.sws_getCoefficients;
import static org.bytedeco.ffmpeg.global.swscale.sws_getContext;
import static org.bytedeco.ffmpeg.global.swscale.sws_scale;
import static org.bytedeco.ffmpeg.global.swscale.sws_setColorspaceDetails;

import io.sluice.DataException;
import io.sluice.spi.Limits;
import io.sluice.video.ffmpeg.Frame;
import org.bytedeco.ffmpeg.avutil.AVFrame;
import org.bytedeco.ffmpeg.global.avutil;
import org.bytedeco.ffmpeg.global.swscale;
import org.bytedeco.ffmpeg.swscale.SwsContext;
import org.bytedeco.javacpp.BytePointer;
import org.bytedeco.javacpp.DoublePointer;
import org.bytedeco.javacpp.IntPointer;
import org.jspecify.annotations.Nullable;

/** Copies pictures to the heap as RGB, by the colour matrix and range that each states. */
public final class RgbConverter implements Converter<Frame> {
    static final int PIXEL_BYTES = 3;

    private static final int FIXED_POINT_ONE = 1 << 16;
    private static final int ROW_ALIGNMENT = 64;

    private record Layout(int width, int height, int pixelFormat, int matrix, boolean isFullRange) {}

    private record Conversion(Layout layout, SwsContext scaler, AVFrame target) {}

    private final Resources resources;
    private @Nullable Conversion current;

    public RgbConverter(Resources owner) {
        resources = owner.part();
    }

    @Override
    public Frame convert(AVFrame picture, double timeS) {
        int width = picture.width();
        int height = picture.height();
        byte[] rgb = new byte[Limits.DEFAULT.checkCell((long) PIXEL_BYTES * width * height, "a frame")];
        Layout layout = new Layout(
                width, height, picture.format(), picture.colorspace(), picture.color_range() == AVCOL_RANGE_JPEG);
        if (current == null || !current.layout().equals(layout)) {
            resources.close();
            current = prepare(layout);
        }
        AVFrame target = current.target();
        int result = sws_scale(
                current.scaler(), picture.data(), picture.linesize(), 0, height, target.data(), target.linesize());
        Ffmpeg.check(result, "a frame does not convert to RGB");

        BytePointer rows = target.data(0);
        long stride = target.linesize(0);
        int rowBytes = PIXEL_BYTES * width;
        for (int y = 0; y < height; y++) {
            rows.position(y * stride).get(rgb, y * rowBytes, rowBytes);
        }
        return new Frame(timeS, width, height, rgb);
    }

    private Conversion prepare(Layout layout) {
        int greyBits = DepthConverter.greyBits(av_pix_fmt_desc_get(layout.pixelFormat()));
        if (greyBits > Byte.SIZE) {
            throw new DataException("it has one channel of " + greyBits
                    + " bits, as depths do, which 8-bit colour cannot hold; decode it with Frames.decodeDepth");
        }
        int width = layout.width();
        int height = layout.height();
        SwsContext scaler = sws_getContext(
                width,
                height,
                layout.pixelFormat(),
                width,
                height,
                AV_PIX_FMT_RGB24,
                SWS_BICUBIC,
                null,
                null,
                (DoublePointer) null);
        if (scaler == null) {
            throw new DataException("its pixels do not convert to RGB; encode it in a format such as yuv420p");
        }
        resources.own(scaler, swscale::sws_freeContext);
        IntPointer matrix = sws_getCoefficients(layout.matrix());
        int range = layout.isFullRange() ? 1 : 0;
        sws_setColorspaceDetails(
                scaler,
                matrix,
                range,
                matrix,
                /* dstRange= */ 1,
                /* brightness= */ 0,
                FIXED_POINT_ONE,
                FIXED_POINT_ONE);

        // The scaler writes whole vectors, so its rows need padding.
        AVFrame target = resources.own(av_frame_alloc(), avutil::av_frame_free);
        target.format(AV_PIX_FMT_RGB24).width(width).height(height);
        Ffmpeg.check(av_frame_get_buffer(target, ROW_ALIGNMENT), "a frame does not fit in memory");
        return new Conversion(layout, scaler, target);
    }
}
