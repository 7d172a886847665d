package io.sluice.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sluice.FileOptions;
import io.sluice.Pipeline;
import io.sluice.Setting;
import io.sluice.Sluice;
import io.sluice.data.Type;
import io.sluice.testkit.RepeatingCluster;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Streams, appending and training sets, with the real formats. */
class ApplicationTest {
    private record Reading(long id, double value, String site) {}

    @TempDir
    Path dir;

    private static Pipeline readings(int from, int to) {
        return Sluice.fromRows(IntStream.range(from, to)
                .mapToObj(id -> new Reading(id, id / 2.0, "00" + id % 2))
                .toList());
    }

    private Path file(String name, String text) throws IOException {
        return Files.writeString(dir.resolve(name), text);
    }

    @ParameterizedTest
    @ValueSource(strings = {"parquet", "jsonl", "csv", "tsv", "arrow"})
    void aStreamHasTheBytesOfAFileAndReadsBackUnnamed(String format) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        readings(0, 50).writeAs(format, out);
        readings(0, 50).writeAs(format, dir.resolve("out." + format));

        assertThat(dir.resolve("out." + format)).hasBinaryContent(out.toByteArray());
        assertThat(Sluice.read(out.toByteArray()).materialize())
                .isEqualTo(readings(0, 50).materialize());
        assertThat(Sluice.read(new ByteArrayInputStream(out.toByteArray())).materialize())
                .isEqualTo(readings(0, 50).materialize());
    }

    @ParameterizedTest
    @EnumSource(names = {"CSV", "JSONL", "PARQUET", "HDF5", "MCAP", "ZARR", "TFRECORDS"})
    void everyFormatOfOneFileReadsFromBytes(Formats format) throws IOException {
        byte[] bytes = Files.readAllBytes(format.sample());
        long rows = format.read().count();

        assertThat(format.readFrom(bytes).check()).isEqualTo(rows);
        assertThat(format.readFrom(new ByteArrayInputStream(bytes)).check()).isEqualTo(rows);
        try (SeekableByteChannel channel = Files.newByteChannel(format.sample())) {
            assertThat(format.readFrom(channel).check()).isEqualTo(rows);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"parquet", "jsonl", "csv", "tsv", "arrow"})
    void everyFormatAppendsToItsPartitions(String format) {
        String out = dir + "/out/";
        readings(0, 4).writeAs(format, out, FileOptions.partitionBy("site"), FileOptions.sidecar(true));
        readings(4, 8).writeAs(format, out, FileOptions.append());

        assertThatThrownBy(() -> readings(8, 9).cast("id", Type.STRING).writeAs(format, out, FileOptions.append()))
                .hasMessageContaining("'id'");
        assertThat(Sluice.read(out).check()).isEqualTo(8);
        assertThat(Sluice.read(out).materialize())
                .containsExactlyInAnyOrderElementsOf(readings(0, 8).materialize());
    }

    @Test
    void appendedRowsTakeTheFoldersTypesAndItsSummaryListsThem() throws IOException {
        String out = dir + "/out/";
        readings(0, 2).cast("id", Type.INT8).writeParquet(out, Setting.of("summary", "true"));
        Run.output("convert", file("a.csv", "site,value,id\n,3,7\n"), "-o", out, "--append");
        Run tooLarge = Run.of("convert", file("b.csv", "site,value,id\nx,3,300\n"), "-o", out, "--append");

        assertThat(tooLarge.err()).contains("'id'", "300");
        assertThat(Sluice.read(out + "part-00001.parquet").schema().fields())
                .isEqualTo(Sluice.read(out + "part-00000.parquet").schema().fields());
        assertThat(Sluice.read(out).check()).isEqualTo(3);
        assertThat(Sluice.readParquet(out + "_metadata").count()).isEqualTo(3);
    }

    @Test
    void aClusterAppendsAndSplits() {
        String out = dir + "/out/";
        Setting[] split = {FileOptions.split("train=0.5,test=0.5"), FileOptions.splitBy("id"), FileOptions.append()};
        readings(0, 100).writeParquet(out, split);
        readings(0, 100).writeParquet(dir + "/in.parquet");
        Sluice.read(dir + "/in.parquet").writeOn(new RepeatingCluster(), out, split);

        assertThat(Sluice.read(out + "test").count())
                .isPositive()
                .isEqualTo(2 * Sluice.read(out + "test").distinct().count());
        assertThatThrownBy(() -> readings(0, 9).shuffle(1).writeOn(new RepeatingCluster(), dir + "/other/"))
                .hasMessageContaining("one machine");
    }

    @Test
    void aCacheOfDatasetsIsNotReadTwice() {
        readings(0, 2).writeArrow(dir + "/cached/squad-train.arrow");
        readings(0, 2).writeArrow(dir + "/cached/cache-0123456789abcdef.arrow");

        assertThatThrownBy(() -> Sluice.read(dir + "/cached").count()).hasMessageContainingAll("cache-0123", "glob");
    }

    @Test
    void theFlagsApplyInTheirOrder() throws IOException {
        Path csv = file("a.csv", "id,s\n1,a\n2,b\n1,a\n3,b\n");
        Path jsonl = file("b.jsonl", "{\"s\":\"c\",\"id\":4}\n{\"id\":2,\"s\":\"b\"}\n");

        assertThat(Run.of("cat", csv, jsonl).err()).contains("--concat");
        assertThat(Run.output(
                        "convert",
                        csv,
                        jsonl,
                        "--concat",
                        "--distinct",
                        "--skip",
                        1,
                        "--limit",
                        5,
                        "-o",
                        "-",
                        "--to",
                        "csv"))
                .isEqualToNormalizingNewlines("id,s\n2,b\n3,b\n4,c\n");
        assertThat(Run.output(
                        "cat",
                        csv,
                        jsonl,
                        "--concat",
                        "--where",
                        "id > 1",
                        "--columns",
                        "s",
                        "--max-rows",
                        3,
                        "--distinct-by",
                        "s"))
                .isEqualTo("{\"s\":\"b\"}\n{\"s\":\"c\"}\n");
        assertThat(Run.output("cat", csv, "--sample", 2, "--sample-seed", 1, "--shuffle", 3))
                .hasLineCount(2);
        assertThat(Run.output("cat", csv, "--sample", "100%")).hasLineCount(4);
        assertThat(Run.of("cat", csv, "--shuffle", "yes").err()).contains("--shuffle 7");
        assertThat(Run.of("convert", csv, "-o", "-").err()).contains("--to");
    }
}
