package io.sluice.internal.storage;

import static java.util.Objects.requireNonNull;

import com.google.common.util.concurrent.Uninterruptibles;
import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.TimeUnit;

/**
 * A local folder that a reader finds between the two renames that replace it. Java 17 cannot exchange two folders in one
 * step, so the reader waits for the writer, and puts the old folder back if that has died.
 */
final class RetiredFolder {
    private static final int MOST_PAUSES = 500;
    private static final long PAUSE_MILLIS = 10;

    private final LocalOutput output;

    private RetiredFolder(LocalOutput output) {
        this.output = output;
    }

    /** The one that a missing path names, or lies in. */
    static Optional<RetiredFolder> around(String location) throws IOException {
        Path missing = Locations.pathOf(location).toAbsolutePath();
        while (missing.getParent() != null && !Files.exists(missing.getParent())) {
            missing = requireNonNull(missing.getParent());
        }
        Path parent = missing.getParent();
        if (parent == null || !Locations.isOnDisk(missing)) {
            return Optional.empty();
        }
        LocalOutput output =
                new LocalOutput(location, parent.toRealPath().resolve(missing.getFileName()), /* isFolder= */ true);
        return Disk.exists(output.retired()) ? Optional.of(new RetiredFolder(output)) : Optional.empty();
    }

    /** Returns once the old or the new folder is in place, or if this user cannot see to that. */
    void settle() throws IOException {
        for (int pauses = 0; pauses < MOST_PAUSES && isAside(); pauses++) {
            try (FolderLock unused = FolderLock.take(output.stagingFolder())) {
                if (isAside()) {
                    new Publication(new Disk(), output, output.staged(), note -> {}).recover();
                }
            } catch (FolderLock.Busy writerLives) {
                Uninterruptibles.sleepUninterruptibly(PAUSE_MILLIS, TimeUnit.MILLISECONDS);
            } catch (FileSystemException mayOnlyRead) {
                return;
            }
        }
    }

    private boolean isAside() {
        return !Disk.exists(output.path()) && Disk.exists(output.staged());
    }

    /** What to tell a reader if it is still missing. */
    String why() {
        return "a write is replacing it, or was killed doing so, and the old files are whole in "
                + output.retired().getFileName() + "; read again, or write to it again, which first puts it in order";
    }
}
