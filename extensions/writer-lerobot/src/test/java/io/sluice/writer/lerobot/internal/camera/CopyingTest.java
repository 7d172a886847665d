package io.sluice.writer.lerobot.internal.camera;

import static io.sluice.writer.lerobot.internal.camera.Studio.clip;
import static io.sluice.writer.lerobot.internal.camera.Studio.decode;
import static io.sluice.writer.lerobot.internal.camera.Studio.entryOf;
import static io.sluice.writer.lerobot.internal.camera.Studio.numbers;
import static io.sluice.writer.lerobot.internal.camera.Studio.numbersIn;
import static io.sluice.writer.lerobot.internal.camera.Studio.pixels;
import static io.sluice.writer.lerobot.internal.camera.Studio.ramp;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.sluice.Cursor;
import io.sluice.Setting;
import io.sluice.data.Type;
import io.sluice.data.Video;
import io.sluice.episodes.DepthScale;
import io.sluice.episodes.Footage;
import io.sluice.video.ffmpeg.DepthFrame;
import io.sluice.video.ffmpeg.Frame;
import io.sluice.video.ffmpeg.Frames;
import io.sluice.writer.lerobot.VideoOptions;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CopyingTest {
    @TempDir
    Path dir;

    @ParameterizedTest
    @ValueSource(
            strings = {
                "av1.mp4",
                "h264.mp4",
                "h264.mkv",
                "vp9.webm",
                "fragmented.mp4",
                "negative-offsets.mp4",
                "delayed.mp4",
                "audio-first.mov"
            })
    void cutsAtKeyFramesAreCopied(String name) throws IOException {
        Studio studio = new Studio(dir.resolve("out"), VideoOptions.dropAudio());
        Camera.Reel reel = studio.film(clip(name, 20, 30), clip(name, 0, 10), clip(name, 10, 30));

        assertThat(reel.takes()).extracting(Camera.Take::method).containsOnly(Camera.Method.COPIED);
        assertThat(reel.files()).hasSize(1);
        List<Frame> source = decode(Video.ofFile(Studio.VIDEOS.resolve(name).toString()));
        List<Frame> copy =
                decode(Video.ofFile(studio.videoOf(reel.takes().get(0)).path()));
        assertThat(copy).hasSize(40);
        for (int frame = 0; frame < 40; frame++) {
            assertThat(copy.get(frame).rgb())
                    .isEqualTo(source.get((frame + 20) % 30).rgb());
            assertThat(copy.get(frame).timeS()).isCloseTo(frame / 30.0, within(1e-9));
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"av1.mp4", "h264.mp4", "open-gop.mp4", "hevc.mp4", "h264.avi", "vp9.webm"})
    void everyCutHoldsExactlyItsFrames(String name) throws IOException {
        int[][] cuts = {{0, 30}, {0, 3}, {3, 17}, {8, 16}, {10, 13}, {16, 30}, {29, 30}, {0, 8}, {0, 30}};
        Studio studio = new Studio(dir.resolve("out"));
        Camera.Reel reel = studio.film(
                Arrays.stream(cuts).map(cut -> clip(name, cut[0], cut[1])).toArray(Footage[]::new));

        List<Integer> all = new ArrayList<>();
        reel.files().forEach(file -> all.addAll(numbersIn(Video.ofFile(dir + "/out" + file))));
        assertThat(all)
                .isEqualTo(Arrays.stream(cuts)
                        .flatMap(cut -> numbers(cut[0], cut[1]).stream())
                        .toList());
        for (int at = 0; at < cuts.length; at++) {
            assertThat(numbersIn(studio.videoOf(reel.takes().get(at)))).isEqualTo(numbers(cuts[at][0], cuts[at][1]));
        }
    }

    @Test
    void whatTheLoaderCannotSeekInOrTheUserHasSettingsForIsEncodedAgain() throws IOException {
        Camera.Reel openGop = new Studio(dir.resolve("a")).film(clip("hevc.mp4", 0, 30));
        Camera.Reel chosen = new Studio(dir.resolve("b"), VideoOptions.crf(30)).film(clip("av1.mp4", 0, 30));

        assertThat(openGop.takes().get(0).method()).isEqualTo(Camera.Method.TRANSCODED);
        assertThat(chosen.takes().get(0).method()).isEqualTo(Camera.Method.TRANSCODED);
    }

    @Test
    void onlyTheFramesBeforeAKeyFrameAreEncodedAgain() throws IOException {
        Studio first = new Studio(dir.resolve("first"));
        Video video = first.videoOf(first.film(pixels(Type.UINT8, 12, at -> 128 + 90 * Math.sin(at / 70.0), 64, 64, 3))
                .takes()
                .get(0));
        Studio second = new Studio(dir.resolve("second"));
        Camera.Reel reel = second.film(new Footage.Clip(video, 0, 12, 0, null), new Footage.Clip(video, 3, 6, 3, null));

        assertThat(reel.files()).hasSize(1);
        List<Frame> trimmed = decode(second.videoOf(reel.takes().get(1)));
        assertThat(trimmed.subList(1, trimmed.size()))
                .extracting(Frame::rgb)
                .containsExactlyElementsOf(
                        decode(video).subList(4, 9).stream().map(Frame::rgb).toList());
    }

    @Test
    void clipsThatMeetAreJoinedAndOthersAreNot() throws IOException {
        String path = Studio.VIDEOS.resolve("h264.mp4").toString();
        IntFunction<Footage> single =
                frame -> new Footage.Clip(new Video(path, frame / 30.0, (frame + 1) / 30.0, null, null), 0, 1, 0, null);
        try (Studio studio = new Studio(dir.resolve("out"))) {
            studio.shoot(IntStream.range(10, 20).mapToObj(single).toArray(Footage[]::new));
            studio.shoot(clip("h264.mp4", 0, 7), clip("h264.mp4", 7, 30));
            studio.shoot(single.apply(2), single.apply(5), single.apply(6));
            Camera.Reel reel = studio.publish();

            assertThat(reel.takes())
                    .extracting(Camera.Take::method)
                    .containsExactly(Camera.Method.COPIED, Camera.Method.COPIED, Camera.Method.TRANSCODED);
            assertThat(reel.takes().stream().map(take -> numbersIn(studio.videoOf(take))))
                    .containsExactly(numbers(10, 20), numbers(0, 30), List.of(2, 5, 6));
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {29, 31})
    void aClipOfAnotherLengthIsRefused(int frames) {
        Footage clip = new Footage.Clip(clip("av1.mp4", 0, 30).video(), 0, frames, 0, null);

        assertThatThrownBy(() -> new Studio(dir.resolve("out")).film(clip))
                .hasMessageContainingAll("episode 0", "top", "30 frames", "has " + frames);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void soundIsNotDroppedUnasked(boolean asPictures) {
        assertThatThrownBy(() -> new Studio(dir.resolve("out"), VideoOptions.PICTURES.is(asPictures))
                        .film(clip("audio-first.mov", 0, 30)))
                .hasMessageContainingAll("episode 0", "audio-first.mov has sound", "dropAudio");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aVideoOfAnotherRateIsRetimedOnlyWhenAsked(boolean asPictures) throws IOException {
        Setting form = VideoOptions.PICTURES.is(asPictures);
        Footage clip = clip("h264.mp4", 0, 30);

        assertThatThrownBy(() -> new Studio(dir.resolve("a"), 25, 2, null, null, form).film(clip))
                .hasMessageContainingAll("h264.mp4", "rate of 25.0", "retimeVideos");
        assertThat(new Studio(dir.resolve("b"), 25, 2, null, null, form, VideoOptions.retimeVideos())
                        .film(clip)
                        .takes())
                .hasSize(1);
        assertThat(new Studio(dir.resolve("c"), 29.97, 2, null, null, form)
                        .film(clip)
                        .takes())
                .hasSize(1);
    }

    @Test
    void knownStatisticsAreKeptAndOthersAreTaken() throws IOException {
        PictureStats known = new Studio(dir.resolve("other"))
                .film(ramp(1, 3, 8, 8))
                .takes()
                .get(0)
                .stats();
        try (Studio studio = new Studio(dir.resolve("out"))) {
            studio.camera.add(clip("av1.mp4", 0, 30), "first");
            studio.camera.endEpisode(known);
            studio.shoot(clip("av1.mp4", 0, 30));
            List<Camera.Take> takes = studio.publish().takes();

            assertThat(takes.get(0).stats()).isSameAs(known);
            assertThat(takes.get(1).stats().statistics().get("mean")[0]).isCloseTo(116 / 255.0, within(0.01));
        }
    }

    @Test
    void aDepthVideoKeepsItsCodesAndItsScale() throws IOException {
        Video video = Video.ofFile(Studio.VIDEOS.resolve("depth.mp4").toString());
        DepthScale scale = new DepthScale(0, 4.095, 0, false);
        String source =
                "{\"dtype\": \"video\", \"info\": {\"video.codec\": \"hevc\", \"is_depth_map\": true, \"depth_unit\": \"mm\"}}";
        Studio studio =
                new Studio(dir.resolve("out"), 10, 2, source, null, VideoOptions.crf(50), VideoOptions.pictures());
        Camera.Reel reel =
                studio.film(new Footage.Clip(video, 0, 3, 0, scale), new Footage.Clip(video, 1, 2, 0, scale));

        assertThat(reel.takes())
                .extracting(Camera.Take::method)
                .containsExactly(Camera.Method.COPIED, Camera.Method.TRANSCODED);
        List<float[]> depths = depthsIn(video, scale);
        assertThat(depthsIn(studio.videoOf(reel.takes().get(0)), scale)).containsExactlyElementsOf(depths);
        assertThat(depthsIn(studio.videoOf(reel.takes().get(1)), scale))
                .containsExactlyElementsOf(depths.subList(1, 3));
        assertThat(entryOf(reel).at("/shape")).hasToString("[34,50,1]");
        assertThat(entryOf(reel).at("/info/video.depth_max").asDouble()).isEqualTo(4.095);
        assertThat(reel.takes().get(0).stats().statistics().get("max"))
                .containsExactly(new double[] {80 * 49 + 33 + 2}, within(0.01));
        assertThatThrownBy(() -> new Studio(dir.resolve("mixed"))
                        .film(
                                new Footage.Clip(video, 0, 3, 0, scale),
                                new Footage.Clip(video, 0, 3, 0, new DepthScale(0, 9, 0, false))))
                .hasMessageContainingAll("episode 1", "depth scale");
    }

    static List<float[]> depthsIn(Video video, DepthScale scale) {
        List<float[]> depths = new ArrayList<>();
        try (Cursor<DepthFrame> frames = Frames.decodeDepth(video, scale, Map.of())) {
            frames.forEachRemaining(frame -> depths.add(frame.depths()));
        }
        return depths;
    }
}
