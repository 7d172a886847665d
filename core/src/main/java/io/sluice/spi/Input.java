package io.sluice.spi;

import java.io.IOException;
import java.io.InputStream;
import java.io.Serializable;

/**
 * One file on any storage. It can be opened any number of times, even if it is a pipe.
 *
 * <pre>{@code
 * byte[] magic = file.head(4);
 * try (RandomAccess bytes = file.openRandom()) {
 *     byte[] footer = bytes.read(bytes.size() - 8, 8);
 * }
 * }</pre>
 */
public interface Input extends Serializable {
    /** Its absolute path or URL. */
    String location();

    /** Its name for messages: the path as the user would write it. */
    String name();

    /** Its stored size, or -1 for a pipe. */
    long size();

    /** Whether {@link #openRandom()} gives the bytes of {@link #open()} without first reading them all. */
    boolean isSeekable();

    /** Its contents, decompressed if it is gzip, bzip2, xz, zstd or a zip of one file. */
    InputStream open() throws IOException;

    /** Its stored bytes. A pipe is read to its end first. */
    RandomAccess openRandom() throws IOException;

    /** The first bytes of {@link #open()}; fewer only if the file is shorter. */
    default byte[] head(int length) throws IOException {
        try (InputStream in = open()) {
            return in.readNBytes(length);
        }
    }
}
