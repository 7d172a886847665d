package io.sluice.video.ffmpeg;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import com.google.common.collect.Lists;
import io.sluice.RobotOptions;
import io.sluice.Sluice;
import io.sluice.data.Column;
import io.sluice.data.Field;
import io.sluice.data.FixedColumn;
import io.sluice.data.RobotRow;
import io.sluice.data.Type;
import io.sluice.data.Video;
import io.sluice.episodes.DepthScale;
import io.sluice.episodes.Tiff;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class DepthFramesTest {
    /** Encoded as LeRobot does. The code at x, y of frame n is 80 x + y + n. */
    private static final Video CODED = Clips.clip("depth.mp4", 0.1, 0.3);

    private static final DepthScale USUAL = new DepthScale(0.01, 10, 3.5, true);

    private static List<DepthFrame> decode(Video video, DepthScale scale) {
        return Lists.newArrayList(Frames.decodeDepth(video, scale, Map.of()));
    }

    @Test
    void everyCodeIsKept() {
        List<DepthFrame> frames = decode(CODED, new DepthScale(0, 4095, 0, false));
        assertThat(frames).extracting(DepthFrame::timeS).containsExactly(0.1, 0.2);
        for (int at = 0; at < 50 * 34; at++) {
            int code = 80 * (at % 50) + at / 50 + 2;
            assertThat(frames.get(1).depths()[at]).isEqualTo((float) code);
        }
    }

    @Test
    void anEpisodesCameraDecodesToMetres() {
        RobotRow episode = RobotRow.of(Sluice.fromRows(
                        List.of(Map.of("videos", Map.of("top", CODED), "depth_scales", Map.of("top", USUAL))),
                        Field.of("videos", Type.struct(Video.field("top"))))
                .toRobotRows(RobotOptions.videoKeys("renamed=videos/top"))
                .take(1)
                .get(0));
        float[] metres = Lists.newArrayList(Frames.decodeDepth(episode, "renamed"))
                .get(0)
                .depths();
        // From PyAV's codes, by the formula of LeRobot's dequantize_depth.
        assertThat(new float[] {metres[0], metres[50 + 25], metres[50 * 34 - 1]})
                .containsExactly(new float[] {0.0111548f, 3.281412f, 9.388133f}, within(1e-5f));
    }

    @Test
    void sixteenBitPicturesKeepTheirNumbers() {
        RobotRow episode = RobotRow.of(Sluice.fromRows(
                        List.of(Map.of("depth", List.of(List.of(List.of(258, 1), List.of(65_535, 0))))),
                        Field.of("depth", Type.parse("list<list<list<uint16>>>")))
                .toRobotRows(RobotOptions.videoKeys("depth"))
                .take(1)
                .get(0));
        assertThat(Lists.newArrayList(Frames.decodeDepth(episode, "depth")))
                .containsExactly(new DepthFrame(Double.NaN, 2, 2, new float[] {258, 1, 65_535, 0}));
        assertThatThrownBy(() -> Clips.decode(episode.videos().get("depth"))).hasMessageContaining("decodeDepth");
    }

    private static Video tiffOf(Type sample, Object... values) {
        FixedColumn pixels = (FixedColumn) Column.of(sample, List.of(values));
        return Video.ofFrames(
                List.of(new Tiff(values.length / 2, 2, sample).encode(pixels.data(), pixels.start(0))), 1);
    }

    @Test
    void floatPicturesKeepTheirNumbers() {
        Video metres = tiffOf(Type.FLOAT32, 0.1f, Float.NaN, Float.POSITIVE_INFINITY, -1234.5f);
        assertThat(decode(metres, null))
                .containsExactly(
                        new DepthFrame(0, 2, 2, new float[] {0.1f, Float.NaN, Float.POSITIVE_INFINITY, -1234.5f}));
        assertThat(decode(tiffOf(Type.INT16, -300, 7), null).get(0).depths()).containsExactly(-300, 7);
        assertThatThrownBy(() -> decode(tiffOf(Type.FLOAT64, 0.1, 1.0), null)).hasMessageContaining("cannot hold");
        assertThatThrownBy(() -> Clips.decode(metres)).hasMessageContaining("decodeDepth");
    }

    @Test
    void depthsAndColoursAreNotTakenForEachOther() {
        assertThatThrownBy(() -> Clips.decode(CODED)).hasMessageContainingAll("12 bits", "decodeDepth");
        assertThatThrownBy(() -> decode(CODED, null)).hasMessageContaining("DepthScale");
        assertThatThrownBy(() -> decode(Clips.clip("h264.mp4", null, null), USUAL))
                .hasMessageContaining("yuv420p");
    }
}
