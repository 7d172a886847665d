package io.sluice.reader.lerobot;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sluice.DataException;
import io.sluice.Pipeline;
import io.sluice.ReadOptions;
import io.sluice.RunListener;
import io.sluice.Setting;
import io.sluice.Sluice;
import io.sluice.WriteOptions;
import io.sluice.data.Column;
import io.sluice.data.RobotRow;
import io.sluice.data.Row;
import io.sluice.data.Video;
import io.sluice.episodes.DepthScale;
import io.sluice.spi.BlockStream;
import io.sluice.spi.ReadContext;
import io.sluice.spi.Source;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class LerobotTest {
    private static final Path CUBES = Path.of("src/test/resources/cubes");

    @TempDir
    Path dir;

    private static List<RobotRow> episodes(Pipeline pipeline) {
        return pipeline.materialize().stream().map(RobotRow::of).toList();
    }

    @Test
    void framesAreThoseThatTheLerobotLibraryReads() {
        List<Row> expected = Sluice.read("src/test/resources/cubes.jsonl", Setting.of("dtypes", "timestamp=float64"))
                .materialize();
        Pipeline frames = Sluice.read(CUBES).select("frames").explode("frames");
        List<Row> found =
                frames.materialize().stream().map(row -> row.getRow("frames")).toList();
        assertThat(found).hasSameSizeAs(expected);
        for (int i = 0; i < found.size(); i++) {
            for (String name : List.of("task", "episode_index", "index", "task_index")) {
                assertThat(found.get(i).get(name)).isEqualTo(expected.get(i).get(name));
            }
            assertThat(found.get(i).getDouble("timestamp"))
                    .isEqualTo(expected.get(i).getDouble("timestamp"));
            for (String name : List.of("action", "observation.state")) {
                assertThat(found.get(i).getList(name, Double.class))
                        .isEqualTo(expected.get(i).getList(name, Double.class));
            }
        }
    }

    @Test
    void anEpisodeIsARobotRowAndSurvivesParquet() {
        Sluice.read(CUBES).writeParquet(dir.resolve("cubes.parquet"));
        assertThat(Sluice.read(dir.resolve("cubes.parquet")).materialize())
                .isEqualTo(Sluice.read(CUBES).materialize());
        RobotRow second = episodes(Sluice.read(dir.resolve("cubes.parquet"))).get(1);
        assertThat(List.of(second.episodeId(), second.numFrames(), second.tasks(), second.fps(), second.robotType()))
                .containsExactly("1", 6, List.of("place the cube"), OptionalDouble.of(10), Optional.of("so100"));
        String file = CUBES.toAbsolutePath()
                .resolve("videos/observation.images.top/chunk-000/file-000.mp4")
                .toString();
        assertThat(second.videos())
                .containsExactly(Map.entry("observation.images.top", new Video(file, 0.4, 1.0, 10.0, null)));
        assertThat(second.stats().get("observation.state").getList("max", Double.class))
                .containsExactly(1.0, 1.25);
        assertThat(Sluice.read(CUBES).take(1).get(0).getString("dataset_stats")).contains("\"count\":[15]");
    }

    @ParameterizedTest
    @ValueSource(strings = {"v2.0", "v2.1"})
    void olderVersionsHaveAFileForEachEpisode(String version) throws IOException {
        RobotRow last = episodes(Sluice.read(Datasets.version2(dir, version, 3, "a", "b")))
                .get(2);
        assertThat(last.frames().row(2)).hasToString("{\"action\":[2.5],\"task_index\":0,\"task\":\"a\"}");
        assertThat(last.videos().get("wrist"))
                .isEqualTo(new Video(dir + "/videos/chunk-001/wrist/episode_000002.mp4", null, null, 30.0, null));
        assertThat(last.stats()).hasToString(version.equals("v2.1") ? "{action={\"max\":[2.5]}}" : "{}");
    }

    @Test
    void anEpisodesFramesAreInOrder() throws IOException {
        Column indexes =
                episodes(Sluice.read(Datasets.version3(dir, 6))).get(2).frames().column("index");
        assertThat(IntStream.range(0, indexes.size()).mapToObj(indexes::get)).containsExactly(3L, 4L, 5L);
    }

    @Test
    void tasksOfSeveralRootsMergeByText() throws IOException {
        List<Path> roots = List.of(
                Datasets.version2(dir.resolve("x"), "v2.1", 2, "a", "b"),
                Datasets.version2(dir.resolve("y"), "v2.0", 2, "c", "a"));
        assertThat(episodes(Sluice.readLerobot(roots)))
                .extracting(episode -> episode.episodeId()
                        + episode.frames().row(0).get("task")
                        + episode.frames().row(0).get("task_index"))
                .containsExactly("0a0", "1b1", "0c2", "1a0");
    }

    @Test
    void onlyTheFilesOfWantedEpisodesAreNeeded() throws IOException {
        Files.delete(Datasets.version2(dir, "v2.1", 4, "a").resolve("data/chunk-000/episode_000001.parquet"));
        assertThat(Sluice.read(dir, ReadOptions.maxRows(1)).materialize()).hasSize(1);
        assertThat(episodes(Sluice.read(dir, Setting.of("episodes", "3, 2"))))
                .extracting(RobotRow::episodeId)
                .containsExactly("2", "3");
        assertThat(Sluice.read(dir).select("length", "videos").materialize()).hasSize(4);
        assertThatThrownBy(Sluice.read(dir)::materialize)
                .hasMessageContainingAll("episode_000001.parquet", "episode 1");
        assertThatThrownBy(Sluice.read(dir, LerobotOptions.episodes(9))::count).hasMessageContaining("no episode 9");
    }

    @Test
    void aWrongLengthIsAnErrorOrIsSkippedAndCounted() throws IOException {
        Datasets.replace(
                Datasets.version2(dir, "v2.1", 3, "a").resolve("meta/episodes.jsonl"), "'length':2", "'length':7");
        assertThatThrownBy(Sluice.read(dir)::materialize)
                .hasMessageContainingAll("episode 1 has 2 frames, but its length is 7", "skipMalformedRows");
        List<String> warnings = new ArrayList<>();
        Pipeline skipping = Sluice.read(dir, LerobotOptions.skipMalformedRows()).listener(new RunListener() {
            @Override
            public void warning(String message) {
                warnings.add(message);
            }
        });
        assertThat(skipping.count()).isEqualTo(2);
        assertThat(warnings).hasSize(1);
        assertThat(warnings.get(0)).contains("skipped 1 ", "episode 1");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            info.json      | v2.1            | v1.6             | the codebase_version is 'v1.6'
            info.json      | 'fps'           | fps              | not valid JSON
            info.json      | 'data/          | '../data/        | not a plain one inside the dataset
            info.json      | 'data/          | '/data/          | not a plain one inside the dataset
            info.json      | 'videos/        | 'file:///videos/ | not a plain one inside the dataset
            info.json      | 'wrist'         | '../../../x'     | not a plain one inside the dataset
            info.json      | {episode_chunk  | {chunk           | unknown field 'chunk'
            tasks.jsonl    | 'task_index':0  | 'task_index':5   | the task_index 0
            episodes.jsonl | 'length'        | 'size'           | not LeRobot's
            """)
    void badMetadataIsNamed(String file, String from, String to, String problem) throws IOException {
        Datasets.replace(Datasets.version2(dir, "v2.1", 1, "a").resolve("meta").resolve(file), from, to);
        assertThatThrownBy(Sluice.readLerobot(dir)::materialize)
                .isInstanceOf(DataException.class)
                .hasMessageContaining(problem);
    }

    @Test
    void aLaterFileWithWiderFloatsIsNotRounded() throws IOException {
        Path second = Datasets.version2(dir, "v2.0", 2, "a").resolve("data/chunk-000/episode_000001.parquet");
        Sluice.fromRows(Collections.nCopies(2, Map.of("action", List.of(0.1))))
                .writeParquet(second, WriteOptions.overwrite());
        assertThatThrownBy(Sluice.read(dir)::materialize)
                .hasMessageContainingAll("episode_000001.parquet", "'action'", "float64");
    }

    @Test
    void aSharedFileThatChangesBetweenItsEpisodesIsAnError() throws IOException {
        Source source =
                Sluice.read(Datasets.version3(dir, 2), ReadOptions.numShards(2)).source();
        try (BlockStream first = source.read(source.plan().get(0));
                BlockStream second = source.read(source.plan().get(1))) {
            assertThat(first.next(ReadContext.standalone()).rowCount()).isOne();
            Files.setLastModifiedTime(dir.resolve("data/chunk-000/file-000.parquet"), FileTime.fromMillis(0));
            assertThatThrownBy(() -> second.next(ReadContext.standalone()))
                    .hasMessageContaining("changed while it was being read");
        }
    }

    @Test
    void aDepthCameraHasItsScale() throws IOException {
        Datasets.replace(
                Datasets.version2(dir, "v2.1", 1, "a").resolve("meta/info.json"),
                "'wrist':",
                "'near': {'dtype': 'video', 'info': {'is_depth_map': true, 'video.depth_max': 2, 'video.use_log': false}},"
                        + "'far': {'dtype': 'video', 'video_info': {'video.is_depth_map': true, 'video.fps': 15}}, 'wrist':");
        Sluice.read(dir).writeParquet(dir.resolve("stored.parquet"));
        RobotRow episode = episodes(Sluice.read(dir.resolve("stored.parquet"))).get(0);
        assertThat(episode.depthScales())
                .isEqualTo(Map.of(
                        "near", new DepthScale(0.01, 2, 3.5, false), "far", new DepthScale(0.01, 10, 3.5, true)));
        assertThat(episode.videos().get("far").fps()).isEqualTo(15);
    }

    @Test
    void aFolderWithoutInfoIsNamed() {
        assertThatThrownBy(Sluice.readLerobot(dir)::count).hasMessageContainingAll(dir.toString(), "no meta/info.json");
    }

    @Test
    void theFingerprintFollowsTheDataFiles(@TempDir Path folder) throws IOException {
        Path dataset = Datasets.version3(folder, 2);
        Optional<String> before = Sluice.read(dataset).source().fingerprint();
        assertThat(Sluice.read(dataset).source().fingerprint()).isPresent().isEqualTo(before);

        Files.setLastModifiedTime(dataset.resolve("data/chunk-000/file-000.parquet"), FileTime.fromMillis(0));

        assertThat(Sluice.read(dataset).source().fingerprint()).isNotEqualTo(before);
    }
}
