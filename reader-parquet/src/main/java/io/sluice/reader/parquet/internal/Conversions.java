package io.sluice.reader.parquet.internal;

import io.sluice.DataException;
import io.sluice.data.Bits;
import io.sluice.data.BooleanColumn;
import io.sluice.data.BytesColumn;
import io.sluice.data.Column;
import io.sluice.data.FixedColumn;
import io.sluice.data.Kind;
import io.sluice.data.NullColumn;
import io.sluice.data.Type;
import io.sluice.data.Unit;
import io.sluice.support.bytes.LittleEndian;
import io.sluice.support.bytes.Words;
import io.sluice.support.parquet.Footer;
import io.sluice.support.parquet.LeafTypes;
import io.sluice.support.parquet.LeafTypes.Physical;
import io.sluice.support.parquet.Node;
import java.time.Duration;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Turns stored values into those of their column's type. Most are the same bytes.
 *
 * @see <a href="https://github.com/apache/parquet-format/blob/master/LogicalTypes.md">Logical Types</a>
 */
final class Conversions {
    private static final long EPOCH_JULIAN_DAY = 2_440_588;
    private static final long MICROS_PER_DAY = 86_400_000_000L;

    private Conversions() {}

    /** Does what needs no more room, so that it is done once for a dictionary's entry. {@link #fromFixed} does the rest. */
    static void inPlace(Node leaf, int width, byte[] data, int from, int count) {
        if (width == Long.BYTES && isInSeconds(leaf.type())) {
            for (int at = from; at < from + count * Long.BYTES; at += Long.BYTES) {
                LittleEndian.putLong(data, at, secondsOf(LittleEndian.getLong(data, at), leaf.type()));
            }
        }
    }

    private static boolean isInSeconds(Type type) {
        return type.kind() == Kind.TIMESTAMP && type.unit() == Unit.SECONDS;
    }

    private static long secondsOf(long millis, Type type) {
        long seconds = millis / 1000;
        if (seconds * 1000 != millis) {
            throw Footer.corrupt(millis + " ms is not a value of " + type);
        }
        return seconds;
    }

    static Column fromFixed(Node leaf, byte[] data, int width, int size, @Nullable Bits validity) {
        Type type = leaf.type();
        Physical physical = Physical.of(leaf.stored());
        if (type.kind() == Kind.NULL) {
            return nulls(size, validity);
        }
        if (physical == Physical.BOOLEAN) {
            return new BooleanColumn(validity, bitsOf(data, size));
        }
        byte[] converted = data;
        if (physical == Physical.INT96) {
            converted = fromInt96(data, size, validity, type.unit());
        } else if (type.kind() == Kind.DURATION && width == LeafTypes.INTERVAL_BYTES) {
            converted = fromIntervals(data, size);
        } else if (type.kind() == Kind.DECIMAL) {
            converted = new byte[Math.multiplyExact(size, type.byteWidth())];
            for (int row = 0; row < size; row++) {
                putDecimal(data, row * width, width, physical == Physical.FIXED_LEN_BYTE_ARRAY, converted, row, type);
            }
        } else if (type.byteWidth() < width) {
            converted = narrow(data, size, type);
        } else if (type.byteWidth() != width) {
            converted = times(data, size, type);
        }
        return new FixedColumn(type, size, validity, converted);
    }

    static Column fromBytes(Node leaf, BytesColumn bytes) {
        Type type = leaf.type();
        if (type.kind() == Kind.NULL) {
            return nulls(bytes.size(), bytes.validity());
        }
        if (type.kind() != Kind.DECIMAL) {
            return bytes;
        }
        byte[] converted = new byte[Math.multiplyExact(bytes.size(), type.byteWidth())];
        for (int row = 0; row < bytes.size(); row++) {
            if (!bytes.isNull(row)) {
                putDecimal(
                        bytes.data(), bytes.start(row), bytes.end(row) - bytes.start(row), true, converted, row, type);
            }
        }
        return new FixedColumn(type, bytes.size(), bytes.validity(), converted);
    }

    private static Column nulls(int size, @Nullable Bits validity) {
        if (size > 0 && (validity == null || validity.count() > 0)) {
            throw Footer.corrupt("a column that is declared always null holds values");
        }
        return new NullColumn(size);
    }

    private static Bits bitsOf(byte[] flags, int size) {
        long[] words = new long[Bits.wordCount(size)];
        for (int at = 0; at < size; at += Long.BYTES) {
            words[at >>> 6] |= Words.gatherLowBits(LittleEndian.getLongPadded(flags, at)) << at;
        }
        return Bits.wrap(words, size);
    }

    /** Takes integers of 8 or 16 bits out of the 32 that they are stored in. */
    private static byte[] narrow(byte[] data, int size, Type type) {
        int bits = Byte.SIZE * type.byteWidth();
        int bias = type.kind().isSigned() ? 1 << (bits - 1) : 0;
        int excess = 0;
        byte[] narrow = new byte[size * type.byteWidth()];
        for (int row = 0; row < size; row++) {
            int value = LittleEndian.getInt(data, row * Integer.BYTES);
            excess |= value + bias;
            if (bits == Byte.SIZE) {
                narrow[row] = (byte) value;
            } else {
                LittleEndian.putShort(narrow, row * Short.BYTES, (short) value);
            }
        }
        if (excess >>> bits != 0) {
            throw Footer.corrupt("a stored number does not fit in " + type);
        }
        return narrow;
    }

    /** Widens times to 64 bits, and turns milliseconds back into seconds. */
    private static byte[] times(byte[] data, int size, Type type) {
        boolean toSeconds = type.unit() == Unit.SECONDS;
        byte[] counts = new byte[Math.multiplyExact(size, Long.BYTES)];
        for (int row = 0; row < size; row++) {
            long value = LittleEndian.getInt(data, row * Integer.BYTES);
            LittleEndian.putLong(counts, row * Long.BYTES, toSeconds ? secondsOf(value, type) : value);
        }
        return counts;
    }

    private static void putDecimal(
            byte[] source, int from, int length, boolean isBigEndian, byte[] target, int row, Type type) {
        int width = type.byteWidth();
        int lowest = isBigEndian ? from + length - 1 : from;
        int step = isBigEndian ? -1 : 1;
        int kept = Math.min(length, width);
        for (int i = 0; i < kept; i++) {
            target[row * width + i] = source[lowest + step * i];
        }
        byte sign = kept == 0 ? 0 : (byte) (target[row * width + kept - 1] >> 7);
        Arrays.fill(target, row * width + kept, (row + 1) * width, sign);
        for (int i = kept; i < length; i++) {
            if (source[lowest + step * i] != sign) {
                throw Footer.corrupt("a stored number does not fit in " + type);
            }
        }
    }

    private static byte[] fromIntervals(byte[] data, int size) {
        byte[] millis = new byte[Math.multiplyExact(size, Long.BYTES)];
        for (int row = 0; row < size; row++) {
            int at = row * LeafTypes.INTERVAL_BYTES;
            if (LittleEndian.getInt(data, at) != 0) {
                throw new DataException("an INTERVAL has months, which are of no fixed length, so it is not a duration;"
                        + " keep its months, days and milliseconds as bytes with -r intervalBytes=true");
            }
            long days = Integer.toUnsignedLong(LittleEndian.getInt(data, at + Integer.BYTES));
            long rest = Integer.toUnsignedLong(LittleEndian.getInt(data, at + 2 * Integer.BYTES));
            LittleEndian.putLong(millis, row * Long.BYTES, days * (MICROS_PER_DAY / 1000) + rest);
        }
        return millis;
    }

    private static byte[] fromInt96(byte[] data, int size, @Nullable Bits validity, Unit unit) {
        byte[] counts = new byte[Math.multiplyExact(size, Long.BYTES)];
        for (int row = 0; row < size; row++) {
            if (validity == null || validity.get(row)) {
                long nanos = LittleEndian.getLong(data, 12 * row);
                long julianDay = LittleEndian.getInt(data, 12 * row + Long.BYTES);
                LittleEndian.putLong(
                        counts,
                        Long.BYTES * row,
                        unit == Unit.MICROS ? micros(julianDay, nanos) : nanos(julianDay, nanos));
            }
        }
        return counts;
    }

    private static long micros(long julianDay, long nanos) {
        if (nanos % 1000 != 0) {
            throw new DataException("an INT96 timestamp has digits below a microsecond; keep them with int96Unit=ns");
        }
        // Spark lets this sum wrap around for the latest years, so a day is sound if it comes back from the same sum.
        long sinceJulianEpoch = julianDay * MICROS_PER_DAY + nanos / 1000;
        if (Math.abs(sinceJulianEpoch / MICROS_PER_DAY - julianDay) > 1) {
            throw Footer.corrupt("an INT96 timestamp is on Julian day " + julianDay);
        }
        return sinceJulianEpoch - EPOCH_JULIAN_DAY * MICROS_PER_DAY;
    }

    private static long nanos(long julianDay, long nanos) {
        try {
            return Duration.ofDays(julianDay - EPOCH_JULIAN_DAY)
                    .plusNanos(nanos)
                    .toNanos();
        } catch (ArithmeticException e) {
            throw new DataException(
                    "an INT96 timestamp is outside the years 1677 to 2262 that nanoseconds reach; use int96Unit=us", e);
        }
    }
}
