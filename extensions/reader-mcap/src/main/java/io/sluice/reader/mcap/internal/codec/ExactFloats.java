package io.sluice.reader.mcap.internal.codec;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.util.JsonParserDelegate;
import java.io.IOException;
import java.math.BigDecimal;

/** Gives a number as a decimal where a double would change its digits, as with a stamp of 1760000000.123456789. */
final class ExactFloats extends JsonParserDelegate {
    /** A double gives back any number of this many digits. */
    private static final int EXACT_DIGITS = 15;

    ExactFloats(JsonParser parser) {
        super(parser);
    }

    @Override
    public NumberTypeFP getNumberTypeFP() throws IOException {
        return isKeptByDouble(getText()) ? NumberTypeFP.DOUBLE64 : NumberTypeFP.BIG_DECIMAL;
    }

    /** Jackson before 2.17 asks this instead. */
    @Override
    public NumberType getNumberType() throws IOException {
        if (!hasToken(JsonToken.VALUE_NUMBER_FLOAT)) {
            return super.getNumberType();
        }
        return isKeptByDouble(getText()) ? NumberType.DOUBLE : NumberType.BIG_DECIMAL;
    }

    private static boolean isKeptByDouble(String text) {
        if (text.length() <= EXACT_DIGITS && text.indexOf('e') < 0 && text.indexOf('E') < 0) {
            return true;
        }
        double value = Double.parseDouble(text);
        if (value == 0 || Double.isInfinite(value)) {
            return text.matches("-?[0.]+([eE].*)?");
        }
        BigDecimal spelled = new BigDecimal(text).stripTrailingZeros();
        BigDecimal error = new BigDecimal(value).subtract(spelled).abs();
        // The shortest spelling of a power of two may be its farther neighbour.
        boolean isPowerOfTwo = Math.abs(value) == Math.scalb(1.0, Math.getExponent(value));
        return error.add(error).compareTo(spelled.ulp()) <= 0 || (isPowerOfTwo && error.compareTo(spelled.ulp()) < 0);
    }
}
