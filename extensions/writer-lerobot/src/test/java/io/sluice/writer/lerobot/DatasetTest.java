package io.sluice.writer.lerobot;

import static io.sluice.RobotOptions.actionKey;
import static io.sluice.RobotOptions.fps;
import static io.sluice.RobotOptions.task;
import static io.sluice.RobotOptions.videoKeys;
import static io.sluice.writer.lerobot.Demos.json;
import static io.sluice.writer.lerobot.Demos.read;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.Lists;
import io.sluice.FileOptions;
import io.sluice.Pipeline;
import io.sluice.RobotOptions;
import io.sluice.Setting;
import io.sluice.Sluice;
import io.sluice.WriteOptions;
import io.sluice.WriteResult;
import io.sluice.data.Field;
import io.sluice.data.RobotRow;
import io.sluice.data.Row;
import io.sluice.data.Type;
import io.sluice.episodes.EpisodeOptions;
import io.sluice.expr.Expr;
import io.sluice.testkit.RepeatingCluster;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DatasetTest {
    private static final String FRONT = "observation.images.front";

    @TempDir
    Path folder;

    private Path out;

    @BeforeEach
    void nameOutput() {
        out = folder.resolve("out");
    }

    private Path filmed(String name, int... lengths) {
        Demos.frames(lengths).writeLerobot(folder.resolve(name), fps(10), videoKeys("front=picture"));
        return folder.resolve(name);
    }

    private static List<Row> framesOf(Path dataset) {
        return Sluice.readParquet(dataset + "/data/*/*.parquet").materialize();
    }

    private static List<String> shown(Path dataset, String column) {
        return Lists.transform(framesOf(dataset), row -> String.valueOf(row.get(column)));
    }

    private static Pipeline timed(double... times) {
        return Sluice.fromRows(IntStream.range(0, times.length)
                .mapToObj(f -> Map.of("episode", 0, "action", (double) f, "timestamp", times[f]))
                .toList());
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void framesOrEpisodesBecomeADataset(boolean asFrames) throws IOException {
        Pipeline rows = asFrames ? Demos.frames(3, 2, 4) : Demos.episodes(3, 2, 4);

        WriteResult result =
                rows.toRobotRows(fps(10), videoKeys("front=picture")).writeLerobot(out);

        assertThat(result.rows()).isEqualTo(9);
        assertThat(result.notes().get(0)).startsWith("3 episodes; 3 clips encoded as video");
        List<RobotRow> episodes = read(out);
        assertThat(episodes)
                .map(RobotRow::tasks)
                .containsExactly(List.of("task 0"), List.of("task 1"), List.of("task 0"));
        assertThat(episodes.get(1).actions().text(1)).isEqualTo("[1.0,1.0]");
        assertThat(Demos.levelsOf(episodes.get(1).videos().get(FRONT))).containsExactly(40, 48);
        assertThat(framesOf(out).get(4).toString())
                .isEqualTo(
                        "{\"action\":[1.0,1.0],\"timestamp\":0.1,\"frame_index\":1,\"episode_index\":1,\"index\":4,\"task_index\":1}");
        JsonNode info = json(out, "info");
        assertThat(info.at("/features/action")).hasToString("{\"dtype\":\"float64\",\"shape\":[2],\"names\":null}");
        assertThat(List.of(info.get("fps"), info.get("total_frames"), info.get("total_tasks"), info.get("splits")))
                .hasToString("[10, 9, 2, {\"train\":\"0:3\"}]");
    }

    @Test
    void statisticsAreNumpys() throws IOException {
        JsonNode stats = json(filmed("a", 3, 2, 4), "stats");

        // Of 0, 1, 2, 0, 1, 0, 1, 2, 3.
        assertThat(Stream.of("min", "max", "q10", "q50", "q90")
                        .map(name -> stats.at("/action/" + name + "/1").floatValue()))
                .containsExactly(0f, 3f, 0f, 1f, 2.2f);
        assertThat(stats.at("/action/mean/1").doubleValue()).isCloseTo(1.1111111, within(1e-6));
        assertThat(stats.at("/action/std/1").doubleValue()).isCloseTo(0.9938080, within(1e-6));
        assertThat(stats.at("/action/count")).hasToString("[9]");
        assertThat(stats.at("/" + FRONT + "/max/2/0/0").doubleValue()).isCloseTo(104 / 255.0, within(0.01));
        assertThat(read(folder.resolve("a")).get(2).stats().get("action").get("q50"))
                .isEqualTo(List.of(2.0, 1.5));
    }

    @Test
    void keysAreJoinedWithTheirNamesAndOnlyDtypesNarrows() throws IOException {
        record Twist(double x, float y) {}
        @SuppressWarnings("ArrayRecordComponent")
        record Step(int episode, Twist twist, boolean grip, int[][] grid, double spare) {}
        Pipeline rows = Sluice.fromRows(List.of(new Step(0, new Twist(0.1, 2), true, new int[][] {{1, 2}, {3, 4}}, 0)));

        WriteResult result =
                rows.writeLerobot(out, fps(5), task("t"), actionKey("twist", "grip"), RobotOptions.featureKeys("grid"));

        assertThat(result.notes()).last().asString().contains("no key names them: spare;");
        assertThat(json(out, "info").at("/features/action"))
                .hasToString("{\"dtype\":\"float64\",\"shape\":[3],\"names\":[\"twist.x\",\"twist.y\",\"grip\"]}");
        assertThat(shown(out, "action")).containsExactly("[0.1, 2.0, 1.0]");
        assertThat(shown(out, "grid")).containsExactly("[[1, 2], [3, 4]]");
        Sluice.read(out).writeLerobot(folder.resolve("narrow"), Setting.of("dtypes", "action=float32"));
        assertThat(json(folder.resolve("narrow"), "info").at("/features/action").toString())
                .contains("float32", "twist.x");
    }

    @Test
    void timesMustFitTheRateAndAreKeptIfTheySayMore() {
        timed(0, 0.1, 0.2).writeLerobot(out, fps(10), task("t"));
        assertThat(framesOf(out).get(0).schema().names()).doesNotContain("source_timestamp");

        timed(1e9, 1e9 + 0.125, 1e9 + 0.1875).writeLerobot(out, fps(10), task("t"), WriteOptions.overwrite());
        assertThat(framesOf(out).get(1).getDouble("source_timestamp")).isEqualTo(1e9 + 0.125);

        assertThatThrownBy(() -> timed(0, 0.1, 0.3).writeLerobot(out, fps(10), task("t"), WriteOptions.overwrite()))
                .hasMessageContainingAll("episode 0", "frame 2", "rate");
        assertThat(framesOf(out).get(1).getDouble("source_timestamp")).isEqualTo(1e9 + 0.125);
    }

    @Test
    void faultsNameTheirEpisodeAndLeaveNothing() {
        Demos.Demo even = new Demos.Demo(List.of(new double[2]), List.of(Demos.picture(0)), "t");
        Demos.Demo uneven = new Demos.Demo(List.of(new double[2], new double[2]), even.picture(), "t");
        Demos.Demo wider = new Demos.Demo(List.of(new double[3]), even.picture(), "t");
        assertThatThrownBy(() -> Sluice.fromRows(List.of(even, uneven)).writeLerobot(out, fps(5), videoKeys("picture")))
                .hasMessageContainingAll("episode 1", "'action' has 2 frames", "'picture' has 1");
        assertThatThrownBy(() -> Sluice.fromRows(List.of(even, wider)).writeLerobot(out, fps(5)))
                .hasMessageContainingAll("episode 1", "float64 [3], not float64 [2]");
        assertThatThrownBy(() -> Demos.frames(3, 3).shuffle(1).writeLerobot(out, fps(5)))
                .hasMessageContaining("not together");
        assertThatThrownBy(() -> Demos.frames(2).writeLerobot(out)).hasMessageContaining("fps=30");
        assertThatThrownBy(() -> Demos.frames(2).drop("task").writeLerobot(out, fps(5)))
                .hasMessageContaining("task=");
        assertThatThrownBy(() -> Demos.frames(2).writeLerobot(out, fps(5), videoKeys("../up=picture")))
                .hasMessageContaining("cannot name a camera");
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void episodesAreDroppedAndMergedWithoutEncoding() {
        Path all = filmed("all", 3, 2, 4);
        Path some = folder.resolve("some");

        WriteResult dropped =
                Sluice.read(all).filter(Expr.col("episode_index").gt(0)).writeLerobot(some);
        Sluice.read(List.of(some, all)).writeLerobot(out);

        assertThat(dropped.notes()).containsExactly("2 episodes; 2 clips of video copied");
        assertThat(shown(some, "task_index")).containsExactly("0", "0", "1", "1", "1", "1");
        List<RobotRow> merged = read(out);
        assertThat(merged).map(RobotRow::numFrames).containsExactly(2, 4, 3, 2, 4);
        assertThat(merged.get(2).tasks()).containsExactly("task 0");
        assertThat(Demos.levelsOf(merged.get(4).videos().get(FRONT))).containsExactly(80, 88, 96, 104);
    }

    @Test
    void unlikeDatasetsDoNotMerge() {
        Path bare = folder.resolve("bare");
        Demos.frames(2).writeLerobot(bare, fps(20));
        Pipeline both = Sluice.read(List.of(filmed("a", 2), bare));

        assertThatThrownBy(() -> both.writeLerobot(out))
                .hasMessageContainingAll("fps is 20.0, not 10.0", "'" + FRONT + "' is missing");
    }

    @Test
    void depthsInUnlikeUnitsDoNotMerge() throws IOException {
        Path metres = folder.resolve("m");
        Path millimetres = folder.resolve("mm");
        Pipeline depths = Sluice.fromRows(List.of(Map.of(
                "episode",
                0,
                "action",
                0.0,
                "task",
                "t",
                "observation.images.depth",
                List.of(List.of(0.5f, 1.5f), List.of(2.5f, 3.5f)))));
        depths.writeLerobot(metres, fps(10));
        depths.writeLerobot(millimetres, fps(10));
        Path info = millimetres.resolve("meta/info.json");
        Files.writeString(info, Files.readString(info).replace("\"m\"", "\"mm\""));

        assertThatThrownBy(() -> Sluice.read(List.of(metres, millimetres)).writeLerobot(out))
                .hasMessageContaining("'observation.images.depth' is in mm, not in m");
    }

    @Test
    void namesAndStatisticsFollowAKeyToItsNewName() throws IOException {
        Path source = folder.resolve("source");
        Sluice.fromRows(List.of(Map.of(
                        "episode",
                        0,
                        "task",
                        "t",
                        "x",
                        1.0,
                        "y",
                        2.0,
                        "dark",
                        Demos.picture(0),
                        "light",
                        Demos.picture(200))))
                .writeLerobot(
                        source,
                        fps(10),
                        RobotOptions.actionKey("x", "y"),
                        RobotOptions.stateKey("y", "x"),
                        videoKeys("front=dark", "back=light"));

        Sluice.read(source)
                .writeLerobot(
                        out,
                        RobotOptions.actionKey("observation.state"),
                        videoKeys("front=videos/observation.images.back", "back=videos/" + FRONT));

        assertThat(json(out, "info").at("/features/action/names")).hasToString("[\"y\",\"x\"]");
        assertThat(json(out, "stats").path(FRONT).at("/mean/0/0/0").asDouble()).isEqualTo(200 / 255.0);
    }

    @Test
    void aJointThatIsNeverMeasuredHidesNoMotion() {
        Sluice.fromRows(DoubleStream.of(0, 0, 1, 2, 2)
                        .mapToObj(at -> Map.of("episode", 0, "task", "t", "action", List.of(at, Double.NaN)))
                        .toList())
                .writeLerobot(out, fps(10), LerobotWriteOptions.trimIdle(0.001));

        assertThat(shown(out, "action")).containsExactly("[0.0, NaN]", "[1.0, NaN]", "[2.0, NaN]");
    }

    @Test
    void picturesAmongTheObservationsOfStepsAreCameras() {
        Field image = Field.of("image", Type.BINARY).withMetadata(Field.ASSET, "image");
        Type step = Type.struct(Field.of("action", Type.FLOAT64), Field.of("observation", Type.struct(image)));
        List<?> steps = List.of(Map.of("action", 1.0, "observation", Map.of("image", Demos.picture(80))));

        Sluice.fromRows(List.of(Map.of("steps", steps, "task", "t")), Field.of("steps", Type.list(step)))
                .writeLerobot(out, fps(10));

        assertThat(Demos.levelsOf(read(out).get(0).videos().get("observation.images.image")))
                .containsExactly(80);
    }

    @Test
    void featuresOfUnlikeTypesMergeOnlyWhenCast() {
        Path narrow = folder.resolve("narrow");
        Path wide = folder.resolve("wide");
        Demos.frames(2).writeLerobot(narrow, fps(10), Setting.of("dtypes", "action=float32"));
        Demos.frames(2).writeLerobot(wide, fps(10));
        Pipeline both = Sluice.read(List.of(narrow, wide));

        assertThatThrownBy(() -> both.writeLerobot(out)).hasMessageContaining("'action' is float64, not float32");
        assertThat(both.writeLerobot(out, Setting.of("dtypes", "action=float64"))
                        .rows())
                .isEqualTo(4);
    }

    @Test
    void featuresAndTasksAreRenamedOrDropped() throws IOException {
        Pipeline source = Sluice.read(filmed("a", 2, 2));

        source.writeLerobot(
                out,
                LerobotWriteOptions.renameFeature("front", "top"),
                LerobotWriteOptions.renameFeature("action", "observation.state"),
                LerobotWriteOptions.renameTask("task 1", "größer"));
        source.writeLerobot(folder.resolve("blind"), LerobotWriteOptions.dropFeatures("front"));

        assertThat(read(out).get(1).tasks()).containsExactly("größer");
        assertThat(read(out).get(1).states().text(0)).isEqualTo("[1.0,0.0]");
        assertThat(Demos.levelsOf(read(out).get(1).videos().get("observation.images.top")))
                .containsExactly(40, 48);
        assertThat(json(out, "stats").fieldNames())
                .toIterable()
                .contains("observation.images.top")
                .doesNotContain("action", FRONT);
        assertThat(folder.resolve("blind").toFile().list()).containsExactlyInAnyOrder("data", "meta");
        assertThatThrownBy(() -> source.writeLerobot(folder.resolve("b"), LerobotWriteOptions.renameTask("tsk 1", "x")))
                .hasMessageContaining("'task 1'");
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 100})
    void idleEndsAreTrimmed(int batch) {
        double[] path = {0, 0, 0, 0, 1, 1, 1, 2, 2, 2, 2};
        Pipeline rows = Sluice.fromRows(IntStream.range(0, path.length + 2)
                .mapToObj(f -> new Demos.Step(
                        f / path.length, new double[] {path[f % path.length], 0}, Demos.picture(8 * f), "t"))
                .toList());
        Path table = folder.resolve("frames.parquet");
        rows.writeParquet(table);
        Setting trim = LerobotWriteOptions.trimIdle(0.001);

        WriteResult result = Sluice.read(table, Setting.of("batchSize", String.valueOf(batch)))
                .writeLerobot(out, fps(10), videoKeys("front=picture"), trim, EpisodeOptions.TRIM_PADDING.is(1L));
        Sluice.read(out).writeLerobot(folder.resolve("tight"), trim);

        assertThat(result.notes().get(0)).contains("4 idle frames trimmed", "1 episode left out");
        assertThat(Demos.levelsOf(read(out).get(0).videos().get(FRONT))).containsExactly(16, 24, 32, 40, 48, 56, 64);
        RobotRow tight = read(folder.resolve("tight")).get(0);
        assertThat(Demos.levelsOf(tight.videos().get(FRONT))).containsExactly(24, 32, 40, 48, 56);
        assertThat(tight.frames().schema().names()).doesNotContain("source_timestamp");
    }

    @Test
    void splitsGetWholeEpisodesByTheirShares() {
        Demos.frames(IntStream.generate(() -> 2).limit(10).toArray())
                .writeLerobot(out, fps(10), FileOptions.split("train=0.8,test=0.2"));

        assertThat(read(out.resolve("train"))).hasSize(8);
        assertThat(shown(out.resolve("test"), "episode_index")).containsExactly("0", "0", "1", "1");
        assertThat(Stream.concat(
                        shown(out.resolve("train"), "action").stream(), shown(out.resolve("test"), "action").stream()))
                .doesNotHaveDuplicates();
    }

    @Test
    void picturesStayAsTheyAre() {
        Demos.frames(2).writeLerobot(out, fps(10), videoKeys("front=picture"), VideoOptions.pictures());
        Sluice.read(out).writeLerobot(folder.resolve("again"));

        assertThat(framesOf(folder.resolve("again")).get(1).getRow(FRONT).getBytes("bytes"))
                .isEqualTo(Demos.picture(8));
    }

    @Test
    void aClusterWritesWhatOneMachineDoes() throws IOException {
        Path table = folder.resolve("episodes");
        Demos.episodes(3, 2, 4, 1).writeParquet(table, FileOptions.shardSize(1));
        Pipeline rows =
                Sluice.read(table, Setting.of("numShards", "3")).toRobotRows(fps(10), videoKeys("front=picture"));
        Path alone = folder.resolve("alone");

        rows.writeAs("lerobot", new RepeatingCluster(), out.toString());
        rows.writeLerobot(alone);

        assertThat(out.resolve("videos/" + FRONT).toFile().list()).hasSize(3);
        assertThat(out.toFile().list()).containsExactlyInAnyOrder("data", "meta", "videos");
        assertThat(framesOf(out)).hasToString(framesOf(alone).toString());
        assertThat(json(out, "stats")).isEqualTo(json(alone, "stats"));
        assertThat(Demos.levelsOf(read(out).get(2).videos().get(FRONT))).containsExactly(80, 88, 96, 104);
        assertThat(Sluice.read(out).check()).isEqualTo(4);
    }

    @Test
    void aClusterRefusesAnEpisodeInTwoShards() {
        Path table = folder.resolve("frames");
        Demos.frames(3, 3).writeParquet(table, FileOptions.shardSize(2));

        assertThatThrownBy(() -> Sluice.read(table, Setting.of("numShards", "3"))
                        .writeAs(
                                "lerobot",
                                new RepeatingCluster(),
                                out.toString(),
                                fps(10),
                                Setting.of("episodeColumn", "episode")))
                .hasMessageContaining("episode 0 lie in two shards");
        assertThat(out).doesNotExist();
    }

    @Test
    void overwritingSparesWhatItDidNotWrite() throws IOException {
        Path dataset = filmed("out", 2);
        assertThatThrownBy(() -> Demos.frames(3).writeLerobot(dataset, fps(10))).hasMessageContaining("overwrite");
        Demos.frames(3).writeLerobot(dataset, fps(10), WriteOptions.overwrite());
        assertThat(dataset.resolve("videos")).doesNotExist();

        Files.writeString(dataset.resolve("README.md"), "mine");
        assertThatThrownBy(() -> Demos.frames(4).writeLerobot(dataset, fps(10), WriteOptions.overwrite()))
                .hasMessageContaining("README.md");
        assertThat(framesOf(dataset)).hasSize(3);
    }

    @Test
    void aFailureInTheCommitKeepsWhatWasEncoded() throws IOException {
        Path table = folder.resolve("frames.parquet");
        Demos.frames(2, 3).writeParquet(table);
        Setting[] settings = {
            fps(10),
            videoKeys("front=picture"),
            Setting.of("resume", "true"),
            LerobotWriteOptions.renameTask("no such", "x")
        };

        assertThatThrownBy(() -> Sluice.read(table).writeLerobot(out, settings)).hasMessageContaining("no such");

        try (Stream<Path> left = Files.walk(folder)) {
            assertThat(left.filter(file -> file.getFileName().toString().startsWith("episode-")))
                    .hasSize(2);
        }
    }
}
