package io.sluice.manual;

import static io.sluice.ReadOptions.columnsToRead;
import static io.sluice.ReadOptions.maxRows;
import static io.sluice.RobotOptions.actionKey;
import static io.sluice.RobotOptions.episodeIdKey;
import static io.sluice.RobotOptions.fps;
import static io.sluice.RobotOptions.nestedFramesKey;
import static io.sluice.RobotOptions.stateKey;
import static io.sluice.RobotOptions.taskKey;
import static io.sluice.RobotOptions.videoKeys;
import static io.sluice.expr.Expr.col;
import static io.sluice.reader.hdf5.Hdf5Options.groupPathColumn;
import static io.sluice.reader.hdf5.Hdf5Options.groups;
import static io.sluice.reader.tfrecord.TfdsOptions.split;
import static io.sluice.reader.tfrecord.TfdsOptions.videos;
import static io.sluice.reader.tfrecord.TfrecordOptions.features;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sluice.Cursor;
import io.sluice.FileOptions;
import io.sluice.Pipeline;
import io.sluice.ReadOptions;
import io.sluice.RollOptions;
import io.sluice.Setting;
import io.sluice.Sluice;
import io.sluice.TableWriter;
import io.sluice.arrow.ArrowBridge;
import io.sluice.data.Block;
import io.sluice.data.RobotRow;
import io.sluice.data.Row;
import io.sluice.data.Tensor;
import io.sluice.data.Unit;
import io.sluice.data.Video;
import io.sluice.expr.Expr;
import io.sluice.lens.ChunkStream;
import io.sluice.lens.Chunks;
import io.sluice.lens.DeriveLens;
import io.sluice.lens.IndexColumn;
import io.sluice.lens.TableOptions;
import io.sluice.reader.files.VideosOptions;
import io.sluice.reader.hf.HfOptions;
import io.sluice.reader.lance.LanceBlobs;
import io.sluice.reader.lance.LanceOptions;
import io.sluice.reader.tfrecord.TfdsOptions;
import io.sluice.spi.Operator;
import io.sluice.video.ffmpeg.Frame;
import io.sluice.video.ffmpeg.Frames;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.arrow.c.ArrowArrayStream;
import org.apache.arrow.c.Data;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.apache.arrow.vector.ipc.ArrowStreamReader;
import org.apache.arrow.vector.ipc.ArrowStreamWriter;
import org.duckdb.DuckDBConnection;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The manual's Java, word for word, but that {@link #here} moves each location into a temporary folder. */
class SnippetsTest {
    private final PrintStream realOutput = System.out;
    private final ByteArrayOutputStream printed = new ByteArrayOutputStream();

    @TempDir
    Path dir;

    private record Episode(long episodeId, List<Double> reward, String video) {}

    @BeforeEach
    void catchOutput() throws IOException {
        System.setOut(new PrintStream(printed, true, UTF_8));
        copy(Manual.ROOT.resolve("examples/data"), "examples/data");
    }

    @AfterEach
    void releaseOutput() {
        System.setOut(realOutput);
    }

    private String here(String location) {
        return dir + "/" + location.replace("://", "/");
    }

    private void copyFixture(String module, String name, String location) throws IOException {
        copy(Manual.ROOT.resolve("extensions/" + module + "/src/test/resources/" + name), location);
    }

    private void copy(Path source, String location) throws IOException {
        try (Stream<Path> files = Files.walk(source)) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                Path target = Path.of(here(location)).resolve(source.relativize(file));
                Files.createDirectories(target.getParent());
                Files.copy(file, target);
            }
        }
    }

    private void writeEpisodes(String location) {
        Sluice.fromRows(List.of(new Episode(7, List.of(0.0, 0.5), "a.mp4"))).writeParquet(here(location));
    }

    @Test
    void firstPipeline() throws IOException {
        Pipeline firm = Sluice.readCsv(here("examples/data/grasps.csv"))
                .filter(Expr.col("grip_force_n").gt(10))
                .select("trial", "object", "success");
        firm.take(3).forEach(System.out::println);
        firm.writeParquet(here("firm.parquet"));

        assertShownIn("guide-tables.md");
        assertThat(Sluice.read(here("firm.parquet")).count()).isEqualTo(firm.count());
    }

    private void assertShownIn(String page) throws IOException {
        assertThat(Files.readString(Manual.ROOT.resolve("docs/" + page)))
                .contains("```text\n" + printed.toString(UTF_8) + "```");
    }

    @Test
    void firstRecords() throws IOException {
        record Grasp(String rig, Instant startedAt, double gripForceN) {}

        try (Stream<Grasp> grasps = Sluice.read(here("examples/data/grasps.csv")).stream(Grasp.class)) {
            grasps.limit(2).forEach(System.out::println);
        }

        assertShownIn("guide-tables.md");
    }

    @Test
    void firstArrays() throws IOException {
        try (Cursor<Block> batches =
                Sluice.read(here("examples/data/grasps.csv")).batches(3)) {
            System.out.println(Arrays.toString(
                    batches.next().tensor("grip_force_n", "duration_s").floats()));
        }

        assertShownIn("guide-tables.md");
    }

    @Test
    void rowsAsRecords() {
        writeEpisodes("episodes/");

        record Step(long episodeId, double reward) {}

        try (Stream<Step> steps = Sluice.readParquet(here("episodes/"), ReadOptions.maxRows(100))
                .explode("reward")
                .filter(col("reward").gt(0))
                .stream(Step.class)) {
            steps.limit(5).forEach(System.out::println);
        }

        assertThat(printed.toString(UTF_8)).isEqualToIgnoringNewLines("Step[episodeId=7, reward=0.5]");
    }

    @Test
    void flowOfBlocks() {
        writeEpisodes("episodes/");

        Operator<Block, Integer> rows = (block, output) -> output.accept(block.rowCount());
        Sluice.read(here("episodes/")).flow().then(() -> rows).forEach(System.out::println);

        assertThat(printed.toString(UTF_8).lines().mapToLong(Long::parseLong).sum())
                .isEqualTo(Sluice.read(here("episodes/")).count());
    }

    @Test
    void trainingSet() {
        Sluice.fromRows(IntStream.range(0, 300)
                        .mapToObj(n -> Map.of("text", "t" + n / 2, "site", n / 4))
                        .toList())
                .writeParquet(here("crawl/"));

        Sluice.read(here("crawl/"))
                .distinctBy("text")
                .shuffle(7)
                .writeParquet(here("corpus/"), FileOptions.split("train=0.9,test=0.1"), FileOptions.splitBy("site"));

        assertThat(Sluice.read(here("corpus/"), Setting.of("recursive", "true")).check())
                .isEqualTo(150);
    }

    private static final class Model {
        void step(long[] shape, float[] images, float[] labels) {
            System.out.println(Arrays.toString(shape) + " " + images.length + " " + labels.length);
        }

        String ask(String question) {
            return question + "!";
        }
    }

    @Test
    void batchesAndSlowCalls() {
        Model model = new Model();
        int epoch = 1;
        Sluice.fromRows(Collections.nCopies(33, Map.of("image", new int[2][3], "x", 0.5, "y", 1)))
                .writeParquet(here("frames/"));
        Sluice.fromRows(List.of(Map.of("question", "why"))).writeJsonl(here("questions.jsonl"));

        try (Cursor<Block> batches = Sluice.read(here("frames/")).shuffle(epoch).batches(32)) {
            while (batches.hasNext()) {
                Block batch = batches.next();
                Tensor images = batch.tensor("image");
                model.step(
                        images.shape(), images.floats(), batch.tensor("x", "y").floats());
            }
        }
        Sluice.read(here("questions.jsonl"))
                .mapAsync(row -> Map.of("answer", model.ask(row.getString("question"))), 16)
                .writeJsonl(here("answers.jsonl"));

        assertThat(printed.toString(UTF_8).lines()).containsExactly("[32, 2, 3] 192 64", "[1, 2, 3] 6 2");
        assertThat(Path.of(here("answers.jsonl"))).content().contains("why!");
    }

    @Test
    void pushedRowsAndStreams() throws IOException {
        record Event(Instant at, String kind) {}

        try (TableWriter<Event> events =
                Sluice.newWriter(here("events/"), Event.class, RollOptions.rollEvery(Duration.ofMinutes(5)))) {
            events.add(new Event(Instant.now(), "door"));
            events.commit();
        }
        byte[] upload = Files.readAllBytes(Path.of(here("events/part-00000.parquet")));
        ByteArrayOutputStream response = new ByteArrayOutputStream();

        Sluice.read(upload).writeParquet(response);

        assertThat(Sluice.read(response.toByteArray()).stream(Event.class).map(Event::kind))
                .containsExactly("door");
    }

    @Test
    void remoteInputs() {
        writeEpisodes("s3://my-bucket/episodes/");

        List<Row> rows = Sluice.readParquet(
                        here("s3://my-bucket/episodes/*.parquet"), columnsToRead("episodeId", "video"), maxRows(100))
                .take(5);
        Pipeline test = Sluice.readHfDataset("org/name", HfOptions.config("en"), HfOptions.split("test"));

        assertThat(rows).hasSize(1);
        // Running it needs a Hub, which the tests of the command start.
        assertThatThrownBy(() -> test.take(-1)).hasMessageContaining("-1");
    }

    @Test
    void poses() {
        TableOptions options = TableOptions.defaults().indexColumns(IndexColumn.timestamp("timestamp", Unit.MICROS));
        ChunkStream poses = Chunks.stream(Sluice.read(here("examples/data/poses.csv")), options)
                .lenses(DeriveLens.of("data")
                        .outputEntity("/pose")
                        .toTranslation("pos_x", "pos_y", "pos_z")
                        .toQuaternion("quat_x", "quat_y", "quat_z", "quat_w"));
        poses.write(here("poses/"));

        assertThat(Chunks.read(here("poses/"))
                        .toChunks()
                        .get(0)
                        .cells("Transform3D:translation")
                        .get(0))
                .isEqualTo(List.of(1f, 2f, 3f));

        poses.write(here("poses.rrd"));
        Chunks.read(here("poses.rrd")).write(here("tables/"));
        assertThat(Chunks.read(here("tables/")).toChunks().get(0).rowCount()).isEqualTo(3);
    }

    @Test
    void lerobot() throws IOException {
        copyFixture("reader-lerobot", "cubes", "hf://datasets/lerobot/aloha_sim_transfer_cube_human");

        for (Row row : Sluice.readLerobot(here("hf://datasets/lerobot/aloha_sim_transfer_cube_human"))) {
            RobotRow episode = RobotRow.of(row);
            System.out.println(episode.tasks() + " " + episode.numFrames() + " "
                    + episode.videos().keySet());
        }

        assertThat(printed.toString(UTF_8)).hasLineCount(3).contains("] 6 [observation.images.top]");
    }

    @Test
    void robotRows() {
        Sluice.readHdf5(here("examples/data/demos.hdf5"), groups("/data/demo_*"), groupPathColumn("demo"))
                .toRobotRows(
                        episodeIdKey("demo"),
                        fps(20),
                        actionKey("actions"),
                        stateKey("obs/joint_pos", "obs/gripper_qpos"),
                        videoKeys("front=obs/agentview_image"))
                .select("robot")
                .writeParquet(here("episodes/"));

        assertThat(Sluice.read(here("episodes/")).materialize())
                .extracting(row -> RobotRow.of(row).numFrames())
                .containsExactly(3, 4);
    }

    @Test
    void tfrecords() throws IOException {
        copyFixture("reader-tfrecord", "examples.tfrecord", "train/a.tfrecord");

        Pipeline examples = Sluice.readTfrecords(here("train/"), features("raw=bytes", "id=int64", "weight=float32:1"));

        assertThat(examples.take(2)).extracting(row -> row.getDouble("weight")).containsExactly(1.0, 0.25);
    }

    @Test
    void tfds() throws IOException {
        copyFixture("reader-tfrecord", "tfds/episodes/arm/1.10.0", "my_robot/1.0.0");

        Pipeline episodes = Sluice.readTfds(
                        here("my_robot/1.0.0"),
                        split("train[:50%]"),
                        videos("front=steps/observation/image"),
                        TfdsOptions.fps(5))
                .toRobotRows(nestedFramesKey("steps"), stateKey("observation/state"), taskKey("task"));

        assertThat(RobotRow.of(episodes.take(1).get(0)).tasks()).containsExactly("lift");
    }

    @Test
    void lance() throws IOException {
        copyFixture("reader-lance", "blobs-2.0.lance", "clips.lance");
        List<byte[]> clips = new ArrayList<>();

        for (Row row : Sluice.loadLance(here("clips.lance"), LanceOptions.version(1))) {
            clips.add(LanceBlobs.readBlob(row, "clip"));
        }

        assertThat(clips.get(0)).asString(UTF_8).isEqualTo("abc");
    }

    @Test
    void probing() throws IOException {
        copyFixture("reader-files", "videos/hevc.mp4", "s3://my-bucket/clips/a.mp4");

        Pipeline clips = Sluice.readVideos(here("s3://my-bucket/clips/"), VideosOptions.probe());

        assertThat(clips.take(1).get(0).getString("codec")).isEqualTo("hevc");
    }

    @Test
    void decoding() throws IOException {
        copyFixture("video-ffmpeg", "videos/lerobot.mp4", "s3://my-bucket/file-000.mp4");
        Map<String, String> storageOptions = Map.of();

        Video episode = new Video(here("s3://my-bucket/file-000.mp4"), 0.4, 1.0, null, null);
        try (Cursor<Frame> frames = Frames.decode(episode, storageOptions)) {
            frames.forEachRemaining(frame -> train(frame.timeS(), frame.width(), frame.height(), frame.rgb()));
        }

        assertThat(printed.toString(UTF_8)).startsWith("0.4");
    }

    private static void train(double seconds, int width, int height, byte[] rgb) {
        assertThat(rgb).hasSize(3 * width * height);
        System.out.println(seconds);
    }

    @Test
    void toArrow() throws IOException, SQLException {
        try (BufferAllocator allocator = new RootAllocator();
                DuckDBConnection duckDb = (DuckDBConnection) DriverManager.getConnection("jdbc:duckdb:")) {
            Pipeline demos = Sluice.readHdf5(here("examples/data/demos.hdf5"), groups("/data/demo_*"));
            try (ArrowReader reader = ArrowBridge.toArrow(demos, allocator);
                    ArrowArrayStream stream = ArrowArrayStream.allocateNew(allocator)) {
                Data.exportArrayStream(allocator, reader, stream);
                duckDb.registerArrowStream("demos", stream);
                try (Statement statement = duckDb.createStatement();
                        ResultSet steps = statement.executeQuery("select sum(len(actions)) from demos")) {
                    assertThat(steps.next()).isTrue();
                    assertThat(steps.getInt(1)).isEqualTo(7);
                }
            }
        }
    }

    @Test
    void fromArrow() throws IOException {
        Pipeline grasps = Sluice.read(here("examples/data/grasps.csv"));
        try (BufferAllocator allocator = new RootAllocator()) {
            InputStream input = new ByteArrayInputStream(asArrowStream(grasps, allocator));

            try (ArrowReader reader = new ArrowStreamReader(input, allocator)) {
                ArrowBridge.fromArrow(reader).writeParquet(here("out.parquet"));
            }
        }

        assertThat(Sluice.read(here("out.parquet")).count()).isEqualTo(grasps.count());
    }

    private static byte[] asArrowStream(Pipeline rows, BufferAllocator allocator) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ArrowReader reader = ArrowBridge.toArrow(rows, allocator);
                ArrowStreamWriter writer = new ArrowStreamWriter(reader.getVectorSchemaRoot(), null, bytes)) {
            while (reader.loadNextBatch()) {
                writer.writeBatch();
            }
        }
        return bytes.toByteArray();
    }
}
