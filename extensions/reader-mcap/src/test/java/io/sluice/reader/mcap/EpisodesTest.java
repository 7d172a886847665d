package io.sluice.reader.mcap;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sluice.Pipeline;
import io.sluice.ReadOptions;
import io.sluice.RobotOptions;
import io.sluice.Setting;
import io.sluice.Sluice;
import io.sluice.data.RobotRow;
import io.sluice.data.Video;
import io.sluice.reader.mcap.McapOptions.BeforeFirstMarker;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.IntStream;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class EpisodesTest {
    @TempDir
    Path dir;

    private final List<String> warnings = new ArrayList<>();

    private Pipeline read(Tape tape, Setting... settings) throws IOException {
        return Sluice.read(tape.saveIn(dir), settings).listener(Tape.into(warnings));
    }

    private static Tape numbers(String topic, int... millis) {
        Tape tape = new Tape();
        IntStream.of(millis).forEach(time -> tape.json(topic, time, time));
        return tape;
    }

    @Test
    void onlyAGapOverTheLimitAmongSelectedMessagesSplits() throws IOException {
        Tape tape = numbers("/a", 0, 100, 201).json("/other", 150, 0);
        Pipeline episodes = read(tape, McapOptions.fields("/a"), Setting.of("episodeSplitting", "timeGapS=0.1"));
        assertThat(Tape.shown(episodes, "/a", "frame_index")).isEqualTo("0/0 100/1 | 201/0");
        assertThat(episodes.materialize().get(1).getInt("episode_index")).isOne();
    }

    @Test
    void messagesAtAMarkersTimeJoinItAndThoseBeforeTheFirstNeedAChoice() throws IOException {
        Tape tape = numbers("/a", 0, 10, 11, 20)
                .json("/go", 10, true)
                .json("/go", 20, true)
                .json("/go", 30, true);
        Path file = tape.saveIn(dir);
        Setting markers = McapOptions.splitAtMarkers("/go");
        assertThatThrownBy(Sluice.read(file, markers)::materialize)
                .hasMessageContainingAll("1 messages come before the first marker", "beforeFirstMarker=drop");
        assertThat(Tape.shown(Sluice.read(file, markers, McapOptions.beforeFirstMarker(BeforeFirstMarker.DROP)), "/a"))
                .isEqualTo("10 11 | 20 | ");
        assertThat(Tape.shown(Sluice.read(file, markers, McapOptions.beforeFirstMarker(BeforeFirstMarker.KEEP)), "/a"))
                .isEqualTo("0 | 10 11 | 20 | ");
    }

    @Test
    void noMarkerIsAnErrorAndNoMessageIsOneEpisode() throws IOException {
        Setting markers = McapOptions.splitAtMarkers("/og");
        assertThatThrownBy(read(numbers("/a", 1, 2), markers)::materialize).hasMessageContaining("marker topic '/og'");
        assertThat(Tape.shown(
                        read(numbers("/a", 1, 2), markers, McapOptions.beforeFirstMarker(BeforeFirstMarker.KEEP)),
                        "/a"))
                .isEqualTo("1 2");
        assertThat(read(new Tape()).materialize()).hasToString("[{\"episode_index\":0,\"records\":[]}]");
    }

    @Test
    void withoutAClockRepeatsAtOneTimeAddRecords() throws IOException {
        Tape tape =
                new Tape().json("/a", 0, 1).json("/a", 0, 2).json("/b", 0, 3).json("/b", 1, 4);
        assertThat(Tape.shown(read(tape), "/a", "/b", "log_time_ns")).isEqualTo("1/3/0 2/null/0 null/4/1000000");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            nearest     | 99 | 10/10.0 10/0.0 10/-10.0 30/5.0 30/-20.0
            hold        | 99 | null/null 10/0.0 10/-10.0 10/-15.0 30/-20.0
            interpolate | 99 | 10/10.0 10/0.0 10/-10.0 10/-15.0 30/-20.0
            nearest     | 5  | null/null 10/0.0 null/null 30/5.0 null/null
            """)
    void fieldsAreAlignedToTheClock(String method, double longestSkew, String expected) throws IOException {
        Tape tape = numbers("/clock", 0, 10, 20, 25, 50)
                .json("/v", 10, 10)
                .json("/v", 30, 30)
                .json("/v", 21, "null");
        Pipeline episodes = read(
                tape,
                McapOptions.fields("c=/clock", "v=/v"),
                McapOptions.syncPrimary("c"),
                Setting.of("syncMethod", method),
                McapOptions.maxSkewMs(longestSkew));
        assertThat(Tape.shown(episodes, "v", "mcap.v.skew_ms")).isEqualTo(expected);
        assertThat(episodes.materialize().get(0).getDouble("fps")).isEqualTo(100);
    }

    @Test
    void aBlendIsAsFreshAsTheNearerOfItsMessages() throws IOException {
        Tape tape = numbers("/c", 0, 15, 20, 25, 50).json("/v", 10, 10.0).json("/v", 30, 30.0);
        Pipeline episodes = read(
                tape,
                McapOptions.syncPrimary("/c"),
                McapOptions.syncMethod(McapOptions.SyncMethod.INTERPOLATE),
                McapOptions.maxSkewMs(5));
        assertThat(Tape.shown(episodes, "/v", "mcap./v.skew_ms"))
                .isEqualTo("null/null 15.0/0.0 null/null 25.0/0.0 null/null");
    }

    @ParameterizedTest
    @CsvSource({"av1, /i", "vp9, /i", "vp9, /i.data"})
    void packetsAreKnownByTheirFormat(String format, String source) {
        String packet = "{'format':'" + format + "','data':'AQ=='}";
        Tape tape = numbers("/c", 0).json("/i", 0, packet).json("/i", 1, packet);
        assertThatThrownBy(() -> read(tape, McapOptions.videos(source), McapOptions.syncPrimary("/c"))
                        .check())
                .hasMessageContaining("stream of packets");
    }

    @Test
    void onlyNumbersOfEqualShapeAreBlended() throws IOException {
        Tape tape = new Tape()
                .json("/c", 1, "{'t':0}")
                .json("/c", 2, "{}")
                .json("/c", 7, "{'t':0}")
                .json("/v", 0, "{'q':[0.0,4],'s':'a'}")
                .json("/v", 4, "{'q':[4,0],'s':'b'}")
                .json("/v", 8, "{'q':[9],'s':'c'}");
        Pipeline episodes = read(
                tape,
                McapOptions.syncPrimary("/c.t"),
                McapOptions.syncMethod(McapOptions.SyncMethod.INTERPOLATE),
                McapOptions.includeSkew(false));
        assertThat(Tape.shown(episodes, "/v.q", "/v.s")).isEqualTo("[1.0, 3.0]/a [4.0, 0.0]/b");
        assertThat(episodes.schema().toString()).doesNotContain("skew");
    }

    private static String raw(String encoding, int step, String hex) {
        return "{'encoding':'%s','width':1,'height':2,'step':%d,'is_bigendian':1,'data':'%s'}"
                .formatted(
                        encoding,
                        step,
                        Base64.getEncoder().encodeToString(HexFormat.of().parseHex(hex)));
    }

    private static Video videoOf(Pipeline episodes) {
        return episodes.materialize().get(0).get("videos.cam", Video.class);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            mono8  | 2 | 01ff02ff                 | [1, 2]
            bgr8   | 4 | 010203ff040506ff         | [3, 2, 1, 6, 5, 4]
            rgba8  | 4 | 0102030405060708         | [1, 2, 3, 4, 5, 6, 7, 8]
            8UC3   | 3 | 010203040506             | [3, 2, 1, 6, 5, 4]
            8UC4   | 4 | 0102030405060708         | [3, 2, 1, 4, 7, 6, 5, 8]
            16UC3  | 6 | 000100020003000400050106 | [3, 2, 1, 262, 5, 4]
            16UC1  | 2 | 0102ffff                 | [258, 65535]
            bgr16  | 6 | 000100020003000400050106 | [3, 2, 1, 262, 5, 4]
            """)
    void rawImagesBecomePngFrames(String encoding, int step, String hex, String pixels) throws IOException {
        Video video = videoOf(read(new Tape().json("/i", 0, raw(encoding, step, hex)), McapOptions.videos("cam=/i")));
        assertThat(Arrays.toString(
                        ImageIO.read(new ByteArrayInputStream(video.frames().get(0)))
                                .getRaster()
                                .getPixels(0, 0, 1, 2, (int[]) null)))
                .isEqualTo(pixels);
    }

    private static Tape filmed(String first, String second) {
        return numbers("/c", 0, 1, 40)
                .json("/i", 1, "{'data':'" + first + "'}")
                .json("/i", 34, "{'data':'" + second + "'}");
    }

    @Test
    void framesFollowTheClock() throws IOException {
        Setting camera = McapOptions.videos("cam=/i");
        assertThat(videoOf(read(filmed("AQ==", "Ag=="), camera, McapOptions.syncPrimary("/c")))
                        .frames())
                .containsExactly(new byte[] {1}, new byte[] {1}, new byte[] {2});
        Pipeline byCamera = read(filmed("AAAAAWc=", "AAAAAWE="), camera, McapOptions.syncPrimary("cam"));
        assertThat(videoOf(byCamera).fps()).isEqualTo(1000.0 / 33);
        RobotRow episode =
                RobotRow.of(byCamera.toRobotRows(RobotOptions.nestedFramesKey("records"), RobotOptions.actionKey("/c"))
                        .materialize()
                        .get(0));
        assertThat(episode.actions().get(1)).isEqualTo(40L);
        assertThat(episode.videos().get("cam").frames()).hasSize(2);
    }

    @Test
    void mistakesAreNamed() {
        Setting camera = McapOptions.videos("cam=/i");
        Setting clock = McapOptions.syncPrimary("/c");
        assertThatThrownBy(() -> read(filmed("AQ==", "Ag=="), camera, clock, Setting.of("syncMethod", "hold"))
                        .check())
                .hasMessageContaining("no frame for log time 0");
        assertThatThrownBy(() -> read(new Tape().json("/i", 0, raw("32FC3", 2, "00")), camera)
                        .check())
                .hasMessageContainingAll("topic '/i'", "'32FC3'");
        assertThatThrownBy(() -> read(new Tape().json("/i", 0, raw("rgb8", 3, "00")), camera)
                        .check())
                .hasMessageContaining("does not fit its 1 bytes");
        assertThatThrownBy(() -> read(filmed("", ""), McapOptions.fields("/x")).check())
                .hasMessageContaining("choices are: /c, /i");
        assertThatThrownBy(
                        () -> read(filmed("", ""), McapOptions.fields("/i.dta")).check())
                .hasMessageContaining("'/i.data'");
        assertThatThrownBy(() ->
                        read(filmed("", ""), McapOptions.fields("timestamp=/c")).check())
                .hasMessageContaining("named 'timestamp'");
        assertThatThrownBy(() -> read(filmed("", ""), ReadOptions.MAX_CELL_BYTES.is(330L))
                        .check())
                .hasMessageContaining("maxCellBytes");
    }
}
