package io.sluice.writer.parquet;

import io.sluice.Option;
import io.sluice.Setting;
import io.sluice.WriteOptions;

/** The options of {@code Pipeline.writeParquet}, beyond those of {@link WriteOptions}. */
public final class ParquetWriteOptions {
    public static final int DEFAULT_ZSTD_LEVEL = 3;

    public static final Option<Codec> COMPRESSION = Option.choice(
                    "compression", Codec.class, "How pages are compressed.")
            .withDefault(Codec.ZSTD);
    public static final Option<Long> COMPRESSION_LEVEL =
            Option.number("compressionLevel", 1, 22, "1 to 22 for zstd (default 3), 1 to 9 for gzip (default 6).");

    /** How pages are compressed. */
    public enum Codec {
        ZSTD,
        SNAPPY,
        GZIP,
        /** Parquet's LZ4_RAW. */
        LZ4,
        NONE
    }

    private ParquetWriteOptions() {}

    public static Setting compression(Codec codec) {
        return COMPRESSION.is(codec);
    }

    public static Setting compressionLevel(int level) {
        return COMPRESSION_LEVEL.is((long) level);
    }
}
