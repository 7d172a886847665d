package io.sluice.internal.storage;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Pattern;

/**
 * The renames that put a local output in place. A plan is written first, so that whoever comes next can settle what
 * was cut short: before the new output has moved in, the old one is restored, and after that the rest is finished.
 */
final class Publication {
    static final Pattern COMPANION = Pattern.compile("\\.[\\w.-]+");

    private static final String PLAN = "publication";
    private static final String MOVE = "move ";
    private static final String DELETE = "delete ";
    private static final String NOTE = "note ";

    private final Disk disk;
    private final LocalOutput output;
    private final Path staged;
    private final Path plan;
    private final Consumer<String> onPublished;

    Publication(Disk disk, LocalOutput output, Path staged, Consumer<String> onPublished) {
        this.disk = disk;
        this.output = output;
        this.staged = staged;
        this.onPublished = onPublished;
        plan = staged.resolveSibling(PLAN);
    }

    Path stagedCompanion(String name) {
        checkArgument(COMPANION.matcher(name).matches(), "not a companion's name: %s", name);
        return staged.resolveSibling(staged.getFileName() + name);
    }

    /** Replaces the output, unless it no longer has the fingerprint with which it was found fit to replace. */
    void run(Map<Path, String> old, List<String> companions, String note) throws IOException {
        Permissions.keep(output.path(), staged);
        List<String> steps = prepare(companions, note);
        boolean retires = output.isFolder() && Disk.exists(output.path());
        if (retires || !steps.isEmpty()) {
            disk.replace(plan, String.join("\n", steps));
        }
        if (retires) {
            disk.move(output.path(), output.retired());
        }
        // Once it is retired, nobody can add to the old folder by its name.
        checkUnchanged(retires ? output.retired() : output.path(), old);
        moveIn(output.path(), steps);
    }

    /**
     * Adds the staged files to the folder, in one rename. If they lie in several places, that takes a new folder which has
     * links to the old files too.
     *
     * @param replacing the names of the staged files and companions that may take an old one's place
     */
    void add(List<String> replacing) throws IOException {
        List<String> companions =
                replacing.stream().filter(name -> name.startsWith(".")).toList();
        Optional<Path> only = soleNewcomer();
        if (only.isEmpty()) {
            addByLinks(replacing, companions);
            return;
        }
        Permissions.keep(output.path(), staged);
        // The newcomer takes the staged output's name, since that is how a later run tells whether it has moved in.
        Path passing = staged.resolveSibling("newcomer");
        disk.move(staged.resolve(only.get()), passing);
        disk.delete(staged);
        disk.move(passing, staged);
        List<String> steps = prepare(companions, "");
        if (!steps.isEmpty()) {
            disk.replace(plan, String.join("\n", steps));
        }
        moveIn(output.path().resolve(only.get()), steps);
    }

    /** Nothing comes between the two renames, so the folder is missing for no longer than one of them takes. */
    private void addByLinks(List<String> replacing, List<String> companions) throws IOException {
        Map<Path, String> old = Disk.fingerprint(output.path());
        linkOld(replacing);
        Permissions.keep(output.path(), staged);
        List<String> steps = prepare(companions, "");
        disk.replace(plan, String.join("\n", steps));
        checkUnchanged(output.path(), old);
        if (!old.isEmpty()) {
            disk.move(output.path(), output.retired());
        }
        disk.move(staged, output.path());
        afterMove(() -> {
            keepLatecomers(old);
            finish(steps);
        });
    }

    /** Takes over what another program put in the old folder after it was last looked at. */
    private void keepLatecomers(Map<Path, String> old) throws IOException {
        for (Map.Entry<Path, String> now : Disk.fingerprint(output.retired()).entrySet()) {
            Path late = output.retired().resolve(now.getKey());
            if (!now.getValue().equals(old.get(now.getKey())) && !Files.isDirectory(late, LinkOption.NOFOLLOW_LINKS)) {
                Path place = output.path().resolve(now.getKey());
                Files.createDirectories(requireNonNull(place.getParent()));
                disk.move(late, place);
            }
        }
    }

    private static void checkUnchanged(Path path, Map<Path, String> old) throws IOException {
        if (!Disk.fingerprint(path).equals(old)) {
            throw new IOException("another program changed it during the write, so it was not replaced");
        }
    }

    /** The one file or folder that the output lacks, and that is or holds all that is staged. */
    private Optional<Path> soleNewcomer() throws IOException {
        Path found = staged;
        while (Files.isDirectory(found) && Files.isDirectory(output.path().resolve(staged.relativize(found)))) {
            List<Path> children = Disk.children(found);
            if (children.size() != 1) {
                return Optional.empty();
            }
            found = children.get(0);
        }
        Path relative = staged.relativize(found);
        return found.equals(staged) || Disk.exists(output.path().resolve(relative))
                ? Optional.empty()
                : Optional.of(relative);
    }

    private void linkOld(List<String> replacing) throws IOException {
        for (Path old : Disk.walk(output.path())) {
            Path relative = output.path().relativize(old);
            if (Files.isDirectory(old)) {
                Files.createDirectories(staged.resolve(relative));
            } else if (!replacing.contains("/" + relative)) {
                disk.link(staged.resolve(relative), old);
            }
        }
    }

    /** Makes what is staged durable, and lists what must follow its move. */
    private List<String> prepare(List<String> companions, String note) throws IOException {
        List<String> steps = new ArrayList<>();
        for (String name : companions) {
            if (Files.isDirectory(output.companion(name))) {
                throw new FileAlreadyExistsException(output.companion(name).toString());
            } else if (Disk.exists(stagedCompanion(name))) {
                keepPermissionsOf(name, staged);
                steps.add(MOVE + name);
            } else if (Disk.exists(output.companion(name))) {
                steps.add(DELETE + name);
            }
        }
        if (!note.isEmpty()) {
            steps.add(NOTE + note);
        }
        for (Path path : Disk.walk(staged)) {
            if (Files.isDirectory(path)) {
                disk.sync(path);
            }
        }
        return steps;
    }

    private void moveIn(Path place, List<String> steps) throws IOException {
        disk.move(staged, place);
        afterMove(() -> {
            if (!place.equals(output.path())) {
                disk.sync(requireNonNull(place.getParent()));
            }
            finish(steps);
        });
    }

    private interface Rest {
        void run() throws IOException;
    }

    private static void afterMove(Rest rest) throws IOException {
        try {
            rest.run();
        } catch (IOException e) {
            throw new IOException(
                    "it is in place, but what follows failed, and the next write to it will finish that: "
                            + e.getMessage(),
                    e);
        }
    }

    void keepPermissionsOf(String companion, Path ofOutput) throws IOException {
        if (Disk.exists(output.companion(companion))) {
            Permissions.keep(output.companion(companion), stagedCompanion(companion));
        } else {
            Permissions.narrow(stagedCompanion(companion), ofOutput);
        }
    }

    /** Settles a publication that was cut short, if there is one. */
    void recover() throws IOException {
        if (Disk.exists(plan) && !Disk.exists(staged) && Disk.exists(output.path())) {
            finish(Files.readAllLines(plan));
            return;
        }
        if (Disk.exists(output.retired())) {
            if (!output.isVacant()) {
                throw new IOException("an interrupted write left the old output in " + output.retired()
                        + ", and something else has taken its place; remove one of the two");
            }
            disk.delete(output.path());
            disk.move(output.retired(), output.path());
            disk.sync(output.parent());
        }
        if (Disk.exists(plan)) {
            // It must be gone before the staged output is, or it would look as if that had been published.
            disk.delete(plan);
            disk.sync(output.stagingFolder());
        }
    }

    /** Every step can be done twice. */
    private void finish(List<String> steps) throws IOException {
        disk.sync(output.parent());
        for (String step : steps) {
            String rest = step.substring(step.indexOf(' ') + 1);
            if (step.startsWith(NOTE)) {
                onPublished.accept(rest);
            } else if (COMPANION.matcher(rest).matches()) {
                settleCompanion(rest, step.startsWith(MOVE));
            }
        }
        disk.delete(output.retired());
        disk.delete(plan);
    }

    void settleCompanion(String name, boolean isReplaced) throws IOException {
        if (isReplaced && Disk.exists(stagedCompanion(name))) {
            disk.move(stagedCompanion(name), output.companion(name));
        } else if (!isReplaced && !Files.isDirectory(output.companion(name))) {
            disk.delete(output.companion(name));
        }
        disk.sync(output.parent());
    }
}
