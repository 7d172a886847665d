package io.sluice.writer.lerobot.internal.camera;

import io.sluice.data.FixedColumn;
import io.sluice.data.Type;
import io.sluice.video.ffmpeg.Picture;
import io.sluice.video.ffmpeg.Pixels;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** Counts the samples of one episode's pictures, of a grid of pixels in each. Alpha is left out. */
final class Histogram {
    private static final int GRID_SIDE = 150;
    private static final int LEVELS = 256;

    /** A depth's bin is its sign and exponent, which pick a page, and ten bits of its fraction. */
    private static final int PAGE_BINS = 1 << 10;

    private static final int PAGES = 1 << 9;
    private static final int DROPPED_BITS = 13;

    private final int channels;
    private final double white;
    private final long[][] levels = new long[3][LEVELS];
    private final Map<Integer, long[]> depthPages = new TreeMap<>();
    private final DoubleSummaryStatistics depths = new DoubleSummaryStatistics();
    private double squaredDeviations;
    private long pictures;

    private Histogram(int channels, double white) {
        this.channels = channels;
        this.white = white;
    }

    /** For statistics from 0 to 1. A grey picture counts for every channel. */
    static Histogram ofColours(int channels) {
        return new Histogram(channels, LEVELS - 1);
    }

    /** For statistics in the pictures' own units. */
    static Histogram ofDepths(int channels) {
        return new Histogram(channels, 1);
    }

    /** The pixels that LeRobot would look at. Of those, it would look at all again. */
    static Pixels sampleOf(Picture picture) {
        return picture.pixels(stepOf(picture.layout()));
    }

    private static int stepOf(Picture.Layout layout) {
        return Math.max(1, Math.max(layout.width(), layout.height()) / GRID_SIDE);
    }

    /** Counts a picture or its {@link #sampleOf}. All are of {@code uint8}, or all have one channel of another type. */
    void add(Picture picture) {
        pictures++;
        if (!picture.layout().sample().equals(Type.UINT8)) {
            addDepths(sampleOf(picture).samples());
            return;
        }
        Pixels pixels = picture instanceof Pixels onHeap ? onHeap : sampleOf(picture);
        Picture.Layout layout = pixels.layout();
        int step = stepOf(layout);
        int rowBytes = layout.width() * layout.channels();
        for (int y = 0; y < layout.height(); y += step) {
            int start = pixels.offset() + y * rowBytes;
            addRow(pixels.bytes(), start, start + rowBytes, step * layout.channels(), layout.channels() < 3 ? 0 : 1);
        }
    }

    private void addRow(byte[] bytes, int start, int end, int pixelStride, int channelStride) {
        long[] red = levels[0];
        long[] green = levels[1];
        long[] blue = levels[2];
        for (int at = start; at < end; at += pixelStride) {
            red[bytes[at] & 0xFF]++;
            green[bytes[at + channelStride] & 0xFF]++;
            blue[bytes[at + 2 * channelStride] & 0xFF]++;
        }
    }

    private void addDepths(FixedColumn samples) {
        long[][] pages = new long[PAGES][];
        for (int at = 0; at < samples.size(); at++) {
            float depth = (float) Samples.valueAt(samples, at);
            // NaN and the infinities stand for no reading.
            if (Float.isFinite(depth)) {
                double before = depths.getAverage();
                depths.accept(depth);
                squaredDeviations += (depth - before) * (depth - depths.getAverage());
                int bin = ordered(Float.floatToIntBits(depth)) >> DROPPED_BITS;
                int page = Math.floorDiv(bin, PAGE_BINS);
                if (pages[page + PAGES / 2] == null) {
                    pages[page + PAGES / 2] = depthPages.computeIfAbsent(page, unused -> new long[PAGE_BINS]);
                }
                pages[page + PAGES / 2][Math.floorMod(bin, PAGE_BINS)]++;
            }
        }
    }

    /** Turns a float's bits into a number that sorts as the float does, and back. */
    private static int ordered(int bits) {
        return bits < 0 ? bits ^ Integer.MAX_VALUE : bits;
    }

    PictureStats statistics() {
        if (depths.getCount() > 0) {
            double std = Math.sqrt(squaredDeviations / depths.getCount());
            return PictureStats.of(
                    pictures,
                    List.of(new PictureStats.Channel(
                            depths.getMin(), depths.getMax(), depths.getAverage(), std, this::depthAt)));
        }
        return PictureStats.of(
                pictures,
                Arrays.stream(levels, 0, channels).map(this::channelOf).toList());
    }

    private double depthAt(int percent) {
        double left = depths.getCount() * (percent / 100.0);
        for (Map.Entry<Integer, long[]> page : depthPages.entrySet()) {
            for (int bin = 0; bin < PAGE_BINS; bin++) {
                left -= (double) page.getValue()[bin];
                if (left <= 0) {
                    return Float.intBitsToFloat(ordered((page.getKey() * PAGE_BINS + bin) << DROPPED_BITS));
                }
            }
        }
        return depths.getMax();
    }

    private PictureStats.Channel channelOf(long[] counts) {
        int[] seen =
                IntStream.range(0, LEVELS).filter(level -> counts[level] > 0).toArray();
        if (seen.length == 0) {
            return new PictureStats.Channel(0, 0, 0, 0, percent -> 0);
        }
        double total = (double) Arrays.stream(counts).sum();
        double mean = Arrays.stream(seen)
                        .mapToDouble(level -> (double) level * counts[level])
                        .sum()
                / total;
        double squares = Arrays.stream(seen)
                .mapToDouble(level -> Math.pow(level - mean, 2) * counts[level])
                .sum();
        return new PictureStats.Channel(
                seen[0] / white,
                seen[seen.length - 1] / white,
                mean / white,
                Math.sqrt(squares / total) / white,
                percent -> {
                    int level = 0;
                    for (long upTo = counts[0]; upTo * 100.0 < total * percent; upTo += counts[level]) {
                        level++;
                    }
                    return level / white;
                });
    }
}
