package io.sluice.internal.storage;

import com.google.common.collect.ImmutableList;
import io.sluice.spi.Staging;
import io.sluice.spi.Storage;
import io.sluice.support.bytes.PartitionNames;
import io.sluice.support.bytes.Wildcards;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** One descent from a folder, or along a glob. */
final class Walk {
    /** A file, and the names of the folders on the way to it. */
    record Reached(Storage.Entry file, List<String> folders) {}

    private final Storage storage;
    private final FolderMarks marks;
    private final List<Reached> files = new ArrayList<>();

    /** Links can make a folder its own ancestor. */
    private final Set<String> entered = new HashSet<>();

    private boolean skippedFolder;

    Walk(Storage storage, boolean refusesTables) {
        this.storage = storage;
        marks = new FolderMarks(storage, refusesTables);
    }

    /** Finds all but hidden files. Partition folders are always entered. */
    void folder(Storage.Entry folder, boolean entersAll) throws IOException {
        marks.checkAbove(folder);
        folder(folder, List.of(), entersAll);
    }

    void glob(Storage.Entry base, List<String> segments) throws IOException {
        marks.checkAbove(base);
        glob(base, List.of(), segments);
    }

    private void folder(Storage.Entry folder, List<String> path, boolean entersAll) throws IOException {
        for (Storage.Entry child : childrenOnce(folder, 0, "")) {
            String name = child.name();
            boolean isPartition = child.isFolder() && PartitionNames.isPartition(name);
            if (name.startsWith(".") || (name.startsWith("_") && !isPartition) || name.equals("lost+found")) {
                continue;
            }
            if (!child.isFolder()) {
                files.add(new Reached(child, path));
            } else if (entersAll || isPartition) {
                folder(child, append(path, name), entersAll);
            } else {
                skippedFolder = true;
            }
        }
    }

    private void glob(Storage.Entry folder, List<String> path, List<String> segments) throws IOException {
        boolean anyDepth = segments.get(0).equals(Glob.ANY_DEPTH);
        List<String> rest = segments.subList(1, segments.size());
        if (anyDepth) {
            glob(folder, path, rest);
        }
        Pattern pattern = Glob.compile(segments.get(0));
        int wildcard = Wildcards.first(segments.get(0));
        String literal = wildcard < 0 ? segments.get(0) : segments.get(0).substring(0, wildcard);
        for (Storage.Entry child : childrenOnce(folder, segments.size(), literal)) {
            String name = child.name();
            if (!pattern.matcher(name).matches()
                    || name.equals(Staging.UNFINISHED)
                    || name.endsWith(LocalOutput.STAGING_SUFFIX)
                    || name.endsWith(LocalOutput.OLD_SUFFIX)) {
                continue;
            }
            if (child.isFolder() && !rest.isEmpty()) {
                glob(child, append(path, name), anyDepth ? segments : rest);
            } else if (!child.isFolder() && rest.isEmpty()) {
                files.add(new Reached(child, path));
            }
        }
    }

    private List<Storage.Entry> childrenOnce(Storage.Entry folder, int stage, String namePrefix) throws IOException {
        if (!entered.add(stage + " " + folder.identity())) {
            return List.of();
        }
        List<Storage.Entry> children = storage.list(folder.location(), namePrefix);
        marks.check(folder, children);
        boolean mayBeCut = !namePrefix.isEmpty()
                && children.stream().allMatch(child -> child.name().startsWith(namePrefix));
        if (mayBeCut && !PartitionNames.isPartition(folder.name())) {
            marks.check(folder.location());
        }
        return children.stream()
                .sorted(Comparator.comparing(Storage.Entry::location))
                .toList();
    }

    /** In the order of their paths. */
    List<Reached> files() {
        return files.stream()
                .sorted(Comparator.comparing(reached -> reached.file().location()))
                .toList();
    }

    boolean skippedFolder() {
        return skippedFolder;
    }

    private static List<String> append(List<String> path, String name) {
        return ImmutableList.<String>builder().addAll(path).add(name).build();
    }
}
