package io.sluice.reader.files;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.google.common.base.Splitter;
import io.sluice.spi.Limits;
import io.sluice.spi.Location;
import io.sluice.spi.RandomAccess;
import io.sluice.support.mp4.FrameTimes;
import io.sluice.support.mp4.Mp4;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class FrameTimesTest {
    static List<String> listedByFfprobe() throws IOException {
        return Files.readAllLines(Path.of("src/test/resources/ffprobe-times.txt"));
    }

    @ParameterizedTest
    @MethodSource("listedByFfprobe")
    void framesAreShownWhenFfprobeSays(String line) throws IOException {
        List<String> words = Splitter.on(' ').splitToList(line);
        FrameTimes times = new FrameTimes();

        try (RandomAccess file = Location.of("src/test/resources/videos/" + words.get(0), Map.of())
                .open()) {
            Mp4.probe(file, words.get(0), Limits.DEFAULT, times);
        }

        assertThat(times.sorted())
                .containsExactly(
                        words.stream().skip(1).mapToDouble(Double::parseDouble).toArray(), within(1e-6));
    }
}
