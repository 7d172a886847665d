package io.sluice.reader.mcap;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sluice.Setting;
import io.sluice.Sluice;
import io.sluice.data.Video;
import java.awt.image.Raster;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;
import org.junit.jupiter.params.provider.CsvSource;

class CamerasTest {
    @TempDir
    Path folder;

    private static String base64(String hex) {
        return Base64.getEncoder().encodeToString(HexFormat.of().parseHex(hex));
    }

    private List<byte[]> framesOf(Tape tape, Setting... more) throws IOException {
        Setting[] settings = Stream.concat(Stream.of(McapOptions.videos("cam=/i")), Stream.of(more))
                .toArray(Setting[]::new);
        return Sluice.read(tape.saveIn(folder), settings)
                .materialize()
                .get(0)
                .get("videos.cam", Video.class)
                .frames();
    }

    private double[] samplesOf(String message) throws IOException {
        byte[] frame = framesOf(new Tape().json("/i", 0, message)).get(0);
        Raster raster = ImageIO.read(new ByteArrayInputStream(frame)).getRaster();
        return raster.getPixels(0, 0, raster.getWidth(), raster.getHeight(), (double[]) null);
    }

    private static double[] numbers(String text) {
        return Arrays.stream(text.split(" ", -1))
                .mapToDouble(Double::parseDouble)
                .toArray();
    }

    private static String compressed(String format, String hex) {
        return "{'format':'%s','data':'%s'}".formatted(format, base64(hex));
    }

    /** The samples are OpenCV's and NumPy's; see {@code make_images.py}. */
    @ParameterizedTest
    @CsvFileSource(resources = "/raw-images.csv", maxCharsPerColumn = 10_000)
    void rawImagesHaveTheirSamples(
            String encoding, int width, int height, int step, int isBigEndian, String hex, String samples)
            throws IOException {
        String image = "{'encoding':'%s','width':%d,'height':%d,'step':%d,'is_bigendian':%d,'data':'%s'}";
        assertThat(samplesOf(image.formatted(encoding, width, height, step, isBigEndian, base64(hex))))
                .isEqualTo(numbers(samples));
        String cut = base64(hex.substring(0, hex.length() / 4 * 2));
        assertThatThrownBy(() -> samplesOf(image.formatted(encoding, width, height, step, isBigEndian, cut)))
                .hasMessageContainingAll("topic '/i'", "does not fit");
    }

    @ParameterizedTest
    @CsvFileSource(resources = "/depth-images.csv", maxCharsPerColumn = 10_000)
    void compressedDepthsKeepTheirValues(String format, String hex, String samples) throws IOException {
        assertThat(samplesOf(compressed(format, hex))).isEqualTo(numbers(samples));
        assertThatThrownBy(() -> samplesOf(compressed(format, hex.substring(0, 36))))
                .hasMessageContainingAll("topic '/i'", "damaged");
    }

    @Test
    void aDepthImageThatClaimsTooManyPixelsIsRefused() {
        assertThatThrownBy(
                        () -> samplesOf(compressed("16UC1; compressedDepth rvl", "00".repeat(12) + "ffffff7f01000000")))
                .hasMessageContaining("2147483647 x 1 pixels");
    }

    /** Parameters at 0 ms, and then pictures at 10, 20, 30 and 70. */
    @ParameterizedTest
    @CsvSource({
        "0000000167aa, 000000016588, 000000014199",
        "000000014001aa, 0000000126019a, 000000010201d0",
        "12000a01aa, 320110, 1200320130"
    })
    void packetsFollowAnotherClockAndNoneIsDroppedOrRepeated(String parameters, String key, String next)
            throws IOException {
        Tape tape = new Tape().json("/i", 0, compressed("", parameters)).json("/i", 10, compressed("", key));
        IntStream.of(20, 30, 70).forEach(millis -> tape.json("/i", millis, compressed("", next)));
        IntStream.of(1, 31, 40, 69).forEach(millis -> tape.json("/c", millis, millis));

        assertThat(framesOf(tape, McapOptions.syncPrimary("/c")))
                .map(HexFormat.of()::formatHex)
                .containsExactly(parameters + key, next + next, "", next);
    }
}
