package io.sluice;

import io.sluice.internal.base.OptionText;
import io.sluice.internal.base.Shares;
import java.util.List;
import java.util.Map;

/**
 * The options of every format that is written as files, such as Parquet and JSON Lines.
 *
 * <pre>{@code
 * rows.writeJsonl("events/", FileOptions.partitionBy("day"), FileOptions.compression(FileOptions.Codec.ZSTD));
 * }</pre>
 */
public final class FileOptions {
    public static final Option<Long> SHARD_SIZE = Option.number(
            "shardSize", 1, Long.MAX_VALUE, "Exactly this many rows in each shard of a folder, the rest in the last.");
    public static final Option<Long> SHARD_BYTES = Option.number(
            "shardBytes",
            1,
            Long.MAX_VALUE,
            "Ends a shard with the rows, or the row group, that take it past this size; 512 MiB by default.");
    public static final Option<List<String>> PARTITION_BY =
            Option.list("partitionBy", "Writes a folder for each value of these columns, as a=1/b=x/.");
    public static final Option<Map<String, Double>> SPLIT = Option.of(
                    "split",
                    "NAME=SHARE,...",
                    "Deals the rows into a folder for each split, as in train=0.9,test=0.1.",
                    Shares::parse)
            .requiring(Shares::areValid, Shares.EXPECTED);

    public static final Option<List<String>> SPLIT_BY =
            Option.list("splitBy", "Keeps the rows that are equal in these columns in one split.");

    public static final Option<Long> SPLIT_SEED =
            Option.of("splitSeed", "N", "Another seed deals the rows otherwise; 0 by default.", OptionText::parseLong);

    public static final Option<Boolean> APPEND =
            Option.flag("append", "Adds shards to a folder or its partitions, which need not exist yet.");

    public static final Option<Boolean> VALIDATE_ROUND_TRIP =
            Option.flag("validateRoundTrip", "Decodes every file and compares it with the input before publishing.");
    public static final Option<Boolean> RESUME = Option.flag(
            "resume", "Keeps the shards that an interrupted run finished, and those of this run if it fails.");
    public static final Option<Boolean> SIDECAR =
            Option.toggle("sidecar", "Writes OUTPUT.metadata.yaml, with checksums. On in the examples layout.");
    public static final Option<Codec> COMPRESSION = Option.choice(
            "compression", Codec.class, "Compresses each whole file. By default the output's suffix decides.");
    public static final Option<Long> COMPRESSION_LEVEL =
            Option.number("compressionLevel", 1, 22, "1 to 22 for zstd (default 3), 1 to 9 for gzip (default 6).");

    /** How a whole file is compressed. */
    public enum Codec {
        ZSTD,
        GZIP,
        NONE
    }

    private FileOptions() {}

    /** The options that every such format takes. */
    public static List<Option<?>> all() {
        return List.of(
                SHARD_SIZE,
                SHARD_BYTES,
                PARTITION_BY,
                SPLIT,
                SPLIT_BY,
                SPLIT_SEED,
                APPEND,
                VALIDATE_ROUND_TRIP,
                RESUME,
                SIDECAR);
    }

    /** The further options of a format that has no compression of its own. */
    public static List<Option<?>> ofCompression() {
        return List.of(COMPRESSION, COMPRESSION_LEVEL);
    }

    public static Setting shardSize(long rows) {
        return SHARD_SIZE.is(rows);
    }

    public static Setting shardBytes(long bytes) {
        return SHARD_BYTES.is(bytes);
    }

    public static Setting partitionBy(String... columns) {
        return PARTITION_BY.is(List.of(columns));
    }

    /** Takes names and shares, as in {@code train=0.9,test=0.1}. Their order counts. */
    public static Setting split(String shares) {
        return SPLIT.parse(shares);
    }

    public static Setting splitBy(String... columns) {
        return SPLIT_BY.is(List.of(columns));
    }

    public static Setting splitSeed(long seed) {
        return SPLIT_SEED.is(seed);
    }

    public static Setting append() {
        return APPEND.is(true);
    }

    public static Setting validateRoundTrip() {
        return VALIDATE_ROUND_TRIP.is(true);
    }

    public static Setting resume() {
        return RESUME.is(true);
    }

    public static Setting sidecar(boolean isWritten) {
        return SIDECAR.is(isWritten);
    }

    public static Setting compression(Codec codec) {
        return COMPRESSION.is(codec);
    }

    public static Setting compressionLevel(int level) {
        return COMPRESSION_LEVEL.is((long) level);
    }
}
