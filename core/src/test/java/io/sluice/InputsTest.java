package io.sluice;

import static io.sluice.LinesReader.numbers;
import static io.sluice.LinesReader.write;
import static io.sluice.ReadOptions.filePathColumn;
import static io.sluice.ReadOptions.maxShards;
import static io.sluice.ReadOptions.numShards;
import static io.sluice.ReadOptions.recursive;
import static io.sluice.ReadOptions.targetShardBytes;
import static io.sluice.expr.Expr.col;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.github.luben.zstd.ZstdOutputStream;
import com.google.common.base.Splitter;
import io.sluice.spi.Shard;
import io.sluice.spi.Source;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileTime;
import java.util.Arrays;
import java.util.List;
import java.util.zip.GZIPOutputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.tukaani.xz.LZMA2Options;
import org.tukaani.xz.XZOutputStream;
import shaded.sluice.commons.compress.compressors.bzip2.BZip2CompressorOutputStream;

class InputsTest {
    @TempDir
    Path dir;

    @Test
    void folderGivesItsOwnFilesSortedAndSkipsHiddenOnes() throws IOException {
        write(dir.resolve("b.LINES"), 1, 2);
        write(dir.resolve("a.lines"), 0, 1);
        write(dir.resolve("sub/c.lines"), 2, 3);
        for (String skipped : List.of("_d.lines", ".e.lines", "f.txt")) {
            write(dir.resolve(skipped), 9, 10);
        }

        Setting top = ReadOptions.RECURSIVE.is(false);
        assertThatThrownBy(() -> Sluice.read(dir).count()).hasMessageContainingAll("sub/c.lines", "recursive=true");
        assertThat(numbers(Sluice.read(dir, top))).containsExactly(0L, 1L);
        assertThat(numbers(Sluice.read(dir, recursive()))).containsExactly(0L, 1L, 2L);
        assertThat(numbers(Sluice.read(List.of(dir.resolve("b.LINES"), dir), top)))
                .containsExactly(1L, 0L);
    }

    @Test
    void globsMatchNamesAndDepthsButAFileOfThatNameWins() throws IOException {
        write(dir.resolve("a1.lines"), 0, 1);
        write(dir.resolve("x/y/a2.lines"), 1, 2);
        write(dir.resolve("x/b[1].lines"), 2, 3);
        Files.createSymbolicLink(dir.resolve("x/y/loop"), dir);

        assertThat(numbers(Sluice.read(dir + "/**/a?.lines"))).containsExactly(0L, 1L);
        assertThat(numbers(Sluice.read(dir + "/*/y/[a-c]*"))).containsExactly(1L);
        assertThat(numbers(Sluice.read(dir + "/x/b[1].lines"))).containsExactly(2L);
    }

    @Test
    void inputThatGivesNoFileIsAnError() throws IOException {
        write(dir.resolve("sub/a.lines"), 0, 1);

        assertThatThrownBy(() -> Sluice.read(dir + "/no.lines").count())
                .isInstanceOf(StorageException.class)
                .hasMessageContaining("no.lines: no such file");
        assertThatThrownBy(() -> Sluice.read(dir + "/*.lines").count()).hasMessageContaining("no file matches");
        assertThatThrownBy(() -> Sluice.readAs("lines", dir, ReadOptions.RECURSIVE.is(false))
                        .count())
                .hasMessageContaining("recursive=true");
    }

    @Test
    void hiveFoldersBecomeLosslessColumnsAndSpareFilesThatCannotMatch() throws IOException {
        Path first = write(dir.resolve("year=2025/lot=007/at=a%2Fb+c/x.lines"), 0, 1);
        Path second = write(dir.resolve("year=2026/lot=12/at=__HIVE_DEFAULT_PARTITION__/x.lines"), 1, 2);

        assertThat(Sluice.read(dir).materialize().toString())
                .isEqualTo(
                        "[{\"n\":0,\"year\":2025,\"lot\":\"007\",\"at\":\"a/b+c\"}, {\"n\":1,\"year\":2026,\"lot\":\"12\",\"at\":null}]");
        Files.writeString(first, "corrupt");
        assertThat(Sluice.read(dir, ReadOptions.filter(col("year").gt(2025)), filePathColumn("file"))
                        .materialize())
                .extracting(row -> row.getString("file"))
                .containsExactly(second.toString());
    }

    @ParameterizedTest
    @ValueSource(strings = {"gz", "bz2", "xz", "zst", "zstd"})
    void readsEveryMemberOfACompressedFileAndRefusesACutOne(String suffix) throws IOException {
        ByteArrayOutputStream members = new ByteArrayOutputStream();
        for (String text : List.of("1\n2", "3\n4\n")) {
            try (OutputStream out = switch (suffix) {
                case "gz" -> new GZIPOutputStream(members);
                case "bz2" -> new BZip2CompressorOutputStream(members);
                case "xz" -> new XZOutputStream(members, new LZMA2Options(0));
                default -> new ZstdOutputStream(members);
            }) {
                out.write(text.getBytes(UTF_8));
            }
        }
        Path file = Files.write(dir.resolve("a.lines." + suffix), members.toByteArray());
        assertThat(numbers(Sluice.read(dir))).containsExactly(1L, 23L, 4L);

        Files.write(file, Arrays.copyOf(members.toByteArray(), members.size() - 3));
        assertThatThrownBy(() -> Sluice.read(file).count())
                .hasMessageContaining("a.lines." + suffix)
                .hasMessageContaining("cut or corrupt");
    }

    @Test
    void zstdMayHaveTheLargestWindow() throws IOException {
        Path file = dir.resolve("a.lines.zst");
        try (OutputStream out = new ZstdOutputStream(Files.newOutputStream(file))) {
            out.write("7\n".getBytes(UTF_8));
            out.flush();
        }
        byte[] frame = Files.readAllBytes(file);
        frame[5] = (byte) ((31 - 10) << 3); // The window descriptor, as zstd --long=31 writes it for a pipe.
        assertThat(numbers(Sluice.read(Files.write(file, frame)))).containsExactly(7L);
    }

    @Test
    void dataThatLiesInOneSubfolderIsRead() throws IOException {
        write(dir.resolve("data/k=1/a.lines"), 0, 1);
        write(dir.resolve("data/k=2/a.lines"), 1, 2);
        write(dir.resolve("scripts/make.py"), 8, 9);
        assertThat(numbers(Sluice.read(dir))).containsExactly(0L, 1L);

        write(dir.resolve("data/k=2/old/a.lines"), 2, 3);
        assertThatThrownBy(() -> Sluice.read(dir).count()).hasMessageContaining("old/a.lines");
    }

    @ParameterizedTest
    @CsvSource({"_delta_log/0.json, Delta", ".hoodie/hoodie.properties, Hudi", "metadata/v1.metadata.json, Iceberg"})
    void lakehouseTableIsRefusedFromAboveInsideAndByGlob(String log, String format) throws IOException {
        write(dir.resolve("t").resolve(log), 0, 1);
        Path file = write(dir.resolve("t/data/k=1/a.lines"), 0, 1);

        for (String input : List.of("", "/t", "/t/data/", "/t/data/k=1", "/t/**/*.lines", "/t/data/k=1/a*")) {
            assertThatThrownBy(() -> Sluice.read(dir + input).count())
                    .as(input)
                    .hasMessageContainingAll(format, "deleted");
        }
        assertThat(Sluice.read(file).count()).isOne();
    }

    @ParameterizedTest
    @CsvSource({"true True, string", "True False, boolean", "true false, boolean", "1 01, string", "TRUE, string"})
    void folderValuesThatDifferStayApart(String values, String type) throws IOException {
        for (String value : Splitter.on(' ').split(values)) {
            write(dir.resolve("k=" + value + "/a.lines"), 0, 1);
        }
        assertThat(Sluice.read(dir).schema().field("k").type()).hasToString(type);
    }

    @ParameterizedTest
    @ValueSource(strings = {"rewritten", "moved in with the same size and time"})
    void fileThatChangesAfterItWasListedFailsTheRun(String how) throws IOException {
        Path file = write(dir.resolve("in/a.lines"), 1, 2);
        Source source = Sluice.read(file).source();

        Path other = write(how.equals("rewritten") ? file : dir.resolve("b.lines"), 2, 3);
        FileTime time = Files.getLastModifiedTime(file);
        Files.setLastModifiedTime(other, other.equals(file) ? FileTime.fromMillis(time.toMillis() + 5) : time);
        Files.move(other, file, StandardCopyOption.REPLACE_EXISTING);

        assertThatThrownBy(() -> Sluice.fromSource(source).materialize())
                .hasMessageContainingAll("a.lines", "changed during the run");
    }

    @Test
    void zipMustHoldOneFile() throws IOException {
        assertThat(numbers(Sluice.read(zip("a", "__MACOSX/._a")))).containsExactly(5L);
        assertThatThrownBy(() -> Sluice.read(zip("a", "b")).count()).hasMessageContaining("both 'a' and 'b'");
    }

    private Path zip(String... members) throws IOException {
        Path file = dir.resolve("a.lines.zip");
        try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(file))) {
            for (String member : members) {
                zip.putNextEntry(new ZipEntry(member));
                zip.write('5');
            }
        }
        return file;
    }

    @Test
    void filesThatCannotBeCutShareShardsWhoseIdsFollowTheirSizes() throws IOException {
        for (int i = 0; i < 5; i++) {
            write(dir.resolve(i + ".lines"), 0, 10);
        }
        List<Shard> shards = Sluice.read(dir, targetShardBytes(45)).listShards();
        assertThat(shards).extracting(Shard::estimatedBytes).containsExactly(40L, 40L, 20L);
        assertThat(Sluice.read(dir, numShards(9)).listShards()).hasSize(5);
        assertThatThrownBy(() ->
                        Sluice.read(dir, targetShardBytes(1), maxShards(4)).listShards())
                .hasMessageContaining("maxShards");

        write(dir.resolve("4.lines"), 0, 9);
        List<Shard> resized = Sluice.read(dir, targetShardBytes(45)).listShards();
        assertThat(resized.get(0).id())
                .matches("[0-9a-f]{12}")
                .isEqualTo(shards.get(0).id());
        assertThat(resized.get(2).id()).isNotEqualTo(shards.get(2).id());
    }

    @Test
    void mistakesAreNamedBeforeAnyFileIsTouched() {
        assertThatThrownBy(() -> Sluice.readAs("lines", "absent", Setting.of("max_rws", "1")))
                .hasMessageContaining("did you mean 'maxRows'");
        assertThatThrownBy(() -> Sluice.readAs("lines", "absent", Setting.of("max-rows", "many")))
                .hasMessageContaining("whole number");
        assertThatThrownBy(() -> Sluice.readZarr("absent")).hasMessageContaining("io.sluice:sluice-reader-zarr");
        assertThatThrownBy(() -> Sluice.readAs("lines", "absent", Setting.of("storageOptions", "hunter2")))
                .hasMessageNotContaining("hunter2");
    }
}
