package io.sluice.writer.lerobot;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.collect.Lists;
import io.sluice.Pipeline;
import io.sluice.Sluice;
import io.sluice.data.RobotRow;
import io.sluice.data.Video;
import io.sluice.episodes.Png;
import io.sluice.video.ffmpeg.Frames;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** Made-up episodes. Frame f of episode e has the action [e, f], and a picture whose grey level is 40 e + 8 f. */
final class Demos {
    @SuppressWarnings("ArrayRecordComponent")
    record Step(int episode, double[] action, byte[] picture, String task) {}

    record Demo(List<double[]> action, List<byte[]> picture, String task) {}

    private Demos() {}

    static byte[] picture(int level) {
        byte[] pixels = new byte[64 * 64 * 3];
        Arrays.fill(pixels, (byte) level);
        return new Png(64, 64, 3, 1).encode(pixels, 0);
    }

    static List<Step> steps(int... lengths) {
        return IntStream.range(0, lengths.length)
                .boxed()
                .flatMap(e -> IntStream.range(0, lengths[e])
                        .mapToObj(f -> new Step(e, new double[] {e, f}, picture(40 * e + 8 * f), "task " + e % 2)))
                .toList();
    }

    static Pipeline frames(int... lengths) {
        return Sluice.fromRows(steps(lengths));
    }

    static Pipeline episodes(int... lengths) {
        return Sluice.fromRows(IntStream.range(0, lengths.length)
                .mapToObj(e -> steps(lengths).stream()
                        .filter(step -> step.episode() == e)
                        .toList())
                .map(steps -> new Demo(
                        Lists.transform(steps, Step::action),
                        Lists.transform(steps, Step::picture),
                        steps.get(0).task()))
                .toList());
    }

    static List<RobotRow> read(Path dataset) {
        return Lists.transform(Sluice.readLerobot(dataset.toString()).materialize(), RobotRow::of);
    }

    /** The grey level of each picture, to the nearest 8. */
    static List<Integer> levelsOf(Video video) {
        return Lists.transform(
                Lists.newArrayList(Frames.decode(video)), frame -> 8 * Math.round((frame.rgb()[0] & 0xFF) / 8f));
    }

    static JsonNode json(Path dataset, String name) throws IOException {
        return new ObjectMapper()
                .readTree(dataset.resolve("meta/" + name + ".json").toFile());
    }
}
