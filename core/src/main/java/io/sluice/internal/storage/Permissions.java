package io.sluice.internal.storage;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;

/** The mode, owner and group of a file on a Unix disk, which what replaces it takes over. */
record Permissions(int mode, int owner, int group) {
    private static final int GROUP_BITS = 0070;
    private static final int READ_BITS = 0444;
    private static final int OWNER_BITS = 0700;
    private static final int ALL_BITS = 07777;

    private static Optional<Permissions> of(Path path) throws IOException {
        if (!Files.exists(path)
                || !path.getFileSystem().supportedFileAttributeViews().contains("unix")) {
            return Optional.empty();
        }
        Map<String, Object> found = Files.readAttributes(path, "unix:mode,uid,gid");
        return Optional.of(new Permissions(
                (int) found.getOrDefault("mode", 0) & ALL_BITS, (int) found.getOrDefault("uid", 0), (int)
                        found.getOrDefault("gid", 0)));
    }

    /** Lets into a staging folder only those who may read the output that it will replace. */
    static void guard(Path stagingFolder, Path old) throws IOException {
        Optional<Permissions> kept = of(old);
        if (kept.isPresent()) {
            int mode = kept.get().mode;
            Permissions own = of(stagingFolder).orElseThrow();
            new Permissions(mode | OWNER_BITS | ((mode & READ_BITS) >> 2), own.owner, kept.get().group)
                    .giveTo(stagingFolder);
        }
    }

    /**
     * Gives a new file or tree the permissions of the old. What has no namesake there gets those that all old files, or
     * all old folders, have in common.
     */
    static void keep(Path old, Path fresh) throws IOException {
        Optional<Permissions> ofFiles = Optional.empty();
        Optional<Permissions> ofFolders = Optional.empty();
        for (Path path : Disk.walk(old)) {
            if (Files.isDirectory(path)) {
                ofFolders = common(ofFolders, of(path));
            } else {
                ofFiles = common(ofFiles, of(path));
            }
        }
        if (ofFiles.isEmpty() && ofFolders.isEmpty()) {
            return;
        }
        for (Path path : Disk.walk(fresh)) {
            Optional<Permissions> kept = of(old.resolve(fresh.relativize(path)));
            kept = kept.isPresent() ? kept : Files.isDirectory(path) ? ofFolders : ofFiles;
            if (kept.isPresent()) {
                kept.get().giveTo(path);
            }
        }
    }

    /** Makes a new companion, which may hold rows, no more open than the output. */
    static void narrow(Path companion, Path output) throws IOException {
        Optional<Permissions> both = common(of(output), of(companion));
        if (both.isPresent()) {
            both.get().giveTo(companion);
        }
    }

    private static Optional<Permissions> common(Optional<Permissions> first, Optional<Permissions> next) {
        return first.isEmpty() || next.isEmpty()
                ? first.or(() -> next)
                : Optional.of(
                        new Permissions(first.get().mode & next.get().mode, first.get().owner, first.get().group));
    }

    private void giveTo(Path path) throws IOException {
        Permissions now = of(path).orElseThrow();
        boolean hasGroup = now.group == group || tryToSet(path, "unix:gid", group);
        if (now.owner != owner) {
            tryToSet(path, "unix:uid", owner);
        }
        // The rights of one group must not go to another.
        tryToSet(path, "unix:mode", hasGroup ? mode : (mode & ~GROUP_BITS) | (mode & (mode << 3) & GROUP_BITS));
    }

    /** Only root can give a file away, and some disks, such as FAT, have one mode for all files. */
    @CanIgnoreReturnValue
    private static boolean tryToSet(Path path, String attribute, int value) throws IOException {
        try {
            Files.setAttribute(path, attribute, value);
            return true;
        } catch (FileSystemException notPermitted) {
            return false;
        }
    }
}
