package io.sluice;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.Lists;
import io.sluice.data.Block;
import io.sluice.data.Field;
import io.sluice.data.Video;
import io.sluice.episodes.EpisodeCutter;
import io.sluice.episodes.EpisodeOptions;
import io.sluice.episodes.EpisodeSink;
import io.sluice.episodes.Footage;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class EpisodeCutterTest {
    private final List<String> calls = new ArrayList<>();
    private final List<Block> features = new ArrayList<>();

    private record Frame(int episodeIndex, int frameIndex, double action, Video top) {}

    private static String shown(Footage footage) {
        return footage instanceof Footage.Clip clip
                ? "%s %s-%s %d+%d+%d"
                        .formatted(
                                clip.video().path(),
                                clip.video().fromS(),
                                clip.video().toS(),
                                clip.skipped(),
                                clip.frames(),
                                clip.spare())
                : ((Footage.Pictures) footage).skipped() + "+" + footage.frames();
    }

    /** Has no memory, so that idle frames wait on the disk. */
    private void cut(Pipeline rows, String... options) throws IOException {
        Settings settings = Settings.of(
                "test",
                Stream.concat(RobotOptions.all().stream(), EpisodeOptions.all().stream())
                        .toList(),
                Stream.of(options)
                        .map(option -> Setting.of(option.replaceFirst("=.*", ""), option.replaceFirst("^\\w+=", "")))
                        .toList());
        EpisodeSink sink = new EpisodeSink() {
            @Override
            public void start(Episode episode) {
                calls.add(episode.name());
            }

            @Override
            public void add(Frames frames) {
                features.add(frames.features());
                frames.cameras()
                        .forEach((camera, footage) ->
                                calls.add(camera + Lists.transform(footage, EpisodeCutterTest::shown)));
            }

            @Override
            public void end(long trimmed) {
                calls.add("trimmed " + trimmed);
            }
        };
        try (EpisodeCutter cutter = EpisodeCutter.of(rows.schema(), settings, 64, sink);
                Cursor<Block> blocks = rows.blocks()) {
            while (blocks.hasNext()) {
                cutter.write(blocks.next());
            }
            calls.add("left out " + cutter.finish());
        }
    }

    private static Pipeline frames(int... episodeAndFrame) {
        return Sluice.fromRows(
                        IntStream.range(0, episodeAndFrame.length / 2)
                                .mapToObj(n -> new Frame(
                                        episodeAndFrame[2 * n],
                                        episodeAndFrame[2 * n + 1],
                                        n,
                                        new Video(n < 2 ? "a.mp4" : "b.mp4", (double) n, n + 1.0, 1.0, null)))
                                .toList(),
                        Video.field("top"))
                .rename("episodeIndex", "episode_index")
                .rename("frameIndex", "frame_index");
    }

    @Test
    void spansOfSingleFramesAreJoinedWhereTheyMeet() throws IOException {
        cut(frames(7, 0, 7, 1, 7, 2, 7, 0), "task=lift", "videoKeys=top");

        assertThat(calls)
                .containsExactly(
                        "episode 7",
                        "observation.images.top[a.mp4 0.0-2.0 0+2+0, b.mp4 2.0-3.0 0+1+0]",
                        "trimmed 0",
                        "episode 7",
                        "observation.images.top[b.mp4 3.0-4.0 0+1+0]",
                        "trimmed 0",
                        "left out 0");
    }

    @Test
    void framesOutOfOrderAreRefused() {
        assertThatThrownBy(() -> cut(frames(0, 0, 0, 2), "task=t")).hasMessageContaining("frame 2 follows frame 0");
        assertThatThrownBy(() -> cut(frames(0, 0, 1, 0, 0, 1), "task=t"))
                .hasMessageContaining("episode 0 are not together");
        assertThatThrownBy(() -> cut(frames(0, 0).drop("episode_index"), "task=t"))
                .hasMessageContaining("episodeColumn");
        assertThatThrownBy(() -> cut(frames(0, 0), "task=t", "dropFeatures=acton"))
                .hasMessageContaining("'action'");
    }

    @Test
    void trimmingKeepsThePacketsThatLaterFramesBuildOn() throws IOException {
        List<byte[]> packets = Lists.transform(
                List.of("65", "41", "41", "41", "41", "41"),
                type -> HexFormat.of().parseHex("00000001" + type + "88"));
        Pipeline episodes = Sluice.fromRows(
                Stream.of(List.of(0.0, 0.0, 0.0, 1.0, 1.0, 1.0), List.of(2.0, 2.0, 2.0, 2.0, 2.0, 2.0))
                        .map(actions -> Map.of(
                                "action",
                                actions,
                                "stream",
                                Video.ofFrames(packets, 1),
                                "file",
                                "a.mp4",
                                "tasks",
                                List.of("lift")))
                        .toList(),
                Video.field("stream"));

        cut(episodes, "trimIdle=0.5", "videoKeys=stream,file");

        assertThat(calls)
                .containsExactly(
                        "episode 0",
                        "observation.images.stream[2+0, 0+1]",
                        "observation.images.file[a.mp4 null-null 2+1+3]",
                        "observation.images.stream[0+1]",
                        "observation.images.file[a.mp4 null-null 3+1+2]",
                        "trimmed 4",
                        "left out 1");
        assertThat(features.get(1).row(0)).hasToString("{\"action\":1.0,\"task\":\"lift\"}");
    }

    @Test
    void theStepsOfAnEpisodeAreFoundAndTheirStructsJoined() throws IOException {
        record Action(List<Float> move, boolean grip) {}
        record Step(Action action, String language_instruction, double reward) {}
        record Episode(List<Step> steps) {}

        cut(
                Sluice.fromRows(List.of(new Episode(
                        List.of(new Step(new Action(List.of(1f, 2f), true), "open", 0.5))))),
                "featureKeys=next.reward=reward");

        assertThat(features.get(0).row(0))
                .hasToString("{\"action\":[1.0,2.0,1.0],\"next.reward\":0.5,\"task\":\"open\"}");
        assertThat(features.get(0).schema().field("action").metadata())
                .containsEntry(Field.NAMES, "[\"move_0\",\"move_1\",\"grip\"]");
    }
}
