package io.sluice.writer.rerun;

import static io.sluice.writer.rerun.Recorded.struct;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import com.google.common.primitives.Bytes;
import io.sluice.Pipeline;
import io.sluice.ReadOptions;
import io.sluice.Setting;
import io.sluice.Sluice;
import io.sluice.data.TimeType;
import io.sluice.data.Timeline;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BagTest {
    private static final long START = 1_700_000_000_000_000_000L;
    private static final String SCALARS = "Scalars:scalars";

    @TempDir
    Path dir;

    private static Pipeline arm(Setting... settings) {
        return Sluice.read(Recorded.EXAMPLES.resolve("arm.mcap"), settings);
    }

    /** Messages of one topic, as the reader of recordings has them. */
    private Recorded topic(List<Map<String, Object>> messages) {
        List<Map<String, Object>> rows = new ArrayList<>();
        for (Map<String, Object> message : messages) {
            Map<String, Object> row = struct("frame_index", rows.size(), "log_time_ns", (long) rows.size());
            message.forEach((name, value) -> row.put("/t." + name, value));
            rows.add(row);
        }
        return Recorded.of(Sluice.fromRows(rows), dir);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void eachTopicIsShownAtItsOwnTimes(boolean isTable) {
        Recorded bag = Recorded.of(isTable ? arm() : arm(Setting.of("table", "false")), dir);

        assertThat(bag.timelines("tool", "data")).containsExactly(new Timeline("log_time", TimeType.TIMESTAMP));
        assertThat(bag.times("camera/compressed", "EncodedImage:blob", "log_time"))
                .hasSize(15)
                .startsWith(START + 3000, START + 200_003_000);
        assertThat(bag.cells("joint_states/position", "SeriesLines:names"))
                .containsExactly(List.of("shoulder", "elbow", "gripper"));
        assertThat(bag.cells("joint_states/position", SCALARS))
                .hasSize(60)
                .isEqualTo(bag.plain("joint_states", "position"));
        assertThat(bag.cells("tf/forearm", "Transform3D:translation"))
                .hasSize(60)
                .containsOnly(List.of(0.4f, 0f, 0f));
        assertThat(bag.cells("tf/forearm", "Transform3D:parent_frame")).containsOnly("upper_arm");
        assertThat(bag.times("tool", "Transform3D:quaternion", "log_time"))
                .hasSize(60)
                .startsWith(START + 2000);
        assertThat(bag.cells("points", "Points3D:positions").toString())
                .startsWith("[[[-0.08, -0.32, 0.0], [-0.08, -0.28, 0.0]");
        assertThat(((List<?>) bag.cells("points", "Points3D:colors").get(0)).get(0))
                .isEqualTo(0x967350FFL);
        assertThat(bag.cells("rosout", "TextLog:text"))
                .containsExactly("[planner] reaching for the cube", "[planner] the gripper closes early");
        assertThat(bag.cells("rosout", "TextLog:level")).containsExactly("INFO", "WARN");
    }

    @Test
    void everyFieldIsKeptAndAPictureOnlyOnce() throws IOException {
        Recorded bag = Recorded.of(arm(), dir);

        assertThat(bag.plain("index", "timestamp")).hasSize(195).startsWith(1.7e9);
        assertThat(bag.plain("rosout", "file")).containsExactly("planner.py", "planner.py");
        assertThat(bag.plain("camera/compressed", "format")).hasSize(15).containsOnly("jpeg");
        assertThat(bag.plain("camera/compressed", "data")).containsOnlyNulls();
        assertThat(Frames.firstCells(dir.resolve("out.rrd"), "Transform3D:child_frame"))
                .contains(List.of("base"));
    }

    @Test
    void aBagStreamsUnlessAStepExpectsItsEpisodes() {
        Setting small = ReadOptions.MAX_CELL_BYTES.is(2L << 20);

        assertThat(arm(small).write(dir.resolve("a.rrd").toString()).rows()).isEqualTo(195);
        assertThat(arm(small)
                        .select("records")
                        .write(dir.resolve("b.rrd").toString())
                        .rows())
                .isEqualTo(1);
    }

    @Test
    void jointsGoByNameAndEachPublisherHasItsPlot() {
        Recorded bag = topic(List.of(
                struct("name", List.of("a", "b"), "position", List.of(1.0, 2.0)),
                struct("name", List.of("finger"), "position", List.of(9.0)),
                struct("name", List.of("b", "a"), "position", List.of(4.0, 3.0)),
                struct("name", List.of("a", "b"), "position", List.of(5.0))));

        assertThat(bag.cells("t/position", SCALARS)).containsExactly(List.of(1.0, 2.0), List.of(3.0, 4.0));
        assertThat(bag.cells("t/position/finger", SCALARS)).containsExactly(List.of(9.0));
        assertThat(bag.cells("t", "data")).hasSize(4);
    }

    @Test
    void rawImagesThatAreRepackedOrUnknownKeepTheirBytesToo() {
        byte[] bytes = {0, 0, 1, 5, 7, 6};
        Recorded bag = topic(Stream.of("rgb8 2 1 6 0", "16UC1 1 2 3 1", "odd 2 1 6 0", "rgb8 9 9 27 0")
                .map(line -> Splitter.on(' ').splitToList(line))
                .map(words -> struct(
                        "encoding",
                        words.get(0),
                        "width",
                        Long.valueOf(words.get(1)),
                        "height",
                        Long.valueOf(words.get(2)),
                        "step",
                        Long.valueOf(words.get(3)),
                        "is_bigendian",
                        Long.valueOf(words.get(4)),
                        "data",
                        bytes))
                .toList());

        assertThat(bag.cells("t", "Image:buffer")).containsExactly(bytes);
        assertThat(bag.cells("t", "DepthImage:buffer")).containsExactly(new byte[] {0, 0, 7, 5});
        assertThat(bag.plain("t", "data")).containsExactly(null, bytes, bytes, bytes);
    }

    @Test
    void packetsAreAStreamOfOnePictureEach() throws IOException {
        byte[] packets = Files.readAllBytes(Recorded.FIXTURES.resolve("packets.h264"));
        Recorded bag = topic(List.of(struct("format", "h264", "data", packets)));

        assertThat(bag.cells("t", "VideoStream:codec")).containsExactly(List.of(0x61766331L));
        assertThat(bag.cells("t", "VideoStream:sample")).hasSize(40);
        assertThat(Bytes.concat(bag.cells("t", "VideoStream:sample").toArray(byte[][]::new)))
                .isEqualTo(packets);
    }

    @Test
    void anyOtherMessageIsAPlotOfItsNumbers() {
        Recorded bag = topic(List.of(struct("header.stamp.sec", 5, "force.x", 1.5, "force.y", 2.5)));

        assertThat(bag.cells("t/values", "SeriesLines:names")).containsExactly(List.of("force.x", "force.y"));
        assertThat(bag.cells("t/values", SCALARS)).containsExactly(List.of(1.5, 2.5));
        assertThat(bag.cells("t", "data")).hasToString("[{header={stamp={sec=5}}, force={x=1.5, y=2.5}}]");
    }
}
