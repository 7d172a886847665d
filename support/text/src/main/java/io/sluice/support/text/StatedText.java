package io.sluice.support.text;

import io.sluice.ReadOptions;
import io.sluice.Settings;
import io.sluice.data.CastException;
import io.sluice.data.Column;
import io.sluice.data.ColumnBuilder;
import io.sluice.data.Field;
import io.sluice.data.FixedColumn;
import io.sluice.data.FlatBytesColumn;
import io.sluice.data.Kind;
import io.sluice.data.Type;
import io.sluice.spi.Messages;
import java.math.BigDecimal;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** Reads text as the type that a user stated, in the file's own way of spelling numbers and dates. */
public final class StatedText {
    private static final Pattern WHOLE_WITH_POINT = Pattern.compile("[-+]?[0-9]+\\.0*");

    private StatedText() {}

    /** The types in {@code dtypes} by column or path, without the entries that only tag an asset. */
    public static Map<String, Type> typesIn(Settings settings) {
        Map<String, Type> stated = new HashMap<>();
        for (Field field : settings.find(ReadOptions.DTYPES).orElse(List.of())) {
            if (field.type().kind() != Kind.NULL) {
                stated.put(field.name(), field.type());
            }
        }
        return stated;
    }

    /**
     * Parses each value. A blank one is null, but in a column of text or bytes.
     *
     * @throws CastException for a value that the type cannot hold
     */
    public static Column parse(FlatBytesColumn texts, Type type, Conventions conventions) {
        Kind kind = type.kind();
        if (kind == Kind.STRING || kind == Kind.BINARY || kind == Kind.FIXED_BINARY) {
            return texts.cast(type);
        }
        if (kind == Kind.NULL && texts.nullCount() == texts.size()) {
            return Column.nulls(type, texts.size());
        }
        if (kind.isNested()) {
            // Commas part the items, so the numbers among them are plain.
            return NestedText.parse(texts, type, conventions.withDecimalSeparator('\0'));
        }
        TimeScanner time = new TimeScanner();
        LocalDates dates = new LocalDates(conventions.dateFormat(), time);
        ColumnBuilder plain = ColumnBuilder.of(Type.STRING);
        for (int row = 0; row < texts.size(); row++) {
            String text = texts.isNull(row) ? "" : texts.getString(row).strip();
            if (text.isEmpty()) {
                plain.addNull();
            } else if (conventions.isJson()) {
                plain.add(text);
            } else {
                plain.add(
                        kind.isNumber()
                                ? plainNumber(text, conventions)
                                : kind == Kind.DATE || kind == Kind.TIMESTAMP
                                        ? isoTime(row, text, kind, conventions, dates, time)
                                        : text);
            }
        }
        Column spelled = plain.build();
        Column values = spelled.cast(type);
        if (kind.isFloat()) {
            checkIntegers(spelled, (FixedColumn) values);
        }
        return values;
    }

    /** A cast rounds no integer. Nor may one be rounded that has a point, as pandas writes those beside a null. */
    private static void checkIntegers(Column spelled, FixedColumn floats) {
        Kind kind = floats.type().kind();
        double firstGap = kind == Kind.FLOAT16 ? 0x1p11 : kind == Kind.FLOAT32 ? 0x1p24 : 0x1p53;
        for (int row = 0; row < floats.size(); row++) {
            if (floats.isNull(row) || Math.abs(floats.getDouble(row)) < firstGap) {
                continue;
            }
            String text = spelled.text(row);
            if (WHOLE_WITH_POINT.matcher(text).matches()) {
                BigDecimal written = new BigDecimal(text);
                // A large float is printed as its few digits, then zeros and a point.
                boolean isPrintedFloat = written.compareTo(new BigDecimal(floats.text(row))) == 0;
                if (!isPrintedFloat && written.compareTo(new BigDecimal(floats.getDouble(row))) != 0) {
                    throw new CastException(row, "the integer " + text + " would be rounded in " + floats.type());
                }
            }
        }
    }

    /** Grouped digits count only if it is known which separator is which. */
    private static String plainNumber(String text, Conventions conventions) {
        if (conventions.decimalSeparator() == 0) {
            return text;
        }
        LocalNumbers.Plain plain = LocalNumbers.respell(text, conventions.hasDecimalComma());
        return plain == null ? text : plain.text();
    }

    private static String isoTime(
            int row, String text, Kind kind, Conventions conventions, LocalDates dates, TimeScanner time) {
        long bits = dates.scanStated(text);
        if (bits == 0) {
            bits = dates.scan(text, conventions.isDayFirst());
            long settled = Spellings.settle(new Evidence(bits, 0, 0), conventions, false)
                    .seen();
            if (Seen.any(settled, Seen.UNORDERED_DATE | Seen.SHORT_YEAR)) {
                throw new CastException(
                        row,
                        "its file does not prove which number of " + Messages.quote(text)
                                + " is the day, month and year; set a dateFormat that fits, such as dd/MM/yyyy");
            }
        }
        if (bits == 0) {
            return text;
        }
        LocalDateTime value = LocalDateTime.ofEpochSecond(time.seconds, time.nanos, ZoneOffset.UTC);
        if (kind == Kind.DATE && Seen.any(bits, Seen.DATE)) {
            return value.toLocalDate().toString();
        }
        return value + (Seen.any(bits, Seen.ZONED) ? "Z" : "");
    }
}
