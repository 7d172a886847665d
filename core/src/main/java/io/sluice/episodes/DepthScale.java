package io.sluice.episodes;

import io.sluice.DataException;
import io.sluice.data.Field;
import io.sluice.data.Type;
import java.io.Serializable;

/**
 * How the 12-bit codes of a depth video stand for metres, as LeRobot encodes them.
 *
 * @param min the depth of code 0
 * @param max the depth of the last code
 * @param shift what is added to a depth before its logarithm is taken
 * @param logarithmic whether the codes are evenly spaced in that logarithm, rather than in depth
 */
public record DepthScale(double min, double max, double shift, boolean logarithmic) implements Serializable {
    public static final int BITS = 12;
    public static final Type TYPE = Type.struct(
            Field.of("min", Type.FLOAT64),
            Field.of("max", Type.FLOAT64),
            Field.of("shift", Type.FLOAT64),
            Field.of("logarithmic", Type.BOOLEAN));

    public DepthScale {
        if (!(min < max && Double.isFinite(max - min)) || (logarithmic && !(min + shift > 0))) {
            throw new DataException("depths from " + min + " to " + max + " with a shift of " + shift
                    + " are no scale; it needs min < max, and min + shift > 0 if it is logarithmic");
        }
    }

    /** The depth that a code stands for. */
    public double metres(int code) {
        double part = code / (double) ((1 << BITS) - 1);
        return logarithmic
                ? (min + shift) * Math.pow((max + shift) / (min + shift), part) - shift
                : min + (max - min) * part;
    }
}
