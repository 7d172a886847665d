package io.sluice.support.arrow;

import io.sluice.DataException;
import io.sluice.data.Bits;
import io.sluice.data.Column;
import io.sluice.data.FixedColumn;
import io.sluice.data.Type;
import io.sluice.support.bytes.LittleEndian;
import java.math.BigInteger;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Decodes values of one width. Most are wrapped as they are; times, dates and decimals are checked and resized. */
final class FixedValues {
    private static final long SECONDS_PER_DAY = 86_400;
    private static final long MILLIS_PER_DAY = 1000 * SECONDS_PER_DAY;

    private final Type type;
    private final int width;
    private final BodyBuffer.Span span;
    private final int count;
    private final @Nullable Bits validity;

    private FixedValues(StoredType stored, BodyBuffer.Span span, int count, @Nullable Bits validity) {
        type = stored.scalar();
        width = stored.width();
        this.span = span;
        this.count = count;
        this.validity = validity;
    }

    static Column of(StoredType stored, BodyBuffer.Span span, int count, @Nullable Bits validity) {
        FixedValues values = new FixedValues(stored, span, count, validity);
        BodyBuffer.Span result = switch (stored.scalar().kind()) {
            case TIME -> values.times();
            case DATE -> stored.width() == Integer.BYTES ? span : values.dates();
            case DECIMAL -> stored.zeros() == 0 ? values.decimals() : values.decimalsWith(stored.zeros());
            default -> span;
        };
        return new FixedColumn(stored.scalar(), count, validity, result.bytes, result.start);
    }

    private boolean isValid(int row) {
        return validity == null || validity.get(row);
    }

    private BodyBuffer.Span times() {
        long day = SECONDS_PER_DAY * type.unit().perSecond();
        byte[] times = new byte[count * Long.BYTES];
        for (int row = 0; row < count; row++) {
            long time = isValid(row) ? span.integer(row, width) : 0;
            if (time < 0 || time >= day) {
                throw new DataException("the " + type + " " + time + " is not a time of day; leave the column out");
            }
            LittleEndian.putLong(times, row * Long.BYTES, time);
        }
        return new BodyBuffer.Span(times, 0);
    }

    private BodyBuffer.Span dates() {
        byte[] dates = new byte[count * Integer.BYTES];
        for (int row = 0; row < count; row++) {
            long millis = isValid(row) ? span.integer(row, width) : 0;
            int days = (int) (millis / MILLIS_PER_DAY);
            if (days * MILLIS_PER_DAY != millis) {
                throw new DataException("the date of " + millis + " ms is not a whole day; store it as a timestamp");
            }
            LittleEndian.putInt(dates, row * Integer.BYTES, days);
        }
        return new BodyBuffer.Span(dates, 0);
    }

    /** A writer stores a decimal in as few bytes as its precision needs, so one with more digits would be cut. */
    private BodyBuffer.Span decimals() {
        int target = type.byteWidth();
        int words = Math.max(width, target) / Long.BYTES;
        BigInteger bound = BigInteger.TEN.pow(type.precision());
        long[] above = wordsOf(bound, words);
        long[] below = wordsOf(bound.negate(), words);
        long[] value = new long[words];
        byte[] resized = new byte[width == target ? 0 : count * target];
        for (int row = 0; row < count; row++) {
            if (!isValid(row)) {
                continue;
            }
            load(row, value);
            if (compare(value, above) >= 0 || compare(value, below) <= 0) {
                throw tooManyDigits();
            }
            if (width != target) {
                store(value, resized, row);
            }
        }
        return width == target ? span : new BodyBuffer.Span(resized, 0);
    }

    private BodyBuffer.Span decimalsWith(int zeros) {
        BigInteger bound = BigInteger.TEN.pow(type.precision());
        BigInteger factor = BigInteger.TEN.pow(zeros);
        byte[] scaled = new byte[count * type.byteWidth()];
        byte[] bigEndian = new byte[width];
        for (int row = 0; row < count; row++) {
            for (int i = 0; i < width; i++) {
                bigEndian[i] = isValid(row) ? span.bytes[span.start + (row + 1) * width - 1 - i] : 0;
            }
            BigInteger value = new BigInteger(bigEndian).multiply(factor);
            if (value.abs().compareTo(bound) >= 0) {
                throw tooManyDigits();
            }
            store(wordsOf(value, type.byteWidth() / Long.BYTES), scaled, row);
        }
        return new BodyBuffer.Span(scaled, 0);
    }

    private DataException tooManyDigits() {
        return new DataException("a value has more digits than " + type + " allows; store it with a greater precision");
    }

    private static long[] wordsOf(BigInteger value, int count) {
        long[] words = new long[count];
        Arrays.setAll(words, word -> value.shiftRight(Long.SIZE * word).longValue());
        return words;
    }

    private void load(int row, long[] words) {
        int at = span.start + row * width;
        words[0] = width == Integer.BYTES ? LittleEndian.getInt(span.bytes, at) : LittleEndian.getLong(span.bytes, at);
        for (int word = 1; word < words.length; word++) {
            words[word] = word * Long.BYTES < width
                    ? LittleEndian.getLong(span.bytes, at + word * Long.BYTES)
                    : words[word - 1] >> 63;
        }
    }

    private void store(long[] words, byte[] target, int row) {
        for (int at = 0; at < type.byteWidth(); at += Long.BYTES) {
            LittleEndian.putLong(target, row * type.byteWidth() + at, words[at / Long.BYTES]);
        }
    }

    private static int compare(long[] left, long[] right) {
        int word = left.length - 1;
        int order = Long.compare(left[word], right[word]);
        while (order == 0 && --word >= 0) {
            order = Long.compareUnsigned(left[word], right[word]);
        }
        return order;
    }
}
