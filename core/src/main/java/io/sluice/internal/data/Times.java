package io.sluice.internal.data;

import io.sluice.DataException;
import io.sluice.data.Type;
import io.sluice.data.Unit;
import io.sluice.spi.Messages;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;

/** Exact moves between stored counts and {@code java.time}. */
public final class Times {
    public static final long SECONDS_PER_DAY = 86_400;

    private Times() {}

    /** The nanoseconds past the whole second at or before a count. */
    public static int nanosOf(long count, Unit unit) {
        return (int) (Math.floorMod(count, unit.perSecond()) * (Unit.NANOS.perSecond() / unit.perSecond()));
    }

    public static Duration duration(long count, Unit unit) {
        return Duration.ofSeconds(Math.floorDiv(count, unit.perSecond()), nanosOf(count, unit));
    }

    /** A timestamp's count, as a date and time at offset zero. */
    public static LocalDateTime dateTime(long count, Unit unit) {
        try {
            return LocalDateTime.ofEpochSecond(
                    Math.floorDiv(count, unit.perSecond()), nanosOf(count, unit), ZoneOffset.UTC);
        } catch (DateTimeException e) {
            throw new DataException("the timestamp " + count + " " + unit.symbol() + " is past year 999999999", e);
        }
    }

    public static LocalTime time(long count, Unit unit) {
        if (count < 0 || count >= SECONDS_PER_DAY * unit.perSecond()) {
            throw new DataException("the time " + count + " " + unit.symbol() + " lies outside a day");
        }
        return dateTime(count, unit).toLocalTime();
    }

    /**
     * The count of a type's unit.
     *
     * @param shown the value to name if it would be truncated or overflow
     */
    public static long count(long seconds, int nanos, Type type, Object shown) {
        long perSecond = type.unit().perSecond();
        long nanosPerTick = Unit.NANOS.perSecond() / perSecond;
        if (nanos % nanosPerTick != 0) {
            throw new DataException(shown + " would be truncated in " + type);
        }
        // Counting down from the next second keeps the earliest values from overflowing on the way.
        int borrow = seconds < 0 && nanos > 0 ? 1 : 0;
        try {
            return Math.addExact(
                    Math.multiplyExact(seconds + borrow, perSecond), nanos / nanosPerTick - borrow * perSecond);
        } catch (ArithmeticException e) {
            throw new DataException(shown + " does not fit in " + type, e);
        }
    }

    /** A time, timestamp or duration in another unit. */
    public static Type withUnit(Type type, Unit unit) {
        return switch (type.kind()) {
            case TIME -> Type.time(unit);
            case DURATION -> Type.duration(unit);
            default -> type.zone().map(zone -> Type.timestamp(unit, zone)).orElse(Type.timestamp(unit));
        };
    }

    /** The zone of a timestamp. A type without one counts at offset zero. */
    public static ZoneId zoneOf(Type type) {
        try {
            return type.zone().map(ZoneId::of).orElse(ZoneOffset.UTC);
        } catch (DateTimeException e) {
            throw new DataException(
                    "the time zone " + Messages.quote(type.zone().orElseThrow())
                            + " is not known; cast the column to timestamp[us, UTC]",
                    e);
        }
    }

    /** Whether a type's clock shows another time than UTC does. */
    public static boolean isOffUtc(Type type) {
        return type.zone()
                .filter(zone -> !zone.matches("(?i)(Etc/)?(UTC|GMT|Z|Zulu)|[+-]00:?00"))
                .isPresent();
    }
}
