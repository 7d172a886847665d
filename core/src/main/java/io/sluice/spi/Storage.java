package io.sluice.spi;

import com.google.common.base.CharMatcher;
import io.sluice.Experimental;
import io.sluice.Settings;
import io.sluice.StorageException;
import java.io.File;
import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import java.util.Optional;

/**
 * A place where files live. Locations are URLs, or paths for the local disk; folders are parted by {@code /}.
 *
 * <p>Readers reach it through {@link Location}. A storage on a network opens a file like this:
 *
 * <pre>{@code
 * public RandomAccess open(String location) throws IOException {
 *     return RandomAccess.of(new MyRemoteFile(location), retries);
 * }
 * }</pre>
 */
public interface Storage extends Plugin {
    /**
     * A file or folder.
     *
     * @param location its absolute path or URL, which may be shown, and so holds no secret
     * @param identity equal for two names of one file, as through a link. It is never shown
     * @param size in bytes, or -1 for a pipe
     * @param version changes when the file does, as a time of change or an entity tag would; empty if unknown
     */
    record Entry(String location, String identity, long size, boolean isFolder, String version)
            implements Serializable {
        /** The last part of its location. */
        public String name() {
            String path = CharMatcher.is('/').trimTrailingFrom(location.replace(File.separatorChar, '/'));
            return path.substring(path.lastIndexOf('/') + 1);
        }

        /** The location of a path below this folder. */
        public String child(String path) {
            return location + (location.endsWith("/") ? "" : "/") + path;
        }

        @Override
        public String toString() {
            return location;
        }
    }

    /** The URL schemes that it serves. */
    default List<String> schemes() {
        return List.of(name());
    }

    /** This storage for one run, with those of the user's {@code storageOptions} that are among its {@link #options()}. */
    default Storage configured(Settings settings) {
        return this;
    }

    /** Whether it has folders. If not, no location is a glob. */
    default boolean canList() {
        return true;
    }

    /** What is at a location, if anything. */
    Optional<Entry> stat(String location) throws IOException;

    /** What is directly in a folder, in any order. */
    List<Entry> list(String folder) throws IOException;

    /** At least those entries of a folder whose names start with a text. */
    default List<Entry> list(String folder, String namePrefix) throws IOException {
        return list(folder);
    }

    RandomAccess open(String location) throws IOException;

    /** Opens the very version that was listed, where the storage can tell. Reading a file that has changed since then fails. */
    default RandomAccess open(Entry file) throws IOException {
        return open(file.location());
    }

    /**
     * Claims an output, which is a folder if its location ends in a slash. What a killed run left is settled first.
     *
     * @throws StorageException if something is there that the terms do not let it replace
     */
    Staging stage(String location, Staging.Terms terms) throws IOException;

    /** Starts adding files to a folder, whose location ends in a slash. By default that cannot be done. */
    @Experimental
    default Addition append(String folder) throws IOException {
        throw new IOException("its storage cannot append; write a new folder");
    }
}
