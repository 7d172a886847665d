package io.sluice.writer.lerobot.internal;

import com.google.common.collect.ImmutableMap;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/**
 * LeRobot's statistics for each place of a feature's vectors, over their finite numbers. Quantiles are NumPy's if the
 * numbers fit in the room given, and otherwise come from a histogram.
 */
final class Distribution {
    private static final Map<String, Double> QUANTILES =
            ImmutableMap.of("q01", 0.01, "q10", 0.1, "q50", 0.5, "q90", 0.9, "q99", 0.99);
    private static final int FEWEST_BINS = 64;
    private static final int MOST_BINS = 1 << 16;

    private final long frames;
    private final Extent bounds;
    private final Extent extent;
    private final long[] counts;
    private final double[] means;
    /** The sums of squared distances from the means. */
    private final double[] spreads;

    private final boolean isExact;
    /** For each place, its numbers, or how many are in each bin. */
    private final double[][] kept;

    /**
     * Starts on so many vectors, of so many frames.
     *
     * @param bounds what no number lies beyond
     * @param room how many numbers it may keep
     */
    Distribution(long frames, long vectors, Extent bounds, long room) {
        int width = bounds.least.length;
        this.frames = frames;
        this.bounds = bounds;
        extent = new Extent(width);
        counts = new long[width];
        means = new double[width];
        spreads = new double[width];
        long each = Math.max(FEWEST_BINS, room / width);
        isExact = vectors <= each;
        kept = new double[width][(int) (isExact ? vectors : Math.min(MOST_BINS, each))];
    }

    /** Takes vectors that lie end to end. */
    void add(double[] numbers) {
        extent.add(numbers);
        for (int at = 0, place = 0; at < numbers.length; at++, place = place + 1 == counts.length ? 0 : place + 1) {
            double number = numbers[at];
            if (Double.isFinite(number)) {
                if (isExact) {
                    kept[place][(int) counts[place]] = number;
                } else {
                    kept[place][
                            Math.min(kept[place].length - 1, (int)
                                    ((number - bounds.least[place]) / binWidth(place)))]++;
                }
                double distance = number - means[place];
                means[place] += distance / (double) ++counts[place];
                spreads[place] += distance * (number - means[place]);
            }
        }
    }

    private double binWidth(int place) {
        return (bounds.greatest[place] - bounds.least[place]) / kept[place].length;
    }

    Map<String, double[]> statistics() {
        if (isExact) {
            IntStream.range(0, kept.length).forEach(place -> Arrays.sort(kept[place], 0, (int) counts[place]));
        }
        Map<String, double[]> statistics = new LinkedHashMap<>();
        statistics.put("min", each(place -> extent.least[place]));
        statistics.put("max", each(place -> extent.greatest[place]));
        statistics.put("mean", means);
        statistics.put("std", each(place -> Math.sqrt(spreads[place] / (double) counts[place])));
        statistics.put("count", new double[] {(double) frames});
        QUANTILES.forEach((name, share) ->
                statistics.put(name, each(place -> isExact ? ranked(place, share) : binned(place, share))));
        return statistics;
    }

    /** A place without a finite number has 0. */
    private double[] each(IntToDoubleFunction statistic) {
        return IntStream.range(0, counts.length)
                .mapToDouble(place -> counts[place] == 0 ? 0 : statistic.applyAsDouble(place))
                .toArray();
    }

    private double ranked(int place, double share) {
        double rank = share * (double) (counts[place] - 1);
        double below = kept[place][(int) rank];
        return below + (rank - Math.floor(rank)) * (kept[place][(int) Math.ceil(rank)] - below);
    }

    private double binned(int place, double share) {
        double left = share * (double) counts[place];
        int bin = 0;
        while (kept[place][bin] < left) {
            left -= kept[place][bin++];
        }
        double value = bounds.least[place] + (bin + left / kept[place][bin]) * binWidth(place);
        return Math.max(extent.least[place], Math.min(extent.greatest[place], value));
    }
}
