package io.sluice.writer.rerun;

import static io.sluice.writer.rerun.Recorded.struct;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sluice.Setting;
import io.sluice.Sluice;
import io.sluice.data.Field;
import io.sluice.data.Row;
import io.sluice.data.Type;
import io.sluice.data.Video;
import io.sluice.episodes.Png;
import io.sluice.episodes.Tiff;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class EpisodeTest {
    private static final String CAMERA = "observation.images.front";
    private static final String REFERENCE = "VideoFrameReference:timestamp";
    private static final String BLOB = "AssetVideo:blob";
    private static final long TENTH = 100_000_000;

    @TempDir
    Path dir;

    private Recorded reach(String episodes, boolean isTable) {
        return Recorded.of(
                Sluice.read(
                        Recorded.EXAMPLES.resolve("reach"),
                        Setting.of("episodes", episodes),
                        Setting.of("table", "" + isTable)),
                dir);
    }

    private Recorded episode(Video video, int frames) {
        List<?> steps = IntStream.range(0, frames)
                .mapToObj(frame -> struct("timestamp", frame / 10.0))
                .toList();
        Map<String, Object> row =
                struct("frames", steps, "tasks", List.of("wave", "rest"), "videos", struct("top", video));
        return Recorded.of(Sluice.fromRows(List.of(row), Field.of("videos", Type.struct(Video.field("top")))), dir);
    }

    private static Video range(String fixture, double from, double to) {
        return new Video(Recorded.FIXTURES.resolve(fixture).toString(), from, to, null, null);
    }

    private Row probe(Object mp4) throws IOException {
        return Sluice.readAs("videos", Files.write(dir.resolve("clip.mp4"), (byte[]) mp4), Setting.of("probe", "true"))
                .materialize()
                .get(0);
    }

    private static List<Long> tenths(long from, long to) {
        return LongStream.range(from, to).mapToObj(tenth -> tenth * TENTH).toList();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void anEpisodeHasItsCameraJointsAndTask(boolean isTable) throws IOException {
        Recorded episode = reach("3", isTable);

        for (String vector : List.of("action", "observation.state")) {
            assertThat(episode.cells(vector, "SeriesLines:names"))
                    .containsExactly(List.of("shoulder", "elbow", "gripper"));
            assertThat(episode.cells(vector, "Scalars:scalars")).hasSize(30);
        }
        assertThat(episode.cells("task", "TextDocument:text"))
                .containsOnly("Reach for the cube, and close the gripper.");
        assertThat(episode.plain("index", "index")).startsWith(90L).endsWith(119L);
        assertThat(episode.cells(CAMERA, REFERENCE)).isEqualTo(tenths(0, 30));
        assertThat(episode.times(CAMERA, REFERENCE, "timestamp"))
                .isEqualTo(episode.times("action", "Scalars:scalars", "timestamp"));
        assertThat(episode.cells(CAMERA, BLOB)).hasSize(1);
        assertThat(probe(episode.cells(CAMERA, BLOB).get(0)).toString())
                .contains("\"frame_count\":30", "\"codec\":\"av1\"", "\"width\":320");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void episodesLieEndToEndAndKeepTheirOwnNumbers(boolean isTable) {
        Recorded both = reach("0,2", isTable);

        assertThat(both.times(CAMERA, REFERENCE, "frame_index"))
                .isEqualTo(LongStream.range(0, 60).boxed().toList());
        assertThat((long) both.times("action", "Scalars:scalars", "timestamp").get(30))
                .isBetween(30 * TENTH - 1000, 30 * TENTH + 1000);
        assertThat(both.times(CAMERA, BLOB, "frame_index")).containsExactly(0L, 30L);
        assertThat(both.plain("index", "timestamp").get(30)).isEqualTo(0f);
    }

    @Test
    void aRangeStartsAtTheKeyFrameThatItsPicturesBuildOn() throws IOException {
        // Frame 15 is stored after the key frame 16, and builds on the group of 8 too. That group starts with frame 7.
        Recorded episode = episode(range("open-gop.mp4", 1.5, 2.0), 5);

        assertThat(episode.cells("top", REFERENCE)).isEqualTo(tenths(8, 13));
        assertThat(probe(episode.cells("top", BLOB).get(0)).getLong("frame_count"))
                .isEqualTo(13);
        assertThat(episode.cells("task", "TextDocument:text")).containsExactly("wave\nrest");
    }

    @Test
    void aVideoWithMorePicturesThanFramesKeepsItsOwnTimes() {
        Recorded episode = episode(range("open-gop.mp4", 0, 0.4), 2);

        assertThat(episode.times("top", REFERENCE, "timestamp")).isEqualTo(tenths(0, 4));
        assertThat(episode.times("top", REFERENCE, "frame_index")).containsExactly(0L, 1L, 1L, 1L);
    }

    @Test
    void aFragmentedFileGoesInWhole() throws IOException {
        Recorded episode = episode(range("fragmented.mp4", 1, 1.3), 3);

        assertThat(episode.cells("top", BLOB))
                .containsExactly(Files.readAllBytes(Recorded.FIXTURES.resolve("fragmented.mp4")));
        assertThat(episode.cells("top", REFERENCE)).isEqualTo(tenths(10, 13));
    }

    @Test
    void aSequenceOfPicturesGoesInAsItIs() {
        byte[] png = new Png(1, 1, 1, 1).encode(new byte[1], 0);
        byte[] tiff = new Tiff(1, 1, Type.FLOAT32).encode(new byte[4], 0);
        Recorded episode = episode(Video.ofFrames(List.of(png, tiff), 10), 2);

        assertThat(episode.cells("top", "EncodedImage:blob")).containsExactly(png);
        assertThat(episode.cells("top", "frame")).containsExactly(tiff);
    }

    @Test
    void aFileThatIsNoVideoIsNotTakenIn() throws IOException {
        Path secret = Files.writeString(dir.resolve("secret.mp4"), "the password is swordfish");
        Recorded episode = episode(Video.ofFile(secret.toString()), 2);

        assertThat(episode.cells("top", BLOB)).isEmpty();
        assertThat(episode.plain("top", "path")).containsExactly(secret.toString());
    }

    @Test
    void aMissingCutOrShortVideoIsAnError() throws IOException {
        Path cut = Files.write(
                dir.resolve("cut.mp4"),
                Arrays.copyOf(Files.readAllBytes(Recorded.FIXTURES.resolve("open-gop.mp4")), 2000));

        assertThatThrownBy(() -> episode(range("none.mp4", 0, 1), 2)).hasMessageContaining("none.mp4");
        assertThatThrownBy(() -> episode(Video.ofFile(cut.toString()), 2))
                .hasMessageContainingAll("cut.mp4", "cut or corrupt");
        assertThatThrownBy(() -> episode(range("open-gop.mp4", 9, 10), 2))
                .hasMessageContaining("has no picture from 9.0 s");
        assertThat(dir.toFile().list()).containsExactly("cut.mp4");
    }

    @Test
    void aColumnCalledVideosIsKeptWhateverItHolds() {
        Map<String, Object> row = struct("frames", List.of(struct("timestamp", 0.0)), "videos", List.of("a", "b"));

        assertThat(Recorded.of(Sluice.fromRows(List.of(row)), dir).plain("episode", "videos"))
                .containsExactly(List.of("a", "b"));
    }
}
