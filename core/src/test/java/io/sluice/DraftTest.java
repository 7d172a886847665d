package io.sluice;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sluice.spi.Draft;
import io.sluice.spi.Plugins;
import io.sluice.spi.Storage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DraftTest {
    @TempDir
    Path dir;

    private final Storage disk = Plugins.load().storage("file");

    @Test
    void appearsOnlyWhenPublishedAndKeepsASecondWriterOut() throws IOException {
        Path file = dir.resolve("new/out");
        try (Draft draft = disk.draft(file.toString(), Draft.IfExists.REFUSE)) {
            draft.write(new byte[] {1, 2}, 0, 2);
            assertThat(file).doesNotExist();
            assertThatThrownBy(() -> disk.draft(file.toString(), Draft.IfExists.REPLACE))
                    .hasMessageContaining("another writer");
            draft.publish();
        }
        assertThat(file).hasBinaryContent(new byte[] {1, 2});
        assertThat(file.getParent().toFile().list()).containsExactly("out");
    }

    @Test
    void anAbandonedDraftLeavesTheOldFileAndClearsAKilledRunsLeftovers() throws IOException {
        Path file = Files.writeString(dir.resolve("out"), "old");
        Files.writeString(Files.createDirectory(dir.resolve(".out.sluice-tmp")).resolve("draft"), "left over");

        assertThatThrownBy(() -> disk.draft(file.toString(), Draft.IfExists.REFUSE))
                .hasMessageContaining("--overwrite");
        try (Draft draft = disk.draft(file.toString(), Draft.IfExists.REPLACE)) {
            draft.write(new byte[3], 0, 3);
        }
        assertThat(file).hasContent("old");
        assertThat(dir.toFile().list()).containsExactly("out");
    }
}
