package io.sluice.spi;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * A finished file that has passed its checks, and is not yet published.
 *
 * @param name its name in the {@link Staging}
 * @param bytes its size as it is stored
 * @param sha256 its checksum, or the empty text if nothing needs one
 * @param details what {@link FileEncoder#verify} returned
 */
public record EncodedFile(
        String name,
        long rows,
        long bytes,
        String sha256,
        @Nullable Serializable details) implements Serializable {
    /** Its path inside the output folder. */
    public String path() {
        return name.substring(1);
    }
}
