package io.sluice.ipc;

import io.sluice.Option;
import io.sluice.ReadOptions;
import io.sluice.Setting;

/**
 * The options of the {@code arrow} reader, beyond those of {@link ReadOptions}.
 *
 * <pre>{@code
 * Sluice.readAs("arrow", "live.arrows", ArrowIpcOptions.allowMissingEnd());
 * }</pre>
 */
public final class ArrowIpcOptions {
    public static final Option<Boolean> ALLOW_MISSING_END = Option.flag(
            "allowMissingEnd", "Reads a stream without an end-of-stream marker, so that a cut one may pass for whole.");
    public static final Option<Boolean> ALL_NULLABLE =
            Option.flag("allNullable", "Takes every field for nullable, for a file with nulls where it declares none.");

    private ArrowIpcOptions() {}

    public static Setting allowMissingEnd() {
        return ALLOW_MISSING_END.is(true);
    }

    public static Setting allNullable() {
        return ALL_NULLABLE.is(true);
    }
}
