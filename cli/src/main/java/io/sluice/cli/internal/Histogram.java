package io.sluice.cli.internal;

import static java.util.stream.Collectors.joining;

import java.util.Arrays;
import java.util.Comparator;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.Collectors;

/** A row of bars, from a random sample: over the range of numbers and times, or else of the most frequent values. */
final class Histogram {
    private static final int SAMPLE = 8192;
    private static final int BARS = 16;
    private static final String HEIGHTS = "·▁▂▃▄▅▆▇█";

    private final SplittableRandom random = new SplittableRandom(1);
    private double[] positions = new double[0];
    private long[] hashes = new long[0];
    private long count;
    private double min = Double.POSITIVE_INFINITY;
    private double max = Double.NEGATIVE_INFINITY;

    /** Adds a value. One that has no place on an axis is known by its hash. */
    void add(double position, long hash) {
        long slot = count < SAMPLE ? count : random.nextLong(count + 1);
        count++;
        if (Double.isFinite(position)) {
            min = Math.min(min, position);
            max = Math.max(max, position);
        }
        if (slot >= SAMPLE) {
            return;
        }
        if (slot == positions.length) {
            positions = Arrays.copyOf(positions, Math.max(16, 2 * positions.length));
            hashes = Arrays.copyOf(hashes, positions.length);
        }
        positions[(int) slot] = position;
        hashes[(int) slot] = hash;
    }

    String draw(long distinct) {
        int size = (int) Math.min(count, SAMPLE);
        long[] bars = min <= max ? overRange(size, distinct) : ofMostFrequent(size);
        long tallest = Math.max(1, Arrays.stream(bars).max().orElse(1));
        return Arrays.stream(bars)
                .mapToObj(bar -> String.valueOf(HEIGHTS.charAt((int) Math.ceil(8.0 * bar / tallest))))
                .collect(joining());
    }

    private long[] overRange(int size, long distinct) {
        // A few whole numbers get a bar each.
        boolean areFew = max - min < BARS
                && Arrays.stream(positions, 0, size).allMatch(position -> position == Math.rint(position));
        long[] bars = new long[distinct == 1 ? 1 : areFew ? (int) (max - min) + 1 : BARS];
        Arrays.stream(positions, 0, size).filter(Double::isFinite).forEach(position -> {
            double share = max == min ? 0 : (position / 2 - min / 2) / (max / 2 - min / 2);
            bars[Math.min(bars.length - 1, (int) (share * bars.length))]++;
        });
        return bars;
    }

    private long[] ofMostFrequent(int size) {
        Map<Long, Long> counts = Arrays.stream(hashes, 0, size)
                .boxed()
                .collect(Collectors.groupingBy(hash -> hash, Collectors.counting()));
        return counts.values().stream()
                .sorted(Comparator.reverseOrder())
                .limit(BARS)
                .mapToLong(Long::longValue)
                .toArray();
    }
}
