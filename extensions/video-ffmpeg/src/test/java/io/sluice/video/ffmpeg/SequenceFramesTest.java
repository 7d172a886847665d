package io.sluice.video.ffmpeg;

import static io.sluice.video.ffmpeg.Clips.bytesOf;
import static io.sluice.video.ffmpeg.Clips.decode;
import static io.sluice.video.ffmpeg.Clips.lastPixel;
import static io.sluice.video.ffmpeg.Clips.numbers;
import static io.sluice.video.ffmpeg.Clips.numbersOf;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import com.google.common.primitives.Bytes;
import io.sluice.DataException;
import io.sluice.data.Video;
import io.sluice.episodes.PacketCodec;
import io.sluice.episodes.Png;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SequenceFramesTest {
    private static final String BEFORE_DELIMITER = "(?=\0\0\0\1\11)";
    private static final String BEFORE_KEY_SLICE = "(?=\0\0\1\145)";

    private static byte[] noise(int length) {
        byte[] bytes = new byte[length];
        new Random(length).nextBytes(bytes);
        return bytes;
    }

    private static List<byte[]> packets(String boundary) throws IOException {
        String stream = new String(bytesOf("packets.h264"), ISO_8859_1);
        return Pattern.compile(boundary)
                .splitAsStream(stream)
                .map(packet -> packet.getBytes(ISO_8859_1))
                .toList();
    }

    @Test
    void imagesOfAnySizeAndKindKeepTheirPixels() throws IOException {
        byte[] colour = noise(7 * 5 * 3);
        List<byte[]> images = List.of(
                new Png(7, 5, 3, 1).encode(colour, 0),
                bytesOf("orange.jpg"),
                new Png(2, 1, 1, 1).encode(new byte[] {3, -6}, 0));

        List<Frame> frames = decode(Video.ofFrames(images, 4));

        assertThat(frames).hasSize(3);
        assertThat(frames.get(0)).isEqualTo(new Frame(0, 7, 5, colour));
        assertThat(lastPixel(frames.get(1))[0]).isCloseTo(0xE0, within(3));
        assertThat(frames.get(2)).isEqualTo(new Frame(0.5, 2, 1, new byte[] {3, 3, 3, -6, -6, -6}));
        assertThat(decode(new Video(null, 0.25, 0.5, 4.0, images))).containsExactly(frames.get(1));
    }

    @Test
    void aPngOwesNothingToTheOneBefore() {
        byte[] pixels = noise(7 * 5 * 3);
        byte[] image = new Png(7, 5, 3, 1).encode(pixels, 0);

        assertThat(decode(Video.ofFrames(List.of(image, image, image), 1)))
                .extracting(Frame::rgb)
                .containsExactly(pixels, pixels, pixels);
    }

    @ParameterizedTest
    @ValueSource(strings = {BEFORE_DELIMITER, BEFORE_DELIMITER + "|" + BEFORE_KEY_SLICE})
    void packetsComeOutInTheOrderShown(String boundary) throws IOException {
        List<Frame> whole = decode(Video.ofFrames(packets(boundary), 30));
        assertThat(numbersOf(whole)).isEqualTo(numbers(0, 30));
        assertThat(decode(new Video(null, 0.4, 0.7, 30.0, packets(boundary)))).isEqualTo(whole.subList(12, 21));
    }

    private static List<byte[]> pictures(String name) throws IOException {
        byte[] stream = bytesOf(name);
        int[] ends = PacketCodec.of(List.of(stream)).orElseThrow().pictureEnds(stream);
        return IntStream.range(0, ends.length)
                .mapToObj(n -> Arrays.copyOfRange(stream, n == 0 ? 0 : ends[n - 1], ends[n]))
                .toList();
    }

    @ParameterizedTest
    @ValueSource(strings = {"packets.h264", "packets.hevc", "packets.obu"})
    void aFrameShowsItsLastPictureOrTheOneBefore(String name) throws IOException {
        List<byte[]> pictures = pictures(name);
        assertThat(numbersOf(decode(Video.ofFrames(pictures, 30)))).isEqualTo(numbers(0, 30));

        int[] ends = {0, 3, 3, 4, 17, 17, 17, 30};
        List<byte[]> frames = IntStream.range(1, ends.length)
                .mapToObj(
                        n -> Bytes.concat(pictures.subList(ends[n - 1], ends[n]).toArray(byte[][]::new)))
                .toList();
        assertThat(numbersOf(decode(Video.ofFrames(frames, 10)))).containsExactly(2, 2, 3, 16, 16, 16, 29);
        assertThat(numbersOf(decode(new Video(null, 0.1, 0.4, 10.0, frames)))).containsExactly(2, 3, 16);
    }

    @ParameterizedTest
    @ValueSource(strings = {"packets.h264", "packets.hevc", "packets.obu"})
    void aWholeStreamIsNoFrame(String name) throws IOException {
        Video video = Video.ofFrames(List.of(bytesOf(name)), 30);
        assertThatThrownBy(() -> decode(video)).hasMessageContaining("holds 30 pictures");
    }

    @ParameterizedTest
    @ValueSource(strings = {"packets.h264", "packets.hevc", "packets.obu"})
    void packetsWithoutTheirKeyFrameAreAnError(String name) throws IOException {
        Video video = Video.ofFrames(pictures(name).subList(3, 30), 30);
        assertThatThrownBy(() -> decode(video)).isInstanceOf(DataException.class);
    }

    @Test
    void aCutImageGivesAllItsPixelsOrAnError() throws IOException {
        for (byte[] image : List.of(new Png(7, 5, 3, 1).encode(noise(105), 0), bytesOf("orange.jpg"))) {
            List<Frame> whole = decode(Video.ofFrames(List.of(image, image), 1));
            for (int length = 0; length < image.length; length++) {
                Video video = Video.ofFrames(List.of(image, Arrays.copyOf(image, length)), 1);
                try {
                    assertThat(decode(video))
                            .as("cut to %s of %s", length, image.length)
                            .isEqualTo(whole);
                } catch (DataException e) {
                    assertThat(e).hasMessageContaining("frame 1: ");
                }
            }
        }
    }

    @Test
    void withoutAnFpsThereAreNoTimes() throws IOException {
        List<byte[]> images = List.of(bytesOf("orange.jpg"));
        assertThat(decode(new Video(null, null, null, null, images)).get(0).timeS())
                .isNaN();
        assertThatThrownBy(() -> decode(new Video(null, 0.0, 1.0, null, images)))
                .hasMessageContaining("no fps");
    }

    @Test
    void anEmptySequenceHasNoFrames() {
        assertThat(decode(Video.ofFrames(List.of(), 30))).isEmpty();
    }
}
