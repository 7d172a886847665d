package io.sluice.writer.parquet;

import static com.google.common.base.Preconditions.checkArgument;

import io.sluice.FileOptions;
import io.sluice.Option;
import io.sluice.OptionException;
import io.sluice.Setting;
import io.sluice.WriteOptions;
import io.sluice.spi.Messages;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The options of {@code Pipeline.writeParquet}, beyond those of {@link WriteOptions}. Those of {@link FileOptions} are repeated here. */
public final class ParquetWriteOptions {
    public static final int DEFAULT_ZSTD_LEVEL = 3;

    public static final Option<Layout> LAYOUT = Option.choice(
                    "layout", Layout.class, "How columns are arranged; plain keeps them as given.")
            .withDefault(Layout.PLAIN);
    public static final Option<Codec> COMPRESSION = Option.choice(
            "compression", Codec.class, "How pages are compressed: zstd by default, snappy in the examples layout.");
    public static final Option<Long> COMPRESSION_LEVEL =
            Option.number("compressionLevel", 1, 22, "1 to 22 for zstd (default 3), 1 to 9 for gzip (default 6).");
    public static final Option<Boolean> BYTE_STREAM_SPLIT = Option.toggle(
            "byteStreamSplit",
            "Stores floats byte by byte where that is smaller. Older readers refuse it. On in the features layout.");
    public static final Option<Engine> READABLE_BY = Option.choice(
            "readableBy",
            Engine.class,
            "spark stores each column in the nearest form that Spark reads. By default any, or spark on Spark.");
    public static final Option<Long> SHARD_SIZE = FileOptions.SHARD_SIZE;
    public static final Option<Long> SHARD_BYTES = FileOptions.SHARD_BYTES;
    public static final Option<List<String>> PARTITION_BY = FileOptions.PARTITION_BY;
    public static final Option<List<String>> BLOOM_FILTER = Option.list(
            "bloomFilter",
            "Writes a Bloom filter for each of these columns, by which a search for values skips row groups.");
    public static final Option<Double> BLOOM_FILTER_FPP = Option.of(
                    "bloomFilterFpp",
                    "P",
                    "The highest chance that a Bloom filter does not rule out an absent value.",
                    Double::valueOf)
            .requiring(chance -> chance >= 1e-6 && chance < 1, "a number from 0.000001 to below 1")
            .withDefault(0.01);
    public static final Option<Map<String, String>> FOOTER = Option.of(
                    "footer", "KEY=VALUE", "Adds a key to each footer. May be repeated.", ParquetWriteOptions::parseKey)
            .repeatable(ParquetWriteOptions::mergeKeys)
            .withDefault(Map.of());
    public static final Option<Boolean> VALIDATE_ROUND_TRIP = FileOptions.VALIDATE_ROUND_TRIP;
    public static final Option<Boolean> RESUME = FileOptions.RESUME;
    public static final Option<Boolean> SIDECAR = FileOptions.SIDECAR;
    public static final Option<Boolean> SUMMARY =
            Option.toggle("summary", "Writes _metadata into a folder. On in the examples layout.");

    /** How columns are arranged, and what is written with them. */
    public enum Layout {
        PLAIN,
        /** vmafx's schema v2; see {@link FeaturesOptions}. */
        FEATURES,
        /** aiwg's training records; see {@link ExamplesOptions}. */
        EXAMPLES
    }

    /** How pages are compressed. */
    public enum Codec {
        ZSTD,
        SNAPPY,
        GZIP,
        /** Parquet's LZ4_RAW. */
        LZ4,
        NONE
    }

    /** Whose limits the files keep to. */
    public enum Engine {
        /** Any reader of the whole format: each column keeps its type. */
        ANY,
        /** Spark 3.5 and 4. A value that Spark's nearest type cannot hold is an error. */
        SPARK
    }

    private ParquetWriteOptions() {}

    public static Setting layout(Layout layout) {
        return LAYOUT.is(layout);
    }

    public static Setting compression(Codec codec) {
        return COMPRESSION.is(codec);
    }

    public static Setting compressionLevel(int level) {
        return COMPRESSION_LEVEL.is((long) level);
    }

    public static Setting byteStreamSplit(boolean isAllowed) {
        return BYTE_STREAM_SPLIT.is(isAllowed);
    }

    public static Setting readableBy(Engine engine) {
        return READABLE_BY.is(engine);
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

    public static Setting bloomFilter(String... columns) {
        return BLOOM_FILTER.is(List.of(columns));
    }

    public static Setting footer(String key, String value) {
        return FOOTER.is(Map.of(key, value));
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

    public static Setting summary(boolean isWritten) {
        return SUMMARY.is(isWritten);
    }

    private static Map<String, String> parseKey(String pair) {
        int equals = pair.indexOf('=');
        checkArgument(equals > 0, "expected KEY=VALUE");
        return Map.of(pair.substring(0, equals), pair.substring(equals + 1));
    }

    private static Map<String, String> mergeKeys(Map<String, String> earlier, Map<String, String> later) {
        Map<String, String> both = new TreeMap<>(earlier);
        later.forEach((key, value) -> {
            if (both.put(key, value) != null) {
                throw new OptionException("the footer key " + Messages.quote(key) + " is given twice; give it once");
            }
        });
        return both;
    }
}
