package io.sluice.writer.lerobot.internal;

import java.io.Serializable;
import java.util.Arrays;

/** The least and the greatest finite number at each place of some vectors. */
final class Extent implements Serializable {
    private static final long serialVersionUID = 1;

    final double[] least;
    final double[] greatest;
    private long nonFinite;

    Extent(int width) {
        least = new double[width];
        greatest = new double[width];
        Arrays.fill(least, Double.POSITIVE_INFINITY);
        Arrays.fill(greatest, Double.NEGATIVE_INFINITY);
    }

    static Extent upTo(double greatest) {
        Extent extent = new Extent(1);
        extent.add(new double[] {0, greatest});
        return extent;
    }

    /** Takes vectors that lie end to end. */
    void add(double[] numbers) {
        for (int at = 0, place = 0; at < numbers.length; at++, place = place + 1 == least.length ? 0 : place + 1) {
            if (Double.isFinite(numbers[at])) {
                least[place] = Math.min(least[place], numbers[at]);
                greatest[place] = Math.max(greatest[place], numbers[at]);
            } else {
                nonFinite++;
            }
        }
    }

    void add(Extent other) {
        Arrays.setAll(least, place -> Math.min(least[place], other.least[place]));
        Arrays.setAll(greatest, place -> Math.max(greatest[place], other.greatest[place]));
        nonFinite += other.nonFinite;
    }

    long nonFinite() {
        return nonFinite;
    }
}
