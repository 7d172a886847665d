package io.sluice.internal.data;

import io.sluice.data.BytesColumn;
import io.sluice.data.Column;
import io.sluice.data.FixedColumn;
import io.sluice.data.Kind;
import io.sluice.data.Type;
import io.sluice.data.Unit;
import io.sluice.support.bytes.ByteSink;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.Arrays;
import java.util.Base64;
import java.util.UUID;

/** The one text form of each scalar value. */
public final class Spelling {
    private Spelling() {}

    public static String text(Column column, int row) {
        if (column.isNull(row)) {
            return "null";
        }
        if (column instanceof FixedColumn fixed) {
            return fixedText(fixed, row);
        }
        if (column instanceof BytesColumn bytes) {
            boolean isText = column.type().kind() == Kind.STRING;
            return isText ? bytes.getString(row) : base64(bytes.data(), bytes.start(row), bytes.end(row));
        }
        ByteSink json = new ByteSink(64);
        JsonEncoder.of(column).write(row, json);
        return json.toString();
    }

    private static String fixedText(FixedColumn column, int row) {
        Type type = column.type();
        return switch (type.kind()) {
            case UINT64 -> Long.toUnsignedString(column.getLong(row));
            case FLOAT16, FLOAT32, FLOAT64 -> FloatSpelling.of(column.getDouble(row), type.kind());
            case DECIMAL -> Numbers.exact(column, row).toPlainString();
            case FIXED_BINARY -> base64(column.data(), column.start(row), column.start(row + 1));
            case UUID -> JavaValues.uuid(column, row).toString();
            case DATE -> LocalDate.ofEpochDay(column.getLong(row)).toString();
            case TIME -> time(column.getLong(row), type.unit());
            case TIMESTAMP -> timestamp(column.getLong(row), type);
            case DURATION -> duration(column.getLong(row), type.unit());
            default -> Long.toString(column.getLong(row));
        };
    }

    private static String base64(byte[] bytes, int from, int to) {
        return Base64.getEncoder().encodeToString(Arrays.copyOfRange(bytes, from, to));
    }

    private static String time(long count, Unit unit) {
        // Databases store the end of a day as 24:00.
        if (count == Times.SECONDS_PER_DAY * unit.perSecond()) {
            return "24:00:00";
        }
        return appendClock(new StringBuilder(), Times.time(count, unit)).toString();
    }

    private static String timestamp(long count, Type type) {
        LocalDateTime value = Times.dateTime(count, type.unit());
        StringBuilder text = new StringBuilder(32).append(value.toLocalDate()).append('T');
        return appendClock(text, value.toLocalTime())
                .append(type.zone().isPresent() ? "Z" : "")
                .toString();
    }

    private static String duration(long count, Unit unit) {
        long seconds = count / unit.perSecond();
        int nanos = Times.nanosOf(Math.abs(count % unit.perSecond()), unit);
        StringBuilder text = new StringBuilder(count < 0 && seconds == 0 ? "PT-" : "PT").append(seconds);
        return appendFraction(text, nanos).append('S').toString();
    }

    private static StringBuilder appendClock(StringBuilder text, LocalTime time) {
        appendPadded(text, time.getHour(), 2).append(':');
        appendPadded(text, time.getMinute(), 2).append(':');
        return appendFraction(appendPadded(text, time.getSecond(), 2), time.getNano());
    }

    private static StringBuilder appendFraction(StringBuilder text, int nanos) {
        if (nanos == 0) {
            return text;
        }
        int fraction = nanos;
        int digits = 9;
        while (fraction % 1000 == 0) {
            fraction /= 1000;
            digits -= 3;
        }
        return appendPadded(text.append('.'), fraction, digits);
    }

    private static StringBuilder appendPadded(StringBuilder text, int value, int digits) {
        String plain = Integer.toString(value);
        return text.append("0".repeat(digits - plain.length())).append(plain);
    }
}
