package io.sluice.internal.storage;

import static java.util.Objects.requireNonNull;

import io.sluice.spi.Draft;
import io.sluice.spi.RandomAccess;
import io.sluice.spi.Staging;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentSkipListMap;

/**
 * Stages on the local disk an output that belongs in another file system, such as a zip. Those have no locks, and cannot
 * rename a folder. So all files are first copied in under hidden names, and then renamed one by one; a failure undoes that.
 */
final class CopyingStaging implements Staging {
    private final Disk disk = new Disk();
    private final LocalOutput output;
    private final Terms terms;
    private final Staging local;
    private final Map<String, Draft> drafts = new ConcurrentSkipListMap<>();

    private record Move(Path from, Path to) {}

    CopyingStaging(String location, Terms terms) throws IOException {
        this.terms = terms;
        output = LocalOutput.at(location);
        output.checkReplaceable(terms);
        Path scratch = Path.of(System.getProperty("java.io.tmpdir"), "sluice-" + UUID.randomUUID());
        local = LocalStaging.claim(disk, scratch + (output.isFolder() ? "/" : ""), Terms.ofFile(false));
    }

    @Override
    public String location() {
        return Locations.of(output.path());
    }

    @Override
    public Optional<byte[]> peek(String companion, int length) throws IOException {
        return output.peek(companion, length);
    }

    @Override
    public Draft create(String name) throws IOException {
        Draft draft = local.create(name);
        drafts.put(name, draft);
        return draft;
    }

    @Override
    public RandomAccess open(String name) throws IOException {
        return local.open(name);
    }

    @Override
    public String stagedLocation(String name) {
        return local.stagedLocation(name);
    }

    @Override
    public void discard(String name) throws IOException {
        local.discard(name);
        drafts.remove(name);
    }

    /** Nothing outlasts a run, so a resumed one starts over. */
    @Override
    public List<String> journal() {
        return List.of();
    }

    @Override
    public void rewind(int lines, Set<String> keptFiles) {}

    @Override
    public void record(String line) {}

    @Override
    public void publish(List<String> companions, String note) throws IOException {
        output.checkReplaceable(terms);
        List<Path> old = new ArrayList<>(Disk.walk(output.path()));
        companions.forEach(name -> old.add(output.companion(name)));
        replace(
                old,
                drafts.keySet().stream()
                        .filter(name -> !name.startsWith(".") || companions.contains(name))
                        .toList());
        if (!note.isEmpty()) {
            terms.onPublished().accept(note);
        }
    }

    @Override
    public void publishOnly(String companion) throws IOException {
        replace(List.of(output.companion(companion)), List.of(companion));
    }

    private void replace(List<Path> old, List<String> fresh) throws IOException {
        for (Draft draft : drafts.values()) {
            draft.seal();
        }
        Path hidden = Files.createDirectory(output.stagingFolder());
        ArrayDeque<Move> done = new ArrayDeque<>();
        try {
            for (int i = 0; i < fresh.size(); i++) {
                Files.copy(Path.of(local.stagedLocation(fresh.get(i))), hidden.resolve("new" + i));
            }
            for (Path path : old) {
                if (Files.isRegularFile(path)) {
                    done.push(move(path, hidden.resolve("old" + done.size())));
                }
            }
            for (int i = 0; i < fresh.size(); i++) {
                done.push(move(hidden.resolve("new" + i), Locations.pathOf(location() + fresh.get(i))));
            }
        } catch (IOException | RuntimeException e) {
            for (Move move : done) {
                Files.move(move.to(), move.from());
            }
            disk.delete(hidden);
            throw e;
        }
        disk.delete(hidden);
        for (int i = old.size() - 1; i >= 0; i--) {
            if (Files.isDirectory(old.get(i)) && Disk.children(old.get(i)).isEmpty()) {
                Files.delete(old.get(i));
            }
        }
    }

    private static Move move(Path from, Path to) throws IOException {
        Files.createDirectories(requireNonNull(to.getParent()));
        Files.move(from, to);
        return new Move(from, to);
    }

    @Override
    public void close() throws IOException {
        local.close();
    }
}
