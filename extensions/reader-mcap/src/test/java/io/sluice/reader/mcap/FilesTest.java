package io.sluice.reader.mcap;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import com.google.common.collect.Iterables;
import com.google.common.collect.ObjectArrays;
import com.google.common.primitives.Bytes;
import io.sluice.DataException;
import io.sluice.Pipeline;
import io.sluice.ReadOptions;
import io.sluice.Setting;
import io.sluice.Sluice;
import io.sluice.data.Row;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class FilesTest {
    private static final Path FIXTURES = Path.of("src/test/resources");

    @TempDir
    Path dir;

    private final List<String> warnings = new ArrayList<>();

    private Path copyOf(String fixture) throws IOException {
        return Files.copy(FIXTURES.resolve(fixture), dir.resolve(fixture));
    }

    @ParameterizedTest
    @ValueSource(strings = {"zstd.mcap", "lz4.mcap", "unindexed.mcap", "unchunked.mcap"})
    void everyEncodingGivesTheValuesThatItsLibraryWrote(String fixture) {
        Row episode = Sluice.read(
                        FIXTURES.resolve(fixture), McapOptions.fields("/ros2", "/ros1", "/proto", "n=/json.n"))
                .materialize()
                .get(0);
        Row last = Iterables.getLast(episode.getList("records", Row.class));
        String ros =
                "{'flag':true,'wide':11.1,'none':[],'blob':'AQIL','large':18446744073709551615,'pair':[0.5,-1.0],'text':'plain','points':[{'id':-1,'x':2.5},{'id':11,'x':0.0}],'names':['a','']}";
        String proto =
                "{'large':18446744073709551615,'small':4000000000,'signed':-11,'pair':[0.5,-1.0],'blob':'AQI=','mode':2,'node':{'name':'b','parent':'CgFh'},'absent':null,'zero':0.0}";
        assertThat(last.toString().replace('"', '\''))
                .endsWith("'timestamp':11.0,'log_time_ns':11000000000,'/ros2':%s,'/ros1':%s,'/proto':%s,'n':11}"
                        .formatted(ros, ros, proto));
    }

    @Test
    void linkedLz4BlocksDecode() {
        assertThat(Sluice.read(FIXTURES.resolve("lz4.mcap")).materialize())
                .isEqualTo(Sluice.read(FIXTURES.resolve("zstd.mcap")).materialize());
    }

    @Test
    void oneFieldIsFoundBehindThoseThatAreSkipped() {
        Pipeline names =
                Sluice.read(FIXTURES.resolve("zstd.mcap"), McapOptions.fields("a=/ros2.names", "b=/ros1.names"));
        assertThat(Tape.shown(names, "a", "b")).startsWith("[a, ]/[a, ] ");
    }

    @Test
    void bigEndianCdrIsAlignedAfterItsHeader() throws IOException {
        byte[] message = HexFormat.of()
                .parseHex("00000000" + "07" + "00" + "0102" + "00000000" + "4004000000000000" + "00000003" + "c3b600");
        Path file = new Tape()
                .channel("/t", "cdr", "int8 a\nuint16 b\nfloat64 c\nstring<=5 d \"x=y\"")
                .bytes("/t", 0, message)
                .saveIn(dir);
        assertThat(Tape.shown(Sluice.read(file), "/t.a", "/t.b", "/t.c", "/t.d"))
                .isEqualTo("7/258/2.5/ö");
    }

    @ParameterizedTest
    @CsvSource({
        "00010000ff, it ends after",
        "00010000ffffff7f, states a length",
        "000100000100000000ff, 1 bytes are left over",
        "00030000, representation 0x0003",
        "000100000000000001000000, left over",
        "00010000000000000102030405060708, left over"
    })
    void aMessageThatDoesNotFitNamesItsPlace(String hex, String problem) throws IOException {
        Path file = new Tape()
                .channel("/t", "cdr", "string s")
                .bytes("/t", 3, HexFormat.of().parseHex(hex))
                .saveIn(dir);
        assertThatThrownBy(Sluice.read(file)::materialize)
                .isInstanceOf(DataException.class)
                .hasMessageContainingAll("tape.mcap", "byte 25, topic '/t', log time 3000000", problem);
    }

    @Test
    void whatCannotBeDecodedStaysBytes() throws IOException {
        Path file = new Tape()
                .channel("/a", "flatbuffer", "")
                .channel("/b", "cdr", "Missing m")
                .bytes("/a", 0, new byte[] {1})
                .bytes("/b", 0, new byte[] {2})
                .saveIn(dir);
        assertThat(Sluice.read(file).listener(Tape.into(warnings)).materialize())
                .asString()
                .contains("\"/a\":\"AQ==\",\"/b\":\"Ag==\"");
        assertThat(warnings).hasSize(2).last().asString().contains("'/b' stays bytes", "demo/Missing");
    }

    @Test
    void jsonKeepsLateFieldsAndEveryNumber() throws IOException {
        Path file = new Tape()
                .json("/j", 0, "{'a':1,'b':9007199254740993}")
                .endChunk()
                .json("/j", 1, "{'a':0.5,'b':0.5,'c.d':{'e':[true]}}")
                .saveIn(dir);
        assertThat(Tape.shown(Sluice.read(file), "/j.a", "/j.b", "/j.c.d.e"))
                .isEqualTo("1.0/9007199254740993/null 0.5/0.5/[true]");
    }

    @Test
    void chunksThatOverlapAreMergedByTime() throws IOException {
        Path file = new Tape()
                .json("/n", 5, 1)
                .json("/n", 2, 2)
                .endChunk()
                .json("/n", 5, 3)
                .json("/n", 1, 4)
                .endChunk()
                .json("/n", 3, 5)
                .saveIn(dir);
        assertThat(Tape.shown(Sluice.read(file), "/n")).isEqualTo("4 2 5 1 3");
    }

    @Test
    void aChunkWithoutAWantedTopicIsNotRead() throws IOException {
        Path file = new Tape()
                .json("/a", 0, 1)
                .endChunk()
                .json("/b", 1, "'damaged'")
                .endChunk()
                .json("/a", 2, 2)
                .saveIn(dir);
        Tape.damage(file, "damage");
        assertThat(Tape.shown(Sluice.read(file, McapOptions.fields("/a")), "/a"))
                .isEqualTo("1 2");
        assertThatThrownBy(Sluice.read(file)::materialize)
                .hasMessageMatching(".*tape.mcap: byte \\d+, topic.*: a chunk fails its CRC.*");
    }

    @Test
    void maxRowsOfOneReadsOnlyTheFirstEpisodeAndWhatEndsIt() throws IOException {
        Path file = new Tape()
                .json("/a", 0, "'x'")
                .endChunk()
                .json("/a", 2_000, "'y'")
                .endChunk()
                .json("/a", 2_001, "'damaged'")
                .saveIn(dir);
        Tape.damage(file, "damage");
        assertThat(Tape.shown(
                        Sluice.read(file, Setting.of("episodeSplitting", "timeGapS=1"), ReadOptions.maxRows(1)), "/a"))
                .isEqualTo("x");
    }

    @Test
    void aFileInTimeOrderNeedsNoIndexToStopEarly() throws IOException {
        Path file = copyOf("unindexed.mcap");
        byte[] bytes = Files.readAllBytes(file);
        bytes[bytes.length - 300] ^= 1;
        Files.write(file, bytes);
        Setting[] first = {McapOptions.splitAtGaps(Duration.ZERO), McapOptions.fields("/json.n"), ReadOptions.maxRows(1)
        };
        assertThatThrownBy(Sluice.read(file, first)::materialize).hasMessageContaining("corrupt");
        assertThat(Tape.shown(
                        Sluice.read(file, ObjectArrays.concat(first, McapOptions.assumeLogTimeOrder())), "/json.n"))
                .isEqualTo("0");
    }

    @Test
    void messagesOutsideChunksAreHeldToTheDataCrc() throws IOException {
        Path file = copyOf("unchunked.mcap");
        Tape.damage(file, "abcdef");
        assertThatThrownBy(Sluice.read(file)::materialize).hasMessageContaining("fails its CRC");
    }

    @Test
    void aCutRecordingIsAnErrorUnlessItIsAllowed() throws IOException {
        Path file = copyOf("unchunked.mcap");
        byte[] bytes = Files.readAllBytes(file);
        Files.write(file, Arrays.copyOf(bytes, Bytes.indexOf(bytes, "{\"n\":4".getBytes(UTF_8))));
        assertThatThrownBy(Sluice.read(file)::count)
                .hasMessageContainingAll("unchunked.mcap", "without its footer", "allowTruncated");
        assertThat(Tape.shown(
                        Sluice.read(file, McapOptions.allowTruncated()).listener(Tape.into(warnings)),
                        "/json.n",
                        "/proto.signed"))
                .isEqualTo("1/-1 2/-2 3/-3 null/-4");
        assertThat(warnings).singleElement().asString().contains("read the 15 messages in its first ");
    }

    @ParameterizedTest
    @ValueSource(strings = {"zstd.mcap", "lz4.mcap", "unindexed.mcap", "unchunked.mcap"})
    void damageNeverChangesAValue(String fixture) throws IOException {
        Path file = copyOf(fixture);
        byte[] sound = Files.readAllBytes(file);
        List<Row> rows = Sluice.read(file).materialize();
        Random random = new Random(8);
        for (int trial = 0; trial < 150; trial++) {
            byte[] bytes = sound.clone();
            int at = random.nextInt(bytes.length);
            bytes[at] = (byte) random.nextInt();
            Files.write(file, bytes);
            Throwable failure = catchThrowable(() ->
                    assertThat(Sluice.readMcap(file).workers(1).materialize()).isEqualTo(rows));
            assertThat(failure == null || failure instanceof DataException)
                    .as("byte %s: %s", at, failure)
                    .isTrue();
        }
    }
}
