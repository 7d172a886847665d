package io.sluice.support.text;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.sluice.data.Bits;
import io.sluice.data.BooleanColumn;
import io.sluice.data.Column;
import io.sluice.data.ColumnBuilder;
import io.sluice.data.FixedColumn;
import io.sluice.data.Kind;
import io.sluice.data.Type;
import io.sluice.data.Unit;
import io.sluice.support.bytes.LittleEndian;
import io.sluice.support.bytes.Words;
import java.math.BigDecimal;

/**
 * Turns one column's cells into values, and notes what they say about its type. A cell that does not fit the type gets
 * any value: the evidence then tells core to drop the block.
 */
public final class ScalarDecoder {
    private static final double[] POWERS_OF_TEN = {
        1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15
    };

    private final byte[] data;
    private final Cells cells;
    private final int size;
    private final Conventions conventions;
    private final Type type;
    private final CellScanner scanner;

    /** The last short number's digits, without its point; and how many of them follow the point, or -1. */
    private long digits;

    private int places;

    /** A bit for each count of digits before and after the point that {@link #scanWord} has noted. */
    private long notedForms;

    public ScalarDecoder(byte[] data, Cells cells, int size, Conventions conventions, Type type) {
        this.data = data;
        this.cells = cells;
        this.size = size;
        this.conventions = conventions;
        this.type = type;
        scanner = new CellScanner(conventions);
    }

    /** What cells say, without their values. */
    public static Evidence survey(byte[] data, Cells cells, int size, Conventions conventions) {
        ScalarDecoder decoder = new ScalarDecoder(data, cells, size, conventions, Type.STRING);
        for (int slot = 0; slot < size && !Seen.any(decoder.scanner.seen, Seen.TEXT); slot++) {
            if (cells.sorts[slot] != Cells.ABSENT && !decoder.scanShortNumber(slot)) {
                decoder.scanner.scan(data, cells, slot);
            }
        }
        return decoder.evidence();
    }

    /** What those cells say that are not plain text, for a column whose type is stated. */
    public static Evidence surveyValues(byte[] data, Cells cells, int size, Conventions conventions) {
        ScalarDecoder decoder = new ScalarDecoder(data, cells, size, conventions, Type.STRING);
        for (int slot = 0; slot < size; slot++) {
            if (cells.sorts[slot] != Cells.ABSENT && !decoder.scanShortNumber(slot)) {
                decoder.scanner.scan(data, cells, slot);
            }
        }
        decoder.scanner.seen &= ~Seen.TEXT;
        return decoder.evidence();
    }

    public Evidence evidence() {
        return scanner.evidence();
    }

    /** The column, in the type, which is neither string nor null. */
    public Column decode() {
        return switch (type.kind()) {
            case BOOLEAN -> booleans();
            case INT64, FLOAT64 -> numbers();
            case DECIMAL -> decimals();
            default -> times();
        };
    }

    /** Judges a cell in full. One that is blank becomes absent. */
    @CanIgnoreReturnValue
    private long scan(int slot) {
        long bits = scanner.scan(data, cells, slot);
        if (Seen.any(bits, Seen.BLANK | Seen.EMPTY_QUOTES)) {
            cells.sorts[slot] = Cells.ABSENT;
        }
        return bits;
    }

    /** The quick way through the numbers that most cells hold: few digits, and at most a minus and a point. */
    private boolean scanShortNumber(int slot) {
        boolean isShort = scanWord(slot) || scanDigits(slot);
        if (isShort && (digits | (minusAt(cells.starts[slot]) ^ 1) | (places + 1)) == 0) {
            scanner.seen |= Seen.NEGATIVE_ZERO;
        }
        return isShort;
    }

    /** Reads a bare number that fits in a word, with no branch on its length, if one of its form has been noted. */
    private boolean scanWord(int slot) {
        int from = cells.starts[slot];
        int first = from + minusAt(from);
        int length = cells.ends[slot] - first;
        long text = LittleEndian.getLong(data, first) ^ Words.repeat('0');
        long word = text << (-Byte.SIZE * length);
        long point = Long.lowestOneBit(Words.allEqual(word, Words.repeat('.' ^ '0')));
        long hasPoint = (point | -point) >> 63;
        long upToPoint = ((point << 1) - 1) & hasPoint;
        word = (word & ~upToPoint) | (word << Byte.SIZE & upToPoint);
        int fromPoint = (Long.numberOfLeadingZeros(point) / Byte.SIZE + 1) & (int) hasPoint;
        int whole = length - fromPoint;
        int startsWithZero = (((int) text & 0xFF) - 1) >>> 31;
        long notDigits = ((word + Words.repeat(0x7F - 9)) | word) & Words.HIGH_BITS;
        int outside = (Long.BYTES - length) | (whole - 1) | (Long.BYTES - 1 - whole) | (-startsWithZero & (1 - whole));
        if (notDigits != 0 || outside < 0 || cells.sorts[slot] != Cells.BARE) {
            return false;
        }
        long form = 1L << (Byte.SIZE * (whole - startsWithZero) + fromPoint);
        if ((notedForms & form) == 0) {
            notedForms |= conventions.hasDecimalComma() ? 0 : form;
            return false;
        }
        word = (10 * word + (word >>> 8)) & 0x00FF00FF00FF00FFL;
        word = (100 * word + (word >>> 16)) & 0x0000FFFF0000FFFFL;
        digits = (10_000 * word + (word >>> 32)) & 0xFFFFFFFFL;
        places = fromPoint - 1;
        return true;
    }

    private int minusAt(int at) {
        return (((data[at] ^ '-') & 0xFF) - 1) >>> 31;
    }

    private boolean scanDigits(int slot) {
        int from = cells.starts[slot];
        int to = cells.ends[slot];
        byte sort = cells.sorts[slot];
        int first = data[from] == '-' ? from + 1 : from;
        if (to - first > NumberScanner.EXACT_DIGITS
                || to <= first
                || (sort != Cells.BARE && (sort != Cells.QUOTED || conventions.isJson()))) {
            return false;
        }
        long value = 0;
        int point = to;
        for (int at = first; at < to; at++) {
            int digit = data[at] - '0';
            if (digit >= 0 && digit <= 9) {
                value = 10 * value + digit;
            } else if (digit == '.' - '0' && point == to) {
                point = at;
            } else {
                return false;
            }
        }
        boolean hasLeadingZero = data[first] == '0' && point - first > 1;
        if (hasLeadingZero || point == first || (point < to && conventions.hasDecimalComma())) {
            return false;
        }
        digits = value;
        places = to - point - 1;
        noteShortNumber(from, first, point, to, sort);
        return true;
    }

    private void noteShortNumber(int from, int first, int point, int to, byte sort) {
        long bits = Seen.PLAIN_INTEGER;
        if (point < to) {
            boolean mayBeGrouped =
                    places == 3 && !conventions.isJson() && CellScanner.mayBeGrouped(data, from, point, to);
            bits = mayBeGrouped
                    ? Seen.FRACTION | Seen.POINT_OR_GROUP | (Seen.INTEGER | Seen.GROUPED) << Seen.COMMA_SHIFT
                    : Seen.PLAIN_FRACTION;
        }
        scanner.seen |= bits | (sort == Cells.BARE ? Seen.UNQUOTED : 0);
        NumberScanner number = scanner.number;
        number.wholeDigits = Math.max(number.wholeDigits, point < to && data[first] == '0' ? 0 : point - first);
        number.scale = Math.max(number.scale, places);
    }

    private Column numbers() {
        boolean isInteger = type.kind() == Kind.INT64;
        byte[] values = new byte[Long.BYTES * size];
        KnownNumbers known = new KnownNumbers(data, cells, size);
        for (int slot = known.fill(values, 0); slot < size; slot = known.fill(values, slot + 1)) {
            if (cells.sorts[slot] == Cells.ABSENT) {
                continue;
            }
            long value;
            if (scanShortNumber(slot)) {
                int sign = 1 - 2 * minusAt(cells.starts[slot]);
                // Both numbers are exact, so the one rounding of the division gives the nearest double.
                value = isInteger
                        ? digits * sign
                        : Double.doubleToRawLongBits(digits / POWERS_OF_TEN[Math.max(0, places)] * sign);
                known.remember(slot, value);
            } else {
                scan(slot);
                value = isInteger ? scanner.number.longValue : Double.doubleToRawLongBits(scanner.number.doubleValue);
            }
            LittleEndian.putLong(values, Long.BYTES * slot, value);
        }
        return new FixedColumn(type, size, cells.validity(size), values);
    }

    private Column decimals() {
        ColumnBuilder out = ColumnBuilder.of(type);
        int scale = type.scale();
        for (int slot = 0; slot < size; slot++) {
            boolean isNumber = cells.sorts[slot] != Cells.ABSENT && Seen.any(scan(slot), Seen.NUMBER);
            BigDecimal value = isNumber ? new BigDecimal(requireNonNullElse(scanner.respelled, textOf(slot))) : null;
            boolean fits = value != null
                    && value.scale() <= scale
                    && (value.signum() == 0 || value.precision() - value.scale() <= type.precision() - scale);
            out.add(fits ? value : null);
        }
        return out.build();
    }

    private String textOf(int slot) {
        return new String(data, cells.starts[slot], cells.ends[slot] - cells.starts[slot], UTF_8).strip();
    }

    private Column booleans() {
        long[] words = new long[Bits.wordCount(size)];
        for (int slot = 0; slot < size; slot++) {
            if (cells.sorts[slot] == Cells.ABSENT) {
                continue;
            }
            if (cells.sorts[slot] == Cells.BARE
                    && scanner.scanBoolean(data, cells.starts[slot], cells.ends[slot]) != 0) {
                scanner.seen |= Seen.BOOLEAN | Seen.UNQUOTED;
            } else {
                scan(slot);
            }
            words[slot >>> 6] |= scanner.booleanValue ? 1L << slot : 0;
        }
        return new BooleanColumn(cells.validity(size), Bits.wrap(words, size));
    }

    private Column times() {
        TimeScanner time = scanner.time;
        byte[] values = new byte[type.byteWidth() * size];
        boolean isDate = type.kind() == Kind.DATE;
        boolean isNanos = !isDate && type.unit() == Unit.NANOS;
        for (int slot = 0; slot < size; slot++) {
            if (cells.sorts[slot] == Cells.ABSENT) {
                continue;
            }
            long bits = time.scan(data, cells.starts[slot], cells.ends[slot]);
            if (bits != 0) {
                scanner.seen |= bits | (cells.sorts[slot] == Cells.BARE ? Seen.UNQUOTED : 0);
            } else {
                scan(slot);
            }
            if (isDate) {
                LittleEndian.putInt(
                        values, Integer.BYTES * slot, (int) Math.floorDiv(time.seconds, TimeScanner.SECONDS_PER_DAY));
            } else {
                long count = isNanos
                        ? time.seconds * 1_000_000_000 + time.nanos
                        : time.seconds * 1_000_000 + time.nanos / 1000;
                LittleEndian.putLong(values, Long.BYTES * slot, count);
            }
        }
        return new FixedColumn(type, size, cells.validity(size), values);
    }
}
