package io.sluice.writer.lerobot.internal.camera;

import io.sluice.DataException;
import io.sluice.data.FixedColumn;
import io.sluice.data.Kind;
import io.sluice.data.Type;
import io.sluice.video.ffmpeg.Picture;
import io.sluice.video.ffmpeg.Pixels;
import io.sluice.writer.lerobot.PixelRange;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.jspecify.annotations.Nullable;

/** Brings the samples of pictures to a type that can be stored. None changes, unless a range was stated. */
final class Samples {
    private static final int WHITE = 255;

    private Samples() {}

    /** Whether a picture has one channel of more than 8 bits. */
    static boolean isDeep(Picture.Layout layout) {
        return layout.channels() == 1 && !layout.sample().equals(Type.UINT8);
    }

    /** Whether raw pixels are depths. A blank first frame, as a sensor gives while it starts, tells nothing else. */
    static boolean areDepths(Pixels pixels) {
        if (!isDeep(pixels.layout())) {
            return false;
        }
        FixedColumn samples = pixels.samples();
        boolean isBlank = true;
        for (int at = 0; at < samples.size(); at++) {
            if (!isByte(valueAt(samples, at))) {
                return true;
            }
            isBlank &= valueAt(samples, at) == valueAt(samples, 0);
        }
        return isBlank || samples.type().equals(Type.UINT16);
    }

    static double valueAt(FixedColumn samples, int at) {
        if (samples.type().kind().isFloat()) {
            return samples.getDouble(at);
        }
        long value = samples.getLong(at);
        return value < 0 && samples.type().kind() == Kind.UINT64 ? value + 0x1p64 : (double) value;
    }

    private static boolean isByte(double value) {
        return value >= 0 && value <= WHITE && value == Math.rint(value);
    }

    /** A picture of {@code uint8}. The range is not for one channel, which may be depths. */
    static Picture toBytes(Picture picture, @Nullable PixelRange stated) {
        Picture.Layout layout = picture.layout();
        if (layout.sample().equals(Type.UINT8)) {
            return picture;
        }
        PixelRange range = layout.channels() == 1 ? null : stated;
        FixedColumn samples = picture.pixels(1).samples();
        byte[] bytes = new byte[samples.size()];
        for (int at = 0; at < bytes.length; at++) {
            double value = valueAt(samples, at);
            if (range == null ? !isByte(value) : !(value >= range.black() && value <= range.white())) {
                throw outOfRange(samples.text(at), layout, range);
            }
            bytes[at] = (byte) Math.round(
                    range == null ? value : (value - range.black()) / (range.white() - range.black()) * WHITE);
        }
        return new Pixels(new Picture.Layout(layout.width(), layout.height(), layout.channels(), Type.UINT8), bytes, 0);
    }

    private static DataException outOfRange(String value, Picture.Layout layout, @Nullable PixelRange range) {
        String problem = "it has the " + layout.sample() + " sample " + value;
        if (range != null) {
            return new DataException(problem + ", which is outside the pixelRange " + range + "; state a wider one");
        }
        return new DataException(problem + ", which is not a whole number from 0 to 255"
                + (layout.channels() == 1
                        ? " as those of its first frame are; if it holds depths, cast it to uint16 or keep it as a feature"
                        : "; state black and white with pixelRange, such as 0..1"));
    }

    /** Depths as {@code uint16} or {@code float32}, which are what LeRobot's loader reads. */
    static Picture toDepths(Picture picture) {
        Picture.Layout layout = picture.layout();
        if (!isDeep(layout)
                || layout.sample().equals(Type.UINT16)
                || layout.sample().equals(Type.FLOAT32)) {
            return picture;
        }
        FixedColumn samples = picture.pixels(1).samples();
        ByteBuffer floats = ByteBuffer.allocate(samples.size() * Float.BYTES).order(ByteOrder.LITTLE_ENDIAN);
        for (int at = 0; at < samples.size(); at++) {
            double value = valueAt(samples, at);
            boolean isExact = layout.sample().kind().isFloat()
                    ? Double.compare((float) value, value) == 0
                    : (long) (float) value == samples.getLong(at);
            if (!isExact) {
                throw new DataException("float32 cannot hold its " + layout.sample() + " depth " + samples.text(at)
                        + ", and LeRobot reads no wider depth image; cast it to float32, or keep it as a feature");
            }
            floats.putFloat((float) value);
        }
        return new Pixels(new Picture.Layout(layout.width(), layout.height(), 1, Type.FLOAT32), floats.array(), 0);
    }

    /** Refuses a picture of {@code uint8} whose alpha a video would lose. */
    static void checkOpaque(Picture picture) {
        int channels = picture.layout().channels();
        if (channels % 2 != 0) {
            return;
        }
        FixedColumn samples = picture.pixels(1).samples();
        byte[] bytes = samples.data();
        for (int at = samples.start(channels - 1), end = samples.start(samples.size()); at < end; at += channels) {
            if (bytes[at] != (byte) WHITE) {
                throw new DataException(
                        "its alpha is not opaque, and a video has none; keep it with the option pictures");
            }
        }
    }
}
