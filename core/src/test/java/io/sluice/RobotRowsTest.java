package io.sluice;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sluice.data.Field;
import io.sluice.data.RobotRow;
import io.sluice.data.Type;
import io.sluice.data.Video;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;

class RobotRowsTest {
    private static RobotRow only(Pipeline rows, Setting... settings) {
        return RobotRow.of(rows.toRobotRows(settings).materialize().get(0));
    }

    private static Pipeline row(Map<String, ?> values, Field... dtypes) {
        return Sluice.fromRows(List.of(values), dtypes);
    }

    private static List<String> frames(RobotRow episode) {
        return IntStream.range(0, episode.numFrames())
                .mapToObj(frame -> episode.frames().row(frame).toString().replace('"', '\''))
                .toList();
    }

    @Test
    void theUsualNamesNeedNoSettings() {
        Pipeline source = row(Map.of(
                "task",
                "lift",
                "timestamp",
                List.of(5L, 7L),
                "action",
                List.of(1.5, 2.5),
                "observation.state",
                List.of(3, 4),
                "stats/a/b/max",
                9));
        RobotRow episode = only(source);
        assertThat(List.of(episode.episodeId(), episode.tasks(), episode.fps(), episode.robotType()))
                .containsExactly("-1", List.of("lift"), OptionalDouble.empty(), Optional.empty());
        assertThat(frames(episode))
                .last()
                .isEqualTo("{'frame_index':1,'timestamp':7,'action':2.5,'observation.state':4}");
        assertThat(episode.stats().get("a/b").getInt("max")).isEqualTo(9);
        assertThat(source.toRobotRows().schema().fields())
                .startsWith(source.schema().fields().toArray(Field[]::new));
    }

    @Test
    void keysOfFramesResolveInsideNestedFrames() {
        List<?> steps = Stream.of("open", " ", "open", "shut")
                .map(text -> Map.of(
                        "say",
                        text,
                        "action",
                        1,
                        "observation",
                        Map.of("arm", List.of(0.5f, 1f), "grip", 2.0, "force", 8)))
                .toList();
        RobotRow episode = only(
                row(Map.of("steps", steps, "meta", Map.of("id", 12, "rate", 4, "kind", "ur5"))),
                RobotOptions.nestedFramesKey("steps"),
                RobotOptions.taskKey("say"),
                RobotOptions.episodeIdKey("meta/id"),
                RobotOptions.fpsKey("meta/rate"),
                RobotOptions.robotTypeKey("meta/kind"),
                RobotOptions.robotType("franka"),
                RobotOptions.stateKey("observation/arm", "observation/grip"),
                RobotOptions.extraObservationKeys("observation/force", "f=observation/force"));
        assertThat(List.of(episode.episodeId(), episode.tasks(), episode.robotType()))
                .containsExactly("12", List.of("open", "shut"), Optional.of("franka"));
        assertThat(frames(episode))
                .last()
                .isEqualTo(
                        "{'frame_index':3,'timestamp':0.75,'action':1,'observation.state':[0.5,1.0,2.0],'observation.force':8,'observation.f':8}");
        assertThat(episode.observations()).containsOnlyKeys("state", "force", "f");
    }

    @Test
    void aSeriesThatOneEpisodeLacksIsNullThere() {
        Pipeline rows = Sluice.fromRows(
                List.of(Map.of("timestamp", List.of(1, 2)), Map.of("timestamp", List.of(3), "action", List.of(4))));
        assertThat(rows.toRobotRows().materialize().stream().flatMap(row -> frames(RobotRow.of(row)).stream()))
                .containsExactly(
                        "{'frame_index':0,'timestamp':1,'action':null}",
                        "{'frame_index':1,'timestamp':2,'action':null}",
                        "{'frame_index':0,'timestamp':3,'action':4}");
    }

    @Test
    void pathsAndRawPixelsBecomeVideos() throws IOException {
        List<?> frame =
                List.of(List.of(List.of(1, 2, 3), List.of(4, 5, 6)), List.of(List.of(255, 0, 9), List.of(0, 0, 1)));
        Pipeline source = row(
                Map.of(
                        "clip",
                        "a.mp4",
                        "rgb",
                        List.of(frame),
                        "depth",
                        List.of(List.of(List.of(258, 1), List.of(65_535, 0)))),
                Field.of("clip", Type.STRING).withMetadata(Field.ASSET, "video"),
                Field.of("rgb", Type.parse("list<uint8[3][2][2]>")),
                Field.of("depth", Type.parse("list<list<list<uint16>>>")));
        Map<String, Video> videos =
                only(source, RobotOptions.videoKeys("top=rgb", "depth")).videos();
        assertThat(videos.get("clip")).isEqualTo(Video.ofFile("a.mp4"));
        assertThat(videos.get("top").fps()).isNull();
        assertThat(pixels(videos.get("top"))).containsExactly(1, 2, 3, 4, 5, 6, 255, 0, 9, 0, 0, 1);
        assertThat(pixels(videos.get("depth"))).containsExactly(258, 1, 65_535, 0);
    }

    private static int[] pixels(Video video) throws IOException {
        return ImageIO.read(new ByteArrayInputStream(video.frames().get(0)))
                .getRaster()
                .getPixels(0, 0, 2, 2, (int[]) null);
    }

    @Test
    void mistakesAreNamed() {
        Pipeline source = row(Map.of(
                "id",
                "e7",
                "action",
                List.of(1, 2),
                "joints",
                List.of(1),
                "big",
                List.of(Long.MAX_VALUE - 1, 0L),
                "half",
                List.of(0.5, 0.5)));
        assertThatThrownBy(() -> only(source, RobotOptions.episodeIdKey("id"), RobotOptions.stateKey("joints")))
                .hasMessageContaining("episode 'e7', 'action' has 2 frames and 'joints' has 1");
        assertThatThrownBy(() -> only(source, RobotOptions.stateKey("joint")))
                .isInstanceOf(OptionException.class)
                .hasMessageContainingAll("stateKey", "'joints'");
        assertThatThrownBy(() -> only(source, RobotOptions.actionKey("id")))
                .hasMessageContaining("a value for each frame");
        assertThatThrownBy(() -> only(source, RobotOptions.stateKey("big", "half")))
                .isInstanceOf(DataException.class)
                .hasMessageContaining("'big'");
        assertThatThrownBy(() -> only(source, RobotOptions.videoKeys("half"))).hasMessageContaining("a video needs");
        assertThatThrownBy(() -> only(source.toRobotRows())).hasMessageContaining("'robot', which exists");
    }
}
