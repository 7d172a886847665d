package io.sluice.reader.lerobot;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import com.google.common.collect.ImmutableMap;
import io.sluice.CheckException;
import io.sluice.Pipeline;
import io.sluice.RunListener;
import io.sluice.Setting;
import io.sluice.Sluice;
import io.sluice.data.Block;
import io.sluice.data.Column;
import io.sluice.data.Field;
import io.sluice.data.Row;
import io.sluice.data.Type;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Spoils a dataset that LeRobot wrote, whose episodes have 4, 6 and 5 frames. */
class CheckTest {
    private static final Path CUBES = Path.of("src/test/resources/cubes");
    private static final Path CLIPS = Path.of("src/test/resources/clips");
    private static final String DATA = "data/chunk-000/file-000.parquet";
    private static final String EPISODES = "meta/episodes/chunk-000/file-000.parquet";
    private static final String VIDEO = "videos/observation.images.top/chunk-000/file-000.mp4";

    @TempDir
    Path dir;

    private Path root;

    @BeforeEach
    void copyCubes() throws IOException {
        root = dir.resolve("cubes");
        try (Stream<Path> files = Files.walk(CUBES)) {
            for (Path file : files.toList()) {
                Files.copy(file, root.resolve(CUBES.relativize(file).toString()));
            }
        }
    }

    private List<String> faults(Setting... settings) {
        CheckException failure = catchThrowableOfType(
                CheckException.class, () -> Sluice.read(root, settings).check());
        return failure == null ? List.of() : failure.faults();
    }

    private void rewrite(String file, UnaryOperator<Pipeline> edit) throws IOException {
        Path edited = dir.resolve("edited.parquet");
        Pipeline stored = Sluice.read(root.resolve(file));
        // In one block, whatever its row groups.
        edit.apply(Sluice.fromRows(
                        stored.stream().map(Row::toMap).toList(),
                        stored.schema().fields().toArray(Field[]::new)))
                .writeParquet(edited);
        Files.move(edited, root.resolve(file), StandardCopyOption.REPLACE_EXISTING);
    }

    private void set(String file, String name, int row, @Nullable Object value) throws IOException {
        rewrite(
                file,
                table -> table.mapTable(block -> {
                    Column old = block.column(name);
                    List<Object> values = new ArrayList<>(
                            IntStream.range(0, old.size()).mapToObj(old::get).toList());
                    values.set(row, value);
                    List<Column> columns = new ArrayList<>(block.columns());
                    columns.set(block.schema().indexOf(name), Column.of(old.type(), values));
                    return new Block(block.schema(), block.rowCount(), columns);
                }));
    }

    private void replace(String file, String regex, String replacement) throws IOException {
        Files.writeString(
                root.resolve(file), Files.readString(root.resolve(file)).replaceFirst(regex, replacement));
    }

    private void film(String clip, String file) throws IOException {
        Files.createDirectories(root.resolve(file).getParent());
        Files.copy(CLIPS.resolve(clip), root.resolve(file), StandardCopyOption.REPLACE_EXISTING);
    }

    @Test
    void passesWhatLerobotWrote() {
        List<String> warnings = new ArrayList<>();
        RunListener listener = new RunListener() {
            @Override
            public void warning(String message) {
                warnings.add(message);
            }
        };

        assertThat(Sluice.read(root).listener(listener).check()).isEqualTo(3);
        assertThat(Sluice.read(root, LerobotOptions.table()).check()).isEqualTo(15);
        assertThat(warnings).isEmpty();
    }

    @Test
    void listsEveryFaultWithItsEpisode() throws IOException {
        Files.delete(root.resolve(VIDEO));
        replace("meta/info.json", "\"total_frames\": 15", "\"total_frames\": 16");
        replace("meta/info.json", "\"total_episodes\": 3", "\"total_episodes\": 4");
        replace("meta/info.json", "\"total_tasks\": 2", "\"total_tasks\": 1");
        replace("meta/info.json", "0:3", "0:4");
        set(DATA, "action", 5, List.of(Float.NaN, Float.NaN, 0f));
        set(DATA, "action", 7, List.of(0f, Float.POSITIVE_INFINITY, 0f));
        set(DATA, "timestamp", 14, 0.5f);
        set(DATA, "task_index", 0, 9L);
        set(DATA, "frame_index", 1, 0L);
        set(DATA, "index", 11, 3L);
        set(EPISODES, "dataset_to_index", 1, 9L);

        assertThat(faults())
                .containsExactlyInAnyOrder(
                        "meta/info.json: total_tasks is 1, but there are 2",
                        "meta/info.json: total_episodes is 4, but the metadata lists 3",
                        "meta/info.json: total_frames is 16, but the episodes have 15",
                        "meta/info.json: the split 'train' is 0:4, but there are 3 episodes",
                        "episodes 0-2: " + VIDEO + " is missing",
                        "episode 0: frame_index does not count up from 0: it is 0 in frame 1",
                        "episode 0: there is no task for the task_index 9 in frame 0",
                        "episode 1: 'action' has NaN or infinity in frame 1 and 1 more",
                        "episode 1: dataset_from_index and dataset_to_index are 4 and 9, not 4 and 10",
                        "episode 2: index is 3, not 11, in frame 1",
                        "episode 2: the times have a gap or drift: timestamp is 0.5, not 0.4, in frame 4");
        assertThatThrownBy(() -> Sluice.read(root).check())
                .hasMessageStartingWith(root + " has 11 faults:\n  meta/info.json");
        assertThat(faults(LerobotOptions.episodes(1))).hasSize(3).allMatch(fault -> fault.startsWith("episode 1: "));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            twelve.mp4        | episode 2: | is too short: it ends after 2 of the episode's 5 frames
            wide.mp4          | episodes 0-2: | is 64 high and 96 wide, but info.json gives the shape [64, 64, 3]
            fast.mp4          | episode 0: | (the nearest to 0.1 s is at 0.08333333 s) for frame 1 and 2 more
            late.mp4          | episode 0: | (the nearest to 0 s is at 0.1 s) for frame 0
            twice-as-fast.mp4 | episodes 0-2: | does not have 10 pictures in each second
            """)
    void holdsAVideoToItsEpisodes(String clip, String where, String fault) throws IOException {
        film(clip, VIDEO);

        assertThat(faults().get(0)).startsWith(where + " " + VIDEO).contains(fault);
    }

    @Test
    void findsACutVideoAndWrongSpans() throws IOException {
        byte[] whole = Files.readAllBytes(root.resolve(VIDEO));
        Files.write(root.resolve(VIDEO), Arrays.copyOf(whole, whole.length - 10));
        set(EPISODES, "videos/observation.images.top/from_timestamp", 1, 0.2);
        set(EPISODES, "videos/observation.images.top/to_timestamp", 2, null);

        assertThat(faults())
                .satisfiesExactly(
                        fault -> assertThat(fault)
                                .startsWith("episodes 0-1: " + VIDEO)
                                .contains("the file is cut"),
                        fault -> assertThat(fault)
                                .startsWith("episode 1: ")
                                .endsWith("has 8 frames, but its length is 6"),
                        fault -> assertThat(fault)
                                .startsWith("episode 1: ")
                                .endsWith("overlaps that of the episode before"),
                        fault -> assertThat(fault).startsWith("episode 2: the metadata does not say where"));
    }

    @Test
    void findsStaleAndMissingStatistics() throws IOException {
        set(DATA, "action", 14, List.of(20f, -14f, 0.1f));
        set(EPISODES, "stats/observation.state/std", 0, List.of(0.0, 0.3));
        set(EPISODES, "stats/observation.images.top/max", 1, Collections.nCopies(3, List.of(List.of(255.0))));
        replace("meta/stats.json", "observation.state", "state");
        replace("meta/stats.json", "0\\.4392156\\d+", "0.3");

        assertThat(faults())
                .satisfiesExactly(
                        fault -> assertThat(fault)
                                .isEqualTo("meta/stats.json: the statistics of 'observation.state' are missing"),
                        fault -> assertThat(fault)
                                .startsWith(
                                        "meta/stats.json: the statistics of 'action' are stale: max[0] is 14, not 20; mean[0] is 7, not 7.4"),
                        fault -> assertThat(fault).contains("'observation.images.top' are stale: mean[0] is 0.3"),
                        fault -> assertThat(fault)
                                .isEqualTo(
                                        "episode 0: the statistics of 'observation.state' are stale: std[1] is 0.3, not 0.2795085"),
                        fault -> assertThat(fault).startsWith("episode 1: ").endsWith("colours count from 0 to 1"),
                        fault -> assertThat(fault).startsWith("episode 2: the statistics of 'action' are stale"));
    }

    @Test
    void holdsColumnsToTheirFeatures() throws IOException {
        rewrite(DATA, table -> table.cast("action", Type.list(Type.FLOAT64)).rename("observation.state", "state"));
        set(DATA, "action", 4, List.of(1.0));
        set(DATA, "action", 10, null);

        assertThat(faults())
                .containsExactly(
                        "episodes 0-2: " + DATA + ": it lacks the feature 'observation.state'",
                        "episodes 0-2: " + DATA
                                + ": 'action' is stored as list<float64>, but info.json says float32 [3]",
                        "episodes 0-2: " + DATA + ": its column 'state' is not a feature of info.json",
                        "episode 1: 'action' has 1 values, where its shape is [3], in frame 0",
                        "episode 2: 'action' has a null in frame 0");
    }

    @Test
    void goesOnWhereAReadWouldStop() throws IOException {
        set(EPISODES, "episode_index", 1, 0L);
        set(EPISODES, "data/file_index", 2, 1L);
        Files.delete(root.resolve("meta/tasks.parquet"));
        Files.writeString(root.resolve("meta/stats.json"), "{");

        assertThat(faults())
                .contains(
                        "meta/tasks.parquet is missing",
                        "the metadata lacks episode 1, and episodes must count up from 0",
                        "episode 0: the metadata lists it twice",
                        "episode 1: " + DATA + " has frames of it, but the metadata does not list it",
                        "episode 2: it has frames in " + DATA
                                + ", but the metadata names data/chunk-000/file-001.parquet",
                        "episode 2: data/chunk-000/file-001.parquet is missing")
                .anyMatch(fault -> fault.startsWith("meta/stats.json: it is not valid JSON"));
    }

    @Test
    void aLostFrameShiftsTheEpisodesAfterIt() throws IOException {
        rewrite(DATA, table -> table.filter(row -> row.getLong("index") != 9));

        assertThat(faults())
                .contains(
                        "episode 1: its length is 6, but it has 5 frames",
                        "episode 2: its index starts at 10, but 9 frames lie before it",
                        "episode 2: dataset_from_index and dataset_to_index are 10 and 15, not 9 and 14");
    }

    @Test
    void aCorruptDataFileIsOneFault() throws IOException {
        Files.writeString(root.resolve(DATA), "PAR1");

        assertThat(faults()).singleElement().asString().startsWith("episodes 0-2: " + DATA);
    }

    @Test
    void tasksAndFramesMustBeInOrder() throws IOException {
        set("meta/tasks.parquet", "task_index", 0, 1L);
        set("meta/tasks.parquet", "task_index", 1, 0L);
        rewrite(
                DATA,
                table -> table.mapTable(block -> block.take(
                        IntStream.range(0, 15).map(row -> (row + 4) % 15).toArray())));

        assertThat(faults())
                .containsExactly(
                        "meta/tasks.parquet: the text is not the table's pandas index, which is where LeRobot takes it from",
                        "meta/tasks.parquet: row 0 has task_index 1, and LeRobot finds a task by its row",
                        "episode 0: its frames lie after those of a later episode");
    }

    /** Six episodes, whose actions are 0, 0, 2 and 2. */
    private void writeVersion2(String version) throws IOException {
        root = dir.resolve(version);
        Datasets.version2(root, version, 0, "wave");
        Datasets.replace(
                root.resolve("meta/info.json"), "'fps': 30", "'fps': 10, 'total_frames': 24, 'total_tasks': 1");
        Datasets.replace(root.resolve("meta/info.json"), "'total_episodes': 0", "'total_episodes': 6");
        Datasets.replace(root.resolve("meta/info.json"), "[4, 4, 3]", "[3, 64, 64]");
        String stats = "{'action':{'min':[0],'max':[2],'mean':[1.000001],'std':[0.99999]}}";
        List<String> episodes = new ArrayList<>();
        List<String> statistics = new ArrayList<>();
        for (long episode = 0; episode < 6; episode++) {
            episodes.add("{'episode_index':%d,'tasks':['wave'],'length':4}".formatted(episode));
            statistics.add(0, "{'episode_index':%d,'stats':%s}".formatted(episode, stats));
            List<Map<String, Object>> frames = new ArrayList<>();
            for (long frame = 0; frame < 4; frame++) {
                frames.add(ImmutableMap.of(
                        "action",
                        List.of(frame < 2 ? 0f : 2f),
                        "timestamp",
                        frame / 10f,
                        "frame_index",
                        frame,
                        "episode_index",
                        episode,
                        "index",
                        4 * episode + frame,
                        "task_index",
                        0L));
            }
            Sluice.fromRows(frames)
                    .writeParquet(root.resolve("data/chunk-%03d/episode_%06d.parquet".formatted(episode / 2, episode)));
            film("four.mp4", wrist(episode));
        }
        Datasets.text(root.resolve("meta/episodes.jsonl"), String.join("\n", episodes));
        if (version.equals("v2.1")) {
            Datasets.text(root.resolve("meta/episodes_stats.jsonl"), String.join("\n", statistics));
        } else {
            Datasets.text(root.resolve("meta/stats.json"), stats);
        }
    }

    private static String wrist(long episode) {
        return "videos/chunk-%03d/wrist/episode_%06d.mp4".formatted(episode / 2, episode);
    }

    @ParameterizedTest
    @CsvSource({"v2.1, meta/episodes_stats.jsonl, episode 5", "v2.0, meta/stats.json, meta/stats.json"})
    void checksVersion2AndFoldsLongRuns(String version, String statsFile, String stale) throws IOException {
        writeVersion2(version);
        assertThat(faults()).isEmpty();

        film("twelve.mp4", wrist(0));
        for (int episode = 2; episode < 6; episode++) {
            Files.delete(root.resolve(wrist(episode)));
        }
        replace(statsFile, "1.000001", "1.1");

        assertThat(faults())
                .containsExactlyInAnyOrder(
                        "episode 0: " + wrist(0) + " has 12 frames, but the episode's length is 4",
                        "episodes 2-5, as in 2: " + wrist(2) + " is missing",
                        stale + ": the statistics of 'action' are stale: mean is 1.1, not 1");
    }
}
