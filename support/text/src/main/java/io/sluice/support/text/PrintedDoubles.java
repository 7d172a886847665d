package io.sluice.support.text;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.stream.DoubleStream;

/** Tells a double that was printed at length from a number whose last digits the nearest double would change. */
final class PrintedDoubles {
    /** Up to the last power of ten that a double holds exactly. */
    private static final double[] POWERS_OF_TEN =
            DoubleStream.iterate(1, power -> 10 * power).limit(23).toArray();

    private static final int LAST_POWER = POWERS_OF_TEN.length - 1;
    private static final int LONG_DIGITS = 18;
    private static final int SHORTEST_DIGITS = 17;
    private static final long FRACTION_BITS = (1L << 52) - 1;

    private PrintedDoubles() {}

    /**
     * Whether a positive double, rounded to the written digits, gives them.
     *
     * @param count how many digits lie between the two places, which may also hold a point
     * @param places the power of ten that divides them
     */
    static boolean isPrinted(double value, byte[] data, int from, int to, int count, int places) {
        // At a power of two the gap above is the wider one, so the shortest spelling may be the farther neighbour.
        boolean isPowerOfTwo = (Double.doubleToRawLongBits(value) & FRACTION_BITS) == 0;
        double allowed = isPowerOfTwo && count <= SHORTEST_DIGITS && (value < 0x1p-20 || value > 0x1p70) ? 1 : 0.5;
        if (count > LONG_DIGITS || places < 0 || places > 2 * LAST_POWER) {
            String digits = new String(data, from, to - from, US_ASCII).replace(".", "");
            BigDecimal error =
                    new BigDecimal(value).scaleByPowerOfTen(places).subtract(new BigDecimal(new BigInteger(digits)));
            return error.abs().compareTo(BigDecimal.valueOf(allowed)) <= 0;
        }
        long digits = 0;
        for (int at = from; at < to; at++) {
            digits = data[at] == '.' ? digits : 10 * digits + data[at] - '0';
        }
        // The scaled value as the sum of two doubles: a fused multiply-add gives what each product rounded away.
        double first = POWERS_OF_TEN[Math.min(places, LAST_POWER)];
        double second = POWERS_OF_TEN[Math.max(0, places - LAST_POWER)];
        double part = value * first;
        double high = part * second;
        double low = Math.fma(part, second, -high) + Math.fma(value, first, -part) * second;
        long whole = (long) high;
        return Math.abs((double) (whole - digits) + (high - (double) whole) + low) <= allowed;
    }
}
