package io.sluice.reader.lerobot;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.sluice.Cursor;
import io.sluice.Pipeline;
import io.sluice.Setting;
import io.sluice.Sluice;
import io.sluice.data.Block;
import io.sluice.data.Row;
import io.sluice.data.Video;
import io.sluice.spi.Description;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FrameTableTest {
    private static final Path CUBES = Path.of("src/test/resources/cubes");
    private static final String CAMERA = "observation.images.top";

    @TempDir
    Path dir;

    private static void assertEqualsEpisodesExploded(Path root) {
        List<Row> exploded = Sluice.read(root).explode("frames").materialize();
        List<Row> frames = Sluice.read(root, LerobotOptions.table()).materialize();
        assertThat(frames).isNotEmpty().hasSameSizeAs(exploded);
        assertThat(Sluice.read(root, LerobotOptions.table()).count()).isEqualTo(frames.size());
        for (int i = 0; i < frames.size(); i++) {
            Row own = exploded.get(i).getRow("frames");
            for (String name : own.schema().names()) {
                assertThat(frames.get(i).get(name)).as(name).isEqualTo(own.get(name));
            }
            for (String name : List.of("episode_index", "length", "fps", "robot_type")) {
                assertThat(frames.get(i).get(name))
                        .as(name)
                        .isEqualTo(exploded.get(i).get(name));
            }
        }
    }

    /** Says that each frame takes 3 MB, so that an episode of three is long. */
    private static Path withLargeFrames(Path root) throws IOException {
        Path info = root.resolve("meta/info.json");
        String large = "'large':{'dtype':'image','shape':[1000,1000,3]}";
        if (Files.readString(info).contains("features")) {
            Datasets.replace(info, "'features': {", "'features': {" + large + ",");
        } else {
            Datasets.replace(info, "'fps'", "'features':{" + large + "},'fps'");
        }
        return root;
    }

    @Test
    void framesAreTheEpisodesExploded() throws IOException {
        assertEqualsEpisodesExploded(CUBES);
        assertEqualsEpisodesExploded(Datasets.version2(dir.resolve("old"), "v2.1", 5, "push", "pull"));
        assertEqualsEpisodesExploded(Datasets.version3(dir.resolve("unordered"), 9));
    }

    @Test
    void soAreThoseOfLongEpisodes() throws IOException {
        Path cubes = dir.resolve("cubes");
        try (Stream<Path> files = Files.walk(CUBES)) {
            for (Path file : files.toList()) {
                Files.copy(file, cubes.resolve(CUBES.relativize(file)));
            }
        }
        assertEqualsEpisodesExploded(withLargeFrames(cubes));
        assertEqualsEpisodesExploded(withLargeFrames(Datasets.version2(dir.resolve("old"), "v2.0", 5, "push")));
        assertEqualsEpisodesExploded(withLargeFrames(Datasets.version3(dir.resolve("unordered"), 6)));
    }

    @Test
    void aLongEpisodeComesInParts() throws IOException {
        Path root = withLargeFrames(Datasets.version2(dir, "v2.0", 5, "push"));
        Pipeline frames = Sluice.read(root, LerobotOptions.table(), LerobotOptions.episodes(4));
        try (Cursor<Block> blocks = frames.blocks()) {
            assertThat(blocks.next().rowCount()).isEqualTo(1);
        }
        assertThat(frames.materialize()).map(row -> row.getLong("frame_index")).containsExactly(0L, 1L, 2L, 3L, 4L);

        Datasets.replace(root.resolve("meta/episodes.jsonl"), "'length':5", "'length':6");
        assertThatThrownBy(frames::materialize).hasMessageContaining("episode 4 has 5 frames, but its length is 6");
    }

    @Test
    void aCameraIsTheSpanOfOnePicture() {
        List<Row> frames = Sluice.read(CUBES, LerobotOptions.table()).materialize();
        for (Row frame : frames) {
            Video picture = frame.get(CAMERA, Video.class);
            assertThat(picture.path()).endsWith("file-000.mp4");
            assertThat(picture.fromS()).isCloseTo(frame.getLong("index") / 10.0, within(1e-9));
            assertThat(picture.toS()).isCloseTo((frame.getLong("index") + 1) / 10.0, within(1e-9));
        }
        assertThat(frames.get(0).schema().field("timestamp").metadata()).containsEntry("sluice:fps", "10.0");
        assertThat(frames.get(0).schema().field("observation.state").metadata())
                .containsEntry("sluice:names", "[\"x\",\"y\"]");
    }

    private static List<String> optionsFor(Path root) {
        return ((Description.Texts)
                        Sluice.read(root).describe().get(0).properties().get("read_options"))
                .texts();
    }

    @Test
    void aDescriptionHasFeaturesCamerasAndTasks() {
        Description tree = Sluice.read(CUBES).describe().get(0);
        assertThat(tree.title()).endsWith("LeRobot v3.0, so100, 3 episodes, 15 frames at 10 Hz, 2 tasks");
        assertThat(tree.children("features").get(0).toString())
                .contains("observation.state", "float32", "(2)", "[x, y]");
        assertThat(tree.children("cameras").toString()).contains(CAMERA, "av1");
        assertThat(tree.children("tasks")).hasSize(2);
        assertThat(optionsFor(CUBES)).containsExactly("table=true");
    }

    @Test
    void aPartOfADatasetIsDescribedWithOptionsThatReadIt() throws IOException {
        Path root = Datasets.version2(dir, "v2.1", 2, "push");
        Files.delete(root.resolve("data/chunk-000/episode_000000.parquet"));
        assertThat(optionsFor(root)).containsExactly("table=true", "episodes=1-1");

        Files.delete(root.resolve("data/chunk-000/episode_000001.parquet"));
        assertThat(optionsFor(root)).containsExactly("columnsToRead=episode_index,length,tasks");
        assertThat(Sluice.read(root, Setting.of("columnsToRead", "episode_index,length,tasks"))
                        .materialize())
                .hasSize(2);

        Files.delete(root.resolve("meta/episodes.jsonl"));
        Description tree = Sluice.read(root).describe().get(0);
        assertThat(tree.title()).contains("2 episodes", "missing");
        assertThat(tree.properties()).containsKey("features").doesNotContainKey("read_options");
    }
}
