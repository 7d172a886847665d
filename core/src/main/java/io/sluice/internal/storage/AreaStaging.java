package io.sluice.internal.storage;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.Objects.requireNonNull;

import com.google.common.base.CharMatcher;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.sluice.StorageException;
import io.sluice.spi.Draft;
import io.sluice.spi.Messages;
import io.sluice.spi.RandomAccess;
import io.sluice.spi.Staging;
import io.sluice.spi.StagingArea;
import io.sluice.spi.Storage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The staging behind {@link Staging#of}. It learns what is at the output from the storage's own listing. */
public final class AreaStaging implements Staging {
    private final Storage storage;
    private final String location;
    private final boolean isFolder;
    private final Terms terms;
    private final StagingArea area;
    private final Map<String, SealedOnce> unpublished = Collections.synchronizedMap(new LinkedHashMap<>());
    private @Nullable Path copy;

    private static final class SealedOnce implements Draft {
        private final Draft draft;
        private boolean isSealed;

        SealedOnce(Draft draft) {
            this.draft = draft;
        }

        @Override
        public void write(byte[] bytes, int offset, int length) throws IOException {
            draft.write(bytes, offset, length);
        }

        @Override
        public void seal() throws IOException {
            if (!isSealed) {
                draft.seal();
                isSealed = true;
            }
        }
    }

    public AreaStaging(Storage storage, String location, Terms terms, StagingArea area) throws IOException {
        this.storage = storage;
        this.location = CharMatcher.is('/').trimTrailingFrom(location);
        this.terms = terms;
        this.area = area;
        isFolder = location.endsWith("/");
        replaceableFiles();
    }

    /** The names of the old output's files, if the terms allow replacing them. */
    @CanIgnoreReturnValue
    private List<String> replaceableFiles() throws IOException {
        List<String> names = new ArrayList<>();
        Optional<Storage.Entry> old = storage.stat(location);
        if (old.isPresent() && old.get().isFolder() != isFolder) {
            throw refusal(isFolder ? "is a file; choose another name for the folder" : "is a folder; give a file name");
        }
        if (old.isPresent() && isFolder) {
            addFiles(old.get(), "", names);
        } else if (old.isPresent()) {
            names.add(OUTPUT);
        }
        if (!names.isEmpty() && !terms.overwrites()) {
            throw refusal("exists; replace it with --overwrite, or overwrite() in Java");
        }
        return names;
    }

    private void addFiles(Storage.Entry folder, String prefix, List<String> names) throws IOException {
        for (Storage.Entry child : storage.list(folder.location())) {
            String path = prefix + child.name() + (child.isFolder() ? "/" : "");
            if (!terms.mayReplace().test(path)) {
                throw refusal("holds " + Messages.quote(path)
                        + ", which Sluice did not write there, so it is never replaced; choose another folder");
            }
            if (child.isFolder()) {
                addFiles(child, path, names);
            } else {
                names.add("/" + path);
            }
        }
    }

    private StorageException refusal(String why) {
        return new StorageException(Messages.location(location) + " " + why);
    }

    @Override
    public String location() {
        return location;
    }

    @Override
    public Optional<byte[]> peek(String companion, int length) throws IOException {
        Optional<Storage.Entry> found = storage.stat(location + companion);
        if (found.isEmpty() || found.get().isFolder()) {
            return found.map(folder -> new byte[0]);
        }
        try (RandomAccess file = storage.open(found.get())) {
            return Optional.of(file.read(0, (int) Math.min(length, file.size())));
        }
    }

    @Override
    public Draft create(String name) throws IOException {
        SealedOnce draft = new SealedOnce(area.create(name));
        unpublished.put(name, draft);
        return draft;
    }

    @Override
    public RandomAccess open(String name) throws IOException {
        return area.open(name);
    }

    /** No reader can reach the area, so this is a local copy. */
    @Override
    public String stagedLocation(String name) {
        try (RandomAccess file = area.open(name)) {
            if (copy == null) {
                copy = Files.createTempDirectory("sluice-");
            }
            Path target = copy.resolve("output" + name).normalize();
            checkArgument(target.startsWith(copy), "%s is no part of the output", name);
            Files.createDirectories(requireNonNull(target.getParent()));
            LocalCopies.copy(file, target);
            return target.toString();
        } catch (IOException e) {
            throw new StorageException(location + name, e);
        }
    }

    @Override
    public void discard(String name) throws IOException {
        area.discard(name);
        unpublished.remove(name);
    }

    @Override
    public void publish(List<String> companions, String note) throws IOException {
        List<String> staged = new ArrayList<>(unpublished.keySet());
        staged.removeIf(name -> name.startsWith("."));
        Set<String> stale = new LinkedHashSet<>(replaceableFiles());
        for (String companion : companions) {
            if (unpublished.containsKey(companion)) {
                staged.add(companion);
            } else if (storage.stat(location + companion).isPresent()) {
                stale.add(companion);
            }
        }
        staged.forEach(stale::remove);
        replace(staged, List.copyOf(stale));
        if (!note.isEmpty()) {
            terms.onPublished().accept(note);
        }
    }

    @Override
    public void publishOnly(String companion) throws IOException {
        replace(List.of(companion), List.of());
    }

    private void replace(List<String> staged, List<String> stale) throws IOException {
        for (String name : staged) {
            requireNonNull(unpublished.get(name), name).seal();
        }
        area.publish(staged, stale);
        staged.forEach(unpublished::remove);
    }

    @Override
    public void close() throws IOException {
        if (copy != null) {
            new Disk().delete(copy);
        }
        for (String name : List.copyOf(unpublished.keySet())) {
            discard(name);
        }
    }
}
