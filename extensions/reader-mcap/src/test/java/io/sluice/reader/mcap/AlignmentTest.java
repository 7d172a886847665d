package io.sluice.reader.mcap;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import com.google.common.collect.ObjectArrays;
import io.sluice.Pipeline;
import io.sluice.Setting;
import io.sluice.Sluice;
import io.sluice.data.Row;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** In each recording, the clock ticks a quarter of the way from one message to the next. */
class AlignmentTest {
    private static final Path ROBOT = Path.of("src/test/resources/bags/robot");

    @TempDir
    Path dir;

    private static Row recordOf(Path input, String method, String... fields) {
        return Sluice.read(
                        input,
                        McapOptions.fields(fields),
                        McapOptions.syncPrimary("/clock"),
                        Setting.of("syncMethod", method))
                .materialize()
                .get(0)
                .getList("records", Row.class)
                .get(0);
    }

    private static Row blended(String... fields) {
        return recordOf(ROBOT, "interpolate", fields);
    }

    /** A quarter of the shorter way from 160 to -120 degrees is 180. */
    private static void assertHalfTurn(Row row, String prefix) {
        assertThat(row.getDouble(prefix + "z")).isCloseTo(1, within(1e-12));
        assertThat(row.getDouble(prefix + "w")).isCloseTo(0, within(1e-12));
    }

    @Test
    void aRotationTakesTheShorterArcHoweverItIsSelected() {
        assertThat(blended("z=/pose.pose.orientation.z").getDouble("z")).isCloseTo(1, within(1e-12));
        assertHalfTurn(blended("q=/pose.pose.orientation"), "q.");
        assertHalfTurn(blended("p=/pose"), "p.pose.orientation.");
        assertHalfTurn(blended("p=/poses.poses").getList("p", Row.class).get(0), "orientation.");
    }

    @Test
    void aRotationOfRos1IsOneToo() throws IOException {
        Tape tape =
                new Tape().json("/clock", 10, 0).channel("/q", "ros1", "float64 x\nfloat64 y\nfloat64 z\nfloat64 w");
        for (int millis : List.of(0, 40)) {
            double half = Math.toRadians(millis == 0 ? 80 : -60);
            tape.bytes(
                    "/q",
                    millis,
                    ByteBuffer.allocate(32)
                            .order(ByteOrder.LITTLE_ENDIAN)
                            .putDouble(16, Math.sin(half))
                            .putDouble(24, Math.cos(half))
                            .array());
        }
        assertHalfTurn(recordOf(tape.saveIn(dir), "interpolate", "z=/q.z", "w=/q.w"), "");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            {'x':0,'y':0,'z':0.0,'w':1}               | {'x':0,'y':0,'z':0.0,'w':-1}              | {'x':0.0,'y':0.0,'z':0.0,'w':1.0}
            {'x':0.0,'qx':1.0,'qy':0,'qz':0,'qw':0}   | {'x':4.0,'qx':-1.0,'qy':0,'qz':0,'qw':0}  | {'x':1.0,'qx':1.0,'qy':0.0,'qz':0.0,'qw':0.0}
            {'x':0.0,'y':0.0,'z':0.0,'w':0.0}         | {'x':0.0,'y':0.0,'z':0.0,'w':1.0}         | {'x':0.0,'y':0.0,'z':0.0,'w':0.0}
            {'quat':[1.0,0,0,0]}                      | {'quat':[-1.0,0,0,0]}                     | {'quat':[1.0,0.0,0.0,0.0]}
            {'pose':[0,0,0,1.0,0,0,0]}                | {'pose':[4,0,0,-1.0,0,0,0]}               | {'pose':[1.0,0.0,0.0,1.0,0.0,0.0,0.0]}
            {'q':[0.0,0,0,8]}                         | {'q':[4.0,0,0,8]}                         | {'q':[1.0,0.0,0.0,8.0]}
            {'yaw':3.0,'theta':0.0}                   | {'yaw':-3.0,'theta':1.0}                  | {'yaw':3.0,'theta':0.25}
            {'id':1,'n':[1],'stamp':1.5,'v':0.0}      | {'id':5,'n':[5],'stamp':5.5,'v':4.0}      | {'id':1,'n':[1],'stamp':1.5,'v':1.0}
            {'n':9007199254740993}                    | {'n':9007199254740997}                    | {'n':9007199254740993}
            [{'id':1,'v':0.0},{'id':2,'v':7.0}]       | [{'id':3,'v':9.0},{'id':1,'v':4.0}]       | [{'id':1,'v':1.0},{'id':2,'v':7.0}]
            {'name':['a','b'],'p':[0.0,0.0]}          | {'name':['a','c'],'p':[4.0,4.0]}          | {'name':['a','b'],'p':[0.0,0.0]}
            {'a':null,'b':[1.0],'c':{'v':1.0}}        | {'a':1.0,'b':null,'c':null}               | {'a':null,'b':[1.0],'c':{'v':1.0}}
            """)
    void jsonIsBlendedByWhatItsNamesSay(String earlier, String later, String expected) throws IOException {
        Path file = new Tape()
                .json("/v", 0, earlier)
                .json("/clock", 10, 0)
                .json("/v", 40, later)
                .saveIn(dir);
        assertThat(recordOf(file, "interpolate", "v=/v").toString().replace('"', '\''))
                .contains("'v':" + expected + ",'mcap");
    }

    @Test
    void stampsAreHeldAndKeepTheirType() {
        Row record = blended("s=/pose.header.stamp.sec", "p=/pose");
        assertThat(record.get("s")).isEqualTo(0);
        assertThat(record.getDouble("mcap.s.skew_ms")).isEqualTo(-10);
        assertThat(record.get("p.header.stamp.sec")).isEqualTo(0);
        assertThat(record.getDouble("p.pose.position.x")).isEqualTo(1);
    }

    @Test
    void positionsInTwoFramesAreNotBlended() {
        assertThat(blended("x=/frames.pose.position.x").getDouble("x")).isZero();
    }

    @Test
    void transformsAreMatchedByTheirChildrenPastOtherPublishers() {
        List<Row> transforms = blended("t=/tf.transforms").getList("t", Row.class);
        assertThat(transforms)
                .extracting(each -> each.get("child_frame_id") + "=" + each.get("transform.translation.x"))
                .containsExactly("hand=1.0", "foot=101.0");
        assertHalfTurn(transforms.get(0), "transform.rotation.");
        assertThat(blended("c=/child.child_frame_id", "x=/child.transform.translation.x")
                        .getDouble("x"))
                .isEqualTo(1);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "_shared"})
    void parallelArraysAreMatchedByName(String suffix) {
        Row record = blended(
                "n=/joints" + suffix + ".name",
                "p=/joints" + suffix + ".position",
                "t=/trajectory" + suffix,
                "b=/bodies" + suffix);
        assertThat(record.get("n") + "" + record.get("p")).isEqualTo("[a, b][1.0, 101.0]");
        assertThat(record.getList("t.points", Row.class))
                .extracting(point -> String.valueOf(point.get("positions")))
                .containsExactly("[1.0, 101.0]", "[1001.0, 1101.0]");
        assertThat(record.getList("b.transforms", Row.class))
                .extracting(each -> each.getDouble("translation.x"))
                .containsExactly(1.0, 101.0);
    }

    @Test
    void arraysWithoutTheirNamesKeepOneOrderAcrossEpisodes() {
        assertThat(blended("p=/joints.position").get("p")).hasToString("[1.0, 101.0]");
        Pipeline episodes =
                Sluice.read(ROBOT, McapOptions.fields("p=/joints.position"), McapOptions.splitAtGaps(Duration.ZERO));
        assertThat(Tape.shown(episodes, "p")).isEqualTo("[0.0, 100.0] | [4.0, 104.0]");
    }

    @Test
    void arraysWithoutTheirNamesKeepOneOrderAcrossRecordings() throws IOException {
        new Tape().json("/j", 0, "{'name':['a','b'],'p':[1,2]}").saveAs(dir.resolve("a.mcap"));
        new Tape().json("/j", 0, "{'name':['b','a'],'p':[4,3]}").saveAs(dir.resolve("b.mcap"));
        assertThat(Tape.shown(Sluice.read(dir, McapOptions.fields("p=/j.p")), "p"))
                .isEqualTo("[1, 2] | [3, 4]");
    }

    @ParameterizedTest
    @CsvSource({
        "nearest, /joints_shared.position, /joints_shared.name",
        "hold, /joints_shared.position, /joints_shared.name",
        "interpolate, /joints_shared.position, /joints_shared.name",
        "nearest, /trajectory_shared.points, /trajectory_shared.joint_names",
        "nearest, /bodies_shared.transforms, /bodies_shared.joint_names",
        "hold, /child.transform.translation, /child.child_frame_id"
    })
    void twoPublishersAreRefusedWithoutTheirNames(String method, String source, String label) {
        assertThatThrownBy(() -> recordOf(ROBOT, method, source))
                .hasMessageContainingAll("log time 12000000", "'" + source + "'", "add '" + label + "' to fields");
    }

    @Test
    void whatIsNotParallelNeedsNoNames() {
        assertThat(blended("v=/joints_shared.velocity", "s=/joints_shared.header.stamp")
                        .get("v"))
                .hasToString("[]");
    }

    private Pipeline ticks(double perSecond, int jitterMicros, Setting... fps) throws IOException {
        Tape tape = new Tape();
        IntStream.range(0, 300)
                .filter(tick -> tick != 100)
                .forEach(tick ->
                        tape.json("/clock", tick * 1000 / perSecond + (tick * 7 % 5) * jitterMicros / 1e3, tick));
        return Sluice.read(tape.saveIn(dir), ObjectArrays.concat(fps, McapOptions.syncPrimary("/clock")));
    }

    @ParameterizedTest
    @CsvSource({
        "30, 0, 0",
        "30, 500, 0",
        "29.97, 0, 1e-6",
        "29.97, 20, 1e-3",
        "99, 0, 0",
        "100.5, 0, 1e-6",
        "0.25, 0, 0"
    })
    void aMeasuredRateIsWholeOnlyIfTheTimesAre(double rate, int jitterMicros, double error) throws IOException {
        assertThat(ticks(rate, jitterMicros).materialize().get(0).getDouble("fps"))
                .isCloseTo(rate, within(error));
    }

    @Test
    void aStatedRateMustBeTrue() throws IOException {
        assertThat(ticks(29.97, 500, McapOptions.fps(30)).materialize().get(0).getDouble("fps"))
                .isEqualTo(30);
        assertThatThrownBy(ticks(100, 0, McapOptions.fps(30))::materialize)
                .hasMessageContainingAll("fps is 30", "100.0 times a second");
        Path file = new Tape().json("/i", 0, "'AQ=='").json("/i", 10, "'Ag=='").saveIn(dir);
        assertThatThrownBy(Sluice.read(file, McapOptions.fps(30))::materialize).hasMessageContaining("the records");
        assertThatThrownBy(Sluice.read(file, McapOptions.fps(30), McapOptions.videos("/i"))::materialize)
                .hasMessageContaining("the frames of '/i'");
    }
}
