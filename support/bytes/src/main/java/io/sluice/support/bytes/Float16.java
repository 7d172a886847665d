package io.sluice.support.bytes;

/** IEEE 754 half precision, which Java 17 lacks. */
public final class Float16 {
    private static final int SIGN = 0x8000;
    private static final int INFINITY = 0x7C00;
    private static final int QUIET_NAN = 0x7E00;
    private static final int FRACTION_BITS = 10;
    private static final int MIN_EXPONENT = -14;

    private Float16() {}

    public static float toFloat(short bits) {
        int exponent = (bits & INFINITY) >>> FRACTION_BITS;
        int fraction = bits & 0x3FF;
        float magnitude;
        if (exponent == 0x1F) {
            magnitude = fraction == 0 ? Float.POSITIVE_INFINITY : Float.NaN;
        } else if (exponent == 0) {
            magnitude = Math.scalb((float) fraction, MIN_EXPONENT - FRACTION_BITS);
        } else {
            magnitude = Math.scalb((float) (fraction | 0x400), exponent - 1 + MIN_EXPONENT - FRACTION_BITS);
        }
        return bits < 0 ? -magnitude : magnitude;
    }

    /** Rounds to the nearest half-precision value, ties to even. */
    public static short fromDouble(double value) {
        if (Double.isNaN(value)) {
            return QUIET_NAN;
        }
        int sign = Double.doubleToRawLongBits(value) < 0 ? SIGN : 0;
        double magnitude = Math.abs(value);
        if (magnitude >= 65520) {
            return (short) (sign | INFINITY);
        }
        int exponent = Math.max(Math.getExponent(magnitude), MIN_EXPONENT);
        int significand = (int) Math.rint(Math.scalb(magnitude, FRACTION_BITS - exponent));
        // The significand's leading bit carries into the exponent field, which also handles rounding up.
        return (short) (sign | (((exponent - MIN_EXPONENT) << FRACTION_BITS) + significand));
    }
}
