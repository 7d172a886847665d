package io.sluice;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.base.Splitter;
import com.google.common.collect.ImmutableMap;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.sluice.data.Block;
import io.sluice.data.Column;
import io.sluice.data.Field;
import io.sluice.data.Schema;
import io.sluice.data.Type;
import io.sluice.expr.Expr;
import io.sluice.spi.Plugins;
import io.sluice.spi.StagedDataset;
import io.sluice.spi.Staging;
import io.sluice.spi.Workers;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What core adds to every encoder. */
class EncodingTest {
    private record Item(long n, String zip) {}

    @TempDir
    Path dir;

    private static Pipeline items(int from, int to) {
        return Sluice.fromRows(IntStream.range(from, to)
                .mapToObj(n -> new Item(n, n % 2 == 0 ? "007" : "a/b"))
                .toList());
    }

    private static Setting[] settings(String pairs) {
        return Splitter.on(' ')
                .omitEmptyStrings()
                .splitToStream(pairs)
                .map(pair -> Setting.of(pair.split("=", 2)[0], pair.contains("=") ? pair.split("=", 2)[1] : "true"))
                .toArray(Setting[]::new);
    }

    @CanIgnoreReturnValue
    private WriteResult write(Pipeline rows, String output, String pairs) {
        return rows.write(dir + "/" + output, settings(pairs));
    }

    /** Each file below a folder, with its lines parted by spaces. */
    private Map<String, String> filesIn(String folder) throws IOException {
        Map<String, String> files = new TreeMap<>();
        try (Stream<Path> paths = Files.walk(dir.resolve(folder))) {
            for (Path file : paths.filter(Files::isRegularFile).toList()) {
                files.put(
                        dir.resolve(folder).relativize(file).toString(),
                        Files.readString(file).replace('\n', ' ').strip());
            }
        }
        return files;
    }

    @Test
    void aFolderHasShardsOfExactlySoManyRows() throws IOException {
        WriteResult result = write(items(0, 5).select("n"), "out.csv/", "shardSize=2");

        assertThat(filesIn("out.csv"))
                .isEqualTo(Map.of("part-00000.csv", "n 0 1", "part-00001.csv", "n 2 3", "part-00002.csv", "n 4"));
        assertThat(List.of(result.rows(), result.bytes())).containsExactly(5L, 16L);
    }

    @Test
    void aShardEndsSoonAfterItsSizeEvenWithinOneBlock() {
        WriteResult result = write(items(1000, 9000), "out.csv/", "shardBytes=10000");

        assertThat(result.files().subList(0, result.files().size() - 1))
                .hasSize(7)
                .allSatisfy(file -> assertThat(Files.size(Path.of(file))).isBetween(10_001L, 10_009L));
    }

    @Test
    void aHeaderLargerThanAShardStillLetsRowsIn() {
        assertThat(write(items(0, 3), "out.csv/", "shardBytes=1").files()).hasSize(3);
    }

    @Test
    void aGroupingFormatEndsAShardWithAGroupAndSumsUpTheFolder() throws IOException {
        write(items(0, 7).select("n"), "out.groups/", "shardBytes=25");

        assertThat(filesIn("out.groups"))
                .isEqualTo(Map.of(
                        "train-00000.groups", "groups [n]{} [0, 1, 2] [3, 4, 5]",
                        "train-00001.groups", "groups [n]{} [6]",
                        "_groups", "groups [2, 1]"));
        assertThat(GroupsWriter.EVENTS).contains("7 rows");
    }

    @Test
    void aFormatWithoutASchemaKeepsPartitionColumnsInItsRows() throws IOException {
        write(items(0, 3), "out.csv/", "partitionBy=zip");

        assertThat(filesIn("out.csv"))
                .isEqualTo(Map.of(
                        "zip=007/part-00000.csv", "n,zip 0,007 2,007", "zip=a%2Fb/part-00000.csv", "n,zip 1,a/b"));
    }

    @Test
    void aFormatWithASchemaRecordsTheirTypesInstead() throws IOException {
        write(items(0, 1), "out.groups/", "partitionBy=zip");

        assertThat(filesIn("out.groups"))
                .containsEntry("zip=007/train-00000.groups", "groups [n]{sluice.partition.zip=string} [0]");
        assertThatThrownBy(() -> write(items(0, 1), "all.groups/", "partitionBy=zip,n"))
                .hasMessageContaining("leaves none");
    }

    @Test
    void partitionsWithoutRowsLeaveOneFileWithTheColumns() throws IOException {
        write(items(0, 3).filter(Expr.lit(false)), "out.csv/", "partitionBy=zip");

        assertThat(filesIn("out.csv")).isEqualTo(Map.of("part-00000.csv", "n,zip"));
    }

    @Test
    void aValueThatNoFolderCanNameIsRefused() {
        for (Object value : List.of("__HIVE_DEFAULT_PARTITION__", "x".repeat(300), 0.5)) {
            assertThatThrownBy(() -> write(Sluice.fromRows(List.of(Map.of("k", value))), "out.csv/", "partitionBy=k"))
                    .hasMessageContaining("'k'");
        }
        assertThat(dir).isEmptyDirectory();
    }

    @Test
    void manyWaitingRowsAreEncodedEarlyAndKeepTheirOrder() throws IOException {
        String filler = "x".repeat(1 << 16);
        Pipeline rows = Sluice.fromRows(IntStream.range(0, 1200)
                .mapToObj(n -> ImmutableMap.of("n", n + 100, "k", n % 3, "filler", filler))
                .toList());

        WriteResult result = write(rows, "out.csv.gz/", "partitionBy=k compressionLevel=1");

        assertThat(result.files()).hasSize(3);
        try (BufferedReader lines = new BufferedReader(new InputStreamReader(
                new GZIPInputStream(Files.newInputStream(Path.of(result.files().get(1)))), UTF_8))) {
            assertThat(lines.lines().skip(1).map(line -> Integer.parseInt(line.substring(0, line.indexOf(',')))))
                    .containsExactlyElementsOf(
                            IntStream.range(0, 400).mapToObj(i -> 101 + 3 * i).toList());
        }
    }

    @Test
    void aSuffixOrTheOptionCompressesAndTheFilesReadBack() {
        Pipeline rows = items(20, 25).select("n");
        for (String name : List.of("a.csv.gz", "a.csv.zst", "b.csv.GZ/")) {
            write(rows, name, "validateRoundTrip");
            assertThat(Sluice.read(dir + "/" + name).materialize()).isEqualTo(rows.materialize());
        }

        assertThat(write(rows, "c.csv/", "compression=zstd").files())
                .singleElement()
                .asString()
                .endsWith("c.csv/part-00000.csv.zst");
    }

    @Test
    void settingsThatDoNotGoTogetherAreRefusedBeforeAnyFileIsTouched() {
        Map<String, String> refusals = ImmutableMap.<String, String>builder()
                .put("a.csv shardSize=1", "--shard-size) needs a folder")
                .put("a.csv/ shardSize=1 shardBytes=1", "give one")
                .put("a.csv/ partitionBy=n,n", "twice")
                .put("a.csv compression=gzip", "end it in .gz")
                .put("a.csv.gz compression=zstd", "end it in .zst")
                .put("a.csv.gz/ compression=none", "end it in .csv")
                .put("a.csv.gz compressionLevel=10", "gzip 1 to 9")
                .put("a.csv compressionLevel=1", "does not go with none")
                .put("a.csv.bz2 ", "not what .bz2 means")
                .put("a.groups.gz ", "not what .gz means")
                .put("a.groups compression=gzip", "unknown groups writer option")
                .put("a.groups validateRoundTrip", "reader")
                .buildOrThrow();

        refusals.forEach((call, why) -> assertThatThrownBy(
                        () -> write(items(0, 1), call.split(" ", 2)[0], call.split(" ", 2)[1]))
                .as(call)
                .isInstanceOf(OptionException.class)
                .hasMessageContaining(why));
        assertThat(dir).isEmptyDirectory();
    }

    @Test
    void aFileThatFailsItsFormatsCheckOrTheRoundTripIsNotPublished() {
        assertThatThrownBy(() -> write(items(665, 667), "a.groups", ""))
                .hasMessageContainingAll("a.groups was not written", "cursed");
        assertThatThrownBy(() -> write(items(10, 15), "a.csv/", "validateRoundTrip"))
                .hasMessageContainingAll("a.csv/part-00000.csv was not written", "column 'n' reads back with other");
        assertThat(dir).isEmptyDirectory();
    }

    private Pipeline failingAt(AtomicLong bad, AtomicLong shift) throws IOException {
        Path input = dir.resolve("in.csv");
        if (!Files.exists(input)) {
            Files.writeString(input, "n\n1\n2\n3\n4\n5\n6\n7\n");
        }
        return Sluice.read(input).workers(1).filter(row -> {
            if (row.getLong("n") == bad.get()) {
                throw new DataException("the input broke");
            }
            return row.getLong("n") != shift.get();
        });
    }

    @Test
    void aResumedRunKeepsWholeShardsAndEndsAsAnUnbrokenOneDoes() throws IOException {
        AtomicLong bad = new AtomicLong(7);
        List<String> warnings = new ArrayList<>();
        Pipeline rows = failingAt(bad, new AtomicLong()).listener(new RunListener() {
            @Override
            public void warning(String message) {
                warnings.add(message);
            }
        });
        assertThatThrownBy(() -> write(rows, "out.csv/", "shardSize=2 resume")).hasMessageContaining("broke");
        Files.writeString(dir.resolve(".out.csv.sluice-tmp/output/part-00002.csv"), "n\n5\n9\n");

        bad.set(0);
        write(rows, "out.csv/", "shardSize=2 resume");
        write(rows, "whole.csv/", "shardSize=2");

        assertThat(filesIn("out.csv")).hasSize(4).isEqualTo(filesIn("whole.csv"));
        assertThat(warnings).singleElement().asString().contains("kept 2 of the 3 shards");
    }

    @Test
    void otherRowsOrOptionsAreNotResumed() throws IOException {
        AtomicLong bad = new AtomicLong(7);
        AtomicLong dropped = new AtomicLong();
        Pipeline rows = failingAt(bad, dropped);
        assertThatThrownBy(() -> write(rows, "out.csv/", "shardSize=2 resume")).hasMessageContaining("broke");
        bad.set(0);

        assertThatThrownBy(() -> write(rows, "out.csv/", "shardSize=2 resume compression=gzip"))
                .hasMessageContaining("the options have changed");
        dropped.set(2);
        assertThatThrownBy(() -> write(rows, "out.csv/", "shardSize=2 resume"))
                .hasMessageContaining("the rows have changed");
    }

    @Test
    void checkAndReadingHoldAFolderToItsSidecar() throws IOException {
        write(items(0, 4).select("n"), "out.csv/", "shardSize=2 sidecar");
        Pipeline folder = Sluice.read(dir + "/out.csv/");
        Path shard = dir.resolve("out.csv/part-00001.csv");
        assertThat(folder.check()).isEqualTo(4);

        Path extra = Files.writeString(dir.resolve("out.csv/more.csv"), "n\n9\n");
        assertThatThrownBy(folder::check).hasMessageContainingAll("more.csv", "not listed");
        Files.delete(extra);
        Files.writeString(shard, "n\n2\n4\n");
        assertThatThrownBy(folder::check).hasMessageContainingAll("part-00001.csv", "has changed");
        Files.delete(shard);
        assertThatThrownBy(folder::count).hasMessageContainingAll("part-00001.csv", "missing");
    }

    @Test
    void aStaleSidecarIsDeletedButSomeoneElsesIsNeverTouched() throws IOException {
        Path sidecar = dir.resolve("a.csv.metadata.yaml");
        write(items(0, 2), "a.csv", "sidecar");
        assertThat(sidecar).content().contains("layout: \"plain\"", "path: \"a.csv\"", "rows: 2");
        assertThat(Sluice.read(dir + "/a.csv").check()).isEqualTo(2);
        write(items(0, 3), "a.csv", "overwrite");
        assertThat(sidecar).doesNotExist();

        Files.writeString(sidecar, "mine: true\n");
        write(items(0, 4), "a.csv", "overwrite");
        assertThatThrownBy(() -> write(items(0, 5), "a.csv", "overwrite sidecar"))
                .hasMessageContaining("not from an earlier write");
        assertThat(sidecar).hasContent("mine: true");
        assertThat(Sluice.read(dir + "/a.csv").check()).isEqualTo(4);
    }

    @Test
    void overwriteReplacesOnlyWhatAWriteOfThisFormatMade() throws IOException {
        write(items(0, 4), "out.csv/", "partitionBy=zip compression=gzip");
        write(items(0, 1), "out.csv/", "overwrite");
        assertThat(filesIn("out.csv")).containsOnlyKeys("part-00000.csv");
        Files.writeString(dir.resolve("out.csv/notes.csv"), "mine");
        assertThatThrownBy(() -> write(items(0, 1), "out.csv/", "overwrite")).hasMessageContaining("'notes.csv'");

        write(items(0, 1), "out.groups/", "");
        write(items(0, 1), "out.groups/", "overwrite");
        Files.writeString(dir.resolve("out.groups/train-00000.groups"), "mine");
        assertThatThrownBy(() -> write(items(0, 1), "out.groups/", "overwrite"))
                .hasMessageContaining("'train-00000.groups'");
    }

    @Test
    void aClusterNamesShardsByPartAndDropsEmptyOnes() throws IOException {
        Pipeline rows = Sluice.read(
                        Files.writeString(dir.resolve("in.csv"), "n\n1\n2\n3\n"), ReadOptions.targetShardBytes(2))
                .filter(Expr.parse("n != 2"));

        rows.writeOn(WritingTest.TWICE, dir + "/out.csv/", settings("sidecar validateRoundTrip"));

        assertThat(filesIn("out.csv")).isEqualTo(Map.of("part-00001-00000.csv", "n 1", "part-00003-00000.csv", "n 3"));
        assertThat(Sluice.read(dir + "/out.csv/").check()).isEqualTo(2);
        assertThatThrownBy(() -> rows.writeOn(WritingTest.TWICE, dir + "/one.csv"))
                .hasMessageContaining("end the output in /");
        assertThatThrownBy(() -> rows.writeOn(WritingTest.TWICE, dir + "/b.csv/", FileOptions.resume()))
                .hasMessageContaining("leave resume out");
    }

    @Test
    void aDatasetPublishesFilesOfSeveralFormatsTogether() throws IOException {
        Block block = Block.of(Schema.of(Field.of("n", Type.INT64)), Column.of(Type.INT64, List.of(1L, 2L)));
        try (Staging staging = Plugins.load().storage("file").stage(dir + "/set/", Staging.Terms.ofFile(false))) {
            StagedDataset dataset = StagedDataset.in(staging, Workers.inline(), warning -> {});
            StagedDataset.Member table = dataset.create("/data/a.csv", "csv", block.schema(), List.of());
            StagedDataset.Member groups = dataset.create("/b.groups", "groups", block.schema(), List.of());
            table.write(block);
            groups.write(block);
            assertThat(table.size()).isEqualTo(6);
            table.finish();

            assertThatThrownBy(dataset::publish).hasMessageContaining("/b.groups");
            assertThatThrownBy(() -> dataset.create("/c.rows", "rows", block.schema(), List.of()))
                    .hasMessageContaining("whole outputs");
            assertThatThrownBy(() -> dataset.create("/c.csv", "csv", block.schema(), List.of(FileOptions.resume())))
                    .hasMessageContaining("whole output");
            assertThat(dir.resolve("set")).doesNotExist();
            assertThat(groups.finish().details()).isEqualTo(1L);
            assertThat(dataset.publish().rows()).isEqualTo(4);
        }
        assertThat(filesIn("set")).isEqualTo(Map.of("data/a.csv", "n 1 2", "b.groups", "groups [n]{} [1, 2]"));
    }
}
