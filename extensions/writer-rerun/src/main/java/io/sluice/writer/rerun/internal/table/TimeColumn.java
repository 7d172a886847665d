package io.sluice.writer.rerun.internal.table;

import static java.util.Objects.requireNonNull;

import com.google.common.math.LongMath;
import io.sluice.OptionException;
import io.sluice.data.Column;
import io.sluice.data.Field;
import io.sluice.data.FixedColumn;
import io.sluice.data.Kind;
import io.sluice.data.Schema;
import io.sluice.data.TimeType;
import io.sluice.data.Timeline;
import io.sluice.spi.Messages;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A column of a table as a timeline. */
final class TimeColumn {
    /** Stands for a time that is null, or that no timeline holds. Rerun keeps this number for itself. */
    static final long NONE = Long.MIN_VALUE;

    private static final Pattern NAME =
            Pattern.compile("(?i)time_?stamp|time|stamp|ts?|(time_?stamp|time|stamp|t)_(s|secs?|seconds|ms|us|ns)");
    private static final Pattern UNIT = Pattern.compile("(?i)_(s|secs?|seconds|ms|us|ns)$");
    private static final long SECOND = 1_000_000_000;
    private static final long UNSTATED = 0;
    private static final double YEAR_2000 = 946_684_800e9;
    private static final double YEAR_2100 = 4_102_444_800e9;

    private final Field field;
    private final String name;
    private long factor;
    private @Nullable TimeType type;
    private long shift;
    private long last = NONE;
    private long step = 1;
    private boolean startsEpisode;

    TimeColumn(Field field, String name) {
        this.field = field;
        this.name = name;
        Kind kind = field.type().kind();
        Matcher unit = UNIT.matcher(field.name());
        if (kind.isTemporal()) {
            factor = kind == Kind.DATE
                    ? 86_400 * SECOND
                    : SECOND / field.type().unit().perSecond();
            type = kind == Kind.DATE || kind == Kind.TIMESTAMP ? TimeType.TIMESTAMP : TimeType.DURATION;
        } else if (unit.find()) {
            factor = Map.of("ms", 1_000_000L, "us", 1000L, "ns", 1L)
                    .getOrDefault(unit.group(1).toLowerCase(Locale.ROOT), SECOND);
        } else {
            factor = UNSTATED;
        }
    }

    /** The nanoseconds of a bag, which are dates even from a simulator that starts at zero, and are never shifted. */
    static TimeColumn ofLog(Field field, String name) {
        return counting(field, name, TimeType.TIMESTAMP);
    }

    /** Integers as they are. */
    static TimeColumn counting(Field field, String name, TimeType type) {
        TimeColumn column = new TimeColumn(field, name);
        column.type = type;
        column.factor = 1;
        return column;
    }

    /** The column that the user named, or else the first with the name of a time, or else with the type of one. */
    static Optional<Field> find(Schema schema, @Nullable String named) {
        if (named != null) {
            Field field = schema.field(schema.require(named));
            if (!canBe(field)) {
                throw new OptionException("timeColumn " + Messages.quote(named) + " is " + field.type()
                        + "; name a number or a time, or cast it with dtypes");
            }
            return Optional.of(field);
        }
        return Stream.concat(
                        schema.fields().stream()
                                .filter(field -> canBe(field)
                                        && NAME.matcher(field.name()).matches()),
                        schema.fields().stream()
                                .filter(field -> field.type().kind() == Kind.TIMESTAMP
                                        || field.type().kind() == Kind.DATE))
                .findFirst();
    }

    private static boolean canBe(Field field) {
        return field.type().kind().isNumber() || field.type().kind().isTemporal();
    }

    Field field() {
        return field;
    }

    /** Whether the timeline has the column's values exactly, unless episodes shift them. */
    boolean isExact() {
        return field.type().kind().isInteger() || field.type().kind().isTemporal();
    }

    /** Known once a row had a time. */
    Timeline timeline() {
        return new Timeline(name, requireNonNull(type));
    }

    /** The times of some rows. An episode whose own clock starts over is put after the one before. */
    long[] timesOf(Column column, IntPredicate isFirstOfEpisode) {
        long[] times = new long[column.size()];
        for (int row = 0; row < times.length; row++) {
            startsEpisode |= isFirstOfEpisode.test(row);
            long time = column.isNull(row) ? NONE : scaled(column, row);
            times[row] = time == NONE ? NONE : shifted(time);
        }
        return times;
    }

    private long shifted(long time) {
        boolean goesOn = !startsEpisode && last != NONE;
        if (startsEpisode && last != NONE && type != TimeType.TIMESTAMP && LongMath.saturatedAdd(time, shift) <= last) {
            shift = LongMath.saturatedSubtract(LongMath.saturatedAdd(last, step), time);
        }
        long shifted = LongMath.saturatedAdd(time, shift);
        step = goesOn && shifted > last ? LongMath.saturatedSubtract(shifted, last) : step;
        startsEpisode = false;
        last = shifted;
        return shifted;
    }

    /** Decides by the first value. Without a stated unit, at most one makes it a date of this century. */
    private void settle(double first) {
        if (factor == UNSTATED) {
            factor = LongStream.of(SECOND, 1_000_000, 1000, 1)
                    .filter(unit -> first * (double) unit >= YEAR_2000 && first * (double) unit < YEAR_2100)
                    .findFirst()
                    .orElse(isExact() ? UNSTATED : SECOND);
        }
        double nanos = Math.abs(first * (double) factor);
        if (factor == UNSTATED || nanos >= 0x1p63) {
            type = TimeType.SEQUENCE;
            factor = 1;
        } else {
            type = nanos >= YEAR_2000 ? TimeType.TIMESTAMP : TimeType.DURATION;
        }
    }

    private long scaled(Column column, int row) {
        double value = Numbers.at(column, row);
        if (type == null && Double.isFinite(value)) {
            settle(value);
        }
        if (!(Math.abs(value * (double) factor) < 0x1p63)) {
            return NONE;
        }
        if (isExact()) {
            return LongMath.saturatedMultiply(((FixedColumn) column).getLong(row), factor);
        }
        // In two parts, since a double has too few digits for the nanoseconds of a date.
        long whole = (long) value;
        return LongMath.saturatedAdd(
                LongMath.saturatedMultiply(whole, factor), Math.round((value - (double) whole) * (double) factor));
    }
}
