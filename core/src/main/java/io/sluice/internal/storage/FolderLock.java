package io.sluice.internal.storage;

import static java.util.Objects.requireNonNull;

import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.DirectoryNotEmptyException;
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

/** One writer's hold on a staging folder. The system lets go of it if the process dies. */
final class FolderLock implements Closeable {
    static final String FILE = "lock";

    /** Closing any channel to a file drops the process's lock on it, so writers in this JVM must not even try. */
    private static final Set<Path> HELD = ConcurrentHashMap.newKeySet();

    private final Path folder;
    private final FileChannel channel;

    private FolderLock(Path folder, FileChannel channel) {
        this.folder = folder;
        this.channel = channel;
    }

    /** Takes a folder whose parent is a real path, making it if need be. */
    static FolderLock take(Path folder) throws IOException {
        if (!HELD.add(folder)) {
            throw new Busy();
        }
        try {
            return new FolderLock(folder, lock(folder));
        } catch (IOException | RuntimeException e) {
            HELD.remove(folder);
            if (e instanceof NoSuchFileException && Files.isDirectory(requireNonNull(folder.getParent()))) {
                // A writer that just finished has removed the folder under us.
                throw new Busy();
            }
            throw e;
        }
    }

    private static FileChannel lock(Path folder) throws IOException {
        if (Files.isSymbolicLink(folder)) {
            throw new FileAlreadyExistsException(folder.toString());
        }
        try {
            Files.createDirectory(folder);
        } catch (FileAlreadyExistsException e) {
            if (Files.isRegularFile(folder)) {
                throw e;
            }
        }
        Path file = folder.resolve(FILE);
        FileChannel channel =
                FileChannel.open(file, StandardOpenOption.CREATE, StandardOpenOption.WRITE, LinkOption.NOFOLLOW_LINKS);
        try {
            Object opened = keyOf(file);
            // A writer that just finished may have removed the file between our opening and locking it.
            if (channel.tryLock() == null || !Files.exists(file) || !Objects.equals(opened, keyOf(file))) {
                throw new Busy();
            }
            return channel;
        } catch (IOException | RuntimeException e) {
            channel.close();
            throw e;
        }
    }

    private static @Nullable Object keyOf(Path file) throws IOException {
        return Files.readAttributes(file, BasicFileAttributes.class).fileKey();
    }

    /** Another writer has the folder. */
    static final class Busy extends IOException {
        private static final long serialVersionUID = 1;

        Busy() {
            super("another writer is at work on this output; wait for it, or choose another name");
        }
    }

    /** Lets go, and removes the folder if nothing is left in it. */
    @Override
    public void close() throws IOException {
        try (channel) {
            Files.deleteIfExists(folder.resolve(FILE));
            Files.deleteIfExists(folder);
        } catch (DirectoryNotEmptyException e) {
            // It holds work to resume, or the next writer has moved in.
        } finally {
            HELD.remove(folder);
        }
    }
}
