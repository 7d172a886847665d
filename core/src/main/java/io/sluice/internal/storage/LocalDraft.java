package io.sluice.internal.storage;

import static java.util.Objects.requireNonNull;

import io.sluice.OptionException;
import io.sluice.StorageException;
import io.sluice.spi.Draft;
import io.sluice.spi.Messages;
import io.sluice.spi.RandomAccess;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;

/** Writes a local file in a folder beside it, and renames it into place. */
final class LocalDraft implements Draft {
    private final String given;
    private final Path output;
    private final IfExists ifExists;
    private final DraftFolder folder;
    private final Path file;
    private final FileChannel channel;
    private final EarlySync earlySync;

    private LocalDraft(String given, Path output, IfExists ifExists, DraftFolder folder) throws IOException {
        this.given = given;
        this.output = output;
        this.ifExists = ifExists;
        this.folder = folder;
        file = folder.resolve("draft");
        channel = FileChannel.open(file, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE);
        earlySync = new EarlySync(channel);
    }

    static Draft start(String location, IfExists ifExists) throws IOException {
        Path path = LocalStorage.pathOf(location);
        if (location.endsWith("/")) {
            throw new OptionException(Messages.quote(location) + " names a folder; give a file name");
        }
        checkReplaceable(location, path, ifExists);
        // A link stays a link: the file behind it is the one replaced.
        Path output = Files.exists(path) ? path.toRealPath() : realParent(path).resolve(path.getFileName());
        DraftFolder folder = DraftFolder.claim(output);
        try {
            return new LocalDraft(location, output, ifExists, folder);
        } catch (IOException e) {
            folder.close();
            throw e;
        }
    }

    private static Path realParent(Path path) throws IOException {
        Path parent = requireNonNull(path.getParent());
        return (Files.isDirectory(parent) ? parent : Files.createDirectories(parent)).toRealPath();
    }

    private static void checkReplaceable(String given, Path path, IfExists ifExists) {
        if (Files.exists(path) && !Files.isRegularFile(path)) {
            String what = Files.isDirectory(path) ? "a folder" : "a device or pipe";
            throw new StorageException(Messages.printable(given) + " is " + what + "; give a file name");
        }
        if (ifExists == IfExists.REFUSE && Files.exists(path, LinkOption.NOFOLLOW_LINKS)) {
            throw new StorageException(
                    Messages.printable(given) + " exists; replace it with --overwrite, or overwrite() in Java");
        }
    }

    @Override
    public String location() {
        return output.toString();
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
        int done = 0;
        while (done < length) {
            done += channel.write(
                    ByteBuffer.wrap(bytes, offset + done, Math.min(length - done, ChannelAccess.LARGEST_TRANSFER)));
        }
        earlySync.wrote(length);
    }

    @Override
    public RandomAccess reopen() throws IOException {
        seal();
        return new ChannelAccess(FileChannel.open(file));
    }

    private void seal() throws IOException {
        if (channel.isOpen()) {
            earlySync.await();
            channel.force(true);
            channel.close();
        }
    }

    @Override
    public void publish() throws IOException {
        seal();
        checkReplaceable(given, output, ifExists);
        Files.move(file, output, StandardCopyOption.ATOMIC_MOVE);
        close();
        try (FileChannel parent = FileChannel.open(requireNonNull(output.getParent()))) {
            parent.force(true);
        } catch (IOException e) {
            // Not every system can sync a folder, and the output is in place and whole.
        }
    }

    @Override
    public void close() throws IOException {
        try (folder;
                channel) {
            earlySync.join();
        }
    }
}
