package io.sluice.internal.storage;

import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.DirectoryNotEmptyException;
import java.nio.file.DirectoryStream;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The locked folder, beside an output, in which it is written. */
final class DraftFolder implements Closeable {
    private static final String LOCK = "lock";

    /** Closing any channel to a file drops the process's lock on it, so writers in this JVM must not even try. */
    private static final Set<Path> IN_USE = ConcurrentHashMap.newKeySet();

    static {
        try {
            Runtime.getRuntime().addShutdownHook(new Thread(DraftFolder::removeAll, "sluice-cleanup"));
        } catch (IllegalStateException shuttingDown) {
            // A write from someone else's hook cleans up after itself.
        }
    }

    private final Path folder;
    private final FileChannel lock;

    private DraftFolder(Path folder, FileChannel lock) {
        this.folder = folder;
        this.lock = lock;
    }

    /** Takes the folder of an output whose parent is a real path, and empties it of what a killed run left. */
    static DraftFolder claim(Path output) throws IOException {
        Path folder = output.resolveSibling("." + output.getFileName() + ".sluice-tmp");
        if (!IN_USE.add(folder)) {
            throw busy();
        }
        try {
            return new DraftFolder(folder, lockAndEmpty(folder));
        } catch (IOException | RuntimeException e) {
            IN_USE.remove(folder);
            throw e;
        }
    }

    private static FileChannel lockAndEmpty(Path folder) throws IOException {
        if (Files.isSymbolicLink(folder)) {
            throw new FileAlreadyExistsException(folder.toString());
        }
        Path file = Files.createDirectories(folder).resolve(LOCK);
        FileChannel channel =
                FileChannel.open(file, StandardOpenOption.CREATE, StandardOpenOption.WRITE, LinkOption.NOFOLLOW_LINKS);
        try {
            Object opened = keyOf(file);
            // A writer that just finished may have removed the file between our opening and locking it.
            if (channel.tryLock() == null || !Files.exists(file) || !Objects.equals(opened, keyOf(file))) {
                throw busy();
            }
            removeContents(folder);
            return channel;
        } catch (IOException | RuntimeException e) {
            channel.close();
            throw e;
        }
    }

    private static @Nullable Object keyOf(Path file) throws IOException {
        return Files.readAttributes(file, BasicFileAttributes.class).fileKey();
    }

    private static IOException busy() {
        return new IOException("another writer is at work on this output; wait for it, or choose another name");
    }

    Path resolve(String name) {
        return folder.resolve(name);
    }

    private static void removeContents(Path folder) throws IOException {
        try (DirectoryStream<Path> files = Files.newDirectoryStream(folder)) {
            for (Path file : files) {
                if (!file.endsWith(LOCK)) {
                    Files.deleteIfExists(file);
                }
            }
        }
    }

    private static void remove(Path folder) throws IOException {
        try {
            removeContents(folder);
            Files.deleteIfExists(folder.resolve(LOCK));
            Files.deleteIfExists(folder);
        } catch (DirectoryNotEmptyException | NoSuchFileException e) {
            // The next writer has moved in, or the shutdown hook came first.
        }
    }

    private static void removeAll() {
        for (Path folder : IN_USE) {
            try {
                remove(folder);
            } catch (IOException e) {
                // The next write to this output clears it.
            }
        }
    }

    @Override
    public void close() throws IOException {
        if (!lock.isOpen()) {
            return;
        }
        try (lock) {
            remove(folder);
        } finally {
            IN_USE.remove(folder);
        }
    }
}
