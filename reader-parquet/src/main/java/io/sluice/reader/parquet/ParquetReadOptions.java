package io.sluice.reader.parquet;

import io.sluice.Option;
import io.sluice.ReadOptions;
import io.sluice.Setting;
import io.sluice.data.Unit;
import io.sluice.support.parquet.DecryptionProperties;
import io.sluice.support.parquet.KeyFile;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.Map;

/** The options of {@code Sluice.readParquet}, beyond those of {@link ReadOptions}. */
public final class ParquetReadOptions {
    public static final Option<Boolean> SPLIT_ROW_GROUPS =
            Option.flag("splitRowGroups", "Lets shards cut inside row groups.");

    public static final Option<Unit> INT96_UNIT = Option.of(
                    "int96Unit",
                    "us|ns",
                    "The unit of INT96 timestamps: us reaches any year, ns keeps every digit.",
                    ParquetReadOptions::parseUnit)
            .requiring(unit -> unit == Unit.MICROS || unit == Unit.NANOS, "us or ns")
            .withDefault(Unit.MICROS);

    public static final Option<Boolean> INTERVAL_BYTES = Option.flag(
            "intervalBytes", "Reads an INTERVAL as its 12 bytes, which can hold months, and not as a duration.");

    public static final Option<ZoneId> SPARK_TIME_ZONE = Option.of(
            "sparkTimeZone",
            "ZONE",
            "The zone in which Spark wrote timestamps of its legacy calendar, if the file does not say.",
            ParquetReadOptions::parseZone);

    /** Which of the pandas indexes that are only a range in a footer become a column. */
    public enum RangeIndexes {
        NAMED,
        /** Also one without a name, unless it only numbers the rows. */
        ALL,
        NONE
    }

    public static final Option<RangeIndexes> RANGE_INDEX = Option.choice(
                    "rangeIndex", RangeIndexes.class, "Which pandas indexes that only a footer holds become a column.")
            .withDefault(RangeIndexes.NAMED);

    public static final Option<Long> REQUIRE_SCHEMA_VERSION = Option.number(
            "requireSchemaVersion",
            1,
            Integer.MAX_VALUE,
            "Fails on a file whose vmafx_schema_version is older than this.");

    public static final Option<Map<String, byte[]>> DECRYPTION_KEYS = DecryptionProperties.KEYS;

    public static final Option<String> EXPECTED_AAD_PREFIX =
            Option.text("expectedAadPrefix", "The AAD prefix that files must have been encrypted with.");

    public static final Option<Boolean> ALLOW_UNENCRYPTED =
            Option.flag("allowUnencrypted", "Also reads files that are not encrypted, when keys are given.");

    private ParquetReadOptions() {}

    /**
     * The footer, column or master keys of encrypted files. Each is tried, whatever its name.
     *
     * <pre>{@code
     * Sluice.readParquet("people.parquet", decryptionKeys(Map.of("footer", key))).count();
     * }</pre>
     *
     * @param keys of 16, 24 or 32 bytes. They are copied
     */
    public static Setting decryptionKeys(Map<String, byte[]> keys) {
        return DECRYPTION_KEYS.is(KeyFile.copyOf(keys));
    }

    public static Setting expectedAadPrefix(String prefix) {
        return EXPECTED_AAD_PREFIX.is(prefix);
    }

    public static Setting requireSchemaVersion(int version) {
        return REQUIRE_SCHEMA_VERSION.is((long) version);
    }

    public static Setting splitRowGroups() {
        return SPLIT_ROW_GROUPS.is(true);
    }

    public static Setting int96Unit(Unit unit) {
        return INT96_UNIT.is(unit);
    }

    private static ZoneId parseZone(String text) {
        try {
            return ZoneId.of(text, ZoneId.SHORT_IDS);
        } catch (DateTimeException e) {
            throw new IllegalArgumentException("expected a zone such as UTC or Europe/Paris", e);
        }
    }

    private static Unit parseUnit(String text) {
        return Arrays.stream(Unit.values())
                .filter(unit -> unit.symbol().equals(text))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("expected us or ns"));
    }
}
