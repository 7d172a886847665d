package io.sluice.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.sluice.spi.Draft;
import io.sluice.spi.Plugins;
import io.sluice.spi.RandomAccess;
import io.sluice.spi.Staging;
import io.sluice.spi.Storage;
import java.io.EOFException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What every {@link Storage} must do. It is found as users find it, so it must be listed in {@code META-INF/services}. */
public abstract class StorageContract {
    private static final byte[] CONTENT = "0123456789".getBytes(UTF_8);

    private Storage storage;
    private String folder;

    /**
     * Makes an empty folder, and returns its location with a final slash.
     *
     * @param scratch an empty local folder, for a server's files
     */
    protected abstract String emptyFolder(Path scratch) throws IOException;

    /** The endpoint and credentials. */
    protected Map<String, String> storageOptions() {
        return Map.of();
    }

    @BeforeEach
    final void connect(@TempDir Path scratch) throws IOException {
        folder = emptyFolder(scratch);
        storage = Plugins.load().storageOf(folder, storageOptions());
    }

    /** False for a storage that only reads. It then overrides {@link #put(String, byte[])}. */
    protected boolean canWrite() {
        return true;
    }

    /** Makes a file, at a path below the empty folder. */
    protected void put(String name, byte[] content) throws IOException {
        put(name, content, Staging.Terms.ofFile(false));
    }

    private void put(String name, byte[] content, Staging.Terms terms) throws IOException {
        try (Staging staging = storage.stage(folder + name, terms)) {
            add(staging, Staging.OUTPUT, content);
            staging.publish(List.of(), "");
        }
    }

    private static void add(Staging staging, String name, byte[] content) throws IOException {
        Draft draft = staging.create(name);
        draft.write(content, 0, content.length);
        draft.seal();
    }

    private byte[] get(String name) throws IOException {
        try (RandomAccess file = storage.open(folder + name)) {
            return file.read(0, (int) file.size());
        }
    }

    @Test
    final void describesItself() {
        Contracts.assertWellDescribed(storage, List.of());
    }

    @Test
    final void tellsFilesFromFoldersAndFromNothing() throws IOException {
        put("inner/a", CONTENT);
        assertThat(storage.stat(folder + "inner/a")
                        .filter(entry -> !entry.isFolder())
                        .map(Storage.Entry::size))
                .contains(10L);
        assertThat(storage.stat(folder + "inner")
                        .filter(Storage.Entry::isFolder)
                        .isPresent())
                .isEqualTo(storage.canList());
        assertThat(storage.stat(folder + "inn")).isEmpty();
        assertThatThrownBy(() -> get("inn")).isInstanceOf(IOException.class);
    }

    @Test
    final void listsOneLevelWithAnyNames() throws IOException {
        assumeTrue(storage.canList());
        List<String> names = List.of("a b", "100%25", "größe", "x+y=z&#", "inner/deep");
        for (String name : names) {
            put(name, name.getBytes(UTF_8));
        }
        List<String> found = new ArrayList<>();
        for (Storage.Entry entry : storage.list(folder)) {
            Storage.Entry file =
                    entry.isFolder() ? storage.list(entry.location()).get(0) : entry;
            try (RandomAccess bytes = storage.open(file.location())) {
                found.add(new String(bytes.read(0, (int) file.size()), UTF_8));
            }
        }
        assertThat(found).containsExactlyInAnyOrderElementsOf(names);
    }

    @Test
    final void readsAnyRangeOnManyThreadsAndNothingPastTheEnd() throws IOException {
        put("a", CONTENT);
        try (RandomAccess file = storage.open(folder + "a")) {
            IntStream.range(0, CONTENT.length).parallel().forEach(start -> assertReadsFrom(file, start));
            assertThat(file.read(CONTENT.length, 0)).isEmpty();
            assertThatThrownBy(() -> file.read(5, 6)).isInstanceOf(EOFException.class);
        }
    }

    private static void assertReadsFrom(RandomAccess file, int start) {
        try {
            assertThat(file.read(start, CONTENT.length - start))
                    .isEqualTo(Arrays.copyOfRange(CONTENT, start, CONTENT.length));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Test
    final void aDraftIsUnseenUntilItIsPublished() throws IOException {
        assumeTrue(canWrite());
        try (Staging staging = storage.stage(folder + "a", Staging.Terms.ofFile(false))) {
            Draft draft = staging.create(Staging.OUTPUT);
            draft.write(CONTENT, 2, 3);
            draft.seal();
            try (RandomAccess written = staging.open(Staging.OUTPUT)) {
                assertThat(written.read(0, (int) written.size()))
                        .asString(UTF_8)
                        .isEqualTo("234");
            }
            assertThat(storage.stat(folder + "a")).isEmpty();
            staging.publish(List.of(), "");
        }
        assertThat(get("a")).asString(UTF_8).isEqualTo("234");
    }

    @Test
    final void anAbandonedDraftLeavesTheOldFileAndNothingElse() throws IOException {
        assumeTrue(canWrite());
        put("a", CONTENT);
        try (Staging staging = storage.stage(folder + "a", Staging.Terms.ofFile(true))) {
            staging.create(Staging.OUTPUT).write(CONTENT, 0, 1);
        }
        assertThat(get("a")).isEqualTo(CONTENT);
        assertThat(storage.list(folder)).hasSize(1);
    }

    @Test
    final void replacesAFileOnlyWhenAsked() throws IOException {
        assumeTrue(canWrite());
        put("a", CONTENT);
        assertThatThrownBy(() -> put("a", new byte[0])).hasMessageContaining("overwrite");
        assertThat(get("a")).isEqualTo(CONTENT);
        put("a", new byte[0], Staging.Terms.ofFile(true));
        assertThat(get("a")).isEmpty();
    }

    @Test
    final void replacesAFolderWholeAndThenItsCompanions() throws IOException {
        assumeTrue(canWrite());
        put("out/old.part", CONTENT);
        put("out.stale", CONTENT);
        List<String> notes = new ArrayList<>();
        try (Staging staging =
                storage.stage(folder + "out/", new Staging.Terms(true, false, path -> true, notes::add))) {
            add(staging, "/a=1/new.part", CONTENT);
            add(staging, ".fresh", CONTENT);
            assertThat(get("out/old.part")).isEqualTo(CONTENT);
            staging.publish(List.of(".fresh", ".stale"), "done");
        }
        assertThat(List.of(get("out/a=1/new.part"), get("out.fresh"))).containsOnly(CONTENT);
        assertThat(storage.list(folder + "out")).hasSize(1);
        assertThat(storage.list(folder)).hasSize(2);
        assertThat(notes).containsExactly("done");
    }

    @Test
    final void publishingSealsWhatTheWriterLeftOpen() throws IOException {
        assumeTrue(canWrite());
        // Large enough that a storage holds its end back.
        byte[] large = new byte[(9 << 20) + 1];
        try (Staging staging = storage.stage(folder + "a", Staging.Terms.ofFile(false))) {
            staging.create(Staging.OUTPUT).write(large, 0, large.length);
            staging.publish(List.of(), "");
        }
        assertThat(storage.stat(folder + "a").map(Storage.Entry::size)).contains((long) large.length);
    }

    @Test
    final void neverReplacesAFolderThatHoldsSomethingElse() throws IOException {
        assumeTrue(canWrite());
        put("out/inner/notes.txt", CONTENT);
        Staging.Terms terms = new Staging.Terms(true, false, path -> !path.endsWith(".txt"), note -> {});
        assertThatThrownBy(() -> storage.stage(folder + "out/", terms).close()).hasMessageContaining("inner/notes.txt");
        assertThat(get("out/inner/notes.txt")).isEqualTo(CONTENT);
    }
}
