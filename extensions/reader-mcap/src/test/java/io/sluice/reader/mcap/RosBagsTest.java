package io.sluice.reader.mcap;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.collect.ImmutableList;
import com.google.common.primitives.Bytes;
import io.sluice.Setting;
import io.sluice.Sluice;
import io.sluice.data.Row;
import io.sluice.spi.Location;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The files, and the values that rosbags reads from them, are made by {@code make_ros_bags.py}. */
class RosBagsTest {
    private static final Path FILES = Path.of("src/test/resources");
    private static final Path SQLITE = FILES.resolve("sqlite");
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final Setting DEFINITIONS =
            McapOptions.msgPath(SQLITE.resolve("definitions").toString());

    @TempDir
    Path dir;

    private final List<String> warnings = new ArrayList<>();

    private void assertReadsAs(Object input, String values, Setting... more) throws IOException {
        JsonNode expected = JSON.readTree(FILES.resolve(values).toFile());
        List<String> topics = ImmutableList.copyOf(expected.fieldNames());
        Setting[] settings = Stream.concat(Stream.of(McapOptions.FIELDS.is(topics)), Stream.of(more))
                .toArray(Setting[]::new);
        List<Row> episodes = Sluice.read(List.of(input), settings)
                .listener(Tape.into(warnings))
                .materialize();
        assertThat(episodes).hasSize(1);
        ObjectNode found = JSON.createObjectNode();
        for (JsonNode record : JSON.readTree(episodes.get(0).toString()).get("records")) {
            for (String topic : topics) {
                if (record.hasNonNull(topic)) {
                    ArrayNode messages = found.has(topic) ? (ArrayNode) found.get(topic) : found.putArray(topic);
                    messages.addArray().add(record.get("log_time_ns")).add(record.get(topic));
                }
            }
        }
        topics.forEach(topic -> assertThat(found.get(topic)).as(topic).isEqualTo(expected.get(topic)));
    }

    private Path copy(String name) throws IOException {
        Path source = FILES.resolve(name);
        try (Stream<Path> files = Files.isDirectory(source) ? Files.list(source) : Stream.of(source)) {
            for (Path file : files.toList()) {
                Files.copy(file, dir.resolve(file.getFileName().toString()));
            }
        }
        return Files.isDirectory(source)
                ? dir
                : dir.resolve(source.getFileName().toString());
    }

    private static void cut(Path file, int length) throws IOException {
        Files.write(file, Arrays.copyOf(Files.readAllBytes(file), length));
    }

    private List<Row> records(Object input, Setting... settings) {
        return Sluice.read(List.of(input), settings)
                .listener(Tape.into(warnings))
                .materialize()
                .get(0)
                .getList("records", Row.class);
    }

    private void assertCountsTo(int end, Object input, Setting... settings) {
        assertThat(records(input, settings).stream()
                        .map(record -> record.getInt("/n.data") + "@" + record.getLong("log_time_ns")))
                .containsExactlyElementsOf(
                        IntStream.range(0, end).mapToObj(n -> n + "@" + n).toList());
    }

    @ParameterizedTest
    @ValueSource(strings = {"none", "bz2", "lz4"})
    void aRos1BagHasTheValuesThatRosbagsReads(String compression) throws IOException {
        Path bag = FILES.resolve("ros1/" + compression + ".bag");
        assertReadsAs(bag, "ros1.json");
        assertReadsAs(Files.readAllBytes(bag), "ros1.json");
        assertThat(warnings).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"v4", "v4/v4.db3", "file", "file/file.db3.zstd", "message"})
    void aSqliteBagHasTheValuesThatRosbagsReads(String input) throws IOException {
        assertReadsAs(SQLITE.resolve(input), "sqlite.json");
        assertThat(warnings).isEmpty();
    }

    @Test
    void aSqliteBagIsKnownByItsBytes() throws IOException {
        byte[] bytes = Files.readAllBytes(SQLITE.resolve("v4/v4.db3"));
        assertReadsAs(bytes, "sqlite.json");
        assertReadsAs(new ByteArrayInputStream(bytes), "sqlite.json");
        assertReadsAs(Files.write(dir.resolve("download"), bytes), "sqlite.json");
    }

    @ParameterizedTest
    @ValueSource(strings = {"v1", "v2", "v3"})
    void msgPathGivesTheTypesThatAreNotStandard(String version) throws IOException {
        assertReadsAs(SQLITE.resolve(version), "sqlite.json", DEFINITIONS);
        assertThat(warnings).isEmpty();
        assertThat(records(SQLITE.resolve(version)).get(0).get("/all")).isInstanceOf(byte[].class);
        assertThat(warnings).singleElement().asString().contains("'/all' stays bytes", "demo/All", "msgPath");
    }

    @Test
    void twoDefinitionsOfOneTypeAreAnError() throws IOException {
        for (String workspace : List.of("a", "b")) {
            Files.writeString(
                    Files.createDirectories(dir.resolve(workspace + "/demo/msg"))
                            .resolve("All.msg"),
                    "int8 " + workspace);
        }
        assertThatThrownBy(() -> records(SQLITE.resolve("v3"), McapOptions.msgPath(dir.toString())))
                .hasMessageContaining("different definitions of 'demo/All'");
    }

    @ParameterizedTest
    @ValueSource(strings = {"kilted", "iron", "humble", "galactic", "foxy"})
    void standardTypesAreKnownAsEachReleaseHasThem(String release) throws IOException {
        assertReadsAs(SQLITE.resolve(release + "/" + release + ".db3"), "sqlite/" + release + "/values.txt");
        assertThat(warnings).isEmpty();
    }

    @Test
    void aBagThatWasNotClosedIsCut() throws IOException {
        Path bag = FILES.resolve("ros1/killed.bag.active");
        assertThatThrownBy(() -> records(bag))
                .hasMessageContainingAll("killed.bag.active", "without its index", "allowTruncated");
        assertReadsAs(bag, "ros1.json", McapOptions.allowTruncated());
        assertThat(warnings).singleElement().asString().contains("read the 32 messages");
    }

    @ParameterizedTest
    @ValueSource(strings = {"ros1/none.bag", "ros1/lz4.bag", "sqlite/v3/v3.db3"})
    void whatIsWholeOfACutFileIsSomeOfItsMessages(String name) throws IOException {
        Path file = copy(name);
        Setting imu = McapOptions.fields("/imu");
        List<String> all = records(file, imu).stream()
                .map(record -> String.valueOf(record.get("/imu")))
                .toList();
        cut(file, (int) Files.size(file) * 6 / 10);
        assertThatThrownBy(() -> records(file, imu))
                .hasMessageContainingAll("ends at byte " + Files.size(file), "allowTruncated");
        assertThat(records(file, imu, McapOptions.allowTruncated()).stream()
                        .map(record -> String.valueOf(record.get("/imu"))))
                .isNotEmpty()
                .isSubsetOf(all);
    }

    @Test
    void aDamagedChunkIsNamedByItsByteAndTopic() throws IOException {
        Path bag = copy("ros1/bz2.bag");
        Tape.damage(bag, "1AY&SY");
        assertThatThrownBy(() -> records(bag, McapOptions.fields("/all")))
                .hasMessageContainingAll("bz2.bag: byte 4109, topic '/all'", "does not decompress", "rosbag reindex");
    }

    @Test
    void aMessageThatLostItsOpIsMissed() throws IOException {
        Path bag = copy("ros1/none.bag");
        byte[] bytes = Files.readAllBytes(bag);
        bytes[Bytes.indexOf(bytes, "op=\2".getBytes(ISO_8859_1)) + 3] = 4;
        Files.write(bag, bytes);
        assertThatThrownBy(() -> records(bag)).hasMessageContaining("where the index says");
    }

    @Test
    void theRowsOfAWriteAheadLogAreReadAndNothingIsWritten() throws IOException {
        copy("sqlite/wal");
        Location folder = Location.of(dir.toString(), Map.of());
        String before = folder.fingerprint();
        for (Object input : List.of(dir, dir.resolve("wal.db3"), dir + "/*")) {
            assertCountsTo(300, input);
        }
        assertThat(folder.fingerprint()).isEqualTo(before);
        Files.write(dir.resolve("wal.db3-wal"), new byte[0]);
        assertCountsTo(3, dir);
        assertThat(warnings).isEmpty();
    }

    @Test
    void aWriteAheadLogThatIsCutOrDamagedIsAnError() throws IOException {
        Path log = copy("sqlite/wal").resolve("wal.db3-wal");
        byte[] whole = Files.readAllBytes(log);
        byte[] damaged = whole.clone();
        damaged[damaged.length - 1] ^= 1;
        for (byte[] bytes : List.of(Arrays.copyOf(whole, whole.length - 1), damaged)) {
            Files.write(log, bytes);
            assertThatThrownBy(() -> records(dir)).hasMessageContainingAll("wal.db3", "-wal file", "allowTruncated");
            assertCountsTo(200, dir, McapOptions.allowTruncated());
        }
    }

    @Test
    void aWriteThatDidNotEndIsRolledBackOnlyIfAsked() {
        Path bag = SQLITE.resolve("journal");
        assertThatThrownBy(() -> records(bag)).hasMessageContainingAll("-journal file", "allowTruncated");
        assertCountsTo(300, bag, McapOptions.allowTruncated());
    }

    @Test
    void aRecordingInTwoContainersIsReadOnce() throws IOException {
        copy("sqlite/v4");
        copy("sqlite/converted/converted.mcap");
        assertReadsAs(dir, "sqlite.json");
        assertReadsAs(dir, "sqlite.json", McapOptions.joinFiles(true));
        Files.delete(dir.resolve("metadata.yaml"));
        assertReadsAs(dir, "sqlite.json");
        assertThat(Sluice.read(List.of(dir.resolve("v4.db3"), dir.resolve("converted.mcap")))
                        .count())
                .isEqualTo(2);
    }

    @Test
    void whatMayBeAConversionIsNotGuessed() throws IOException {
        copy("sqlite/v4");
        copy("ros1/lz4.bag");
        assertThatThrownBy(() -> records(dir)).hasMessageContainingAll("v4.db3", "lz4.bag", "glob");
    }

    @Test
    void theOriginalThatCompressingKeepsIsNotReadAgain() throws IOException {
        copy("ros1/lz4.bag");
        Files.copy(FILES.resolve("ros1/none.bag"), dir.resolve("lz4.orig.bag"));
        assertReadsAs(dir, "ros1.json");
    }

    @Test
    void theFilesOfASplitSqliteBagAreOneRecording() throws IOException {
        for (int n = 0; n < 2; n++) {
            Files.copy(SQLITE.resolve("v4/v4.db3"), dir.resolve("run_" + n + ".db3"));
        }
        Files.writeString(
                dir.resolve("metadata.yaml"),
                "rosbag2_bagfile_information:\n  storage_identifier: sqlite3\n  relative_file_paths: [run/run_0.db3, run/run_1.db3]\n");
        assertThat(records(dir, McapOptions.fields("/imu"))).hasSize(12);
        Files.delete(dir.resolve("run_1.db3"));
        assertThatThrownBy(() -> records(dir)).hasMessageContaining("lacks the file 'run_1.db3'");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aCompressedDatabaseIsNotReadWithoutItsLog(boolean isLogCompressed) throws IOException {
        copy("sqlite/wal");
        for (String name : isLogCompressed ? List.of("wal.db3", "wal.db3-wal") : List.of("wal.db3")) {
            try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(dir.resolve(name + ".gz")))) {
                Files.copy(dir.resolve(name), out);
            }
            Files.delete(dir.resolve(name));
        }
        Path database = dir.resolve("wal.db3.gz");

        assertThatThrownBy(() -> records(database)).hasMessageContainingAll("wal.db3-wal", "decompressed");
        assertCountsTo(3, database, McapOptions.allowTruncated());
    }
}
