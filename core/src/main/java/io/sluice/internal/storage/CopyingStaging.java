package io.sluice.internal.storage;

import static java.util.Objects.requireNonNull;

import io.sluice.spi.SpooledStaging;
import io.sluice.spi.Staging;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Stages on the local disk an output that belongs in another file system, such as a zip. Those have no locks, and cannot
 * rename a folder. So all files are first copied in under hidden names, and then renamed one by one; a failure undoes that.
 */
final class CopyingStaging extends SpooledStaging {
    private final Disk disk = new Disk();
    private final LocalOutput output;
    private final Terms terms;

    private record Move(Path from, Path to) {}

    private CopyingStaging(LocalOutput output, Terms terms) throws IOException {
        super(output.isFolder());
        this.output = output;
        this.terms = terms;
    }

    static Staging claim(String location, Terms terms) throws IOException {
        LocalOutput output = LocalOutput.at(location);
        output.checkReplaceable(terms);
        return new CopyingStaging(output, terms);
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
    public void publish(List<String> companions, String note) throws IOException {
        output.checkReplaceable(terms);
        List<Path> old = new ArrayList<>(Disk.walk(output.path()));
        companions.forEach(name -> old.add(output.companion(name)));
        replace(
                old,
                names().stream()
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
        sealAll();
        Path hidden = Files.createDirectory(output.stagingFolder());
        ArrayDeque<Move> done = new ArrayDeque<>();
        try {
            for (int i = 0; i < fresh.size(); i++) {
                Files.copy(Path.of(stagedLocation(fresh.get(i))), hidden.resolve("new" + i));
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
}
