package io.sluice.reader.hf;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sluice.Pipeline;
import io.sluice.ReadOptions;
import io.sluice.Setting;
import io.sluice.Sluice;
import io.sluice.data.Field;
import io.sluice.data.Row;
import io.sluice.spi.Description;
import io.sluice.storage.http.servers.HubServer;
import io.sluice.storage.http.servers.Samples;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The folders are those of {@code make_saved.py}. */
class SavedDatasetTest {
    private static final Path SAVED = Path.of("src/test/resources/saved");

    @TempDir
    Path dir;

    private Path copyOfTrain() throws IOException {
        Samples.copy(SAVED.resolve("dict/train"), dir);
        return dir;
    }

    private static List<Object> ids(Pipeline rows) {
        return rows.materialize().stream().map(row -> row.get("id")).toList();
    }

    @Test
    void aDatasetIsTheShardsThatItsStateListsInThatOrder() throws IOException {
        Path folder = copyOfTrain();
        Files.copy(folder.resolve("data-00000-of-00002.arrow"), folder.resolve("cache-1a2b.arrow"));
        assertThat(ids(Sluice.read(folder))).containsExactly(0L, 1L, 2L, 3L);

        Files.move(folder.resolve("data-00000-of-00002.arrow"), folder.resolve("z.arrow"));
        assertThatThrownBy(Sluice.read(folder)::count).hasMessageContaining("data-00000-of-00002.arrow");

        Path state = folder.resolve("state.json");
        Files.writeString(state, Files.readString(state).replace("data-00000-of-00002", "z"));
        assertThat(ids(Sluice.read(folder))).containsExactly(0L, 1L, 2L, 3L);
    }

    @Test
    void aDescriptionNeedsNoSplitToBeChosen() {
        Description tree = Sluice.read(SAVED.resolve("dict")).describe().get(0);

        assertThat(tree.children("splits").toString()).contains("train", "test");
        assertThat(tree.children("columns")).hasSize(4);
        assertThat(tree.properties()).containsEntry("read_options", new Description.Texts(List.of("split=train")));
    }

    @Test
    void featuresAreAsForParquet() {
        Pipeline test = Sluice.read(SAVED.resolve("dict/test"));

        assertThat(test.schema().field("image").metadata()).containsEntry(Field.ASSET, "image");
        assertThat(test.materialize())
                .map(Row::toString)
                .containsExactly(
                        "{\"id\":9,\"label\":1,\"grid\":[[9,0]],\"image\":{\"bytes\":\"UE5H\",\"path\":null}}");
    }

    @Test
    void aDatasetDictNeedsItsSplitNamed() {
        Path dict = SAVED.resolve("dict");

        assertThatThrownBy(Sluice.read(dict)::count).hasMessageContaining("set split to one of train, test");
        assertThat(ids(Sluice.read(dict, HfOptions.split("test")))).containsExactly(9L);
        assertThatThrownBy(Sluice.read(dict, HfOptions.split("dev"))::count).hasMessageContaining("no split 'dev'");
    }

    @Test
    void aDatasetWithoutRowsHasItsColumns() {
        Pipeline empty = Sluice.read(SAVED.resolve("empty"));

        assertThat(empty.materialize()).isEmpty();
        assertThat(empty.schema().names()).containsExactly("id", "label", "grid");
    }

    @Test
    void aStateCannotPointOutsideItsFolder() throws IOException {
        Files.writeString(dir.resolve("state.json"), "{\"_data_files\": [{\"filename\": \"../a.arrow\"}]}");

        assertThatThrownBy(Sluice.read(dir)::count).hasMessageContaining("not a name in its folder");
    }

    @Test
    void anotherProgramsStateIsNoSavedDataset() throws IOException {
        Files.writeString(dir.resolve("state.json"), "{\"step\": 5}");
        Files.writeString(dir.resolve("a.csv"), "id\n4\n");

        assertThat(ids(Sluice.read(dir))).containsExactly(4L);
    }

    @Test
    void theHubHasSavedFoldersAndPlainArrowFiles() throws IOException {
        try (HubServer hub = new HubServer(dir)) {
            Samples.copy(SAVED.resolve("dict"), hub.commit("org/saved", "main"));
            Path plain = hub.commit("org/plain", "main");
            Files.copy(SAVED.resolve("dict/test/data-00000-of-00001.arrow"), plain.resolve("train.arrow"));
            Setting options = ReadOptions.storageOptions(hub.options());

            assertThat(ids(Sluice.read("hf://datasets/org/saved", options))).containsExactly(0L, 1L, 2L, 3L);
            Pipeline files = Sluice.read("hf://datasets/org/plain", options);
            assertThat(ids(files)).containsExactly(9L);
            assertThat(files.schema().field("image").metadata()).containsEntry(Field.ASSET, "image");
        }
    }
}
