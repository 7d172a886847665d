package io.sluice.reader.mcap;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import com.google.protobuf.DescriptorProtos.FileDescriptorSet;
import com.google.protobuf.TextFormat;
import io.sluice.Pipeline;
import io.sluice.Setting;
import io.sluice.Sluice;
import io.sluice.data.Row;
import io.sluice.spi.Description;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HexFormat;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** In base64, {@code Y2Fm6Q==} is "café" in Latin-1. */
class EncodingsTest {
    private static final Path BAGS = Path.of("src/test/resources/bags");
    private static final String PROTO = """
            file { name: "a.proto" syntax: "%s" message_type { name: "Any"
              field { name: "text" number: 1 type: TYPE_STRING }
              field { name: "tags" number: 2 type: TYPE_STRING label: LABEL_REPEATED }
              field { name: "x" number: 3 type: TYPE_DOUBLE }
              field { name: "y" number: 4 type: TYPE_DOUBLE }
              field { name: "z" number: 5 type: TYPE_DOUBLE }
              field { name: "w" number: 6 type: TYPE_DOUBLE } } }""";

    @TempDir
    Path dir;

    private static String json(Pipeline episodes) {
        return episodes.materialize().toString().replace('"', '\'');
    }

    private static byte[] hex(String digits) {
        return HexFormat.of().parseHex(digits);
    }

    private static Tape protobuf(String syntax) throws IOException {
        return new Tape()
                .channel(
                        "/p",
                        "protobuf",
                        "Any",
                        "protobuf",
                        TextFormat.parse(PROTO.formatted(syntax), FileDescriptorSet.class)
                                .toByteArray());
    }

    @Test
    void idlGivesTheValuesThatRosbagsWrote() {
        assertThat(json(Sluice.read(BAGS.resolve("idl"), McapOptions.fields("/wheel"))))
                .contains(
                        "{'turns':true,'ticks':18446744073709551615,'nothing':{'_present':true},'slip':-2,'radii':[0.5,1.5],'label':'left','blob':'AQI=','loads':[2.5],'stamps':[{'sec':3,'nanosec':4}]}");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            const long N = 2; enum E { A, B }; struct Any { E e; short a, b[N]; }; | {'e':1,'a':2,'b':[3,4]}
            struct Unused { wstring w; }; struct Any { ::demo::msg::T t[1][1]; short s[3]; }; typedef unsigned long T; | {'t':[[1]],'s':[2,3,4]}
            struct Any { @optional long a; };                                       | 'AAEAAAEAAAACAAMABAA='
            struct Any { Any again; };                                              | 'AAEAAAEAAAACAAMABAA='
            struct Any { long a                                                     | 'AAEAAAEAAAACAAMABAA='
            """, quoteCharacter = '`')
    void idlIsDecodedOrStaysBytes(String idl, String expected) throws IOException {
        byte[] schema = ("module demo { module msg { " + idl + " }; };").getBytes(ISO_8859_1);
        Path file = new Tape()
                .channel("/t", "cdr", "demo/msg/Any", "ros2idl", schema)
                .bytes("/t", 0, hex("0001000001000000020003000400"))
                .saveIn(dir);
        assertThat(json(Sluice.read(file, McapOptions.fields("/t")))).contains("'/t':" + expected);
    }

    @Test
    void aRos2StringThatIsNotUtf8MakesOnlyItsFieldBinaryInEveryEpisode() {
        assertThat(json(Sluice.read(
                        BAGS.resolve("robot"),
                        McapOptions.fields("/log"),
                        McapOptions.splitAtGaps(Duration.ofSeconds(1)))))
                .containsSubsequence(
                        "{'key':'key','value':'cGxhaW4='}", "'episode_index':1", "{'key':'key','value':'Y2Fm6Q=='}");
    }

    @Test
    void aRos1StringKeepsItsBytesInsideAList() throws IOException {
        Path file = new Tape()
                .channel("/t", "ros1", "string[] lines")
                .bytes("/t", 0, hex("0100000004000000636166e9"))
                .saveIn(dir);
        assertThat(json(Sluice.read(file))).contains("'/t.lines':['Y2Fm6Q==']");
    }

    @ParameterizedTest
    @ValueSource(strings = {"proto2", "proto3"})
    void aProtobufStringKeepsItsBytes(String syntax) throws IOException {
        Path file = protobuf(syntax)
                .bytes("/p", 0, hex("0a04636166e9" + "1202c3b6"))
                .saveIn(dir);
        assertThat(json(Sluice.read(file))).contains("'/p.text':'Y2Fm6Q==','/p.tags':['ö']");
    }

    @Test
    void aJsonStringKeepsItsBytes() throws IOException {
        Path file = new Tape()
                .channel("/j", "json", "")
                .bytes(
                        "/j",
                        0,
                        "{\"a\":\"café\",\"b\":\"\\u00e9\",\"c\":\"\\ud83d\",\"d\":{\"é\":1}}".getBytes(ISO_8859_1))
                .saveIn(dir);
        assertThat(json(Sluice.read(file)))
                .contains("'/j.a':'Y2Fm6Q==','/j.b':'é','/j.c':'7aC9','/j.d':'eyLpIjoxfQ=='");
    }

    @Test
    void jsonDigitsThatADoubleWouldChangeStayText() throws IOException {
        Path file = new Tape()
                .json(
                        "/j",
                        0,
                        "{'a':1760000000.123456789,'b':1e400,'d':99999999999999.99,'c':[0.10000000000000001,0.30000000000000004,-0e0,5e-324,NaN,-Infinity]}")
                .saveIn(dir);
        assertThat(Tape.shown(Sluice.read(file), "/j.a", "/j.b", "/j.d", "/j.c"))
                .isEqualTo(
                        "1760000000.123456789/1E+400/99999999999999.99/[0.1, 0.30000000000000004, -0.0, 4.9E-324, NaN, -Infinity]");
    }

    @Test
    void protobufFieldsThatTheSchemaLacksAreNotDroppedUnasked() throws IOException {
        Path file = protobuf("proto3").bytes("/p", 0, hex("0a0161" + "7801")).saveIn(dir);
        assertThatThrownBy(Sluice.read(file)::materialize).hasMessageContainingAll("fields [15]", "skipUnknownFields");
        assertThat(((Description.Texts)
                                Sluice.read(file).describe().get(0).properties().get("read_options"))
                        .texts())
                .contains("skipUnknownFields=true");
        assertThat(Tape.shown(Sluice.read(file, McapOptions.skipUnknownFields()), "/p.text"))
                .isEqualTo("a");
        assertThat(Tape.shown(Sluice.read(file, McapOptions.fields("/p.text")), "/p.text"))
                .isEqualTo("a");
    }

    @Test
    void aProtobufQuaternionStaysOfUnitLength() throws IOException {
        Path file = protobuf("proto3")
                .bytes("/p", 0, hex("31000000000000f03f"))
                .json("/c", 1, 0)
                .bytes("/p", 2, hex("29000000000000f03f"))
                .saveIn(dir);
        Row episode = Sluice.read(
                        file,
                        McapOptions.fields("w=/p.w"),
                        McapOptions.syncPrimary("/c"),
                        Setting.of("syncMethod", "interpolate"))
                .materialize()
                .get(0);
        assertThat(episode.getList("records", Row.class).get(0).getDouble("w"))
                .isCloseTo(Math.sqrt(0.5), within(1e-12));
    }
}
