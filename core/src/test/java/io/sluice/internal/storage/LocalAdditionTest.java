package io.sluice.internal.storage;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import com.google.common.base.Splitter;
import com.google.common.collect.Sets;
import io.sluice.spi.Addition;
import io.sluice.spi.Draft;
import io.sluice.spi.Plugins;
import io.sluice.spi.Staging;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LocalAdditionTest {
    private static final Map<String, String> OLD = Map.of("out/a", "old", "out/k=1/b", "old", "out.side", "old");

    @TempDir
    Path dir;

    private static void add(Disk disk, Path folder, List<String> names, String text) throws IOException {
        try (Addition addition = new LocalAddition(disk, folder + "/out/")) {
            addition.hold();
            Staging staging = addition.staging();
            addition.release();
            Map<String, String> added = new LinkedHashMap<>();
            names.forEach(name -> added.put("/staged" + added.size(), name));
            for (String name : Sets.union(added.keySet(), Set.of(".side"))) {
                Draft draft = staging.create(name);
                draft.write(text.getBytes(UTF_8), 0, text.length());
                draft.seal();
            }
            addition.hold();
            assertThat(addition.publish(added, List.of(".side"))).isTrue();
        }
    }

    @ParameterizedTest
    @CsvSource({
        "/c, true",
        "/k=1/c, false",
        "/k=2/c /k=2/d, true",
        "/c /k=1/d, true",
        "/c /k=1/d, false",
        "/c /k=1/e, true"
    })
    void stoppedAtAnyStepAFolderHasAllItsNewFilesOrNone(String names, boolean dies) throws IOException {
        List<String> added = Splitter.on(' ').splitToList(names);
        Map<String, String> grown = new TreeMap<>(OLD);
        added.forEach(name -> grown.put("out" + name, "new"));
        grown.put("out.side", "new");
        boolean hasFailed = true;
        for (int steps = 0; hasFailed; steps++) {
            Path folder = dir.resolve("step" + steps);
            add(new Disk(), folder, List.of("/a", "/k=1/b"), "old");
            LocalStagingTest.FailingDisk disk = new LocalStagingTest.FailingDisk(steps, dies);
            Throwable failure = catchThrowable(() -> add(disk, folder, added, "new"));
            hasFailed = disk.hasFailed();
            boolean mayBeBetweenRenames = dies && names.startsWith("/c /k=1");
            assertThat(LocalStagingTest.filesIn(folder, "out/").size())
                    .isIn(2, 2 + added.size(), mayBeBetweenRenames ? 0 : 2);

            // A reader that finds it missing puts the old one back.
            String input = folder + (names.contains("k=1/e") ? "/out/**/*" : "/out");
            assertThat(new Listing(input, new Storages(Plugins.load(), Map.of()), new Pipes(), true, true)
                            .files()
                            .size())
                    .isIn(2, 2 + added.size());

            try (Addition next = new LocalAddition(new Disk(), folder + "/out/")) {
                next.hold();
                assertThat(next.staging()).isNotNull();
            }

            assertThat(LocalStagingTest.filesIn(folder, ""))
                    .as("after %s steps", steps)
                    .isIn(failure == null ? List.of(grown) : List.of(OLD, grown));
        }
    }

    @Test
    void aNewShardIsNoMoreOpenThanTheOldOnes() throws IOException {
        add(new Disk(), dir, List.of("/a"), "old");
        Files.setPosixFilePermissions(dir.resolve("out/a"), PosixFilePermissions.fromString("rw-------"));
        add(new Disk(), dir, List.of("/b"), "new");
        add(new Disk(), dir, List.of("/c", "/d"), "new");

        for (String name : List.of("out/b", "out/d")) {
            assertThat(Files.getPosixFilePermissions(dir.resolve(name)))
                    .isEqualTo(Files.getPosixFilePermissions(dir.resolve("out/a")))
                    .hasSize(2);
        }
    }

    @Test
    void aFileThatAnotherProgramAddsAtTheLastMomentIsKept() throws IOException {
        add(new Disk(), dir, List.of("/a", "/k=1/b"), "old");
        Path plan = dir.resolve(".out.sluice-tmp/publication");
        Disk disk = new Disk() {
            private int stepsWithPlan;

            @Override
            void step() throws IOException {
                // The plan is synced, and then the old folder is renamed.
                if (Files.exists(plan) && ++stepsWithPlan == 2) {
                    Files.writeString(dir.resolve("out/k=1/late"), "theirs");
                }
            }
        };

        add(disk, dir, List.of("/c", "/k=1/d"), "new");

        assertThat(LocalStagingTest.filesIn(dir, "out/")).hasSize(5).containsEntry("out/k=1/late", "theirs");
    }
}
