package io.sluice.reader.mcap;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.sluice.Sluice;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.Locale;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The messages in {@code xcdr2.csv} are Cyclone DDS's, by way of {@code make_xcdr2.py}. */
class CdrTest {
    private static final String MSG = """
            bool flag
            int64 big
            string name
            Inner one
            float64[] numbers
            string[] words
            Inner[] many
            Inner[2] two
            uint8[] blob
            int16 last
            ===
            MSG: demo/Inner
            int8 tag
            float64 x""";
    private static final String IDL = """
            module demo { module msg {
              @extensibility(%s) struct Inner { int8 tag; double x; };
              @%s struct Any { boolean flag; int64 big; string name; Inner one; sequence<double> numbers;
                sequence<string> words; sequence<Inner> many; Inner two[2]; sequence<uint8> blob; short last; };
            }; };""";
    private static final String VALUES = "{'flag':true,'big':-1099511627776,'name':'né','one':{'tag':1,'x':0.5},"
            + "'numbers':[1.5,2.5],'words':['a','bc'],'many':[{'tag':2,'x':3.5}],"
            + "'two':[{'tag':3,'x':4.5},{'tag':4,'x':5.5}],'blob':'AQID','last':-7}";

    @TempDir
    Path dir;

    private String read(Tape tape, String hex, String field) throws IOException {
        Path file = tape.bytes("/t", 0, HexFormat.of().parseHex(hex.replace(" ", "")))
                .saveIn(dir);
        String episode = Sluice.read(file, McapOptions.fields("v=" + field))
                .materialize()
                .get(0)
                .toString();
        return new ObjectMapper()
                .readTree(episode)
                .at("/records/0/v")
                .toString()
                .replace('"', '\'');
    }

    private static Tape msg(String definition) {
        return new Tape().channel("/t", "cdr", definition);
    }

    @ParameterizedTest
    @CsvFileSource(resources = "/xcdr2.csv")
    void xcdr2HasTheValuesThatCycloneWrote(String outer, String inner, String hex) throws IOException {
        byte[] idl = IDL.formatted(inner.toUpperCase(Locale.ROOT), outer).getBytes(UTF_8);
        assertThat(read(new Tape().channel("/t", "cdr", "demo/msg/Any", "ros2idl", idl), hex, "/t"))
                .isEqualTo(VALUES);
        if (inner.equals(outer) || inner.equals("final")) {
            assertThat(read(msg(MSG), hex, "/t")).isEqualTo(VALUES);
            assertThat(read(msg(MSG), hex, "/t.last")).isEqualTo("-7");
        }
    }

    @Test
    void aListMayLackTheSizeThatXcdr2GivesIt() throws IOException {
        assertThat(read(msg("string[] s"), "00070000 01000000 02000000 6100", "/t.s"))
                .isEqualTo("['a']");
    }

    @ParameterizedTest
    @CsvSource({
        "00090000 08000000 07000000 00000000, but states",
        "000b0000 08000000 01000020 07000000, the member 1 where 0 should be",
        "00030000 00000400 07000000 023f0000, representation 0x0003"
    })
    void whatTheSchemaLacksIsNotSkipped(String hex, String problem) {
        assertThatThrownBy(() -> read(msg("int32 a"), hex, "/t")).hasMessageContainingAll("topic '/t'", problem);
    }

    /** As ROS 2 writes it in each byte order, as it does with a narrow {@code wchar_t}, and as XTypes says. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "00010000 03000000 e9000000 3dd80000 00de0000 0700",
                "00000000 00000003 000000e9 0000d83d 0000de00 0007",
                "00010000 03000000 e900 3dd8 00de 0700",
                "00070000 06000000 e900 3dd8 00de 0700"
            })
    void aWideStringReadsInEachWritersLayout(String hex) throws IOException {
        assertThat(read(msg("wstring<=5 w\nuint16 n"), hex, "/t")).isEqualTo("{'w':'é😀','n':7}");
        assertThat(read(msg("wstring w\nuint16 n"), hex, "/t.n")).isEqualTo("7");
    }

    @Test
    void aStandardTypeThatFitsTwoReleasesStaysBytes() throws IOException {
        Tape tape = new Tape().channel("/t", "cdr", "rcl_interfaces/msg/ParameterDescriptor", "unknown", new byte[0]);
        String hex = "00010000 01000000 00 00 0000 01000000 00000000 01000000 00 01 0000 00000000 00000000";
        assertThat(read(tape, hex, "/t")).startsWith("'AAEAAA");
    }

    @Test
    void aStandardTypeStandsInOnlyForADefinitionThatDoesNotFit() throws IOException {
        byte[] own = "int32 level".getBytes(UTF_8);
        String type = "std_msgs/msg/String";
        assertThat(read(new Tape().channel("/t", "cdr", type, "ros2msg", own), "00010000 05000000 6162636400", "/t"))
                .isEqualTo("{'data':'abcd'}");
        assertThat(read(new Tape().channel("/t", "cdr", type, "ros2msg", own), "00010000 01000000 00", "/t"))
                .isEqualTo("{'level':1}");
        assertThatThrownBy(() -> read(
                        new Tape().channel("/t", "cdr", type, "ros2msg", own), "00010000 09000000 6162636400", "/t"))
                .hasMessageContaining("left over");
    }

    @Test
    void aLoneSurrogateKeepsItsValue() throws IOException {
        assertThat(read(msg("wstring w"), "00010000 01000000 80dc0000", "/t")).isEqualTo("{'w':'7bKA'}");
    }

    @Test
    void aMessageThatTwoWritersCouldMeanIsAnError() {
        assertThatThrownBy(() -> read(msg("wstring w\nuint16 n"), "00010000 02000000 6100 6200 0000", "/t"))
                .hasMessageContaining("does not tell which");
    }
}
