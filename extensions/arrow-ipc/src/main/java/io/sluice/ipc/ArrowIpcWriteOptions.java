package io.sluice.ipc;

import io.sluice.FileOptions;
import io.sluice.Option;
import io.sluice.Setting;

/**
 * The options of the {@code arrow} writer, beyond those of {@link FileOptions}.
 *
 * <pre>{@code
 * rows.writeAs("arrow", "rows.arrow", ArrowIpcWriteOptions.compression(ArrowIpcWriteOptions.Codec.ZSTD));
 * }</pre>
 */
public final class ArrowIpcWriteOptions {
    public static final Option<Codec> COMPRESSION = Option.choice(
            "compression", Codec.class, "How buffers are compressed: lz4 if the output ends in .feather, else none.");
    public static final Option<Long> COMPRESSION_LEVEL =
            Option.number("compressionLevel", 1, 22, "1 to 22 for zstd (default 3).");
    public static final Option<Format> IPC_FORMAT = Option.choice(
            "ipcFormat", Format.class, "stream if the output ends in .arrows, else file, which has a footer.");

    /** How each buffer is compressed. */
    public enum Codec {
        LZ4,
        ZSTD,
        NONE
    }

    /** Arrow's two IPC formats. */
    public enum Format {
        FILE,
        STREAM
    }

    private ArrowIpcWriteOptions() {}

    public static Setting compression(Codec codec) {
        return COMPRESSION.is(codec);
    }

    public static Setting compressionLevel(int level) {
        return COMPRESSION_LEVEL.is((long) level);
    }

    public static Setting ipcFormat(Format format) {
        return IPC_FORMAT.is(format);
    }
}
