package io.sluice.reader.mcap.internal.image;

import com.google.common.primitives.Ints;
import io.sluice.spi.Limits;
import java.util.Optional;

/** The layouts of luma and chroma that ROS names. Their colours are BT.601's, in the limited range, as cv_bridge's are. */
enum Yuv {
    UYVY,
    YUYV,
    NV12,
    NV21,
    NV24;

    private static final int FRACTION_BITS = 20;
    private static final int LUMA = fixed(1.164);
    private static final int RED_BY_V = fixed(1.596);
    private static final int GREEN_BY_U = fixed(-0.391);
    private static final int GREEN_BY_V = fixed(-0.813);
    private static final int BLUE_BY_U = fixed(2.018);

    static Optional<Yuv> named(String encoding) {
        return Optional.ofNullable(
                switch (encoding) {
                    case "yuv422", "uyvy" -> UYVY;
                    case "yuv422_yuy2", "yuyv" -> YUYV;
                    case "nv12" -> NV12;
                    case "nv21" -> NV21;
                    case "nv24" -> NV24;
                    default -> null;
                });
    }

    private static int fixed(double factor) {
        return (int) Math.round(factor * (1 << FRACTION_BITS));
    }

    byte[] toRgb(RawImage image) {
        int width = image.width();
        int height = image.height();
        boolean isPacked = this == UYVY || this == YUYV;
        long evenWidth = (width + 1L) / 2 * 2;
        int stride = image.strideFor(isPacked ? 2 * evenWidth : this == NV24 ? width : evenWidth);
        image.checkHolds(chromaRow(height - 1, height, stride)
                + (isPacked ? 2 * evenWidth : this == NV24 ? 2L * width : evenWidth));
        byte[] data = image.data();
        byte[] rgb = new byte[Limits.DEFAULT.checkCell(3L * width * height, "an image")];
        int toU = this == YUYV || this == NV21 ? 1 : 0;
        int toV = isPacked ? toU + 2 : 1 - toU;
        for (int y = 0, out = 0; y < height; y++) {
            int chroma = (int) chromaRow(y, height, stride);
            for (int x = 0; x < width; x++, out += 3) {
                int luma = y * stride + (isPacked ? 2 * x + 1 - toU : x);
                int pair = chroma + (isPacked ? x / 2 * 4 : this == NV24 ? 2 * x : x / 2 * 2);
                put(rgb, out, data[luma] & 0xFF, (data[pair + toU] & 0xFF) - 128, (data[pair + toV] & 0xFF) - 128);
            }
        }
        return rgb;
    }

    /** Where the chroma of a row of pixels starts. */
    private long chromaRow(long y, int height, int stride) {
        return stride
                * switch (this) {
                    case UYVY, YUYV -> y;
                    case NV12, NV21 -> height + y / 2;
                    case NV24 -> Math.min(Integer.MAX_VALUE, height + 2 * y);
                };
    }

    private static void put(byte[] rgb, int at, int y, int u, int v) {
        int grey = Math.max(0, y - 16) * LUMA + (1 << (FRACTION_BITS - 1));
        rgb[at] = clipped(grey + RED_BY_V * v);
        rgb[at + 1] = clipped(grey + GREEN_BY_U * u + GREEN_BY_V * v);
        rgb[at + 2] = clipped(grey + BLUE_BY_U * u);
    }

    private static byte clipped(int fixed) {
        return (byte) Ints.constrainToRange(fixed >> FRACTION_BITS, 0, 255);
    }
}
