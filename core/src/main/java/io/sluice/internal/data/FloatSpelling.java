package io.sluice.internal.data;

import io.sluice.data.Kind;
import io.sluice.support.bytes.Float16;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.List;
import shaded.sluice.schubfach.DoubleToDecimal;
import shaded.sluice.schubfach.FloatToDecimal;

/** Spells floats with the fewest digits that read back in their own width, which Java 17's own printing does not. */
public final class FloatSpelling {
    private static final int SMALLEST_PLAIN_EXPONENT = -5;
    private static final int LARGEST_PLAIN_EXPONENT = 15;

    private FloatSpelling() {}

    public static String of(double value) {
        return tidy(DoubleToDecimal.toString(value));
    }

    /** Spells a value that is exact in the given kind of float. */
    public static String of(double value, Kind kind) {
        if (kind == Kind.FLOAT64 || !Double.isFinite(value) || value == 0) {
            return of(value);
        }
        if (kind == Kind.FLOAT32) {
            return tidy(FloatToDecimal.toString((float) value));
        }
        short bits = Float16.fromDouble(value);
        BigDecimal exact = new BigDecimal(value);
        for (int digits = 1; ; digits++) {
            // At a power of two the gap above is the wider one, so the farther neighbour may read back alone.
            for (RoundingMode mode : List.of(RoundingMode.HALF_EVEN, RoundingMode.UP)) {
                double shorter = exact.round(new MathContext(digits, mode)).doubleValue();
                if (Float16.fromDouble(shorter) == bits) {
                    return of(shorter);
                }
            }
        }
    }

    /** Turns Java's {@code 1.0E10} into {@code 10000000000.0}, and {@code 1.0E-9} into {@code 1e-9}. */
    private static String tidy(String javaSpelling) {
        int e = javaSpelling.indexOf('E');
        if (e < 0) {
            return javaSpelling;
        }
        int exponent = Integer.parseInt(javaSpelling, e + 1, javaSpelling.length(), 10);
        if (exponent < SMALLEST_PLAIN_EXPONENT || exponent > LARGEST_PLAIN_EXPONENT) {
            int digitsEnd = javaSpelling.startsWith(".0", e - 2) ? e - 2 : e;
            return javaSpelling.substring(0, digitsEnd) + "e" + exponent;
        }
        String plain = new BigDecimal(javaSpelling).stripTrailingZeros().toPlainString();
        return plain.indexOf('.') < 0 ? plain + ".0" : plain;
    }
}
