package io.sluice.writer.lerobot.internal.camera;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.Objects.requireNonNull;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.IntToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The statistics of some pictures, for each channel. A few quantiles stand in for the distribution, so that one of
 * these can be kept for every episode, and they can still be merged.
 */
public final class PictureStats implements Serializable {
    private static final long serialVersionUID = 1;

    /** The percentiles that are kept. The distribution is taken to be even between them. */
    private static final int[] KEPT = {1, 3, 10, 20, 30, 40, 50, 60, 70, 80, 90, 97, 99};

    private static final List<Integer> STATED = List.of(1, 10, 50, 90, 99);
    private static final List<String> MOMENTS = List.of("min", "max", "mean", "std");
    private static final int MIN = 0;
    private static final int MAX = 1;
    private static final int MEAN = 2;
    private static final int STD = 3;
    private static final int BISECTIONS = 26;

    /** The samples of one channel. */
    record Channel(double min, double max, double mean, double std, IntToDoubleFunction percentile) {}

    private final long count;
    private final double[] moments;
    private final float[] percentiles;

    private PictureStats(long count, double[] moments, float[] percentiles) {
        this.count = count;
        this.moments = moments;
        this.percentiles = percentiles;
    }

    /** @param count how many pictures there are */
    static PictureStats of(long count, List<Channel> channels) {
        double[] moments = channels.stream()
                .flatMapToDouble(each -> DoubleStream.of(each.min(), each.max(), each.mean(), each.std()))
                .toArray();
        float[] percentiles = new float[channels.size() * KEPT.length];
        for (int at = 0; at < percentiles.length; at++) {
            percentiles[at] =
                    (float) channels.get(at / KEPT.length).percentile().applyAsDouble(KEPT[at % KEPT.length]);
        }
        return new PictureStats(count, moments, percentiles);
    }

    /** From a dataset's statistics of one episode; null if any is missing, or they cannot all be true. */
    public static @Nullable PictureStats of(Map<String, double[]> statistics) {
        double[] count = statistics.getOrDefault("count", new double[0]);
        List<double[]> rows = Stream.concat(MOMENTS.stream(), STATED.stream().map(PictureStats::keyOf))
                .map(key -> statistics.getOrDefault(key, new double[0]))
                .toList();
        int size = rows.get(MIN).length;
        boolean isWhole = rows.stream()
                .allMatch(row -> row.length == size && Arrays.stream(row).allMatch(Double::isFinite));
        if (!isWhole || size == 0 || count.length != 1 || !(count[0] >= 1)) {
            return null;
        }
        List<Channel> channels = new ArrayList<>();
        for (int channel = 0; channel < size; channel++) {
            double min = rows.get(MIN)[channel];
            double max = rows.get(MAX)[channel];
            double std = rows.get(STD)[channel];
            if (min > max || std < 0 || (std == 0 && min < max)) {
                return null;
            }
            TreeMap<Integer, Double> known = new TreeMap<>(Map.of(0, min, 100, max));
            for (int at = 0; at < STATED.size(); at++) {
                known.put(STATED.get(at), rows.get(MOMENTS.size() + at)[channel]);
            }
            channels.add(new Channel(min, max, rows.get(MEAN)[channel], std, percent -> between(known, percent)));
        }
        return of((long) count[0], channels);
    }

    private static double between(NavigableMap<Integer, Double> known, int percent) {
        Map.Entry<Integer, Double> low = requireNonNull(known.floorEntry(percent));
        Map.Entry<Integer, Double> high = requireNonNull(known.higherEntry(percent));
        double part = (percent - low.getKey()) / (double) (high.getKey() - low.getKey());
        return low.getValue() + part * (high.getValue() - low.getValue());
    }

    private static String keyOf(int percent) {
        return (percent < 10 ? "q0" : "q") + percent;
    }

    /** Those of all the pictures together. There is at least one part, and all have the same channels. */
    public static PictureStats merge(List<PictureStats> parts) {
        PictureStats first = parts.get(0);
        checkArgument(parts.stream().allMatch(part -> part.channels() == first.channels()), "the channels differ");
        if (parts.size() == 1) {
            return first;
        }
        long count = parts.stream().mapToLong(part -> part.count).sum();
        return of(
                count,
                IntStream.range(0, first.channels())
                        .mapToObj(channel -> merge(parts, channel, count))
                        .toList());
    }

    private static Channel merge(List<PictureStats> parts, int channel, long count) {
        double min = parts.stream()
                .mapToDouble(part -> part.moment(channel, MIN))
                .min()
                .orElseThrow();
        double max = parts.stream()
                .mapToDouble(part -> part.moment(channel, MAX))
                .max()
                .orElseThrow();
        double mean = parts.stream()
                        .mapToDouble(part -> part.moment(channel, MEAN) * part.count)
                        .sum()
                / count;
        double squares = parts.stream()
                .mapToDouble(part -> part.count
                        * (Math.pow(part.moment(channel, STD), 2) + Math.pow(part.moment(channel, MEAN) - mean, 2)))
                .sum();
        return new Channel(min, max, mean, Math.sqrt(squares / count), percent -> {
            double low = min;
            double high = max;
            for (int round = 0; round < BISECTIONS; round++) {
                double middle = (low + high) / 2;
                double below = 0;
                for (PictureStats part : parts) {
                    below += part.percentUpTo(channel, middle) * part.count;
                }
                if (below < (double) percent * count) {
                    low = middle;
                } else {
                    high = middle;
                }
            }
            return low == min ? min : high;
        });
    }

    private double percentUpTo(int channel, double value) {
        double low = moment(channel, MIN);
        if (value < low) {
            return 0;
        }
        int lowPercent = 0;
        for (int at = 0; at <= KEPT.length; at++) {
            double high = at < KEPT.length ? percentiles[channel * KEPT.length + at] : moment(channel, MAX);
            int highPercent = at < KEPT.length ? KEPT[at] : 100;
            if (value < high) {
                return lowPercent + (highPercent - lowPercent) * (value - low) / (high - low);
            }
            low = high;
            lowPercent = highPercent;
        }
        return 100;
    }

    private double moment(int channel, int which) {
        return moments[channel * MOMENTS.size() + which];
    }

    /** Some of LeRobot's writers count pixels, which would outweigh every episode whose pictures were counted. */
    PictureStats countingAtMost(long pictures) {
        return count <= pictures ? this : new PictureStats(pictures, moments, percentiles);
    }

    public int channels() {
        return moments.length / MOMENTS.size();
    }

    /** As LeRobot names them, each with a value for each channel. There is one count, of pictures. */
    public Map<String, double[]> statistics() {
        Map<String, double[]> statistics = new LinkedHashMap<>();
        for (String key : MOMENTS) {
            statistics.put(key, eachChannel(channel -> moment(channel, MOMENTS.indexOf(key))));
        }
        statistics.put("count", new double[] {(double) count});
        for (int percent : STATED) {
            int at = Arrays.binarySearch(KEPT, percent);
            statistics.put(keyOf(percent), eachChannel(channel -> {
                double rounded = percentiles[channel * KEPT.length + at];
                return Math.max(moment(channel, MIN), Math.min(moment(channel, MAX), rounded));
            }));
        }
        return statistics;
    }

    private double[] eachChannel(IntToDoubleFunction value) {
        return IntStream.range(0, channels()).mapToDouble(value).toArray();
    }

    void writeTo(DataOutput out) throws IOException {
        out.writeLong(count);
        out.writeByte(channels());
        for (double moment : moments) {
            out.writeDouble(moment);
        }
        for (float percentile : percentiles) {
            out.writeFloat(percentile);
        }
    }

    static PictureStats readFrom(DataInput in) throws IOException {
        long count = in.readLong();
        int channels = in.readUnsignedByte();
        PictureStats stats =
                new PictureStats(count, new double[channels * MOMENTS.size()], new float[channels * KEPT.length]);
        for (int at = 0; at < stats.moments.length; at++) {
            stats.moments[at] = in.readDouble();
        }
        for (int at = 0; at < stats.percentiles.length; at++) {
            stats.percentiles[at] = in.readFloat();
        }
        return stats;
    }
}
