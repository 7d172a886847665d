package io.sluice.video.ffmpeg.internal;

import static org.bytedeco.ffmpeg.global.avutil.AV_PIX_FMT_GRAYF32;
import static org.bytedeco.ffmpeg.global.avutil.av_frame_alloc;
import static org.bytedeco.ffmpeg.global.avutil.av_frame_get_buffer;
import static org.bytedeco.ffmpeg.global.avutil.av_frame_unref;

import io.sluice.DataException;
import io.sluice.data.Type;
import io.sluice.spi.Limits;
import io.sluice.video.ffmpeg.Picture;
import io.sluice.video.ffmpeg.Pixels;
import java.awt.image.BufferedImage;
import java.awt.image.DataBuffer;
import java.awt.image.Raster;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Map;
import javax.imageio.ImageIO;
import javax.imageio.stream.MemoryCacheImageInputStream;
import org.bytedeco.ffmpeg.avutil.AVFrame;
import org.bytedeco.ffmpeg.global.avutil;
import org.bytedeco.javacpp.FloatPointer;
import org.jspecify.annotations.Nullable;

/** Decodes TIFF images of one channel, whose floats and signed samples FFmpeg does not read. */
final class TiffDecoder {
    private static final Map<Integer, Type> TYPE_BY_BUFFER = Map.of(
            DataBuffer.TYPE_USHORT, Type.UINT16,
            DataBuffer.TYPE_SHORT, Type.INT16,
            DataBuffer.TYPE_INT, Type.INT32,
            DataBuffer.TYPE_FLOAT, Type.FLOAT32,
            DataBuffer.TYPE_DOUBLE, Type.FLOAT64);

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

    /** The samples of an image of one channel of more than 8 bits, in their own type; null for any other. */
    static @Nullable Pixels deepPixelsOf(byte[] image) {
        BufferedImage decoded = read(image);
        if (decoded == null || decoded.getRaster().getNumBands() != 1) {
            return null;
        }
        Raster raster = decoded.getRaster();
        Type type = TYPE_BY_BUFFER.get(raster.getTransferType());
        if (type == null) {
            return null;
        }
        Picture.Layout layout = new Picture.Layout(raster.getWidth(), raster.getHeight(), 1, type);
        int size = Limits.DEFAULT.checkCell((long) layout.width() * layout.height() * layout.pixelBytes(), "a frame");
        ByteBuffer bytes = ByteBuffer.allocate(size).order(ByteOrder.LITTLE_ENDIAN);
        Object samples = raster.getDataElements(0, 0, layout.width(), layout.height(), null);
        if (samples instanceof short[] shorts) {
            bytes.asShortBuffer().put(shorts);
        } else if (samples instanceof int[] ints) {
            bytes.asIntBuffer().put(ints);
        } else if (samples instanceof float[] floats) {
            bytes.asFloatBuffer().put(floats);
        } else {
            bytes.asDoubleBuffer().put((double[]) samples);
        }
        return new Pixels(layout, bytes.array(), 0);
    }

    private static @Nullable BufferedImage read(byte[] image) {
        try {
            return ImageIO.read(new MemoryCacheImageInputStream(new ByteArrayInputStream(image)));
        } catch (IOException | RuntimeException e) {
            throw Ffmpeg.damaged("it does not decode (" + e.getMessage() + ")");
        }
    }

    private static Raster samplesOf(byte[] image) {
        BufferedImage decoded = read(image);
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
