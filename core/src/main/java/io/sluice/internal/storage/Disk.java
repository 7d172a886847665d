package io.sluice.internal.storage;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The changes that staging makes to the local disk, one step each, so that a test can stop it between any two. */
class Disk {
    /** Called before each change. */
    void step() throws IOException {}

    final FileChannel create(Path file) throws IOException {
        step();
        Files.createDirectories(requireNonNull(file.getParent()));
        return FileChannel.open(file, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE);
    }

    final void append(Path file, String text) throws IOException {
        step();
        Files.writeString(
                file,
                text,
                StandardOpenOption.CREATE,
                StandardOpenOption.APPEND,
                StandardOpenOption.SYNC,
                LinkOption.NOFOLLOW_LINKS);
    }

    /** Writes a small file that is never seen in part. */
    final void replace(Path file, String text) throws IOException {
        Path next = file.resolveSibling(file.getFileName() + ".next");
        delete(next);
        append(next, text);
        move(next, file);
        sync(requireNonNull(file.getParent()));
    }

    final void move(Path from, Path to) throws IOException {
        step();
        Files.move(from, to, StandardCopyOption.ATOMIC_MOVE);
    }

    /** Gives a file a second name. */
    final void link(Path name, Path file) throws IOException {
        step();
        Files.createLink(name, file);
    }

    /** Deletes a file or a whole folder, if it is there. No link is followed. */
    final void delete(Path path) throws IOException {
        for (Path entry : Lists.reverse(walk(path))) {
            step();
            Files.deleteIfExists(entry);
        }
    }

    /** Makes a folder's list of names durable. */
    final void sync(Path folder) throws IOException {
        step();
        try (FileChannel channel = FileChannel.open(folder)) {
            channel.force(true);
        } catch (IOException e) {
            // Not every system can sync a folder.
        }
    }

    /** A path and all below it, parents first. */
    static List<Path> walk(Path path) throws IOException {
        if (!exists(path)) {
            return List.of();
        }
        try (Stream<Path> paths = Files.walk(path)) {
            return paths.toList();
        } catch (UncheckedIOException e) {
            throw requireNonNull(e.getCause());
        }
    }

    /** The size and time of each file below a path, and the folders, by their relative paths. */
    static Map<Path, String> fingerprint(Path path) throws IOException {
        Map<Path, String> states = new HashMap<>();
        for (Path entry : walk(path)) {
            BasicFileAttributes found =
                    Files.readAttributes(entry, BasicFileAttributes.class, LinkOption.NOFOLLOW_LINKS);
            states.put(
                    path.relativize(entry), found.isDirectory() ? "" : found.size() + " " + found.lastModifiedTime());
        }
        return states;
    }

    /** What tells a folder from another that takes its name, and perhaps its number; nothing if it is missing. */
    static Optional<String> keyOf(Path path) throws IOException {
        try {
            BasicFileAttributes found = Files.readAttributes(path, BasicFileAttributes.class);
            return Optional.of(found.fileKey() + " " + found.lastModifiedTime());
        } catch (NoSuchFileException missing) {
            return Optional.empty();
        }
    }

    static boolean exists(Path path) {
        return Files.exists(path, LinkOption.NOFOLLOW_LINKS);
    }

    static List<Path> children(Path folder) throws IOException {
        try (Stream<Path> children = Files.list(folder)) {
            return children.toList();
        }
    }
}
