package io.sluice.video.ffmpeg.internal;

import static org.bytedeco.ffmpeg.global.avutil.AV_PIX_FMT_FLAG_BE;
import static org.bytedeco.ffmpeg.global.avutil.AV_PIX_FMT_FLAG_FLOAT;
import static org.bytedeco.ffmpeg.global.avutil.AV_PIX_FMT_FLAG_PAL;
import static org.bytedeco.ffmpeg.global.avutil.av_pix_fmt_desc_get;

import io.sluice.DataException;
import io.sluice.episodes.DepthScale;
import io.sluice.spi.Limits;
import io.sluice.video.ffmpeg.DepthFrame;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.bytedeco.ffmpeg.avutil.AVFrame;
import org.bytedeco.ffmpeg.avutil.AVPixFmtDescriptor;
import org.bytedeco.javacpp.BytePointer;
import org.jspecify.annotations.Nullable;

/** Copies pictures of one channel to the heap without the scaler, which would change their samples. */
public final class DepthConverter implements Converter<DepthFrame> {
    private static final int CODES = 1 << DepthScale.BITS;

    /** Empty without a scale. */
    private final float[] metresByCode;

    public DepthConverter(@Nullable DepthScale scale) {
        metresByCode = new float[scale == null ? 0 : CODES];
        for (int code = 0; scale != null && code < CODES; code++) {
            metresByCode[code] = (float) scale.metres(code);
        }
    }

    /** The bits of a sample, or 0 unless a pixel is one number. */
    static int greyBits(AVPixFmtDescriptor format) {
        boolean isGrey = format.nb_components() == 1 && (format.flags() & AV_PIX_FMT_FLAG_PAL) == 0;
        return isGrey ? format.comp(0).depth() : 0;
    }

    @Override
    public DepthFrame convert(AVFrame picture, double timeS) {
        AVPixFmtDescriptor format = av_pix_fmt_desc_get(picture.format());
        check(format);
        int sampleBytes = (greyBits(format) + Byte.SIZE - 1) / Byte.SIZE;
        int width = picture.width();
        int height = picture.height();
        float[] depths =
                new float[Limits.DEFAULT.checkCell((long) Float.BYTES * width * height, "a frame") / Float.BYTES];
        byte[] row = new byte[sampleBytes * width];
        ByteBuffer samples = ByteBuffer.wrap(row)
                .order((format.flags() & AV_PIX_FMT_FLAG_BE) == 0 ? ByteOrder.LITTLE_ENDIAN : ByteOrder.BIG_ENDIAN);
        BytePointer rows = picture.data(0);
        long stride = picture.linesize(0);
        for (int y = 0; y < height; y++) {
            rows.position(y * stride).get(row);
            if (sampleBytes == Float.BYTES) {
                samples.asFloatBuffer().get(depths, y * width, width);
                continue;
            }
            for (int x = 0; x < width; x++) {
                int sample = sampleBytes > 1 ? samples.getChar(Short.BYTES * x) : Byte.toUnsignedInt(row[x]);
                depths[y * width + x] = metresByCode.length == 0 ? (float) sample : metresByCode[sample % CODES];
            }
        }
        return new DepthFrame(timeS, width, height, depths);
    }

    private void check(AVPixFmtDescriptor format) {
        int bits = greyBits(format);
        boolean hasScale = metresByCode.length > 0;
        boolean isFloat = (format.flags() & AV_PIX_FMT_FLAG_FLOAT) != 0;
        boolean fits = isFloat ? bits == Float.SIZE : bits >= Byte.SIZE && bits <= Short.SIZE;
        if (!fits || (hasScale && bits != DepthScale.BITS)) {
            throw new DataException(
                    "its pixels are " + format.name().getString() + ", not one channel of "
                            + (hasScale ? "12-bit codes" : "8 to 16 bits or of floats")
                            + "; decode colours with Frames.decode, and depths of another coding with their recorder's own tool");
        }
        if (!hasScale && bits == DepthScale.BITS) {
            throw new DataException("its 12-bit samples are codes for depths; pass the episode or its DepthScale,"
                    + " or new DepthScale(0, 4095, 0, false) for the codes themselves");
        }
    }
}
