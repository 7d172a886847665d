package io.sluice.reader.mcap.internal;

import java.math.BigDecimal;
import java.math.RoundingMode;

/** The times of a fixed rate. Each is rounded to a nanosecond on its own, so they never drift. */
final class Ticks {
    private final long start;
    private final BigDecimal rate;

    Ticks(long start, double rate) {
        this.start = start;
        this.rate = BigDecimal.valueOf(rate);
    }

    long at(long tick) {
        return start
                + BigDecimal.valueOf(tick, -9)
                        .divide(rate, 0, RoundingMode.HALF_EVEN)
                        .longValueExact();
    }

    /** How many are at or before a time, which is not before the start. */
    long countThrough(long end) {
        long count = BigDecimal.valueOf(end - start, 9).multiply(rate).longValue() + 1;
        return at(count) <= end ? count + 1 : count;
    }
}
