package io.sluice.reader.mcap;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.github.luben.zstd.Zstd;
import io.sluice.Pipeline;
import io.sluice.ReadOptions;
import io.sluice.Setting;
import io.sluice.Sluice;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BagsTest {
    private static final Path BAGS = Path.of("src/test/resources/bags");
    private static final String ALL = "0 1 2 3 4 5 6 7 8 9 10 11";

    @TempDir
    Path dir;

    /** Twelve files, each with its number as its one message. Their channels are numbered in two ways. */
    private Path splits(String folder, String stem, IntUnaryOperator millisOfFile) throws IOException {
        Path bag = Files.createDirectories(dir.resolve(folder));
        for (int n = 0; n < 12; n++) {
            Tape tape = n % 2 == 0 ? new Tape() : new Tape().channel("/other", "cdr", "bool b");
            tape.channel("/n", "cdr", "int8 data")
                    .bytes("/n", millisOfFile.applyAsInt(n), new byte[] {0, 1, 0, 0, (byte) n})
                    .saveAs(bag.resolve(stem + "_" + n + ".mcap"));
        }
        return bag;
    }

    private Path bag(String folder, String pathPrefix, IntUnaryOperator millisOfFile) throws IOException {
        Path bag = splits(folder, "run", millisOfFile);
        Files.writeString(
                bag.resolve("metadata.yaml"),
                "rosbag2_bagfile_information:\n  storage_identifier: mcap\n  relative_file_paths:\n"
                        + IntStream.range(0, 12)
                                .mapToObj(n -> "    - " + pathPrefix + "run_" + n + ".mcap\n")
                                .collect(joining()));
        return bag;
    }

    private Path bag() throws IOException {
        return bag("bag", "", n -> 10 * n);
    }

    private static String numbers(Object input, Setting... settings) {
        return Tape.shown(Sluice.read(input instanceof List<?> inputs ? inputs : List.of(input), settings), "/n.data");
    }

    @Test
    void aSplitBagIsOneRecordingHoweverItIsNamed() throws IOException {
        Path bag = bag();
        List<Path> backwards = IntStream.range(0, 12)
                .mapToObj(n -> bag.resolve("run_" + (11 - n) + ".mcap"))
                .toList();
        assertThat(List.of(bag, dir, bag + "/*.mcap", bag + "/*", backwards))
                .allSatisfy(input -> assertThat(numbers(input)).isEqualTo(ALL));
        assertThat(Sluice.read(bag).count()).isOne();
        assertThat(numbers(bag, ReadOptions.maxRows(1))).isEqualTo(ALL);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "old_name/", "/home/someone/bag/"})
    void theMetadataOrdersMessagesOfOneTime(String pathPrefix) throws IOException {
        assertThat(numbers(bag("bag", pathPrefix, n -> 5))).isEqualTo(ALL);
    }

    @Test
    void anEpisodeCrossesFilesButNotBags() throws IOException {
        bag("a", "", n -> n < 3 ? n : 1000 + n);
        bag("b", "", n -> n);
        assertThat(numbers(dir, Setting.of("recursive", "true"), Setting.of("episodeSplitting", "timeGapS=0.5")))
                .isEqualTo("0 1 2 | 3 4 5 6 7 8 9 10 11 | " + ALL);
    }

    @Test
    void namedFilesAreAllThatIsRead() throws IOException {
        Path bag = bag();
        assertThat(numbers(bag.resolve("run_3.mcap"))).isEqualTo("3");
        assertThat(numbers(bag + "/run_[0134].mcap")).isEqualTo("0 1 | 3 4");
        assertThat(numbers(bag + "/run_[01].mcap", McapOptions.joinFiles(false)))
                .isEqualTo("0 | 1");
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 5, 11})
    void aMissingFileIsAnError(int number) throws IOException {
        Path bag = bag();
        Files.delete(bag.resolve("run_" + number + ".mcap"));
        assertThat(List.of(bag, dir, bag + "/*.mcap"))
                .allSatisfy(input -> assertThatThrownBy(() -> numbers(input))
                        .hasMessageContainingAll("lacks the file 'run_" + number + ".mcap'", "allowTruncated"));
        List<String> warnings = new ArrayList<>();
        Pipeline rest = Sluice.read(bag, McapOptions.allowTruncated()).listener(Tape.into(warnings));
        assertThat(rest.materialize()).hasSize(number == 5 ? 2 : 1);
        assertThat(warnings).singleElement().asString().contains("lacks the file");
    }

    @Test
    void aFileThatTheMetadataLacksIsAnError() throws IOException {
        Path bag = bag();
        Files.copy(bag.resolve("run_0.mcap"), bag.resolve("merged.mcap"));
        assertThatThrownBy(() -> numbers(bag)).hasMessageContainingAll("merged.mcap", "does not list it");
    }

    @Test
    void aFaultNamesTheFileThatHasIt() throws IOException {
        Path bag = bag();
        Tape.damage(bag.resolve("run_4.mcap"), "int8 dat");
        assertThatThrownBy(() -> numbers(bag)).hasMessageContainingAll("run_4.mcap: byte", "CRC");
    }

    @Test
    void aClockThatStartsOverIsNotShuffled() throws IOException {
        Path bag = bag("bag", "", n -> n % 6);
        assertThatThrownBy(() -> numbers(bag)).hasMessageContainingAll("goes back", "joinFiles");
        assertThat(numbers(bag, McapOptions.joinFiles(true))).startsWith("0 6 1 7");
    }

    @Test
    void withoutMetadataNamesAndTimesMustAgree() throws IOException {
        Path killed = splits("run", "run", n -> n);
        assertThat(numbers(killed)).isEqualTo(ALL);
        assertThat(numbers(splits("demos", "episode", n -> 60_000 * n))).startsWith("0 | 1 | ");
        Path renamed = splits("renamed", "run", n -> n);
        assertThatThrownBy(() -> numbers(renamed)).hasMessageContaining("joinFiles");
        assertThat(numbers(renamed, McapOptions.joinFiles(true))).isEqualTo(ALL);
        Files.delete(killed.resolve("run_7.mcap"));
        assertThatThrownBy(() -> numbers(killed)).hasMessageContaining("lacks the file 'run_7.mcap'");
    }

    @ParameterizedTest
    @ValueSource(strings = {"file", "file/file.mcap.zstd", "message", "message/message.mcap"})
    void compressedBagsRead(String input) {
        assertThat(numbers(BAGS.resolve(input))).isEqualTo("0 1 2");
    }

    @Test
    void theMetadataMayHaveAnEmojiAtAnyOffset() throws IOException {
        Path bag = bag();
        Path metadata = bag.resolve("metadata.yaml");
        String plain = Files.readString(metadata);
        for (String start : List.of("a", "ab")) {
            Files.writeString(metadata, plain + "  custom_data:\n    note: " + start + "🤖".repeat(1500) + "\n");
            assertThat(numbers(bag)).isEqualTo(ALL);
        }
    }

    @Test
    void theCopiesThatPlayingLeavesAreNotReadTwice() throws IOException {
        Path bag = bag();
        for (int n = 0; n < 12; n++) {
            Path file = bag.resolve("run_" + n + ".mcap");
            Files.write(Path.of(file + ".zstd"), Zstd.compress(Files.readAllBytes(file)));
            if (n > 2) {
                Files.delete(file);
            }
        }
        Path metadata = bag.resolve("metadata.yaml");
        Files.writeString(metadata, Files.readString(metadata).replace(".mcap", ".mcap.zstd"));
        assertThat(numbers(bag)).isEqualTo(ALL);
    }

    @Test
    void messagesThatInflateFarBeyondTheirChunkAreAllOpened() throws IOException {
        byte[] blank = new byte[3 << 20];
        blank[1] = 1;
        Tape tape = new Tape().channel("/t", "cdr", "uint8 n");
        for (int n = 0; n < 4; n++) {
            blank[4] = (byte) n;
            tape.bytes("/t", n, Zstd.compress(blank));
        }
        assertThat(Tape.shown(Sluice.read(tape.saveIn(dir)), "/t.n")).isEqualTo("0 1 2 3");
    }
}
