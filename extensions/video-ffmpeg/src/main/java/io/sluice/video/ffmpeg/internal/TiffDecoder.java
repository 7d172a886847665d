package io.sluice.video.ffmpeg.internal;

import static org.bytedeco.ffmpeg.global.avutil.AV_PIX_FMT_GRAYF32;
import static org.bytedeco.ffmpeg.global.avutil.av_frame_alloc;
import static org.bytedeco.ffmpeg.global.avutil.av_frame_get_buffer;
import static org.bytedeco.ffmpeg.global.avutil.av_frame_unref;

import io.sluice.DataException;
import java.awt.image.BufferedImage;
import java.awt.image.Raster;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import javax.imageio.ImageIO;
import javax.imageio.stream.MemoryCacheImageInputStream;
import org.bytedeco.ffmpeg.avutil.AVFrame;
import org.bytedeco.ffmpeg.global.avutil;
import org.bytedeco.javacpp.FloatPointer;

/** Decodes TIFF images of one channel, whose floats and signed samples FFmpeg does not read. */
final class TiffDecoder {
    private final AVFrame picture;

    TiffDecoder(Resources resources) {
        picture = resources.own(av_frame_alloc(), avutil::av_frame_free);
    }

    /** The picture is good until the next call. */
    AVFrame decode(byte[] image) {
        Raster samples = samplesOf(image);
        av_frame_unref(picture);
        picture.format(AV_PIX_FMT_GRAYF32).width(samples.getWidth()).height(samples.getHeight());
        Ffmpeg.check(av_frame_get_buffer(picture, 0), "a frame does not fit in memory");
        FloatPointer rows = new FloatPointer(picture.data(0));
        long stride = picture.linesize(0) / Float.BYTES;
        float[] row = new float[samples.getWidth()];
        for (int y = 0; y < samples.getHeight(); y++) {
            for (int x = 0; x < row.length; x++) {
                double sample = samples.getSampleDouble(x, y, 0);
                row[x] = (float) sample;
                if (Double.compare(row[x], sample) != 0) {
                    throw new DataException(
                            "a float cannot hold its sample " + sample + "; read this TIFF image with ImageIO");
                }
            }
            rows.position(y * stride).put(row);
        }
        return picture;
    }

    private static Raster samplesOf(byte[] image) {
        BufferedImage decoded;
        try {
            decoded = ImageIO.read(new MemoryCacheImageInputStream(new ByteArrayInputStream(image)));
        } catch (IOException | RuntimeException e) {
            throw Ffmpeg.damaged("it does not decode (" + e.getMessage() + ")");
        }
        // ImageIO takes signed bytes for unsigned ones.
        if (decoded == null
                || decoded.getRaster().getNumBands() != 1
                || decoded.getSampleModel().getSampleSize(0) <= Byte.SIZE) {
            throw new DataException(
                    "it is not a TIFF image of one channel of 16 bits or more; give others as PNG or JPEG");
        }
        return decoded.getRaster();
    }
}
