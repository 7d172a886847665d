package io.sluice.reader.tfrecord;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.sluice.Pipeline;
import io.sluice.ReadOptions;
import io.sluice.RobotOptions;
import io.sluice.Setting;
import io.sluice.Sluice;
import io.sluice.data.Field;
import io.sluice.data.RobotRow;
import io.sluice.data.Row;
import io.sluice.data.Schema;
import io.sluice.data.Type;
import io.sluice.data.Video;
import io.sluice.spi.Shard;
import io.sluice.support.bytes.LittleEndian;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TfdsTest {
    @TempDir
    private Path folder;

    private static List<Long> ids(Pipeline episodes) {
        return episodes.select("meta.id").materialize().stream()
                .map(row -> row.getLong("meta.id"))
                .toList();
    }

    private static List<Long> idsOf(String split) {
        return ids(Sluice.readTfds(Fixtures.EPISODES, TfdsOptions.split(split)));
    }

    private static void assertReadsAsTfdsDoes(Path dataset, String expectedFile) throws IOException {
        List<String> expected = Files.readAllLines(Fixtures.FOLDER.resolve(expectedFile));
        List<String> found = Fixtures.json(Sluice.read(dataset, TfdsOptions.decodeImages()));
        ObjectMapper json = new ObjectMapper();
        assertThat(found).hasSameSizeAs(expected);
        for (int row = 0; row < found.size(); row++) {
            JsonNode values = json.readTree(found.get(row));
            assertThat(values.size()).isEqualTo(json.readTree(expected.get(row)).size());
            for (Map.Entry<String, JsonNode> column :
                    json.readTree(expected.get(row)).properties()) {
                // Python prints a float32 with all the digits of its float64.
                Comparator<JsonNode> leaves = column.getKey().equals("depth")
                        ? Comparator.comparing(JsonNode::floatValue)
                        : Comparator.comparing(JsonNode::toString);
                JsonNode value = values.path(column.getKey());
                assertThat(value.equals(leaves, column.getValue()))
                        .as("%s in row %s: %s", column, row, value)
                        .isTrue();
            }
        }
    }

    @Test
    void readsEveryKindOfFeatureAsTfdsDoes() throws IOException {
        assertReadsAsTfdsDoes(Fixtures.KINDS, "kinds.jsonl");
    }

    @Test
    void readsEpisodesAsTfdsDoes() throws IOException {
        assertReadsAsTfdsDoes(Fixtures.EPISODES, "episodes.jsonl");
    }

    @Test
    void keepsDeclaredTypesAndTagsImages() {
        Schema schema = Sluice.readTfds(Fixtures.KINDS).schema();

        assertThat(schema.field("unsigned").type()).isEqualTo(Type.UINT64);
        assertThat(schema.field("half").type()).isEqualTo(Type.FLOAT16);
        assertThat(schema.field("rows").type()).isEqualTo(Type.fixedList(Type.list(Type.INT8), 2));
        assertThat(schema.field("picture").metadata()).containsEntry(Field.ASSET, "image");
        assertThat(Sluice.readTfds(Fixtures.KINDS, TfdsOptions.stringsAsBytes())
                        .schema()
                        .field("text")
                        .type())
                .isEqualTo(Type.BINARY);
    }

    @Test
    void slicesSplits() {
        assertThat(idsOf("train[3:6]")).containsExactly(3L, 4L, 5L);
        assertThat(idsOf("train[-1:] + val[:1]")).containsExactly(11L, 100L);
        assertThat(idsOf("train[50%:70%]")).containsExactly(6L, 7L);
        assertThat(idsOf("train[1shard]")).containsExactly(4L, 5L, 6L, 7L);
        assertThat(idsOf("train[5:5]")).isEmpty();
        assertThat(idsOf("all")).hasSize(15);
        assertThatThrownBy(() -> idsOf("trian")).hasMessageContaining("did you mean 'train'");
        assertThatThrownBy(() -> idsOf("train[:13]")).hasMessageContaining("12 examples");
        assertThatThrownBy(() -> idsOf("train[3]")).hasMessageContaining("bad split");
    }

    @Test
    void shardsAreRangesOfExamples() {
        Pipeline episodes = Sluice.readTfds(Fixtures.EPISODES, TfdsOptions.examplesPerShard(5));

        assertThat(episodes.listShards()).extracting(Shard::id).containsExactly("0-5", "5-10", "10-12");
        assertThat(ids(episodes)).isEqualTo(idsOf("train"));
    }

    @Test
    void aFolderOfOneVersionIsKnown() throws IOException {
        Fixtures.copyFolder(Fixtures.EPISODES, folder.resolve("set/1.0.0"));

        assertThat(Sluice.read(folder.resolve("set")).schema())
                .isEqualTo(Sluice.readTfds(Fixtures.EPISODES.toString()).schema());
    }

    @Test
    void findsTheNewestVersionUnderADataDir() throws IOException {
        Fixtures.copyFolder(Fixtures.EPISODES, folder.resolve("set/arm/1.10.0"));
        Fixtures.copyFolder(Fixtures.KINDS, folder.resolve("set/arm/1.9.0"));
        Setting dataDir = TfdsOptions.dataDir(folder.toString());

        assertThat(Sluice.readTfds("set", dataDir, TfdsOptions.config("arm")).count())
                .isEqualTo(12);
        assertThat(Sluice.readTfds("set/arm:1.9.0", dataDir).count()).isEqualTo(4);
        assertThat(Sluice.readTfds("episodes", TfdsOptions.dataDir(Fixtures.FOLDER + "/tfds"))
                        .count())
                .isEqualTo(12);
        assertThatThrownBy(Sluice.readTfds("set", dataDir, TfdsOptions.config("arn"))::count)
                .hasMessageContaining("did you mean 'arm'");
        assertThatThrownBy(Sluice.readTfds("other", dataDir)::count).hasMessageContaining("prepare the dataset");
    }

    @Test
    void givesSupervisedPairs() {
        assertThat(Fixtures.json(Sluice.readTfds(Fixtures.KINDS, TfdsOptions.asSupervised())))
                .endsWith("{\"input\":\"café 3\",\"target\":1}");
        assertThatThrownBy(Sluice.readTfds(Fixtures.EPISODES, TfdsOptions.asSupervised())::count)
                .hasMessageContaining("no supervisedKeys");
    }

    @Test
    void episodesBecomeRobotRowsWithVideos() {
        Row row = Sluice.readTfds(
                        Fixtures.EPISODES, TfdsOptions.videos("front=steps/observation/image"), TfdsOptions.fps(5))
                .toRobotRows(
                        RobotOptions.nestedFramesKey("steps"),
                        RobotOptions.episodeIdKey("meta/id"),
                        RobotOptions.stateKey("observation/state"),
                        RobotOptions.fps(5))
                .materialize()
                .get(2);
        RobotRow episode = RobotRow.of(row);
        Video front = requireNonNull(episode.videos().get("front"));

        assertThat(episode.episodeId()).isEqualTo("2");
        assertThat(episode.tasks()).containsExactly("lift");
        assertThat(episode.actions().get(1)).isEqualTo(List.of(2f, 1f));
        assertThat(front.frames()).hasSize(episode.numFrames()).hasSize(3);
        assertThat(front.fps()).isEqualTo(5);
        assertThat(row.schema().field("steps").toString()).doesNotContain("image");
    }

    @Test
    void aVideoHasNoRateUnlessOneIsGiven() {
        Row row = Sluice.readTfds(Fixtures.EPISODES, TfdsOptions.videos("front=steps/observation/image"))
                .take(1)
                .get(0);
        assertThat(row.getRow("videos").get("front", Video.class).fps()).isNull();
    }

    @Test
    void refusesWhatItCannotDo() throws IOException {
        assertThatThrownBy(() -> Sluice.readTfds(Fixtures.KINDS, Setting.of("download", "true"))
                        .count())
                .hasMessageContaining("prepare the dataset");
        assertThatThrownBy(Sluice.readTfds(Fixtures.KINDS, TfdsOptions.videos("picture"))::count)
                .hasMessageContaining("unknown sequence of images");
        assertThatThrownBy(Sluice.readTfds(List.of(Fixtures.KINDS, Fixtures.EPISODES))::count)
                .hasMessageContaining("read the datasets apart");

        Fixtures.copyFolder(Fixtures.KINDS, folder);
        Fixtures.replace(folder.resolve("dataset_info.json"), "\"tfrecord\"", "\"riegeli\"");
        assertThatThrownBy(Sluice.readTfds(folder)::count).hasMessageContaining("'riegeli' is not supported");
        Fixtures.replace(folder.resolve("features.json"), "\"classLabel\"", "\"jsonFeature\"");
        assertThatThrownBy(Sluice.readTfds(folder)::count)
                .hasMessageContainingAll("features.json", "'label'", "not supported");
    }

    @Test
    void holdsFilesToTheirStatedCounts() throws IOException {
        for (String count : List.of("3", "5")) {
            Path dataset = Fixtures.copyFolder(Fixtures.KINDS, folder.resolve(count));
            Fixtures.replace(dataset.resolve("dataset_info.json"), "\"4\"", '"' + count + '"');

            assertThatThrownBy(Sluice.readTfds(dataset)::materialize)
                    .hasMessageContainingAll("kinds-train.tfrecord", "has 4 examples", "says " + count);
        }
    }

    @Test
    void oneRowReadsOnlyTheFirstExample() throws IOException {
        Fixtures.copyFolder(Fixtures.EPISODES, folder);
        Files.delete(folder.resolve("episodes-train.tfrecord-00001-of-00003"));
        Path first = folder.resolve("episodes-train.tfrecord-00000-of-00003");
        byte[] bytes = Files.readAllBytes(first);
        Files.write(first, Arrays.copyOf(bytes, LittleEndian.getInt(bytes, 0) + 20));

        assertThat(ids(Sluice.readTfds(folder, ReadOptions.maxRows(1)))).containsExactly(0L);
    }
}
