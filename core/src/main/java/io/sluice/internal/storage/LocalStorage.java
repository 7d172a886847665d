package io.sluice.internal.storage;

import static io.sluice.internal.storage.Locations.pathOf;

import io.sluice.Settings;
import io.sluice.spi.Addition;
import io.sluice.spi.RandomAccess;
import io.sluice.spi.Staging;
import io.sluice.spi.Storage;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** The local disk, and the other file systems of this JVM. */
public final class LocalStorage implements Storage {
    /** What tells each file that this run listed from another of the same size and time. */
    private final Map<String, Object> fileKeys = new ConcurrentHashMap<>();

    private final Instant started = Instant.now();

    @Override
    public String name() {
        return "file";
    }

    @Override
    public String description() {
        return "The local disk";
    }

    @Override
    public List<String> schemes() {
        return List.of(name(), Locations.OTHER_SCHEME);
    }

    @Override
    public Storage configured(Settings settings) {
        return new LocalStorage();
    }

    /** A location with every link followed, if it is local and exists. */
    public static String realLocationOf(String location) {
        try {
            return Locations.of(pathOf(location).toRealPath());
        } catch (IOException elsewhere) {
            return location;
        }
    }

    @Override
    public Optional<Entry> stat(String location) throws IOException {
        Path path = pathOf(location);
        try {
            return Optional.of(entryAt(tidy(path), null));
        } catch (NoSuchFileException e) {
            if (Files.isSymbolicLink(path)) {
                // Its contents exist somewhere, as with git-annex, so it must not pass for a file that was never
                // written.
                throw new NoSuchFileException(location, null, "it is a link to a file that is missing");
            }
            return Optional.empty();
        }
    }

    /** Removes {@code .} and {@code ..}, unless a link on the way would make that another file. */
    private static Path tidy(Path path) throws IOException {
        Path normal = path.normalize();
        return normal.equals(path) || (Files.exists(normal) && Files.isSameFile(normal, path)) ? normal : path;
    }

    private Entry entryAt(Path path, @Nullable Path realParent) throws IOException {
        BasicFileAttributes attributes = Files.readAttributes(path, BasicFileAttributes.class);
        if (attributes.isOther()) {
            return new Entry(path.toString(), path.toString(), -1, false, "");
        }
        // Two links to one stored blob, as in a download cache, are two files. Two ways into one folder are not.
        Path parent = path.getParent();
        Path identity = attributes.isDirectory() || parent == null
                ? path.toRealPath()
                : (realParent == null ? parent.toRealPath() : realParent).resolve(path.getFileName());
        String location = Locations.of(path);
        if (attributes.isRegularFile() && attributes.fileKey() != null) {
            fileKeys.putIfAbsent(location, attributes.fileKey());
        }
        return new Entry(
                location, Locations.of(identity), attributes.size(), attributes.isDirectory(), versionOf(attributes));
    }

    private static String versionOf(BasicFileAttributes attributes) {
        return Long.toString(attributes.lastModifiedTime().to(TimeUnit.NANOSECONDS));
    }

    @Override
    public List<Entry> list(String folder) throws IOException {
        List<Entry> entries = new ArrayList<>();
        try (DirectoryStream<Path> children = Files.newDirectoryStream(pathOf(folder))) {
            Path real = pathOf(folder).toRealPath();
            for (Path child : children) {
                try {
                    entries.add(entryAt(child, real));
                } catch (NoSuchFileException danglingLink) {
                    // Listed all the same: if it is one of the inputs, opening it must fail.
                    entries.add(new Entry(Locations.of(child), Locations.of(child), 0, false, ""));
                }
            }
        }
        return entries;
    }

    @Override
    public RandomAccess open(String location) throws IOException {
        return open(pathOf(location));
    }

    private static RandomAccess open(Path path) throws IOException {
        return Locations.isOnDisk(path)
                ? new ChannelAccess(FileChannel.open(path))
                : new SeekingAccess(Files.newByteChannel(path));
    }

    @Override
    public RandomAccess open(Entry file) throws IOException {
        Path path = pathOf(file.location());
        checkUnchanged(path, file);
        return new ListedFile(open(path), () -> checkUnchanged(path, file));
    }

    private void checkUnchanged(Path path, Entry listed) throws IOException {
        BasicFileAttributes now = Files.readAttributes(path, BasicFileAttributes.class);
        Object key = fileKeys.get(listed.location());
        boolean differs = now.size() != listed.size()
                || !versionOf(now).equals(listed.version())
                || (key != null && !key.equals(now.fileKey()) && wasMovedIn(path));
        if (differs && !listed.version().isEmpty()) {
            throw new IOException("it changed during the run; wait until it is complete, and run again");
        }
    }

    /** Some mounts number their files anew now and then, so another key alone proves nothing. */
    private boolean wasMovedIn(Path path) throws IOException {
        return !Locations.isOnDisk(path)
                || ((FileTime) Files.getAttribute(path, "unix:ctime"))
                        .toInstant()
                        .isAfter(started.minusSeconds(1));
    }

    @Override
    public Addition append(String folder) throws IOException {
        return Locations.isOnDisk(pathOf(folder))
                ? new LocalAddition(new Disk(), folder)
                : Storage.super.append(folder);
    }

    @Override
    public Staging stage(String location, Staging.Terms terms) throws IOException {
        return Locations.isOnDisk(pathOf(location))
                ? LocalStaging.claim(new Disk(), location, terms)
                : CopyingStaging.claim(location, terms);
    }
}
