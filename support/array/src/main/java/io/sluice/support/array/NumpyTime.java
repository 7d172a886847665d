package io.sluice.support.array;

import io.sluice.DataException;
import io.sluice.data.Bits;
import io.sluice.data.FixedColumn;
import io.sluice.data.Type;
import io.sluice.data.Unit;
import io.sluice.support.bytes.LittleEndian;
import java.time.LocalDate;
import java.util.Map;
import java.util.Optional;

/**
 * NumPy's datetime64 or timedelta64 in one unit. "Not a time" becomes null.
 *
 * @param factor how many of the type's units, or how many months, one stored tick is
 */
public record NumpyTime(Type type, long factor, boolean countsMonths) {
    private static final long NOT_A_TIME = Long.MIN_VALUE;
    private static final Map<String, Unit> UNITS =
            Map.of("s", Unit.SECONDS, "ms", Unit.MILLIS, "us", Unit.MICROS, "μs", Unit.MICROS, "ns", Unit.NANOS);
    private static final Map<String, Long> SECONDS_IN = Map.of("m", 60L, "h", 3600L, "D", 86_400L, "W", 604_800L);
    private static final Map<String, Long> MONTHS_IN = Map.of("M", 1L, "Y", 12L);

    /** Empty if no type holds such ticks: those finer than a nanosecond, and durations in months. */
    public static Optional<NumpyTime> of(boolean isInstant, String symbol, int scale) {
        if (scale <= 0) {
            return Optional.empty();
        }
        if (isInstant && (symbol.equals("D") || MONTHS_IN.containsKey(symbol))) {
            return Optional.of(
                    new NumpyTime(Type.DATE, scale * MONTHS_IN.getOrDefault(symbol, 1L), !symbol.equals("D")));
        }
        if (!UNITS.containsKey(symbol) && !SECONDS_IN.containsKey(symbol)) {
            return Optional.empty();
        }
        Unit unit = UNITS.getOrDefault(symbol, Unit.SECONDS);
        Type type = isInstant ? Type.timestamp(unit) : Type.duration(unit);
        return Optional.of(new NumpyTime(type, scale * SECONDS_IN.getOrDefault(symbol, 1L), false));
    }

    public FixedColumn decode(FixedColumn ticks) {
        int count = ticks.size();
        Bits valid = Bits.of(count, i -> ticks.getLong(i) != NOT_A_TIME);
        int width = type.byteWidth();
        long most = (width == Long.BYTES ? Long.MAX_VALUE : Integer.MAX_VALUE) / factor / (countsMonths ? 31 : 1);
        byte[] values = new byte[count * width];
        for (int i = 0; i < count; i++) {
            long tick = valid.get(i) ? ticks.getLong(i) : 0;
            if (tick > most || tick < -most) {
                throw new DataException("the time " + tick + " does not fit in " + type);
            }
            long value =
                    countsMonths ? LocalDate.EPOCH.plusMonths(tick * factor).toEpochDay() : tick * factor;
            LittleEndian.put(values, i * width, width, value);
        }
        return new FixedColumn(type, count, valid.count() == count ? null : valid, values);
    }
}
