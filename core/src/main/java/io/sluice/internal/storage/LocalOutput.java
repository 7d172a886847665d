package io.sluice.internal.storage;

import static java.util.Objects.requireNonNull;

import io.sluice.StorageException;
import io.sluice.spi.Messages;
import io.sluice.spi.Staging;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.AccessMode;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.List;
import java.util.Optional;

/**
 * The place of a local output, and the rules for replacing what is there.
 *
 * @param given as the user wrote it
 * @param path its real path: a link stays a link, and what is behind it is replaced
 */
record LocalOutput(String given, Path path, boolean isFolder) {
    static final String STAGING_SUFFIX = ".sluice-tmp";
    static final String OLD_SUFFIX = ".sluice-old";

    /** Makes the folders above it. */
    static LocalOutput at(String location) throws IOException {
        Path path = Locations.pathOf(location);
        boolean isFolder = location.endsWith("/");
        if (Files.exists(path)) {
            try {
                Path real = path.toRealPath();
                checkKind(location, path, isFolder);
                return new LocalOutput(location, real, isFolder);
            } catch (NoSuchFileException swapping) {
                // Another writer is between its two renames.
                throw new FolderLock.Busy();
            }
        }
        Path parent = requireNonNull(path.getParent());
        Path real = (Files.isDirectory(parent) ? parent : Files.createDirectories(parent)).toRealPath();
        if (path.endsWith(".") || path.endsWith("..") || Files.isSymbolicLink(path)) {
            throw refusal(
                    location,
                    Files.isSymbolicLink(path) ? "is a link to nothing; remove it" : "has no name of its own");
        }
        return new LocalOutput(location, real.resolve(path.getFileName()), isFolder);
    }

    private static void checkKind(String given, Path path, boolean isFolder) throws IOException {
        BasicFileAttributes found = Files.readAttributes(path, BasicFileAttributes.class);
        if (!isFolder && found.isDirectory()) {
            throw refusal(given, "is a folder; give a file name, or end it in / to write shards");
        }
        if (!isFolder && !found.isRegularFile()) {
            throw refusal(given, "is a device or pipe; give a file name");
        }
        if (isFolder && !found.isDirectory()) {
            throw refusal(given, "is a file; remove it, or choose another name for the folder");
        }
        if (!Locations.isOnDisk(path)) {
            return;
        }
        // A folder is published by renaming another into its place.
        try {
            if (isFolder) {
                path.getFileSystem().provider().checkAccess(path, AccessMode.WRITE);
            }
        } catch (NoSuchFileException gone) {
            throw gone;
        } catch (FileSystemException denied) {
            throw refusal(given, "is read-only; allow writing to it, or choose another folder");
        }
        Path real = path.toRealPath();
        if (isFolder && Path.of("").toRealPath().startsWith(real)) {
            throw refusal(given, "holds the working folder, which cannot be replaced; name a folder inside it");
        }
        if (isFolder && !Files.getFileStore(real).equals(Files.getFileStore(requireNonNull(real.getParent())))) {
            throw refusal(given, "is a mount point, which cannot be replaced; name a folder inside it");
        }
    }

    private static StorageException refusal(String given, String why) {
        return new StorageException(Messages.printable(given + " " + why));
    }

    Path parent() {
        return requireNonNull(path.getParent());
    }

    Path stagingFolder() {
        return path.resolveSibling("." + path.getFileName() + STAGING_SUFFIX);
    }

    /** Where the new file or folder waits. */
    Path staged() {
        return stagingFolder().resolve("output");
    }

    /** Where an old folder waits while the new one moves in. */
    Path retired() {
        return path.resolveSibling("." + path.getFileName() + OLD_SUFFIX);
    }

    Path companion(String name) {
        return path.resolveSibling(path.getFileName() + name);
    }

    Optional<byte[]> peek(String companion, int length) throws IOException {
        Path file = companion(companion);
        if (!Files.isRegularFile(file)) {
            return Disk.exists(file) ? Optional.of(new byte[0]) : Optional.empty();
        }
        try (InputStream in = Files.newInputStream(file)) {
            return Optional.of(in.readNBytes(length));
        }
    }

    boolean isVacant() throws IOException {
        return !Disk.exists(path)
                || (Files.isDirectory(path) && Disk.children(path).isEmpty());
    }

    void checkReplaceable(Staging.Terms terms) throws IOException {
        if (Files.exists(path)) {
            checkKind(given, path, isFolder);
        }
        if (isVacant()) {
            return;
        }
        for (Path entry : isFolder ? Disk.walk(path) : List.<Path>of()) {
            String name = path.relativize(entry).toString().replace(File.separatorChar, '/');
            boolean isPlain = Files.isRegularFile(entry, LinkOption.NOFOLLOW_LINKS);
            if (!name.isEmpty()
                    && !(isPlain && name.equals(Staging.UNFINISHED))
                    && (Files.isSymbolicLink(entry) || !terms.mayReplace().test(isPlain ? name : name + "/"))) {
                throw refusal(
                        given,
                        "holds " + Messages.quote(name)
                                + ", which Sluice did not write there, so it is never replaced; move that away, or choose another folder");
            }
        }
        if (!terms.overwrites()) {
            throw refusal(given, "exists; replace it with --overwrite, or overwrite() in Java");
        }
    }
}
