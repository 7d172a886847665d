package io.sluice.reader.parquet.internal;

import com.google.common.collect.Maps;
import io.sluice.DataException;
import io.sluice.data.Column;
import io.sluice.data.FixedColumn;
import io.sluice.data.Kind;
import io.sluice.data.Type;
import io.sluice.data.Unit;
import io.sluice.spi.Messages;
import io.sluice.support.bytes.LittleEndian;
import io.sluice.support.parquet.Footer;
import io.sluice.support.parquet.JsonKeys;
import io.sluice.support.parquet.LeafTypes;
import io.sluice.support.parquet.Node;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.Calendar;
import java.util.GregorianCalendar;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TimeZone;
import org.jspecify.annotations.Nullable;

/**
 * Moves dates and timestamps from the Julian calendar, which Spark 2, Spark's LEGACY mode and Hive count in before 1582,
 * to the proleptic Gregorian one that Parquet specifies. Each keeps its year, month, day and time of day. See SPARK-26651.
 */
final class LegacyCalendar {
    private static final LegacyCalendar NONE = new LegacyCalendar(Set.of(), null);
    private static final String SPARK_VERSION = "org.apache.spark.version";
    private static final String LEGACY_DATE_TIME = "org.apache.spark.legacyDateTime";
    private static final String LEGACY_INT96 = "org.apache.spark.legacyINT96";
    private static final String HIVE_PROLEPTIC = "writer.date.proleptic";
    private static final long SECONDS_PER_DAY = 86_400;
    private static final long FIRST_GREGORIAN_DAY = LocalDate.of(1582, 10, 15).toEpochDay();

    /** Until then, {@code java.util} and {@code java.time} also disagree on the offsets of zones. */
    private static final long FIRST_SHARED_SECOND = LocalDate.of(1900, 1, 1).toEpochDay() * SECONDS_PER_DAY;

    private enum Stored {
        DATE,
        INSTANT,
        INT96,
        OTHER
    }

    private final Set<Stored> rebased;
    private final @Nullable String zone;

    private LegacyCalendar(Set<Stored> rebased, @Nullable String zone) {
        this.rebased = rebased;
        this.zone = zone;
    }

    static LegacyCalendar of(Footer footer, @Nullable ZoneId statedZone) {
        Map<String, String> keys = footer.keyValues();
        String version = keys.get(SPARK_VERSION);
        // The version has been written since 2.4.6.
        boolean isSpark2 = version == null
                ? keys.containsKey(JsonKeys.SPARK_SCHEMA) && isOldParquetMr(CreatedBy.of(footer))
                : version.startsWith("1.") || version.startsWith("2.");
        Set<Stored> rebased = new HashSet<>();
        if (isSpark2 || keys.containsKey(LEGACY_DATE_TIME)) {
            rebased.addAll(List.of(Stored.DATE, Stored.INSTANT));
        }
        if (isSpark2 || keys.containsKey(LEGACY_INT96) || (version != null && version.startsWith("3.0."))) {
            rebased.add(Stored.INT96);
        }
        if ("false".equals(keys.get(HIVE_PROLEPTIC))) {
            rebased.add(Stored.DATE);
        }
        String zone = keys.get("org.apache.spark.timeZone");
        return rebased.isEmpty()
                ? NONE
                : new LegacyCalendar(rebased, zone != null || statedZone == null ? zone : statedZone.getId());
    }

    /** A file's keys, less those that would have values rebased again, wherever they go next. */
    Map<String, String> keysAfter(Map<String, String> keys) {
        return rebased.isEmpty()
                ? keys
                : Maps.filterKeys(
                        keys,
                        key -> !List.of(SPARK_VERSION, LEGACY_DATE_TIME, LEGACY_INT96, HIVE_PROLEPTIC)
                                .contains(key));
    }

    private static boolean isOldParquetMr(CreatedBy writer) {
        return writer.program().equals("parquet-mr") && writer.isBefore(1, 11);
    }

    boolean applies(Node leaf) {
        return !rebased.isEmpty() && rebased.contains(storedAs(leaf));
    }

    private static Stored storedAs(Node leaf) {
        Kind kind = leaf.type().kind();
        if (kind != Kind.TIMESTAMP) {
            return kind == Kind.DATE ? Stored.DATE : Stored.OTHER;
        }
        if (LeafTypes.Physical.of(leaf.stored()) == LeafTypes.Physical.INT96) {
            return Stored.INT96;
        }
        return leaf.type().zone().isPresent() ? Stored.INSTANT : Stored.OTHER;
    }

    private static long firstUnchanged(Type type) {
        return type.kind() == Kind.DATE
                ? FIRST_GREGORIAN_DAY
                : FIRST_SHARED_SECOND * type.unit().perSecond();
    }

    /** Whether stored bounds reach back to where values move, and not always in order. */
    boolean moves(Node leaf, Column bounds) {
        return applies(leaf) && ((FixedColumn) bounds).getLong(0) < firstUnchanged(leaf.type());
    }

    /** Rebases a column that was just decoded, in its own bytes. */
    Column rebase(Node leaf, Column column) {
        if (!applies(leaf)) {
            return column;
        }
        FixedColumn values = (FixedColumn) column;
        Type type = leaf.type();
        long firstUnchanged = firstUnchanged(type);
        GregorianCalendar hybrid = null;
        for (int row = 0; row < values.size(); row++) {
            long value = values.getLong(row);
            if (value < firstUnchanged) {
                hybrid = hybrid != null ? hybrid : calendarFor(type);
                long moved = type.kind() == Kind.DATE ? day(hybrid, value) : instant(hybrid, value, type.unit());
                LittleEndian.put(values.data(), values.start(row), type.byteWidth(), moved);
            }
        }
        return column;
    }

    private GregorianCalendar calendarFor(Type type) {
        String name = type.kind() == Kind.DATE ? "UTC" : zone;
        if (name == null) {
            throw new DataException(
                    "a timestamp before 1900 is in Spark's legacy calendar, where it depends on the writer's"
                            + " time zone, which the file does not name; name it, as in -r sparkTimeZone=UTC");
        }
        try {
            return new GregorianCalendar(TimeZone.getTimeZone(ZoneId.of(name, ZoneId.SHORT_IDS)), Locale.ROOT);
        } catch (DateTimeException e) {
            throw new DataException(
                    "Spark wrote it in the zone " + Messages.quote(name)
                            + ", which this Java does not know; use a newer one",
                    e);
        }
    }

    private static long day(GregorianCalendar hybrid, long day) {
        return Math.toIntExact(
                wallClock(hybrid, day * SECONDS_PER_DAY).toLocalDate().toEpochDay());
    }

    private static long instant(GregorianCalendar hybrid, long count, Unit unit) {
        long second = Math.floorDiv(count, unit.perSecond());
        long moved = wallClock(hybrid, second)
                .atZone(hybrid.getTimeZone().toZoneId())
                .withLaterOffsetAtOverlap()
                .toEpochSecond();
        return Math.addExact(count, (moved - second) * unit.perSecond());
    }

    /** A 29 February that only the Julian calendar has becomes 1 March. */
    private static LocalDateTime wallClock(GregorianCalendar hybrid, long second) {
        hybrid.setTimeInMillis(Math.multiplyExact(second, 1000));
        int year = hybrid.get(Calendar.ERA) == GregorianCalendar.AD
                ? hybrid.get(Calendar.YEAR)
                : 1 - hybrid.get(Calendar.YEAR);
        return LocalDate.of(year, hybrid.get(Calendar.MONTH) + 1, 1)
                .plusDays(hybrid.get(Calendar.DAY_OF_MONTH) - 1L)
                .atTime(hybrid.get(Calendar.HOUR_OF_DAY), hybrid.get(Calendar.MINUTE), hybrid.get(Calendar.SECOND));
    }
}
