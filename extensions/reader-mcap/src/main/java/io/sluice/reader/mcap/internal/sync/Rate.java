package io.sluice.reader.mcap.internal.sync;

import java.util.Arrays;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * How often something was logged.
 *
 * @param period the mean of the gaps near the median, so without dropped frames and pauses, in nanoseconds
 * @param doubt how far jitter alone could have moved the period
 * @param meanGap the mean of all gaps, which is the truer where messages come in bursts
 */
public record Rate(double period, double doubt, double meanGap) {
    private static final double NANOS_PER_SECOND = 1e9;

    /** A clock runs at its nominal rate if it is this near to it, as 29.97 is to 30. */
    private static final double NOMINAL = 0.015;

    /** Nothing without two distinct times. */
    public static Optional<Rate> of(long[] times) {
        long[] gaps = IntStream.range(1, times.length)
                .mapToLong(i -> times[i] - times[i - 1])
                .filter(gap -> gap > 0)
                .toArray();
        if (gaps.length == 0) {
            return Optional.empty();
        }
        long median = Arrays.stream(gaps).sorted().toArray()[(gaps.length - 1) / 2];
        long[] usual = Arrays.stream(gaps)
                .filter(gap -> Math.abs(gap - median) < median / 2.0)
                .toArray();
        double period = Arrays.stream(usual).average().orElseThrow();
        double variance = Arrays.stream(usual)
                .mapToDouble(gap -> (gap - period) * (gap - period))
                .average()
                .orElseThrow();
        // Jitter cancels within a run of usual gaps, but for its ends. Times are also rounded to nanoseconds.
        double doubt = 3 * Math.sqrt(variance * (gaps.length - usual.length + 1)) / usual.length + 1;
        return Optional.of(new Rate(period, doubt, Arrays.stream(gaps).average().orElseThrow()));
    }

    /** A whole number only if the times cannot tell the rate from it. */
    public double perSecond() {
        double rate = NANOS_PER_SECOND / period;
        double whole = Math.rint(rate);
        return Math.abs(NANOS_PER_SECOND / whole - period) <= Math.min(doubt, NOMINAL * period) ? whole : rate;
    }

    /** Whether a stated rate is true of these times. */
    public boolean agreesWith(double fps) {
        double stated = NANOS_PER_SECOND / fps;
        return Math.abs(stated - period) <= Math.max(NOMINAL * period, Math.min(doubt, period / 10))
                || Math.abs(stated - meanGap) <= NOMINAL * meanGap;
    }
}
