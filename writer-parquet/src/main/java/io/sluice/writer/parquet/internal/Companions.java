package io.sluice.writer.parquet.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.sluice.StorageException;
import io.sluice.spi.Messages;
import io.sluice.spi.Staging;
import io.sluice.support.parquet.Manifest;
import io.sluice.writer.parquet.ParquetWriteOptions;
import io.sluice.writer.parquet.internal.layout.Examples;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** The files beside an output. One of such a name is touched only if a write made it. */
final class Companions {
    private static final int TELLING_BYTES = 16 << 10;
    private static final Pattern REJECTS_START =
            Pattern.compile("(?d)\\{\"source\":\".*\",\"line\":\\d+,\"id\":.*,\"reasons\":\\[");

    private Companions() {}

    /**
     * Those that this write may replace, or delete as stale.
     *
     * @throws StorageException if someone else's file has a name that it needs
     */
    @CanIgnoreReturnValue
    static List<String> claim(WritePlan plan, Staging staging) throws IOException {
        List<String> claimed = new ArrayList<>();
        for (String name : List.of(Manifest.SIDECAR, Examples.REJECTS)) {
            boolean isSidecar = name.equals(Manifest.SIDECAR);
            boolean isFree = staging.peek(name, TELLING_BYTES)
                    .map(start -> isSidecar
                            ? Manifest.isSidecar(start)
                            : REJECTS_START.matcher(new String(start, UTF_8)).lookingAt())
                    .orElse(true);
            if (isFree) {
                claimed.add(name);
            } else if (isSidecar ? plan.hasSidecar() : plan.layout() == ParquetWriteOptions.Layout.EXAMPLES) {
                throw new StorageException(Messages.printable(staging.location() + name)
                        + " exists, and is not from an earlier write; move it away, or choose another output");
            }
        }
        return claimed;
    }
}
