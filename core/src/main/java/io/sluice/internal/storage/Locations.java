package io.sluice.internal.storage;

import io.sluice.spi.Messages;
import java.io.IOException;
import java.net.URI;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.StringJoiner;

/** Spells a {@link Path} as a location, and back. One in a zip or another file system is {@code nio://NAME/PATH}. */
public final class Locations {
    static final String OTHER_SCHEME = "nio";

    private static final String OTHER_PREFIX = OTHER_SCHEME + "://";
    private static final String FILE_PREFIX = "file://";
    private static final Map<String, FileSystem> OPEN = new HashMap<>();

    /** Never reused, so that a location cannot come to mean a file of another file system. */
    private static long lastNumber;

    private Locations() {}

    static boolean isOnDisk(Path path) {
        return path.getFileSystem().equals(FileSystems.getDefault());
    }

    public static String of(Path path) {
        if (isOnDisk(path)) {
            return path.toString().equals("-") ? "./-" : path.toString();
        }
        StringJoiner location = new StringJoiner("/", OTHER_PREFIX + nameOf(path.getFileSystem()) + "/", "");
        path.toAbsolutePath().forEach(name -> location.add(name.toString()));
        return location.toString();
    }

    private static synchronized String nameOf(FileSystem system) {
        for (Map.Entry<String, FileSystem> known : OPEN.entrySet()) {
            if (known.getValue().equals(system)) {
                return known.getKey();
            }
        }
        OPEN.values().removeIf(other -> !other.isOpen());
        String name = system.provider().getScheme() + ++lastNumber;
        OPEN.put(name, system);
        return name;
    }

    private static synchronized FileSystem systemOf(String name) throws IOException {
        FileSystem system = OPEN.get(name);
        if (system == null || !system.isOpen()) {
            throw new IOException("its file system is closed, or is in another process");
        }
        return system;
    }

    /** The absolute path of a location. */
    static Path pathOf(String location) throws IOException {
        if (location.startsWith(OTHER_PREFIX)) {
            String[] parts = location.substring(OTHER_PREFIX.length()).split("/", 2);
            Path root = systemOf(parts[0]).getPath("").toAbsolutePath().getRoot();
            return parts.length == 1 || root == null ? systemOf(parts[0]).getPath("/") : root.resolve(parts[1]);
        }
        try {
            return (location.startsWith(FILE_PREFIX) ? Path.of(URI.create(location)) : Path.of(location))
                    .toAbsolutePath();
        } catch (InvalidPathException e) {
            boolean isAscii = location.chars().allMatch(character -> character < 0x80);
            throw new IOException(
                    Messages.quote(location) + " is not a valid path: " + e.getReason()
                            + (isAscii ? "" : "; for letters beyond ASCII, start Java with LC_ALL=C.UTF-8"),
                    e);
        } catch (IllegalArgumentException e) {
            throw new IOException("not a valid path: " + e.getMessage(), e);
        }
    }
}
