package io.sluice.internal.storage;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.sluice.spi.Staging;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LocalStagingTest {
    private static final List<String> COMPANIONS = List.of(".side", ".stale");
    private static final Map<String, String> OLD =
            Map.of("out/a", "old", "out/b", "old", "out.side", "old", "out.stale", "old");
    private static final Map<String, String> NEW = Map.of("out/a", "new", "out/k=1/c", "new", "out.side", "new");

    @TempDir
    Path dir;

    private final List<String> notes = new ArrayList<>();

    /** Fails one step, or like a killed process, that step and all after it. */
    static final class FailingDisk extends Disk {
        private final boolean dies;
        private int stepsLeft;

        FailingDisk(int steps, boolean dies) {
            stepsLeft = steps;
            this.dies = dies;
        }

        @Override
        void step() throws IOException {
            if (--stepsLeft == -1 || (dies && hasFailed())) {
                throw new IOException("No space left on device");
            }
        }

        boolean hasFailed() {
            return stepsLeft < 0;
        }
    }

    private Staging claim(Disk disk, Path folder) throws IOException {
        return LocalStaging.claim(disk, folder + "/out/", new Staging.Terms(true, false, path -> true, notes::add));
    }

    private void write(Disk disk, Path folder, Map<String, String> files, String note) throws IOException {
        try (Staging staging = claim(disk, folder)) {
            for (Map.Entry<String, String> file : new TreeMap<>(files).entrySet()) {
                staging.create(file.getKey().substring("out".length()))
                        .write(file.getValue().getBytes(UTF_8), 0, 3);
            }
            staging.publish(COMPANIONS, note);
        }
    }

    static Map<String, String> filesIn(Path folder, String prefix) throws IOException {
        Map<String, String> files = new TreeMap<>();
        for (Path path : Disk.walk(folder)) {
            String name = folder.relativize(path).toString();
            if (Files.isRegularFile(path) && name.startsWith(prefix)) {
                files.put(name, Files.readString(path));
            }
        }
        return files;
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void stoppedAtAnyStepAFolderIsOldOrNewAndTheNextRunSettlesIt(boolean dies) throws IOException {
        Set<Map<String, String>> seenByReaders = new HashSet<>();
        boolean hasFailed = true;
        for (int steps = 0; hasFailed; steps++) {
            Path folder = dir.resolve("step" + steps);
            write(new Disk(), folder, OLD, "");
            notes.clear();
            FailingDisk disk = new FailingDisk(steps, dies);
            Throwable failure = catchThrowable(() -> write(disk, folder, NEW, "published"));
            hasFailed = disk.hasFailed();
            seenByReaders.add(filesIn(folder, "out/"));

            claim(new Disk(), folder).close();

            Map<String, String> settled = filesIn(folder, "");
            assertThat(settled).as("after %s steps", steps).isIn(failure == null ? List.of(NEW) : List.of(OLD, NEW));
            assertThat(Set.copyOf(notes)).isEqualTo(settled.equals(NEW) ? Set.of("published") : Set.of());
        }
        Set<Map<String, String>> whole =
                Set.of(Map.of("out/a", "old", "out/b", "old"), Map.of("out/a", "new", "out/k=1/c", "new"));
        assertThat(seenByReaders.remove(Map.of()))
                .as("only a kill between the renames leaves nothing")
                .isEqualTo(dies);
        assertThat(seenByReaders).isEqualTo(whole);
    }

    @Test
    void keepsASecondWriterOut() throws IOException {
        try (Staging first = claim(new Disk(), dir)) {
            assertThatThrownBy(() -> claim(new Disk(), dir)).hasMessageContaining("another writer");
            first.create("/a").write(new byte[] {'x'}, 0, 1);
            first.publish(List.of(), "");
        }
        assertThat(filesIn(dir, "")).isEqualTo(Map.of("out/a", "x"));
    }

    @Test
    void anOldFolderIsKeptIfSomethingElseHasTakenItsPlace() throws IOException {
        write(new Disk(), dir, NEW, "");
        Path old = Files.writeString(
                Files.createDirectory(dir.resolve(".out.sluice-old")).resolve("a"), "old");
        assertThatThrownBy(() -> claim(new Disk(), dir)).hasMessageContaining(".out.sluice-old");
        assertThat(old).hasContent("old");
    }

    @ParameterizedTest
    @ValueSource(strings = {"/../a", "/a/../../b", "a", "../a", "", "/"})
    void noNameLeavesTheFolder(String name) throws IOException {
        try (Staging staging = claim(new Disk(), dir)) {
            assertThatThrownBy(() -> staging.create(name)).isInstanceOf(IllegalArgumentException.class);
        }
    }

    @Test
    void theWorkingFolderIsNeverReplaced() {
        assertThatThrownBy(() -> LocalOutput.at("./")).hasMessageContaining("working folder");
    }
}
