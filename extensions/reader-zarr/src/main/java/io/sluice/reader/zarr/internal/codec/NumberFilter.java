package io.sluice.reader.zarr.internal.codec;

import io.sluice.spi.Limits;

/**
 * A filter that stores one number for each. The arithmetic is NumPy's, in the width that it would use.
 *
 * <p>See <a href="https://numcodecs.readthedocs.io/en/stable/filter/index.html">numcodecs, Filter codecs</a>.
 */
interface NumberFilter extends ByteCodec {
    NumberType stored();

    NumberType decoded();

    void convert(byte[] source, byte[] target, int count);

    @Override
    default long encodedSize(long size) {
        return size / decoded().size() * stored().size();
    }

    @Override
    default byte[] undo(byte[] source, int size, Limits limits) {
        int count = Faults.countOf(source, stored().size());
        byte[] target = new byte[limits.checkCell((long) count * decoded().size(), "a chunk")];
        convert(source, target, count);
        return target;
    }

    /** {@code astype}, and what is left to undo of {@code quantize}. */
    record Cast(NumberType stored, NumberType decoded) implements NumberFilter {
        @Override
        public void convert(byte[] source, byte[] target, int count) {
            boolean isIntegral = !stored.isFloat() && !decoded.isFloat();
            // By way of a double, a long would be rounded twice.
            boolean isLongToFloat = !stored.isFloat() && decoded.isFloat() && decoded.size() == Float.BYTES;
            for (int i = 0; i < count; i++) {
                long bits = stored.getLong(source, i);
                if (isIntegral) {
                    decoded.putLong(target, i, bits);
                } else if (isLongToFloat) {
                    boolean isPastLong = stored.kind() == 'u' && bits < 0;
                    decoded.putDouble(target, i, isPastLong ? 2 * (float) (bits >>> 1 | (bits & 1)) : (float) bits);
                } else {
                    decoded.putDouble(target, i, stored.getDouble(source, i));
                }
            }
        }
    }

    /** Each number is stored as its difference from the one before. */
    record Delta(NumberType stored, NumberType decoded) implements NumberFilter {
        @Override
        public void convert(byte[] source, byte[] target, int count) {
            if (!stored.isFloat() && !decoded.isFloat()) {
                long sum = 0;
                for (int i = 0; i < count; i++) {
                    sum += stored.getLong(source, i);
                    decoded.putLong(target, i, sum);
                }
                return;
            }
            int width = Math.max(stored.floatSize(), decoded.floatSize());
            // Adding to a positive zero would lose the sign of a negative one.
            double sum = -0.0;
            for (int i = 0; i < count; i++) {
                sum = NumberType.round(sum + stored.getDouble(source, i), width);
                decoded.putDouble(target, i, sum);
            }
        }
    }

    record FixedScaleOffset(NumberType stored, NumberType decoded, double scale, double offset)
            implements NumberFilter {
        @Override
        public void convert(byte[] source, byte[] target, int count) {
            int width = stored.isFloat() ? stored.size() : Double.BYTES;
            double divisor = NumberType.round(scale, width);
            double addend = NumberType.round(offset, width);
            for (int i = 0; i < count; i++) {
                double scaled = NumberType.round(stored.getDouble(source, i) / divisor, width);
                decoded.putDouble(target, i, NumberType.round(scaled + addend, width));
            }
        }
    }
}
