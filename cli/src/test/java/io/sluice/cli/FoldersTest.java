package io.sluice.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.base.Splitter;
import io.sluice.Pipeline;
import io.sluice.ReadOptions;
import io.sluice.Sluice;
import io.sluice.WriteOptions;
import io.sluice.writer.parquet.ParquetWriteOptions;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Which files of a folder are data, with all readers at hand. */
class FoldersTest {
    @TempDir
    Path dir;

    /** Makes files given as {@code name:kind}. Each that is data has one row. */
    private Path folderOf(String files) throws IOException {
        Path folder = Files.createDirectory(dir.resolve("d"));
        for (String file : Splitter.on(' ').split(files)) {
            Path path = folder.resolve(file.substring(0, file.indexOf(':')));
            Files.createDirectories(path.getParent());
            switch (file.substring(file.indexOf(':') + 1)) {
                case "P" -> {
                    Sluice.fromRows(List.of(Map.of("id", 1L))).writeParquet(dir.resolve("p.parquet"));
                    Files.move(dir.resolve("p.parquet"), path);
                }
                case "C" -> Files.writeString(path, "id,name\n1,a\n");
                case "J" -> Files.writeString(path, "{\"id\": 1}\n");
                case "A" -> Files.writeString(path, "[{\"id\": 1}]");
                case "G" -> {
                    try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(path))) {
                        out.write("id,name\n1,a\n".getBytes(UTF_8));
                    }
                }
                case "B" -> Files.write(path, new byte[] {'O', 'R', 'C', 0, 0, 1, 2, 0});
                default -> Files.writeString(path, "Some words, for people.\n");
            }
        }
        return folder;
    }

    @Test
    void aFolderOfPicturesIsToldHowToListThem() throws IOException {
        Path folder = folderOf("a.png:B b.png:B");

        assertThatThrownBy(() -> Sluice.read(folder).count()).hasMessageContaining("--format files");
        assertThat(Sluice.readAs("files", folder).count()).isEqualTo(2);
    }

    @ParameterizedTest
    @CsvSource({
        "000000_0:P 000001_0:P _SUCCESS:T, 2",
        "a.parquet:P 000000_0:P b.parquet.gzip:P c.parquet.snappy:P part-0.c000:P d.bin:P, 6",
        "data/a.parquet:P README.md:T LICENSE:T LICENSE.txt:T dataset_infos.json:J stats.json:A a.parquet.crc:B, 1",
        "a.csv:C 000000_0:C more:C b.txt:C 000001_0:G notes.txt:T README:T, 5",
        "part-00000:C part-00001:C, 2",
        "a.jsonl:J stats.json:J a.rejects.yaml:T, 1",
        "a.json:A state.json:A stats.json:J, 2",
        "metadata.json:J, 1"
    })
    void everyDataFileIsReadAndNoOther(String files, int rows) throws IOException {
        assertThat(Sluice.read(folderOf(files)).materialize())
                .hasSize(rows)
                .allSatisfy(row -> assertThat(row.getLong("id")).isOne());
    }

    @ParameterizedTest
    @CsvSource({
        "a.parquet:P b.csv:C, b.csv, --format",
        "a.parquet:P b.json:A, b.json, --format",
        "a.parquet:P b.orc:B, b.orc, --format",
        "a.parquet:P 000000_0:C, 000000_0, --format",
        "a.parquet:P 000000_0:B, 000000_0, --format",
        "a.orc:B, a.orc, no reader",
        "a.parquet:P more/b.parquet:P, more/b.parquet, recursive=true",
        "train/a.csv:C test/a.csv:C, train/a.csv, recursive=true",
        "a.parquet:P a.parquet.bak:P, a.parquet.bak, copy",
        "a.csv:C a.csv.1:C, a.csv.1, copy",
        "a.parquet:P b.txt:C, b.txt, --format",
        "a.txt:C, a.txt, .csv",
        "a.csv:C todo:T, todo, no suffix"
    })
    void whatMayOrMayNotBeDataIsRefusedByName(String files, String name, String hint) throws IOException {
        Path folder = folderOf(files);
        assertThatThrownBy(() -> Sluice.read(folder).count()).hasMessageContainingAll(name, hint);
    }

    @Test
    void aNamedReaderTakesItsFilesUnderAnyNameAndLeavesOtherFormats() throws IOException {
        Path folder = folderOf("a.parquet:P 000000_0:P b.csv:C c.jsonl:J");
        assertThat(Sluice.readParquet(folder).count()).isEqualTo(2);
        assertThat(Sluice.readCsv(folder).count()).isOne();
    }

    @Test
    void jsonIsReadUnderTheNameOfDelimitedText() throws IOException {
        Path folder = folderOf("lines.csv:J array.tsv:A");
        for (String name : List.of("lines.csv", "array.tsv")) {
            assertThat(Sluice.read(folder.resolve(name)).materialize()).hasToString("[{\"id\":1}]");
        }
    }

    @Test
    void skippedRecordsAreNotReadAsDataByTheNextRun() throws IOException {
        Path folder = folderOf("a.jsonl:J b.jsonl:T");
        Pipeline rows = Sluice.read(folder, ReadOptions.skipBadRows(), ReadOptions.badRowsPath(folder + "/bad.jsonl"));
        assertThat(rows.materialize()).hasSize(1);
        assertThatThrownBy(rows::materialize).hasMessageContaining("its own input");
    }

    @Test
    void aPathInAZipIsReadAndWrittenThere() throws IOException {
        Path twin = Files.writeString(dir.resolve("in.csv"), "n\n9\n");
        Path zip = dir.resolve("a.zip");
        try (FileSystem inside = FileSystems.newFileSystem(zip, Map.of("create", "true"))) {
            Path folder = Files.createDirectories(inside.getPath(dir + "/shards"));
            Pipeline rows = Sluice.read(Files.writeString(inside.getPath(twin.toString()), "n\n1\n2\n"));

            rows.writeParquet(inside.getPath(dir + "/one.parquet"));
            rows.writeJsonl(inside.getPath("relative.jsonl"));
            rows.writeParquet(folder, ParquetWriteOptions.SHARD_SIZE.is(1L), ParquetWriteOptions.SIDECAR.is(true));
            assertThatThrownBy(() -> rows.writeParquet(folder)).hasMessageContaining("--overwrite");
            rows.writeParquet(folder, WriteOptions.overwrite());
        }

        try (FileSystem inside = FileSystems.newFileSystem(zip);
                Stream<Path> all = Files.walk(inside.getPath("/"))) {
            assertThat(all.filter(Files::isRegularFile)
                            .map(path -> path.getFileName().toString()))
                    .containsExactlyInAnyOrder("in.csv", "one.parquet", "relative.jsonl", "part-00000.parquet");
            for (String name : List.of(dir + "/one.parquet", "/relative.jsonl", dir + "/shards")) {
                assertThat(Sluice.read(inside.getPath(name)).materialize()).hasToString("[{\"n\":1}, {\"n\":2}]");
            }
        }
        assertThat(dir.toFile().list()).containsExactlyInAnyOrder("in.csv", "a.zip");
    }

    @Test
    void aFolderThatAKilledWriteLeftAsideIsPointedTo(@TempDir Path parent) throws IOException {
        assertThat(Run.of("cat", parent + "/set/").err()).contains("no such file or folder");

        Files.createDirectory(parent.resolve(".set.sluice-old"));

        assertThat(Run.of("cat", parent + "/set/").err()).contains("was killed", ".set.sluice-old");
    }
}
