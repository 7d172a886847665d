package io.sluice.reader.mcap;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import com.google.protobuf.DescriptorProtos.FileDescriptorSet;
import com.google.protobuf.TextFormat;
import com.google.protobuf.Timestamp;
import io.sluice.Cursor;
import io.sluice.Pipeline;
import io.sluice.Setting;
import io.sluice.Sluice;
import io.sluice.data.Block;
import io.sluice.data.Field;
import io.sluice.data.Row;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The known values of tables, rates, stamps and picks. */
class FramesTest {
    private static final Path ROBOT = Path.of("src/test/resources/bags/robot");

    @TempDir
    Path dir;

    private final List<String> warnings = new ArrayList<>();

    /** Options are parted by spaces. */
    private Pipeline table(Path input, String options) {
        return Sluice.read(
                        input,
                        Stream.of((options.contains("table=") ? options : options + " table=true").split(" "))
                                .map(option -> option.split("=", 2))
                                .map(pair -> Setting.of(pair[0], pair[1]))
                                .toArray(Setting[]::new))
                .listener(Tape.into(warnings));
    }

    private Pipeline table(Tape tape, String options) throws IOException {
        return table(tape.saveIn(dir), options);
    }

    private static String shown(Pipeline table, String... columns) {
        return table.materialize().stream()
                .map(row -> Stream.of(columns)
                        .map(row::get)
                        .map(value ->
                                value instanceof byte[] bytes ? HexFormat.of().formatHex(bytes) : "" + value)
                        .collect(joining("/")))
                .collect(joining(" "));
    }

    private static Tape filmed(String first, String second) {
        return new Tape()
                .json("/c", 0, 1)
                .json("/i", 1, "{'data':'" + first + "'}")
                .json("/c", 2, 2)
                .json("/c", 3, 3)
                .json("/i", 34, "{'data':'" + second + "'}")
                .json("/c", 40, 4);
    }

    @Test
    void picturesAreAColumnThatIsNullWhereThereIsNone() throws IOException {
        Path file = filmed("AQ==", "Ag==").saveIn(dir);
        Pipeline held = table(file, "videos=cam=/i syncPrimary=/c syncMethod=hold");
        assertThat(shown(held, "episode_index", "frame_index", "/c", "cam"))
                .isEqualTo("0/0/1/null 0/1/2/01 0/2/3/01 0/3/4/02");
        assertThat(held.schema().field("cam").metadata()).containsEntry(Field.ASSET, "image");
        assertThat(shown(table(file, "videos=cam=/i"), "/c", "cam"))
                .isEqualTo("1/null null/01 2/null 3/null null/02 4/null");
        assertThatThrownBy(table(file, "videos=episode_index=/i")::check).hasMessageContaining("named 'episode_index'");
    }

    @Test
    void packetsAreNeitherDroppedNorRepeated() throws IOException {
        Path file = filmed("AAABZYA=", "AAABQYA=").json("/late", 35, 0).saveIn(dir);
        Pipeline own = table(file, "videos=cam=/i syncPrimary=cam");
        assertThat(shown(own, "cam")).isEqualTo("0000016580 0000014180");
        assertThat(own.schema().field("cam").metadata()).containsEntry(Field.ASSET, "packets");
        assertThat(shown(table(file, "videos=cam=/i syncPrimary=/c syncMethod=hold"), "/c", "cam"))
                .isEqualTo("1/null 2/0000016580 3/ 4/0000014180");
        assertThat(shown(table(file, "videos=cam=/i syncPrimary=/late"), "cam")).isEqualTo("00000165800000014180");
    }

    @Test
    void packetsThatCannotLieEndToEndMustEachHaveARow() throws IOException {
        String packet = "{'format':'vp9','data':'AQ=='}";
        Tape tape = new Tape().json("/i", 1, packet).json("/i", 34, packet);
        Path file = tape.json("/late", 35, 0).json("/c", 0, 0).json("/c", 2, 0).saveIn(dir);
        assertThatThrownBy(table(file, "videos=cam=/i syncPrimary=/c")::check)
                .hasMessageContainingAll("repeat the one at log time 1000000", "make it the syncPrimary");
        assertThatThrownBy(table(file, "videos=cam=/i syncPrimary=/late")::check)
                .hasMessageContaining("drop one");
    }

    @Test
    void aTableReadsWhatIsTooLargeForOneRow() throws IOException {
        Tape tape = new Tape().json("/rare", 0, 0.0);
        for (int i = 1; i < 4000; i++) {
            tape.json("/c", i, i);
            if (i % 200 == 0) {
                tape.endChunk();
            }
        }
        Path file = tape.json("/rare", 4000, 4000.0).saveIn(dir);
        String options = "syncPrimary=/c syncMethod=interpolate maxCellBytes=20000";
        assertThatThrownBy(table(file, options + " table=false")::check).hasMessageContaining("set table=true");
        assertThat(table(file, options).materialize())
                .hasSize(3999)
                .allSatisfy(row -> assertThat(row.getDouble("/rare")).isCloseTo(row.getInt("/c"), within(1e-9)));
        assertThatThrownBy(table(file, "syncPrimary=/c fps=30")::check).hasMessageContaining("1000 times a second");
    }

    @Test
    void aTopicIsReadAheadAcrossFiles() throws IOException {
        for (int split = 0; split < 4; split++) {
            Tape tape = new Tape();
            for (int i = 500 * split; i < 500 * (split + 1); i++) {
                tape.json("/c", i, i).json(i % 650 == 0 ? "/rare" : "/other", i, i + ".0");
                if (i % 100 == 50) {
                    tape.endChunk();
                }
            }
            tape.saveAs(dir.resolve(split + ".mcap"));
        }
        String options = "joinFiles=true fields=/c,/rare syncPrimary=/c syncMethod=interpolate maxCellBytes=20000";
        assertThat(table(dir, options).materialize())
                .hasSize(2000)
                .allSatisfy(row ->
                        assertThat(row.getDouble("/rare")).isCloseTo(Math.min(1950, row.getInt("/c")), within(1e-9)));
    }

    @Test
    void aProtobufTimestampIsAStampIfItIsSet() throws IOException {
        byte[] schema = TextFormat.parse("""
                        file { name: "a.proto" syntax: "proto3" dependency: "google/protobuf/timestamp.proto"
                          message_type { name: "Any"
                            field { name: "timestamp" number: 1 type_name: ".google.protobuf.Timestamp" } } }
                        """, FileDescriptorSet.class).toBuilder()
                .addFile(Timestamp.getDescriptor().getFile().toProto())
                .build()
                .toByteArray();
        Path file = new Tape()
                .channel("/set", "protobuf", "Any", "protobuf", schema)
                .channel("/unset", "protobuf", "Any", "protobuf", schema)
                .bytes("/set", 1, HexFormat.of().parseHex("0a0408051007"))
                .bytes("/unset", 1, new byte[0])
                .saveIn(dir);
        assertThat(shown(table(file, "fields=/set clock=header"), "stamp_ns")).isEqualTo("5000000007");
        assertThatThrownBy(table(file, "clock=header")::check).hasMessageContainingAll("'/unset'", "has no timestamp");
    }

    @Test
    void aRateDoesNotDriftAndSaysWhatItLeavesOut() throws IOException {
        Tape tape = new Tape()
                .json("/a", 0, 0.0)
                .json("/b", 500, 1)
                .json("/a", 1_000_500, 1_000_500.0)
                .json("/b", 1_002_500, 2);
        Pipeline table = table(tape, "rate=29.97 syncMethod=interpolate");
        List<Row> rows = table.materialize();
        assertThat(rows).hasSize(29_971);
        assertThat(rows.get(1).getLong("log_time_ns")).isEqualTo(533_366_700);
        assertThat(rows.get(29_970).getLong("log_time_ns")).isEqualTo(1_000_500_000_000L);
        assertThat(rows.get(2997).getDouble("/a")).isCloseTo(100_500, within(1e-6));
        assertThat(table.schema().field("timestamp").metadata()).containsEntry("sluice:fps", "29.97");
        assertThat(warnings).singleElement().asString().contains("the first 0.5 s of '/a', the last 2 s of '/b'");
        assertThat(table(dir.resolve("tape.mcap"), "rate=2 table=false")
                        .materialize()
                        .get(0)
                        .getDouble("fps"))
                .isEqualTo(2);
    }

    @Test
    void aRateNeedsACommonSpan() throws IOException {
        Path file =
                new Tape().json("/a", 0, 0).json("/a", 10, 0).json("/b", 30, 1).saveIn(dir);
        assertThatThrownBy(table(file, "rate=30")::check).hasMessageContaining("'/a' ends 0.02 s before '/b' starts");
        assertThatThrownBy(() -> table(file, "rate=30 syncPrimary=/a").check()).hasMessageContaining("leave one out");
        assertThatThrownBy(() -> table(file, "rate=30 fps=25").check()).hasMessageContaining("leave fps out");
    }

    private static String stamped(int millis, int value) {
        return "{'header':{'stamp':{'sec':%d,'nanosec':%d}},'v':%d}"
                .formatted(millis / 1000, millis % 1000 * 1_000_000, value);
    }

    @Test
    void stampsAlignAndSortMessages() throws IOException {
        Tape tape = new Tape()
                .json("/a", 5000, stamped(5000, 0))
                .json("/a", 5200, stamped(5200, 2))
                .json("/a", 5210, stamped(5100, 1))
                .json("/cam", 5220, "{'timestamp':{'seconds':5,'nanos':90000000}}")
                .json("/cam", 5230, "{'timestamp':{'seconds':5}}")
                .json("/us", 5240, "{'timestamp':5095000}");
        assertThat(shown(
                        table(tape, "fields=v=/a.v,us=/us syncPrimary=/cam clock=header"),
                        "stamp_ns",
                        "v",
                        "mcap.us.skew_ms"))
                .isEqualTo("5000000000/0/95.0 5090000000/1/5.0");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            5000 0 7000    | its stamp is zero
            0 6000 7000    | its stamp is zero
            0 0 0          | its stamp is zero
            5000 9000 5000 | goes back from 9000000000 to 5000000000
            5000 5000 5000 | never changes
            500 1500 2500  | of different clocks
            """)
    void stampsThatAreNoClockAreRefused(String stamps, String cause) throws IOException {
        Tape tape = new Tape();
        int[] millis = Stream.of(stamps.split(" ")).mapToInt(Integer::parseInt).toArray();
        IntStream.range(0, 3)
                .forEach(i -> tape.json("/a", 5000 + 1000 * i, stamped(millis[i], i))
                        .json("/b", 5000 + 1000 * i, stamped(5000 + 1000 * i, i)));
        Path file = tape.saveIn(dir);
        for (String table : List.of("table=true", "table=false")) {
            assertThatThrownBy(table(file, "clock=header " + table)::check)
                    .hasMessageContainingAll("'/a'", cause, "clock=log");
        }
    }

    @Test
    void aSimulatorStartsAtZeroAndATopicNeedsAStamp() throws IOException {
        Tape tape = new Tape()
                .json("/a", 7000, stamped(0, 0))
                .json("/a", 7010, stamped(10, 1))
                .json("/bare", 7010, "{'v':1}");
        Path file = tape.saveIn(dir);
        assertThat(shown(table(file, "fields=/a.v clock=header"), "timestamp")).isEqualTo("0.0 0.01");
        assertThatThrownBy(() -> table(file, "clock=header").check())
                .hasMessageContaining("the topic '/bare' has no header.stamp");
    }

    private static Tape twoPublishers() {
        return new Tape()
                .json("/j", 0, "{'name':['shoulder','elbow'],'position':[1.0,10.0],'effort':[]}")
                .json("/j", 9, "{'name':['7'],'position':[0.5],'effort':[]}")
                .json("/c", 10, 0)
                .json("/j", 40, "{'name':['elbow','wrist','shoulder'],'position':[50.0,0.0,2.0],'effort':[1.0,2.0]}");
    }

    @Test
    void aJointIsPickedFromTheMessagesThatHaveIt() throws IOException {
        Path file = twoPublishers().saveIn(dir);
        String fields = "fields=e=/j.position[elbow],g=/j.position['7']";
        assertThat(shown(table(file, fields + " syncPrimary=/c syncMethod=interpolate"), "e", "g"))
                .isEqualTo("20.0/0.5");
        assertThat(shown(table(file, fields + " syncPrimary=e"), "e", "g", "mcap.g.skew_ms"))
                .isEqualTo("10.0/0.5/9.0 50.0/0.5/-31.0");
        assertThat(shown(table(file, "fields=e=/j.position[elbow]"), "e")).isEqualTo("10.0 50.0");
        assertThat(shown(table(file, "fields=/j.name,a=/j.position[1],z=/j.position[-1]"), "a", "z"))
                .isEqualTo("10.0/10.0 null/0.5 0.0/2.0");
    }

    @Test
    void aPlaceMeansOneJointThroughout() throws IOException {
        Tape tape = new Tape()
                .json("/j", 0, "{'name':['a','b'],'position':[1.0,2.0]}")
                .json("/j", 1, "{'name':['b','a'],'position':[4.0,3.0]}");
        Pipeline table = table(tape, "fields=n=/j.name[0],p=/j.position[0],all=/j.position");
        assertThat(shown(table, "n", "p")).isEqualTo("a/1.0 a/3.0");
        assertThat(table.schema().field("all").metadata()).containsEntry("sluice:names", "[\"a\",\"b\"]");
    }

    @Test
    void aPickedNumberIsBlendedWhateverItsNeighboursAre() throws IOException {
        Tape tape = new Tape().json("/v", 0, "[0.0,1.0]").json("/c", 1, 0).json("/v", 4, "[4.0,NaN]");
        Pipeline table = table(tape, "fields=a=/v[0],b=/v[1] syncPrimary=/c syncMethod=interpolate");
        assertThat(shown(table, "a", "mcap.a.skew_ms", "b", "mcap.b.skew_ms")).isEqualTo("1.0/0.0/1.0/-1.0");
    }

    @Test
    void jpegsAreHandedOnAsTheyAre() throws IOException {
        Tape tape = new Tape().channel("/i", "ros1", "string format\nuint8[] data");
        for (int i = 0; i < 3; i++) {
            tape.bytes("/i", 10 * i, HexFormat.of().parseHex("040000006a706567" + "03000000ffd80" + i));
        }
        Path file = tape.json("/c", 9, 0).json("/c", 21, 0).saveIn(dir);
        assertThat(shown(table(file, "videos=v=/i syncPrimary=/c"), "v")).isEqualTo("ffd801 ffd802");
        assertThat(shown(table(file, "videos=v=/i.data fields=none rate=200"), "v"))
                .isEqualTo("ffd800 ffd800 ffd801 ffd801 ffd802");
    }

    @Test
    void picksReachAnyDepth() throws IOException {
        String link = "{'header':{'stamp':{'sec':%d}},'child_frame_id':'%s','transform':{'x':%s}}";
        Tape tape = new Tape()
                .json(
                        "/tf",
                        0,
                        "{'transforms':[" + link.formatted(9, "a", 7.0) + "," + link.formatted(1, "b.1", 1.0) + "]}")
                .json("/tf", 1, "{'transforms':[" + link.formatted(9, "a", 8.0) + "]}")
                .json("/tf", 2, "{'transforms':[" + link.formatted(2, "b.1", 3.0) + "]}")
                .json("/plan", 0, "{'joint_names':['a','b'],'points':[{'positions':[1,2]},{'positions':[3,4]}]}");
        Path file = tape.saveIn(dir);
        String options = "fields=x=/tf.transforms[b.1].transform.x rate=2 syncMethod=interpolate clock=header";
        assertThat(shown(table(file, options), "timestamp", "x")).isEqualTo("1.0/1.0 1.5/2.0 2.0/3.0");
        assertThat(shown(table(file, "fields=p=/plan.points[-1].positions[a]"), "p"))
                .isEqualTo("3");
        Pipeline turned =
                table(ROBOT, "fields=z=/poses.poses[0].orientation.z syncPrimary=/clock syncMethod=interpolate");
        assertThat(turned.materialize().get(0).getDouble("z")).isCloseTo(1, within(1e-12));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            fields=/jj.position[0]       | unknown topic '/jj'; did you mean '/j'
            fields=/j.positon[0]         | did you mean '/j.position'
            fields=/j.position[elbw]     | did you mean 'elbow'
            fields=/j.position[3]        | always empty or too short
            fields=/j.position[0]        | pick an element by its name
            fields=/j.position[0         | bracket that does not close
            fields=/j.position.x         | pick an element first
            fields=/c[0]                 | not a list
            fields=/j.effort[elbow]      | 2 values for the names
            fields=tick=/c syncPrimary=tik | did you mean 'tick'
            """)
    void mistakesAreNamed(String options, String advice) throws IOException {
        Path file = twoPublishers().saveIn(dir);
        assertThatThrownBy(() -> table(file, options).check()).hasMessageContaining(advice);
    }

    @Test
    void aTableOfManyTopicsComesInBlocksThatItsNullsDoNotSwell() throws IOException {
        Tape tape = new Tape();
        for (int topic = 0; topic < 100; topic++) {
            tape.channel("/t" + topic, "ros1", "demo/Wide", "ros1msg", "float64[100] a".getBytes(UTF_8));
        }
        for (int n = 0; n < 500; n++) {
            tape.bytes("/t" + n % 100, n, new byte[800]);
        }
        List<Integer> rows = new ArrayList<>();
        try (Cursor<Block> blocks =
                Sluice.read(tape.saveIn(dir), McapOptions.table()).blocks()) {
            blocks.forEachRemaining(block -> rows.add(block.rowCount()));
        }

        assertThat(rows).allMatch(count -> count <= 210);
        assertThat(rows.stream().mapToInt(count -> count).sum()).isEqualTo(500);
    }
}
