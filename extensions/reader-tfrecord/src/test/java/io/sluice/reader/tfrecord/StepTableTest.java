package io.sluice.reader.tfrecord;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sluice.Pipeline;
import io.sluice.ReadOptions;
import io.sluice.Sluice;
import io.sluice.data.Row;
import io.sluice.spi.Description;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StepTableTest {
    @TempDir
    private Path folder;

    private static List<Long> numbersOf(String split) {
        return Sluice.read(Fixtures.EPISODES, TfdsOptions.table(), TfdsOptions.split(split)).materialize().stream()
                .filter(step -> step.getLong("frame_index") == 0)
                .map(step -> step.getLong("episode_index"))
                .toList();
    }

    @Test
    void stepsAreTheEpisodesExploded() {
        List<Row> exploded = Sluice.read(Fixtures.EPISODES, TfdsOptions.decodeImages())
                .explode("steps")
                .materialize();
        List<Row> steps = Sluice.read(
                        Fixtures.EPISODES, TfdsOptions.decodeImages(), TfdsOptions.table(), ReadOptions.batchSize(5))
                .materialize();

        assertThat(steps).hasSameSizeAs(exploded);
        assertThat(steps.get(0).schema().names())
                .containsExactly("episode_index", "frame_index", "action", "is_last", "observation", "task", "meta");
        for (int i = 0; i < steps.size(); i++) {
            Row step = steps.get(i);
            Row expected = exploded.get(i).getRow("steps");
            expected.schema().names().forEach(name -> assertThat(step.get(name)).isEqualTo(expected.get(name)));
            assertThat(step.get("meta")).isEqualTo(exploded.get(i).get("meta"));
            assertThat(step.getList("action", Double.class))
                    .containsExactly((double) step.getLong("episode_index"), (double) step.getLong("frame_index"));
        }
    }

    @Test
    void anEpisodeKeepsItsNumberInASliceAndSharesItWithNoOther() {
        assertThat(numbersOf("train[3:6]")).containsExactly(3L, 4L, 5L);
        assertThat(numbersOf("val+train[:2]")).containsExactly(0L, 1L, 2L, 3L, 4L);
    }

    @Test
    void anImageThatCannotBeDecodedNamesItsEpisode() throws IOException {
        Path copy = Fixtures.copyFolder(Fixtures.EPISODES, folder.resolve("episodes"));
        Fixtures.replace(copy.resolve("features.json"), "\"uint8\"", "\"uint16\"");
        Pipeline steps =
                Sluice.read(copy, TfdsOptions.table(), TfdsOptions.decodeImages(), TfdsOptions.split("train[2:3]"));
        assertThatThrownBy(steps::materialize)
                .hasMessageContainingAll("00000-of-00003: episode 2", "cannot be decoded");
    }

    @Test
    void videosCannotRepeatOnEachStep() {
        Pipeline steps =
                Sluice.read(Fixtures.EPISODES, TfdsOptions.table(), TfdsOptions.videos("steps/observation/image"));
        assertThatThrownBy(steps::schema).hasMessageContaining("table and videos exclude each other");
    }

    @Test
    void aDatasetIsDescribedFromItsDocumentsThoughItHasNoSplitToTrainOn() throws IOException {
        for (String name : List.of("dataset_info.json", "features.json")) {
            Files.copy(Fixtures.EPISODES.resolve(name), folder.resolve(name));
        }
        Fixtures.replace(folder.resolve("dataset_info.json"), "\"train\"", "\"test\"");
        Description tree = Sluice.read(folder).describe().get(0);

        assertThat(tree.title()).endsWith("15 RLDS episodes");
        assertThat(tree.children("splits")).hasSize(2);
        assertThat(tree.children("features").toString()).contains("steps/observation/image", "(?, 3)");
        assertThat(tree.properties())
                .containsEntry("read_options", new Description.Texts(List.of("table=true", "split=test")));
    }

    @Test
    void aFileIsDescribedFromItsFirstRecords() throws IOException {
        ByteArrayOutputStream file = new ByteArrayOutputStream();
        for (int record = 0; record < 300; record++) {
            file.write(Fixtures.example("label", 3, 8, 1));
        }
        file.write("a cut record".getBytes(UTF_8));
        Path cut = Files.write(folder.resolve("cut.tfrecord"), file.toByteArray());

        assertThat(Sluice.read(cut).describe().get(0).children("features").toString())
                .contains("label", "int64");
    }
}
