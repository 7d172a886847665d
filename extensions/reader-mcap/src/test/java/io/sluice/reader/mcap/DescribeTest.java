package io.sluice.reader.mcap;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.sluice.Setting;
import io.sluice.Sluice;
import io.sluice.data.Row;
import io.sluice.spi.Description;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DescribeTest {
    private static final Path FILES = Path.of("src/test/resources");

    @TempDir
    Path dir;

    private static Description describe(Path input) {
        List<Description> trees = Sluice.read(input).describe();
        assertThat(trees).hasSize(1);
        return trees.get(0);
    }

    private static List<String> optionsOf(Description root) {
        return ((Description.Texts) root.properties().get("read_options")).texts();
    }

    private static Description topic(Description root, String name) {
        return root.children("topics").stream()
                .filter(topic ->
                        new Description.Text(name).equals(topic.properties().get("topic")))
                .findFirst()
                .orElseThrow();
    }

    private static List<Row> readAsSuggested(Description root) {
        Setting[] settings = optionsOf(root).stream()
                .map(pair -> pair.split("=", 2))
                .map(pair -> Setting.of(pair[0], pair[1]))
                .toArray(Setting[]::new);
        return Sluice.read(((Description.Text) root.properties().get("input")).text(), settings)
                .listener(Tape.into(new ArrayList<>()))
                .materialize();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "ros1/lz4.bag",
                "ros1/killed.bag.active",
                "sqlite/v4",
                "sqlite/v1",
                "sqlite/file",
                "sqlite/converted"
            })
    void everyContainerTellsTheSame(String input) {
        Description root = describe(FILES.resolve(input));
        assertThat(root.title()).contains("6 topics, 32 messages, 0.5 s");
        assertThat(topic(root, "/jointstate").properties())
                .containsEntry("messages", new Description.Count(6))
                .containsEntry("rate_hz", new Description.Real(10));
        assertThat(optionsOf(root)).contains("syncPrimary=/wrist/image_raw", "videos=wrist=/wrist/image_raw");
        assertThat(optionsOf(root).contains("allowTruncated=true")).isEqualTo(input.endsWith("active"));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "zstd.mcap",
                "lz4.mcap",
                "unchunked.mcap",
                "unindexed.mcap",
                "bags/robot",
                "bags/idl",
                "bags/file",
                "bags/message",
                "ros1/none.bag",
                "ros1/killed.bag.active",
                "sqlite/v4",
                "sqlite/v2",
                "sqlite/file",
                "sqlite/message",
                "sqlite/wal",
                "sqlite/journal",
                "sqlite/humble/humble.db3"
            })
    void itsOptionsReadTheRecording(String input) {
        assertThat(readAsSuggested(describe(FILES.resolve(input)))).isNotEmpty();
    }

    @Test
    void aTypeThatIsNotDefinedIsPointedOut() {
        assertThat(topic(describe(FILES.resolve("sqlite/v2")), "/all").properties())
                .containsEntry("note", new Description.Text("needs msgPath"));
    }

    @Test
    void theClockIsNotALog() throws IOException {
        Tape tape = new Tape().json("/speed", 0, 1).json("/speed", 9, 2);
        IntStream.range(0, 5).forEach(n -> tape.json("/rosout", n, n));
        assertThat(optionsOf(describe(tape.saveIn(dir)))).containsExactly("table=true", "syncPrimary=/speed");
    }

    @Test
    void twoStreamsOfPacketsHaveNoClock() throws IOException {
        Tape tape = new Tape();
        for (String topic : List.of("/left", "/right")) {
            tape.channel(topic, "ros1", "demo/CompressedVideo", "ros1msg", "uint8[] data".getBytes(UTF_8));
            for (int n = 0; n < topic.length(); n++) {
                tape.bytes(topic, 10 * n + topic.length(), HexFormat.of().parseHex("06000000000000016588"));
            }
        }
        Description root = describe(tape.saveIn(dir));
        assertThat(optionsOf(root)).containsExactly("table=true", "videos=left=/left,right=/right");
        assertThat(readAsSuggested(root)).hasSize(11);
    }

    @Test
    void attachmentsAndMetadataAreListed() throws IOException {
        Description root = describe(new Tape()
                .attachment("arm.urdf", "text/xml", new byte[70_000])
                .metadata("run", "operator", "kim")
                .json("/a", 0, 1)
                .saveIn(dir));
        assertThat(root.children("attachments").get(0).properties().values())
                .containsExactly(
                        new Description.Text("arm.urdf"),
                        new Description.Text("text/xml"),
                        new Description.Size(70_000));
        assertThat(root.children("metadata").get(0).properties())
                .containsEntry("values", new Description.Pairs(Map.of("operator", "kim")));
    }

    @Test
    void manyTopicsAreFoldedBehindTheBusiest() throws IOException {
        Tape tape = new Tape();
        IntStream.range(0, 100).forEach(n -> tape.json("/t" + n, n, n));
        List<Description> shown =
                describe(tape.json("/t99", 100, 0).saveIn(dir)).children("topics");
        assertThat(shown).hasSize(36);
        assertThat(shown.get(0).properties()).containsEntry("topic", new Description.Text("/t99"));
        assertThat(shown.get(35).children("more")).hasSize(65);
    }

    @Test
    void theChunksOfOtherTopicsThanCamerasAreNotRead() throws IOException {
        Path bag = Files.copy(FILES.resolve("ros1/bz2.bag"), dir.resolve("a.bag"));
        Tape.damage(bag, "1AY&SY");
        assertThat(describe(bag).title()).contains("32 messages");
    }
}
