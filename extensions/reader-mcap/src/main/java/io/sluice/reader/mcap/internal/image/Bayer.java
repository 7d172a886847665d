package io.sluice.reader.mcap.internal.image;

import io.sluice.spi.Limits;

/**
 * A mosaic of colour filters. Each pixel keeps the sample that it measured, and gets its other two colours as the mean
 * of the neighbours that measured them.
 *
 * @param pattern the colours of the top left two by two pixels, such as {@code rggb}
 */
record Bayer(String pattern, int width, int height, int sampleBytes) {
    private static final int CHANNELS = 3;

    /** Samples are little-endian. */
    byte[] toRgb(byte[] mosaic) {
        int[] channelByCell = pattern.chars().map("rgb"::indexOf).toArray();
        byte[] rgb = new byte[Limits.DEFAULT.checkCell((long) CHANNELS * mosaic.length, "an image")];
        int[] sums = new int[CHANNELS];
        int[] counts = new int[CHANNELS];
        for (int y = 0, out = 0; y < height; y++) {
            for (int x = 0; x < width; x++) {
                for (int row = Math.max(0, y - 1); row <= Math.min(height - 1, y + 1); row++) {
                    for (int column = Math.max(0, x - 1); column <= Math.min(width - 1, x + 1); column++) {
                        int channel = channelByCell[cellOf(column, row)];
                        sums[channel] += sampleAt(mosaic, column, row);
                        counts[channel]++;
                    }
                }
                int own = channelByCell[cellOf(x, y)];
                for (int channel = 0; channel < CHANNELS; channel++) {
                    int count = Math.max(1, counts[channel]);
                    int value = channel == own ? sampleAt(mosaic, x, y) : (sums[channel] + count / 2) / count;
                    for (int part = 0; part < sampleBytes; part++) {
                        rgb[out++] = (byte) (value >> (Byte.SIZE * part));
                    }
                    sums[channel] = 0;
                    counts[channel] = 0;
                }
            }
        }
        return rgb;
    }

    private static int cellOf(int x, int y) {
        return 2 * (y & 1) + (x & 1);
    }

    private int sampleAt(byte[] mosaic, int x, int y) {
        int at = (y * width + x) * sampleBytes;
        return (mosaic[at] & 0xFF) | (sampleBytes == 1 ? 0 : (mosaic[at + 1] & 0xFF) << Byte.SIZE);
    }
}
