package io.sluice.writer.lerobot.internal.camera;

import static io.sluice.writer.lerobot.internal.camera.Studio.decode;
import static io.sluice.writer.lerobot.internal.camera.Studio.encoded;
import static io.sluice.writer.lerobot.internal.camera.Studio.entryOf;
import static io.sluice.writer.lerobot.internal.camera.Studio.numbers;
import static io.sluice.writer.lerobot.internal.camera.Studio.numbersIn;
import static io.sluice.writer.lerobot.internal.camera.Studio.pixels;
import static io.sluice.writer.lerobot.internal.camera.Studio.ramp;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.sluice.DataException;
import io.sluice.Setting;
import io.sluice.data.Column;
import io.sluice.data.Type;
import io.sluice.data.Video;
import io.sluice.episodes.Footage;
import io.sluice.episodes.PacketCodec;
import io.sluice.episodes.Png;
import io.sluice.video.ffmpeg.Frame;
import io.sluice.video.ffmpeg.VideoCodec;
import io.sluice.writer.lerobot.VideoOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class EncodingTest {
    private static final int[] ORANGE = {0xE0, 0x80, 0x20};

    @TempDir
    Path dir;

    @ParameterizedTest
    @ValueSource(doubles = {30, 29.97, 30_000 / 1001.0, 12.5, 0.5, 500})
    void episodesLieEndToEndAtExactTimes(double fps) throws IOException {
        try (Studio studio = new Studio(dir.resolve("out"), fps, 2, null, null)) {
            studio.shoot(ramp(0, 4, 64, 96), ramp(4, 7, 64, 96));
            studio.shoot(ramp(7, 8, 64, 96));
            studio.shoot(ramp(8, 30, 64, 96));
            Camera.Reel reel = studio.publish();

            assertThat(reel.files()).containsExactly("/videos/top/chunk-000/file-000.mp4");
            assertThat(reel.takes().stream().map(take -> numbersIn(studio.videoOf(take))))
                    .containsExactly(numbers(0, 7), numbers(7, 8), numbers(8, 30));
            Path file = Path.of(studio.videoOf(reel.takes().get(0)).path());
            List<Frame> frames = decode(Video.ofFile(file.toString()));
            for (int frame = 0; frame < 30; frame++) {
                assertThat(frames.get(frame).timeS()).isCloseTo(frame / fps, within(1e-9));
            }
            assertThat(file).hasSize(reel.bytes());
            assertThat(Files.readString(file, ISO_8859_1)).containsSubsequence("moov", "mdat");
            assertThat(entryOf(reel).at("/shape")).hasToString("[64,96,3]");
            assertThat(entryOf(reel).at("/info/video.codec").asText()).isEqualTo("av1");
        }
    }

    @ParameterizedTest
    @CsvSource({"1,1", "2,3", "4,4", "8,8", "5,7", "16,200", "63,85", "84,84", "96,96", "241,321"})
    void anySizeIsKeptWithItsColours(int height, int width) throws IOException {
        Studio studio = new Studio(dir.resolve("out"));
        Camera.Reel reel = studio.film(pixels(Type.UINT8, 5, at -> ORANGE[at % 3], height, width, 3));

        assertThat(decode(studio.videoOf(reel.takes().get(0)))).hasSize(5).allSatisfy(frame -> {
            assertThat(List.of(frame.height(), frame.width())).containsExactly(height, width);
            assertOrange(frame);
        });
    }

    private static void assertOrange(Frame frame) {
        for (int channel = 0; channel < 3; channel++) {
            assertThat(frame.rgb()[channel] & 0xFF).isCloseTo(ORANGE[channel], within(5));
        }
    }

    @Test
    void everyFormOfAPictureGivesItsColours() throws IOException {
        byte[] jpeg = Files.readAllBytes(Studio.VIDEOS.resolve("orange.jpg"));
        Studio studio = new Studio(dir.resolve("out"), VideoOptions.crf(10));
        Camera.Reel reel = studio.film(
                pixels(Type.FLOAT32, 1, at -> ORANGE[at % 3], 34, 50, 3),
                pixels(Type.INT32, 1, at -> ORANGE[at / (34 * 50)], 3, 34, 50),
                pixels(Type.UINT8, 1, at -> at % 4 == 3 ? 255 : ORANGE[at % 4], 34, 50, 4),
                encoded(List.of(jpeg)),
                pixels(Type.UINT8, 1, at -> at < jpeg.length ? jpeg[at] : 0, jpeg.length + 999),
                new Footage.Clip(Video.ofFile(Studio.VIDEOS + "/orange-bt709.mp4"), 0, 1, 0, null),
                new Footage.Clip(Video.ofFile(Studio.VIDEOS + "/orange-full-range.mp4"), 0, 1, 0, null));

        assertThat(reel.files()).hasSize(1);
        assertThat(reel.takes()).hasSize(7).allSatisfy(take -> {
            assertOrange(decode(studio.videoOf(take)).get(0));
            assertThat(take.stats().statistics().get("mean"))
                    .containsExactly(new double[] {0xE0 / 255.0, 0x80 / 255.0, 0x20 / 255.0}, within(0.015));
        });
    }

    @Test
    void eachPngStandsAlone() throws IOException {
        Column raw = ramp(5, 9, 8, 8).cells();
        List<byte[]> images = IntStream.range(0, 4)
                .mapToObj(row -> new Png(8, 8, 3, 1).encode(Cells.bytesOf(raw, row), 0))
                .toList();
        Studio studio = new Studio(dir.resolve("out"));

        assertThat(numbersIn(studio.videoOf(studio.film(encoded(images)).takes().get(0))))
                .isEqualTo(numbers(5, 9));
    }

    @Test
    void otherRangesMustBeStated() throws IOException {
        Footage fractions = pixels(Type.FLOAT32, 2, at -> at < 192 ? 0 : ORANGE[at % 3] / 255.0, 8, 8, 3);

        assertThatThrownBy(() -> new Studio(dir.resolve("a")).film(fractions))
                .hasMessageContainingAll("episode 0", "top", "frame 1", "pixelRange");
        assertThatThrownBy(() -> new Studio(dir.resolve("a"), VideoOptions.pixelRange(0, 0.5)).film(fractions))
                .hasMessageContaining("outside the pixelRange 0.0..0.5");
        Studio studio = new Studio(dir.resolve("a"), VideoOptions.pixelRange(0, 1), VideoOptions.keyInterval(1));
        assertOrange(
                decode(studio.videoOf(studio.film(fractions).takes().get(0))).get(1));
    }

    @Test
    void faultsNameTheCameraTheEpisodeAndTheFrame() throws IOException {
        byte[] jpeg = Files.readAllBytes(Studio.VIDEOS.resolve("orange.jpg"));
        Path out = dir.resolve("out");

        assertThatThrownBy(() -> new Studio(out).film(ramp(0, 2, 8, 8), ramp(0, 2, 8, 10)))
                .hasMessageContainingAll("episode 1", "top", "frame 0", "8x10", "8x8");
        assertThatThrownBy(() -> new Studio(out).film(encoded(List.of(jpeg, jpeg, Arrays.copyOf(jpeg, 100)))))
                .hasMessageContainingAll("episode 0", "top", "frame 2");
        assertThatThrownBy(() -> new Studio(out).film(pixels(Type.UINT8, 1, at -> 7, 8, 8, 4)))
                .hasMessageContainingAll("alpha", "pictures");
        assertThatThrownBy(() -> new Studio(out).film(pixels(Type.UINT8, 1, at -> 7, 8, 8, 5)))
                .hasMessageContaining("[8, 8, 5]");
        assertThat(dir).isEmptyDirectory();
    }

    @ParameterizedTest
    @ValueSource(ints = {2, 4, 32})
    void theBytesDoNotDependOnWorkers(int workers) throws IOException {
        Footage moving = pixels(Type.UINT8, 21, at -> 128 + 100 * Math.sin(at / 50.0) + at % 7, 240, 320, 3);
        new Studio(dir.resolve("one"), 30, 1, null, null).film(moving, moving);
        String file = new Studio(dir.resolve("many"), 30, workers, null, null)
                .film(moving, moving)
                .files()
                .get(0);

        assertThat(Path.of(dir + "/many" + file)).hasSameBinaryContentAs(Path.of(dir + "/one" + file));
    }

    @Test
    void aFileEndsBeforeItsTimesAreTooCoarse() throws IOException {
        Footage fourHundredSeconds = ramp(0, 4, 8, 8);
        Camera.Reel reel = new Studio(dir.resolve("out"), 0.01, 2, null, null)
                .film(fourHundredSeconds, fourHundredSeconds, fourHundredSeconds);

        assertThat(reel.takes()).extracting(Camera.Take::fileIndex).containsExactly(0, 0, 1);
        assertThat(reel.takes()).extracting(Camera.Take::fromS).containsExactly(0.0, 400.0, 0.0);
    }

    @Test
    void anEpisodeLargerThanAFileGetsItsOwn() throws IOException {
        Random random = new Random(1);
        Footage noise = pixels(Type.UINT8, 30, at -> random.nextInt(256), 480, 480, 3);
        Studio studio = new Studio(dir.resolve("out"), VideoOptions.videoFileMb(1), VideoOptions.crf(1));
        Camera.Reel reel = studio.film(noise, ramp(0, 2, 480, 480), ramp(2, 4, 480, 480));

        assertThat(reel.bytes()).as("more than is held on the heap").isGreaterThan(4 << 20);
        assertThat(reel.takes()).extracting(Camera.Take::fileIndex).containsExactly(0, 1, 1);
        assertThat(decode(studio.videoOf(reel.takes().get(0)))).hasSize(30);
    }

    @Test
    void h264TakesEvenSizes() throws IOException {
        Setting[] h264 = {VideoOptions.videoCodec(VideoCodec.H264), VideoOptions.crf(15)};
        Studio studio = new Studio(dir.resolve("out"), h264);
        Camera.Reel reel = studio.film(ramp(0, 5, 34, 50), ramp(5, 9, 34, 50));

        assertThat(entryOf(reel).at("/info/video.codec").asText()).isEqualTo("h264");
        assertThat(numbersIn(studio.videoOf(reel.takes().get(1)))).isEqualTo(numbers(5, 9));
        assertThatThrownBy(() -> new Studio(dir.resolve("odd"), h264).film(ramp(0, 1, 33, 50)))
                .hasMessageContaining("use AV1");
    }

    @ParameterizedTest
    @CsvSource({"packets.h264,H264", "packets.hevc,H265", "packets.obu,AV1"})
    void packetsGiveAPictureForEachFrame(String name, PacketCodec codec) throws IOException {
        byte[] stream = Files.readAllBytes(Studio.VIDEOS.resolve(name));
        int[] ends = codec.pictureEnds(stream);
        List<byte[]> cells = new ArrayList<>();
        // The first two are trimmed, the next holds two pictures, and the one after it none.
        int start = 0;
        for (int picture : IntStream.concat(IntStream.of(0, 1, 3, 3), IntStream.range(4, 30))
                .toArray()) {
            cells.add(Arrays.copyOfRange(stream, start, ends[picture]));
            start = ends[picture];
        }
        try (Studio studio = new Studio(dir.resolve("out"), VideoOptions.crf(10))) {
            studio.shoot(
                    new Footage.Pictures(encoded(cells.subList(0, 2)).cells(), 2),
                    encoded(cells.subList(2, 3)),
                    encoded(cells.subList(3, 30)));

            List<Integer> shown =
                    numbersIn(studio.videoOf(studio.publish().takes().get(0)));
            assertThat(shown).hasSize(28).startsWith(3, 3, 4, 5).endsWith(28, 29);
        }
        assertThatThrownBy(() -> new Studio(dir.resolve("late")).film(encoded(cells.subList(2, 5))))
                .isInstanceOf(DataException.class);
    }

    @Test
    void aLaterRunKeepsTheEpisodesThatWereEncoded() throws IOException {
        Path out = dir.resolve("out");
        Footage[] episodes = {ramp(0, 5, 16, 16), ramp(5, 9, 16, 16), ramp(9, 12, 16, 16)};
        try (Studio interrupted = new Studio(out, 30, 2, null, "key")) {
            interrupted.shoot(episodes[0]);
            interrupted.shoot(episodes[1]);
        }
        assertThatThrownBy(() -> new Studio(out, 30, 2, null, "other").close())
                .hasMessageContaining("without --resume");
        assertThatThrownBy(() -> new Studio(out, 30, 2, null, "key").film(ramp(1, 6, 16, 16)))
                .hasMessageContainingAll("pictures of camera", "without --resume");

        Studio resumed = new Studio(out, 30, 2, null, "key");
        Camera.Reel reel = resumed.film(episodes);

        assertThat(resumed.cameras.resumedEpisodes()).isEqualTo(2);
        Camera.Reel atOnce = new Studio(dir.resolve("once")).film(episodes);
        String file = reel.files().get(0);
        assertThat(Path.of(out + file)).hasSameBinaryContentAs(Path.of(dir + "/once" + file));
        assertThat(reel).usingRecursiveComparison().isEqualTo(atOnce);
        assertThat(out.toFile().list()).containsExactly("videos");
    }

    @Test
    void partsOfAClusterMustAgree() throws IOException {
        Camera.Reel small = new Studio(dir.resolve("a")).film(ramp(0, 1, 8, 8));
        Camera.Reel large = new Studio(dir.resolve("b")).film(ramp(0, 1, 8, 10));

        Cameras.checkAlike("top", List.of(small, new Studio(dir.resolve("c")).film(), small));
        assertThatThrownBy(() -> Cameras.checkAlike("top", List.of(small, large)))
                .hasMessageContainingAll("[8,8,3]", "[8,10,3]");
    }
}
