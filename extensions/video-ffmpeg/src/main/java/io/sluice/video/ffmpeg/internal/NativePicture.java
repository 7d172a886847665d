package io.sluice.video.ffmpeg.internal;

import static java.util.Objects.requireNonNull;
import static org.bytedeco.ffmpeg.global.avutil.AVCOL_RANGE_JPEG;
import static org.bytedeco.ffmpeg.global.avutil.AV_PIX_FMT_FLAG_BE;
import static org.bytedeco.ffmpeg.global.avutil.AV_PIX_FMT_FLAG_FLOAT;
import static org.bytedeco.ffmpeg.global.avutil.AV_PIX_FMT_FLAG_PAL;
import static org.bytedeco.ffmpeg.global.avutil.AV_PIX_FMT_FLAG_RGB;
import static org.bytedeco.ffmpeg.global.avutil.AV_PIX_FMT_GRAY16LE;
import static org.bytedeco.ffmpeg.global.avutil.AV_PIX_FMT_GRAY8;
import static org.bytedeco.ffmpeg.global.avutil.AV_PIX_FMT_RGB24;
import static org.bytedeco.ffmpeg.global.avutil.AV_PIX_FMT_RGB48LE;
import static org.bytedeco.ffmpeg.global.avutil.AV_PIX_FMT_RGBA;
import static org.bytedeco.ffmpeg.global.avutil.AV_PIX_FMT_RGBA64LE;
import static org.bytedeco.ffmpeg.global.avutil.AV_PIX_FMT_YA16LE;
import static org.bytedeco.ffmpeg.global.avutil.AV_PIX_FMT_YA8;
import static org.bytedeco.ffmpeg.global.avutil.av_frame_alloc;
import static org.bytedeco.ffmpeg.global.avutil.av_pix_fmt_desc_get;

import com.google.common.primitives.Bytes;
import io.sluice.DataException;
import io.sluice.data.Type;
import io.sluice.spi.Limits;
import io.sluice.video.ffmpeg.Picture;
import io.sluice.video.ffmpeg.Pixels;
import java.util.Arrays;
import org.bytedeco.ffmpeg.avutil.AVFrame;
import org.bytedeco.ffmpeg.avutil.AVPixFmtDescriptor;
import org.bytedeco.ffmpeg.global.avutil;
import org.bytedeco.javacpp.BytePointer;
import org.bytedeco.javacpp.IntPointer;
import org.jspecify.annotations.Nullable;

/** A decoder's current frame. Video of more than 8 bits has pixels of 8, unless it is grey or RGB. */
final class NativePicture implements Picture {
    private static final int[] BYTE_FORMATS = {AV_PIX_FMT_GRAY8, AV_PIX_FMT_YA8, AV_PIX_FMT_RGB24, AV_PIX_FMT_RGBA};
    private static final int[] SHORT_FORMATS = {
        AV_PIX_FMT_GRAY16LE, AV_PIX_FMT_YA16LE, AV_PIX_FMT_RGB48LE, AV_PIX_FMT_RGBA64LE
    };
    private static final int PALETTE_COLOURS = 256;

    private final Scaler whole;
    private final Scaler sampling;
    private final AVFrame converted;
    private @Nullable AVFrame frame;
    private @Nullable Layout layout;

    NativePicture(Resources resources) {
        whole = new Scaler("bilinear", resources);
        sampling = new Scaler("neighbor+accurate_rnd+full_chroma_int", resources);
        converted = resources.own(av_frame_alloc(), avutil::av_frame_free);
    }

    /** This picture, from now on that of another frame. */
    NativePicture of(AVFrame next) {
        AVPixFmtDescriptor format = av_pix_fmt_desc_get(next.format());
        int channels = format.nb_components();
        if ((format.flags() & AV_PIX_FMT_FLAG_PAL) != 0) {
            channels = hasOpaquePalette(next) ? 3 : 4;
        }
        Type sample = format.comp(0).depth() <= Byte.SIZE || isYuv(format) ? Type.UINT8 : Type.UINT16;
        if ((format.flags() & AV_PIX_FMT_FLAG_FLOAT) != 0) {
            if (DepthConverter.greyBits(format) != Float.SIZE) {
                throw new DataException("its pixels are " + format.name().getString() + "; convert it to PNG or TIFF");
            }
            sample = Type.FLOAT32;
        }
        frame = next;
        layout = new Layout(next.width(), next.height(), channels, sample);
        return this;
    }

    private static boolean isYuv(AVPixFmtDescriptor format) {
        return format.nb_components() >= 3 && (format.flags() & AV_PIX_FMT_FLAG_RGB) == 0;
    }

    private static boolean hasOpaquePalette(AVFrame frame) {
        int[] colours = new int[PALETTE_COLOURS];
        new IntPointer(frame.data(1)).get(colours);
        return Arrays.stream(colours).allMatch(argb -> argb >>> 24 == 0xFF);
    }

    AVFrame frame() {
        return requireNonNull(frame);
    }

    @Override
    public Layout layout() {
        return requireNonNull(layout);
    }

    @Override
    public Pixels pixels(int step) {
        Layout all = layout();
        AVPixFmtDescriptor format = av_pix_fmt_desc_get(frame().format());
        if (DepthConverter.greyBits(format) > Byte.SIZE) {
            // The scaler would change these samples.
            Pixels stored = copy(frame(), all);
            if ((format.flags() & AV_PIX_FMT_FLAG_BE) != 0) {
                swapBytes(stored.bytes(), all.pixelBytes());
            }
            return stored.pixels(step);
        }
        if (step > 1 && isYuv(format)) {
            return convert(
                    sampling,
                    new Layout(
                            (all.width() + step - 1) / step,
                            (all.height() + step - 1) / step,
                            all.channels(),
                            all.sample()));
        }
        return convert(whole, all).pixels(step);
    }

    private Pixels convert(Scaler scaler, Layout wanted) {
        int format = (wanted.sample().equals(Type.UINT8) ? BYTE_FORMATS : SHORT_FORMATS)[wanted.channels() - 1];
        Scaler.reserve(converted, format, wanted.width(), wanted.height());
        converted.color_range(AVCOL_RANGE_JPEG);
        scaler.convert(frame(), converted);
        return copy(converted, wanted);
    }

    private static Pixels copy(AVFrame frame, Layout layout) {
        int rowBytes = layout.width() * layout.pixelBytes();
        byte[] bytes = new byte[Limits.DEFAULT.checkCell((long) rowBytes * layout.height(), "a frame")];
        BytePointer rows = frame.data(0);
        long stride = frame.linesize(0);
        for (int y = 0; y < layout.height(); y++) {
            rows.position(y * stride).get(bytes, y * rowBytes, rowBytes);
        }
        return new Pixels(layout, bytes, 0);
    }

    private static void swapBytes(byte[] samples, int width) {
        for (int at = 0; at < samples.length; at += width) {
            Bytes.reverse(samples, at, at + width);
        }
    }
}
