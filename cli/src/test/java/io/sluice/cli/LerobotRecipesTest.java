package io.sluice.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.sluice.Cursor;
import io.sluice.Sluice;
import io.sluice.data.Row;
import io.sluice.data.Video;
import io.sluice.reader.lerobot.LerobotOptions;
import io.sluice.video.ffmpeg.Frame;
import io.sluice.video.ffmpeg.Frames;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Runs the commands of the manual's page. Each sample has episodes of 3 and 4 frames, whose values tell the frame. */
class LerobotRecipesTest {
    private static final Path PAGE = Path.of("../docs/lerobot-recipes.md");

    @TempDir
    Path dir;

    /** The dataset that the command under a heading writes, once it has passed the check. */
    private Path follow(String heading) throws Exception {
        Matcher recipe = Pattern.compile("(?s)\n## " + heading + "\n.*?```sh\n(sluice .*?)```")
                .matcher(Files.readString(PAGE));
        assertThat(recipe.find()).as(heading).isTrue();
        Shell shell = new Shell(dir);

        for (Run run : List.of(shell.run(recipe.group(1)), Run.of("check", shell.lastOutput()))) {
            assertThat(run.code()).as(run.err()).isZero();
            assertThat(run.err()).doesNotContain("warning");
        }
        return shell.lastOutput();
    }

    private static List<Row> framesOf(Path root) {
        List<Row> frames = Sluice.read(root, LerobotOptions.table()).materialize();
        assertThat(frames).extracting(frame -> frame.getInt("episode_index")).containsExactly(0, 0, 0, 1, 1, 1, 1);
        return frames;
    }

    private static double[] numbers(Row frame, String name) {
        return ((List<?>) frame.get(name))
                .stream().mapToDouble(number -> ((Number) number).doubleValue()).toArray();
    }

    private static int brightnessOf(Row frame, String camera) {
        try (Cursor<Frame> pictures = Frames.decode(frame.get(camera, Video.class))) {
            return Byte.toUnsignedInt(pictures.next().rgb()[0]);
        }
    }

    private static JsonNode json(Path root, String name) throws IOException {
        return new ObjectMapper().readTree(root.resolve("meta").resolve(name).toFile());
    }

    @Test
    void robomimic() throws Exception {
        Path root = follow("robomimic");

        Row last = framesOf(root).get(6);
        assertThat(numbers(last, "action")).containsExactly(1.5, -0.75);
        assertThat(numbers(last, "observation.state")).containsExactly(3, 4, 5, 0.375);
        assertThat(last.getString("task")).isEqualTo("lift");
        assertThat(root.resolve("videos/observation.images.front/chunk-000/file-000.mp4"))
                .exists();
    }

    @ParameterizedTest
    @CsvSource({
        "ALOHA,     50, 16, 14, left_wrist, fold the towel",
        "Push-T,    10,  2,  5, top,        push the T onto the target",
        "RLDS,       5,  7,  7, front,      close the drawer",
        "A ROS bag, 10,  2,  2, top,        reach"
    })
    void keepsEachFramesValues(String heading, double fps, int actions, int states, String camera, String lastTask)
            throws Exception {
        Path root = follow(heading);

        List<Row> frames = framesOf(root);
        for (Row frame : frames) {
            int number = frame.getInt("frame_index");
            assertThat(frame.getDouble("timestamp")).isCloseTo(number / fps, within(1e-6));
            assertThat(numbers(frame, "action")).hasSize(actions).containsOnly(number);
            assertThat(numbers(frame, "observation.state")).hasSize(states).containsOnly(number / 2.0);
            assertThat(brightnessOf(frame, "observation.images." + camera)).isCloseTo(20 * number, within(4));
        }
        assertThat(frames.get(6).getString("task")).isEqualTo(lastTask);
    }

    @Test
    void aBagsJointsKeepTheirNames() throws Exception {
        JsonNode features = json(follow("A ROS bag"), "info.json").path("features");

        assertThat(features.path("action").path("names").toString()).isEqualTo("[\"shoulder\",\"elbow\"]");
    }
}
