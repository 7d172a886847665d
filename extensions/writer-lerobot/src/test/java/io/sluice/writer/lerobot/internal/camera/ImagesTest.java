package io.sluice.writer.lerobot.internal.camera;

import static io.sluice.writer.lerobot.internal.camera.Studio.clip;
import static io.sluice.writer.lerobot.internal.camera.Studio.encoded;
import static io.sluice.writer.lerobot.internal.camera.Studio.entryOf;
import static io.sluice.writer.lerobot.internal.camera.Studio.numbersIn;
import static io.sluice.writer.lerobot.internal.camera.Studio.pixels;
import static io.sluice.writer.lerobot.internal.camera.Studio.ramp;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.sluice.data.Type;
import io.sluice.data.Video;
import io.sluice.episodes.PacketCodec;
import io.sluice.episodes.Png;
import io.sluice.writer.lerobot.VideoOptions;
import java.awt.image.Raster;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ImagesTest {
    @TempDir
    Path dir;

    private static double[] samplesOf(byte[] image) throws IOException {
        Raster raster = ImageIO.read(new ByteArrayInputStream(image)).getRaster();
        return raster.getPixels(0, 0, raster.getWidth(), raster.getHeight(), (double[]) null);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 3, 4})
    void pixelsBecomePngWithoutLoss(int channels) throws IOException {
        Studio studio = new Studio(dir.resolve("out"), VideoOptions.pictures());
        Camera.Reel reel = studio.film(pixels(Type.FLOAT32, 2, at -> at, 5, 6, channels));

        int size = 30 * channels;
        assertThat(samplesOf(studio.cells.get(1)))
                .containsExactly(
                        IntStream.range(size, 2 * size).asDoubleStream().toArray());
        assertThat(reel.feature())
                .isEqualTo("{\"dtype\":\"image\",\"shape\":[5,6," + channels
                        + "],\"names\":[\"height\",\"width\",\"channels\"]}");
        assertThat(reel.takes().get(0).stats().channels()).isEqualTo(Math.min(3, channels));
    }

    @Test
    void imagesPassUnchangedAndStayImages() throws IOException {
        byte[] jpeg = Files.readAllBytes(Studio.VIDEOS.resolve("orange.jpg"));
        byte[] png = new Png(50, 34, 3, 1).encode(new byte[50 * 34 * 3], 0);
        Studio studio = new Studio(dir.resolve("out"), 30, 2, "{\"dtype\": \"image\"}", null);
        studio.film(encoded(List.of(jpeg, Arrays.copyOf(jpeg, 5000), png)));

        assertThat(studio.cells).containsExactly(jpeg, jpeg, png);
    }

    @Test
    void videosAndPacketsBecomeImages() throws IOException {
        byte[] stream = Files.readAllBytes(Studio.VIDEOS.resolve("packets.obu"));
        int[] ends = PacketCodec.AV1.pictureEnds(stream);
        try (Studio studio = new Studio(dir.resolve("out"), VideoOptions.pictures())) {
            studio.shoot(clip("h264.mp4", 3, 12), clip("h264.mp4", 12, 14));
            studio.shoot(
                    encoded(List.of(Arrays.copyOf(stream, ends[0]), Arrays.copyOfRange(stream, ends[0], ends[2]))));

            assertThat(numbersIn(Video.ofFrames(studio.cells, 30)))
                    .containsExactly(3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 0, 2);
        }
    }

    @Test
    void depthIsStoredWithoutLossUnasked() throws IOException {
        Studio millimetres = new Studio(dir.resolve("mm"));
        Camera.Reel reel = millimetres.film(pixels(Type.UINT16, 2, at -> at < 4 ? at : 60_000 + at, 2, 2));

        assertThat(samplesOf(millimetres.cells.get(1))).containsExactly(60_004, 60_005, 60_006, 60_007);
        assertThat(entryOf(reel).at("/info")).hasToString("{\"is_depth_map\":true,\"depth_unit\":\"mm\"}");
        assertThat(reel.takes().get(0).stats().statistics().get("max")).containsExactly(60_007);

        double[] depths = {0, 0, 0, 0, 0.25, Double.NaN, 7.5, Double.POSITIVE_INFINITY};
        Studio metres = new Studio(dir.resolve("m"), VideoOptions.pixelRange(0, 1));
        reel = metres.film(pixels(Type.FLOAT64, 2, at -> depths[at], 2, 2, 1));

        assertThat(samplesOf(metres.cells.get(1))).isEqualTo(Arrays.copyOfRange(depths, 4, 8));
        assertThat(entryOf(reel).at("/info/depth_unit").asText()).isEqualTo("m");
        assertThat(reel.takes().get(0).stats().statistics().get("mean")[0]).isCloseTo(7.75 / 6, within(1e-9));

        for (Studio first : List.of(millimetres, metres)) {
            Studio again = new Studio(dir.resolve("again" + first.cells.get(0)[0]));
            Camera.Reel copy = again.film(encoded(first.cells));
            assertThat(again.cells).containsExactlyElementsOf(first.cells);
            assertThat(copy.takes().get(0).stats().statistics().get("max"))
                    .containsExactly(first == metres ? 7.5 : 60_007);
        }
    }

    @Test
    void whatWouldChangeAValueIsRefused() {
        Path out = dir.resolve("out");

        assertThatThrownBy(() -> new Studio(out).film(pixels(Type.FLOAT64, 1, at -> 0.1, 2, 2)))
                .hasMessageContainingAll("0.1", "float32");
        assertThatThrownBy(() -> new Studio(out)
                        .film(pixels(Type.UINT16, 1, at -> 900, 2, 2), pixels(Type.FLOAT32, 1, at -> 0.9, 2, 2)))
                .hasMessageContainingAll("episode 1", "uint16", "float32");
        assertThatThrownBy(() -> new Studio(out).film(ramp(0, 1, 8, 8), pixels(Type.UINT16, 1, at -> 9, 8, 8)))
                .hasMessageContainingAll("episode 1", "depths");
    }
}
