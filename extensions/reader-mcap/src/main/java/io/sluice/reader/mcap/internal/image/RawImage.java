package io.sluice.reader.mcap.internal.image;

import io.sluice.DataException;
import io.sluice.data.Type;
import io.sluice.episodes.Png;
import io.sluice.episodes.Tiff;
import io.sluice.spi.Messages;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A {@code sensor_msgs/Image}.
 *
 * @param step the bytes from one row to the next; 0 if rows have no padding
 */
@SuppressWarnings("ArrayRecordComponent") // Images are never compared.
public record RawImage(String encoding, int width, int height, long step, boolean isBigEndian, byte[] data) {
    private static final Pattern COLOURS = Pattern.compile("(mono|rgb|bgr|rgba|bgra)(8|16)");
    private static final Pattern BAYER = Pattern.compile("bayer_(rggb|bggr|gbrg|grbg)(8|16)");
    private static final Pattern UNSIGNED = Pattern.compile("(8|16)UC([1-4]?)");
    private static final Map<String, Type> OTHER_SAMPLES =
            Map.of("16S", Type.INT16, "32S", Type.INT32, "32F", Type.FLOAT32, "64F", Type.FLOAT64);

    /** As PNG, or as TIFF if its samples are signed or floats. */
    public byte[] encode() {
        Matcher name = COLOURS.matcher(encoding);
        if (name.matches()) {
            String colours = name.group(1);
            return png(
                    colours.equals("mono") ? 1 : colours.length(), bytesOf(name.group(2)), colours.startsWith("bgr"));
        }
        if (name.usePattern(UNSIGNED).matches()) {
            int channels = name.group(2).isEmpty() ? 1 : Integer.parseInt(name.group(2));
            // OpenCV's own types have blue first, as cv_bridge takes them when it shows them.
            return png(channels, bytesOf(name.group(1)), channels >= 3);
        }
        if (name.usePattern(BAYER).matches()) {
            int sampleBytes = bytesOf(name.group(2));
            Bayer mosaic = new Bayer(name.group(1), width, height, sampleBytes);
            byte[] colours = mosaic.toRgb(pixels(1, sampleBytes));
            return new Png(width, height, 3, sampleBytes).encode(colours, 0);
        }
        Type sample = OTHER_SAMPLES.get(encoding.replaceFirst("C1?$", ""));
        if (sample != null) {
            byte[] pixels = pixels(1, sample.byteWidth());
            return new Tiff(width, height, sample).encode(pixels, 0);
        }
        byte[] rgb = Yuv.named(encoding)
                .orElseThrow(() -> new DataException("the image encoding " + Messages.quote(encoding)
                        + " is not supported; name its topic in fields to get the bytes"))
                .toRgb(this);
        return new Png(width, height, 3, 1).encode(rgb, 0);
    }

    private static int bytesOf(String bits) {
        return Integer.parseInt(bits) / Byte.SIZE;
    }

    private byte[] png(int channels, int sampleBytes, boolean isBlueFirst) {
        byte[] pixels = pixels(channels, sampleBytes);
        for (int part = 0; isBlueFirst && part < sampleBytes; part++) {
            swap(pixels, channels * sampleBytes, part, 2 * sampleBytes + part);
        }
        return new Png(width, height, channels, sampleBytes).encode(pixels, 0);
    }

    /** Little-endian, and without padding. */
    private byte[] pixels(int channels, int sampleBytes) {
        long rowBytes = (long) width * channels * sampleBytes;
        int stride = strideFor(rowBytes);
        checkHolds((height - 1L) * stride + rowBytes);
        byte[] pixels = new byte[(int) (rowBytes * height)];
        for (int y = 0; y < height; y++) {
            System.arraycopy(data, y * stride, pixels, (int) (y * rowBytes), (int) rowBytes);
        }
        for (int low = 0; isBigEndian && low < sampleBytes / 2; low++) {
            swap(pixels, sampleBytes, low, sampleBytes - 1 - low);
        }
        return pixels;
    }

    int strideFor(long rowBytes) {
        long stride = step == 0 ? rowBytes : step;
        if (width <= 0 || height <= 0 || stride < rowBytes || stride > Integer.MAX_VALUE) {
            throw misfit();
        }
        return (int) stride;
    }

    void checkHolds(long bytes) {
        if (bytes > data.length) {
            throw misfit();
        }
    }

    private DataException misfit() {
        return new DataException("an image of " + width + " x " + height + " in " + encoding + " does not fit its "
                + data.length + " bytes; name its topic in fields instead");
    }

    /** Swaps two bytes in each group. */
    private static void swap(byte[] bytes, int groupBytes, int first, int second) {
        for (int at = 0; at < bytes.length; at += groupBytes) {
            byte kept = bytes[at + first];
            bytes[at + first] = bytes[at + second];
            bytes[at + second] = kept;
        }
    }
}
