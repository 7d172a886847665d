package io.sluice.internal.storage;

import static com.google.common.base.Preconditions.checkArgument;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.sluice.spi.Draft;
import io.sluice.spi.RandomAccess;
import io.sluice.spi.Staging;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;

/** Stages an output in a locked folder beside it. Methods are synchronized so that Ctrl-C waits for a publication. */
final class LocalStaging implements Staging {
    private static final Set<LocalStaging> OPEN = ConcurrentHashMap.newKeySet();

    static {
        try {
            Runtime.getRuntime().addShutdownHook(new Thread(LocalStaging::closeAll, "sluice-cleanup"));
        } catch (IllegalStateException shuttingDown) {
            // A write from someone else's hook cleans up after itself.
        }
    }

    private final Disk disk;
    private final LocalOutput output;
    private final Terms terms;
    private final FolderLock lock;
    private final Path staged;
    private final Path journal;
    private final Publication publication;

    /** The files of this run that the journal does not vouch for. */
    private final Map<Path, LocalDraft> drafts = new HashMap<>();

    private boolean isPublished;
    private boolean isClosed;

    private LocalStaging(Disk disk, LocalOutput output, Terms terms, FolderLock lock) {
        this.disk = disk;
        this.output = output;
        this.terms = terms;
        this.lock = lock;
        staged = output.staged();
        journal = output.stagingFolder().resolve("journal");
        publication = new Publication(disk, output, staged, terms.onPublished());
    }

    static LocalStaging claim(Disk disk, String location, Terms terms) throws IOException {
        LocalOutput output = LocalOutput.at(location);
        FolderLock lock = FolderLock.take(output.stagingFolder());
        try {
            LocalStaging staging = new LocalStaging(disk, output, terms, lock);
            staging.start();
            OPEN.add(staging);
            return staging;
        } catch (IOException | RuntimeException e) {
            lock.close();
            throw e;
        }
    }

    private void start() throws IOException {
        publication.recover();
        // A write that is refused keeps what could be resumed.
        if (!canResume()) {
            clear();
        }
        output.checkReplaceable(terms);
        Permissions.guard(output.stagingFolder(), output.path());
        if (!terms.resumes()) {
            clear();
        }
    }

    /** Lets in only those who may read another output. */
    void guardLike(Path other) throws IOException {
        Permissions.guard(output.stagingFolder(), other);
    }

    private boolean canResume() {
        return Disk.exists(journal) && Files.isDirectory(staged, LinkOption.NOFOLLOW_LINKS);
    }

    private void clear() throws IOException {
        disk.delete(journal);
        for (Path child : Disk.children(output.stagingFolder())) {
            if (!child.endsWith(FolderLock.FILE)) {
                disk.delete(child);
            }
        }
    }

    private void checkOpen() throws IOException {
        if (isClosed) {
            throw new IOException("the write was stopped");
        }
    }

    private Path pathOf(String name) {
        if (name.startsWith(".")) {
            return publication.stagedCompanion(name);
        }
        Path path = Path.of(staged + name);
        boolean isInside = name.startsWith("/") && path.equals(path.normalize()) && !path.equals(staged);
        checkArgument(output.isFolder() ? isInside : name.equals(OUTPUT), "%s is no part of %s", name, output.given());
        return path;
    }

    @Override
    public String location() {
        return output.path().toString();
    }

    @Override
    public Optional<byte[]> peek(String companion, int length) throws IOException {
        return output.peek(companion, length);
    }

    @Override
    public synchronized Draft create(String name) throws IOException {
        checkOpen();
        Locations.pathOf(staged + name); // It explains a name that this system cannot spell.
        LocalDraft draft = new LocalDraft(disk, pathOf(name));
        drafts.put(pathOf(name), draft);
        return draft;
    }

    @Override
    public RandomAccess open(String name) throws IOException {
        return new ChannelAccess(FileChannel.open(pathOf(name)));
    }

    @Override
    public String stagedLocation(String name) {
        return pathOf(name).toString();
    }

    @Override
    public synchronized void discard(String name) throws IOException {
        checkOpen();
        LocalDraft draft = drafts.remove(pathOf(name));
        if (draft != null) {
            draft.abandon();
        }
        disk.delete(pathOf(name));
    }

    @Override
    public String scratch() {
        return output.stagingFolder().resolve("parts").toString();
    }

    @Override
    public synchronized void adopt(String name, String location) throws IOException {
        checkOpen();
        Files.createDirectories(requireNonNull(pathOf(name).getParent()));
        disk.move(Path.of(location), pathOf(name));
    }

    @Override
    public List<String> journal() throws IOException {
        String text = Disk.exists(journal) ? new String(Files.readAllBytes(journal), UTF_8) : "";
        // A kill can leave the last line unfinished.
        return text.substring(0, text.lastIndexOf('\n') + 1).lines().toList();
    }

    @Override
    public synchronized void rewind(int lines, Set<String> keptFiles) throws IOException {
        checkOpen();
        if (lines == 0) {
            clear();
            return;
        }
        disk.replace(journal, String.join("\n", journal().subList(0, lines)) + "\n");
        Set<Path> kept = keptFiles.stream().map(this::pathOf).collect(Collectors.toCollection(HashSet::new));
        kept.addAll(List.of(journal, output.stagingFolder().resolve(FolderLock.FILE)));
        for (Path path : Disk.walk(output.stagingFolder())) {
            if (!kept.contains(path) && !Files.isDirectory(path, LinkOption.NOFOLLOW_LINKS)) {
                disk.delete(path);
            }
        }
    }

    @Override
    public synchronized void record(String line) throws IOException {
        checkOpen();
        disk.append(journal, line + "\n");
        drafts.values().removeIf(LocalDraft::isSealed);
    }

    @Override
    public synchronized void publish(List<String> companions, String note) throws IOException {
        sealAll();
        Map<Path, String> old = Disk.fingerprint(output.path());
        output.checkReplaceable(terms);
        publication.run(old, companions, note);
        isPublished = true;
    }

    /** Publishes what is staged, and keeps every old file but those of these names. */
    synchronized void publishBesideOld(List<String> replacing) throws IOException {
        sealAll();
        publication.add(replacing);
        isPublished = true;
    }

    @Override
    public synchronized void publishOnly(String companion) throws IOException {
        sealAll();
        publication.keepPermissionsOf(companion, output.path());
        publication.settleCompanion(companion, true);
    }

    private void sealAll() throws IOException {
        checkOpen();
        for (LocalDraft draft : drafts.values()) {
            draft.seal();
        }
    }

    @Override
    public synchronized void close() throws IOException {
        if (isClosed) {
            return;
        }
        isClosed = true;
        OPEN.remove(this);
        try (lock) {
            for (LocalDraft draft : drafts.values()) {
                draft.abandon();
            }
            tidy();
        } catch (IOException e) {
            // The next write to this output clears what is left, and this one has succeeded.
            if (!isPublished) {
                throw e;
            }
        }
    }

    private void tidy() throws IOException {
        publication.recover();
        if (terms.resumes() && canResume()) {
            for (Path unfinished : drafts.keySet()) {
                disk.delete(unfinished);
            }
        } else {
            clear();
        }
    }

    private static void closeAll() {
        for (LocalStaging staging : OPEN) {
            try {
                staging.close();
            } catch (IOException e) {
                // The next write to this output clears it.
            }
        }
    }
}
