package io.sluice.internal.storage;

import io.sluice.StorageException;
import io.sluice.spi.Messages;
import io.sluice.spi.Storage;
import io.sluice.support.bytes.Wildcards;
import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The files behind one input. A folder or glob is listed once, when its files are first asked for. */
public final class Listing {
    private static final String STANDARD_INPUT = "-";
    /** Another program may add to a folder all the time, so the last walk counts in any case. */
    private static final int MOST_WALKS = 10;

    private final String input;
    private final Storages storages;
    private final Pipes pipes;
    private final boolean entersAll;
    private final boolean refusesTables;
    private final Storage.@Nullable Entry named;
    private @Nullable List<StoredFile> files;
    private boolean hasSubfolders;

    /**
     * Looks the input up.
     *
     * @param entersAll whether folders other than partitions are entered
     * @param refusesTables whether the files of a lakehouse table are an error
     */
    public Listing(String input, Storages storages, Pipes pipes, boolean entersAll, boolean refusesTables) {
        this.input = input;
        this.storages = storages;
        this.pipes = pipes;
        this.entersAll = entersAll;
        this.refusesTables = refusesTables;
        try {
            named = input.equals(STANDARD_INPUT) || pipes.held(input) != null ? null : lookUp().orElse(null);
        } catch (IOException e) {
            throw failure(e);
        }
    }

    private Optional<Storage.Entry> lookUp() throws IOException {
        Optional<Storage.Entry> found = storage().stat(input);
        if (found.isPresent() || !(storage() instanceof LocalStorage)) {
            return found;
        }
        Optional<RetiredFolder> retired = RetiredFolder.around(input);
        if (retired.isPresent()) {
            retired.get().settle();
        }
        return storage().stat(input);
    }

    /** The input, for messages. */
    public String name() {
        return Messages.location(input);
    }

    public Storage storage() {
        return storages.of(input);
    }

    /** The folder that the input names, if it does. Not all files of a folder are data. */
    public Optional<Storage.Entry> folder() {
        return Optional.ofNullable(named).filter(Storage.Entry::isFolder);
    }

    public synchronized List<StoredFile> files() {
        try {
            files = files == null ? expand() : files;
            return files;
        } catch (IOException e) {
            throw failure(e);
        }
    }

    /** The error for a folder in which nothing is to be read. */
    public synchronized StorageException holdsNo(String lacking) {
        String hint = hasSubfolders ? "; set recursive=true to look in its folders" : "";
        return new StorageException(name() + ": the folder holds no " + lacking + hint);
    }

    private StorageException failure(IOException e) {
        return new StorageException(
                e instanceof FileSystemException known && known.getFile() != null ? known.getFile() : input, e);
    }

    private List<StoredFile> expand() throws IOException {
        if (input.equals(STANDARD_INPUT)) {
            Storage.Entry pipe = new Storage.Entry(input, input, -1, false, "");
            return List.of(new StoredFile(storages, pipe, "standard input", List.of(), Spool.standardInput()));
        }
        HeldBytes held = pipes.held(input);
        if (held != null) {
            Storage.Entry entry = new Storage.Entry(input, input, held.size(), false, "");
            return List.of(new StoredFile(storages, entry, input, List.of(), held).unpackedByBytes());
        }
        if (named != null && !named.isFolder()) {
            return List.of(file(named, input, List.of()));
        }
        if (named != null) {
            Walk walk = walkWhole(named);
            hasSubfolders = walk.skippedFolder();
            return filesOf(walk, input.endsWith("/") ? input : input + "/");
        }
        if (BraceRange.isIn(input)) {
            return BraceRange.expand(input)
                    .flatMap(name -> new Listing(name, storages, pipes, entersAll, refusesTables).filesOfRange())
                    .toList();
        }
        if (Wildcards.first(input) < 0 || !storage().canList()) {
            Optional<RetiredFolder> retired =
                    storage() instanceof LocalStorage ? RetiredFolder.around(input) : Optional.empty();
            throw new NoSuchFileException(
                    name(), null, retired.map(RetiredFolder::why).orElse(null));
        }
        Walk walk = new Walk(storage(), refusesTables);
        Glob glob = new Glob(input);
        Optional<Storage.Entry> base = storage().stat(glob.base().isEmpty() ? "." : glob.base());
        if (base.isPresent() && base.get().isFolder()) {
            walk.glob(base.get(), glob.segments());
        }
        List<StoredFile> matches = filesOf(walk, glob.base());
        if (matches.isEmpty()) {
            throw new StorageException(name() + ": no file matches");
        }
        return matches;
    }

    /** A local folder that is replaced during the walk would give some of the old and some of the new, so it is walked again. */
    private Walk walkWhole(Storage.Entry folder) throws IOException {
        if (!(storage() instanceof LocalStorage)) {
            return walk(folder);
        }
        Path path = Locations.pathOf(input);
        for (int walks = 1; walks < MOST_WALKS; walks++) {
            Optional<String> before = Disk.keyOf(path);
            try {
                Walk walk = walk(folder);
                if (before.equals(Disk.keyOf(path))) {
                    return walk;
                }
            } catch (NoSuchFileException meanwhile) {
                if (lookUp().isEmpty()) {
                    throw meanwhile;
                }
            }
        }
        return walk(folder);
    }

    private Walk walk(Storage.Entry folder) throws IOException {
        Walk walk = new Walk(storage(), refusesTables);
        walk.folder(folder, entersAll);
        return walk;
    }

    private Stream<StoredFile> filesOfRange() {
        if (folder().isPresent()) {
            throw new StorageException(name() + ": a range names files, but this is a folder; add a glob such as /*");
        }
        return files().stream();
    }

    private List<StoredFile> filesOf(Walk walk, String shownBase) {
        return walk.files().stream()
                .map(reached -> {
                    String folders = reached.folders().isEmpty() ? "" : String.join("/", reached.folders()) + "/";
                    return file(
                            reached.file(), shownBase + folders + reached.file().name(), reached.folders());
                })
                .toList();
    }

    private StoredFile file(Storage.Entry entry, String name, List<String> folders) {
        Spool spool = entry.size() < 0 ? pipes.spool(entry.location()) : null;
        return new StoredFile(storages, entry, Messages.location(name), folders, spool);
    }
}
